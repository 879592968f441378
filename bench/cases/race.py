"""Compares Hookwell with Svix and Outpost, using the same events, publisher and receivers.

Neither of the others accepts batches, so every event is a separate request. Each account has its
own host.
"""

import math
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from bench import pacer, processes, race, realistic
from bench.cases.resources import MEGABYTES
from bench.figures import Runs, percentile
from bench.processes import Failed
from bench.publisher import Load
from bench.race.system import TIMEOUT_SECONDS
from bench.workload import HEALTHY, HEALTHY_RATE, accounts

CHALLENGER = "Hookwell, PostgreSQL"
WARM_UP_EVENTS = 200


def rate(lab):
    runs, events = Runs(), lab.scaled(20_000)
    for name, kind in _in_turn(lab):
        with _warm(lab, kind) as system:
            cpu = processes.cpu_seconds(system.pids())
            load = Load(system, accounts(), batch=None, connections=64).publish(events)
            arrivals = lab.receiver.arrivals([one for _, one in load.deliveries()])
            runs.add(name, "/s", events / (max(arrivals) - load.started))
            cpu = processes.cpu_seconds(system.pids()) - cpu
            runs.add(f"{name}: CPU per delivery", " µs", 1e6 * cpu / events)
            _add_memory(runs, name, system)
    return runs.report(*_against_the_fastest(runs, 2.5), *_memory_goals(runs))


def latency(lab):
    runs = Runs()
    for name, kind in _in_turn(lab):
        with _started(lab, kind, _urls(lab, accounts(), "timed")) as system:
            publish = system.publisher()
            pacer.latencies(lab.receiver, publish, accounts(), WARM_UP_EVENTS / pacer.RATE)
            times = pacer.latencies(lab.receiver, publish, accounts(), lab.scaled(10))
            runs.add_latencies(name, times)
    return runs.report(*(ratio.at_most(1) for ratio in _against(runs, "Svix", ", p99")))


def beside_slow_accounts(lab, count, path, events_each):
    """Times a healthy account from when the slow accounts start to publish 500 events a second."""
    runs, slow = Runs(), accounts(lab.scaled(count))
    # Up to 5,000 requests are open. With fewer processes, Outpost's healthy account waits for them.
    for name, kind in _in_turn(lab, deliverers=4):
        urls = _urls(lab, slow, path) | _urls(lab, HEALTHY)
        with _started(lab, kind, urls) as system, ThreadPoolExecutor(1) as thread:
            _warm_up(lab, system, HEALTHY)
            others = Load(system, slow, batch=None, connections=64)
            disturbing = thread.submit(others.paced, 500, events_each * len(slow) / 500)
            healthy = Load(system, HEALTHY, batch=None, connections=16)
            healthy.paced(HEALTHY_RATE, lab.scaled(25))
            disturbing.result()
            runs.add_latencies(name, _waits(lab, healthy, patience=3 * TIMEOUT_SECONDS))
            runs.add(f"{name}: others' events accepted", "", len(others.acceptances()))
            _add_memory(runs, name, system)
    return runs.report()


def highest_realistic_rate(lab):
    runs, seconds = Runs(), lab.scaled(15, 3)
    traffic = realistic.Traffic(lab.scaled(realistic.ACCOUNTS, 100))
    urls = {one: lab.receiver.url_of(one, path) for one, path in traffic.paths.items()}
    for name, kind in _in_turn(lab, deliverers=2):
        with _started(lab, kind, urls) as system:
            _warm_up(lab, system, sorted(traffic.healthy), len(traffic.healthy))

            def p99_at(rate, name=name, system=system):
                load = Load(
                    system, traffic.sample(round(rate * seconds)), batch=None, connections=128
                )
                try:
                    load.paced(rate, seconds)
                except Failed:
                    return math.inf
                p99 = percentile(_waits(lab, load, 60, only=traffic.healthy), 99)
                print(f"{name}: p99 {p99:,.0f} ms at {rate:,.0f}/s", file=sys.stderr)
                return p99

            highest, p99 = realistic.highest_rate(p99_at)
            runs.add(name, "/s", highest)
            runs.add(f"{name}: p99 at that rate", " ms", p99)
            _add_memory(runs, name, system)
    return runs.report(*_against_the_fastest(runs, 2), *_memory_goals(runs))


def crash(lab):
    """Kills every component with SIGKILL during publishing. The operating system's cache survives.

    The receiver does not respond until then, so every accepted event has to be sent after the
    restart.
    """
    runs = Runs()
    for name, kind in _in_turn(lab):
        with kind(lab) as system, ThreadPoolExecutor(1) as thread:
            with lab.receiver.acting_like("hang"), system.running():
                system.add_webhooks(_urls(lab, accounts(), "fast-until-told"))
                lab.receiver.forget()
                load = Load(system, accounts(), batch=None, connections=64)
                publishing = thread.submit(load.paced, 300, 60)
                time.sleep(lab.scaled(5))
                if publishing.done():
                    raise Failed(f"publishing ended early: {publishing.exception()}")
            with suppress(Failed, OSError):
                publishing.result()
            began = time.time()
            with system.running():
                accepted = [one for _, one in load.deliveries()]
                reached = lab.receiver.reached(accepted, patience=120)
                arrived = [at for at in reached if at < math.inf]
                runs.add(f"{name}: accepted", "", len(accepted))
                runs.add(f"{name}: lost", "", len(accepted) - len(arrived))
                runs.add(f"{name}: from restart to the last", " s", max(0, max(arrived) - began))
    ours = race.OURS.keys() & race.systems(lab.options)
    return runs.report(*(runs[f"{name}: lost"].at_most(0) for name in ours))


def _in_turn(lab, deliverers=1):
    for _ in lab.runs:
        yield from race.systems(lab.options, deliverers).items()


def _urls(lab, owners, path="fast"):
    return {one: lab.receiver.url_of(one, path) for one in owners}


@contextmanager
def _started(lab, kind, urls):
    with kind(lab) as system, system.running():
        system.add_webhooks(urls)
        lab.receiver.forget()
        yield system


@contextmanager
def _warm(lab, kind):
    with _started(lab, kind, _urls(lab, accounts())) as system:
        _warm_up(lab, system, accounts())
        yield system


def _warm_up(lab, system, owners, events=WARM_UP_EVENTS):
    load = Load(system, owners, batch=None, connections=16).publish(events)
    lab.receiver.arrivals([one for _, one in load.deliveries()])
    lab.receiver.forget()


def _waits(lab, load, patience, only=None):
    """Returns the milliseconds from when each event was due until it reached the receiver.

    The wait is infinite for an event that was not accepted, or that has not arrived after
    `patience` more seconds.
    """
    timed = [
        (delivery, due)
        for (account, delivery), due in zip(load.deliveries(), load.due_times(), strict=True)
        if only is None or account in only
    ]
    reached = lab.receiver.reached([delivery for delivery, _ in timed], patience)
    lab.receiver.forget()
    waits = [1000 * (at - due) for at, (_, due) in zip(reached, timed, strict=True)]
    return waits + [math.inf] * load.unaccepted


def _add_memory(runs, name, system):
    runs.add(f"{name}: memory", " MB", processes.megabytes(system.pids()))
    if name in race.OURS:
        runs.add(f"{name}: the node's peak memory", " MB", system.node.peak_megabytes())


def _memory_goals(runs):
    peaks = [f"{name}: the node's peak memory" for name in race.OURS]
    return [
        *(runs[peak].under(MEGABYTES) for peak in peaks if peak in runs),
        *(ratio.under(1) for ratio in _against(runs, "Outpost", ": memory")),
    ]


def _against_the_fastest(runs, goal):
    rivals = [name for name in race.RIVALS if name in runs]
    fastest = max(rivals, key=lambda name: runs[name].median, default=None)
    return [ratio.at_least(goal) for ratio in _against(runs, fastest)] if fastest else []


def _against(runs, rival, figure=""):
    """Returns a list with the ratio of this figure, which is empty unless both systems ran."""
    ours, theirs = CHALLENGER + figure, rival + figure
    if ours not in runs or theirs not in runs:
        return []
    return [runs[ours].against(runs[theirs], f"{ours} against {rival}")]
