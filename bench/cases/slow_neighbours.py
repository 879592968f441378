"""Measures a healthy account among thousands of slow ones, and a rate-limited endpoint.

The healthy account is timed from when the others start to publish, because the worker knows least
about them at that point.
"""

import math
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from bench import pacer, states
from bench.cases.resources import MEGABYTES
from bench.figures import Runs
from bench.processes import Failed, wait_until
from bench.publisher import Load
from bench.receiver import FLUSH_SECONDS, PATIENCE_SECONDS, seconds_to_admit
from bench.workload import HEALTHY, HEALTHY_RATE, accounts

P99_MILLISECONDS = 250
TIMEOUT_SECONDS = 10  # Hookwell's default
SLOW_ACCOUNTS = 2_500
# The backlogs last longer than this, so any slot that is free in this time is wasted.
BACKLOG_SECONDS = 30
HANGING_SECONDS = 25  # more than two timeouts
HANGING_EVENTS = 5
BURST = 300
BURST_SCHEDULE = ["3s"] * 6


def backlogs(lab, delay, events_each):
    """Gives the other accounts backlogs, at endpoints that respond after `delay` seconds."""
    runs, seconds = Runs(), lab.scaled(BACKLOG_SECONDS, 2 * delay + 1)
    slow = accounts(lab.scaled(SLOW_ACCOUNTS))
    for _ in lab.runs:
        with _healthy_beside(lab, slow, f"after?seconds={delay}") as node:
            lab.receiver.forget()
            load = Load(node, slow)
            _time_healthy(runs, lab, node, seconds, _publishing(load, events_each * len(slow)))
            end = load.started + seconds
            # nginx logs a request when it responds, so the last requests appear later.
            time.sleep(max(0, end + delay + 2 * FLUSH_SECONDS - time.time()))
            runs.add("Memory", " MB", node.peak_megabytes())
            logged = lab.receiver.logged()
            answers = [(owner, logged[one]) for owner, one in load.deliveries() if one in logged]
        shares = Counter(owner for owner, at in answers if at <= end)
        runs.add("Delivered to a slow account, least", "", min(shares[one] for one in slow))
        runs.add("Delivered to a slow account, most", "", max(shares[one] for one in slow))
        busy = sum(max(0, min(at, end) - (at - delay)) for _, at in answers)
        runs.add("Slots in use, on average", "", busy / seconds)
    return runs.report(*_goals(runs))


def all_hang(lab, count, with_idle):
    """Makes all endpoints hang just after a fast response, so that the worker has no warning."""
    runs, seconds = Runs(), lab.scaled(HANGING_SECONDS, TIMEOUT_SECONDS + 2)
    hanging = accounts(lab.scaled(count))
    idle = [f"idle-{n}" for n in range(seconds if with_idle else 0)]
    for _ in lab.runs:
        with _healthy_beside(lab, hanging, "fast-until-told") as node:
            node.add_webhooks(idle, "fast")
            node.rate(hanging, len(hanging))
            due = {}
            disturbance = _together(
                _publishing(Load(node, hanging), HANGING_EVENTS * len(hanging)),
                _one_event_a_second(node.publisher(), idle, due),
            )
            with lab.receiver.acting_like("hang"):
                _time_healthy(runs, lab, node, seconds, disturbance)
                if idle:
                    runs.add("An idle account's wait, longest", " s", _longest_wait(lab, due))
            if not (timeouts := node.store.failed_attempts()):
                raise Failed("no attempt timed out")
            runs.add("Attempts that timed out", "", timeouts)
            runs.add("Memory", " MB", node.peak_megabytes())
    idle_goal = [runs["An idle account's wait, longest"].at_most(TIMEOUT_SECONDS)] if idle else []
    return runs.report(*_goals(runs), *idle_goal)


def pushback(lab):
    runs, burst = Runs(), lab.scaled(BURST, 40)
    goal = 2 * seconds_to_admit(burst)
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(["limited"], "limited", retry_schedule=BURST_SCHEDULE)
            load = Load(node, ["limited"], batch=burst).publish(burst)
            _wait_until_all_ended(node.store, 3 * goal + PATIENCE_SECONDS)
            time.sleep(2 * FLUSH_SECONDS)
            logged = lab.receiver.logged()
            times = [logged.get(one, math.inf) - load.started for _, one in load.deliveries()]
            runs.add("Arrived", "", sum(map(math.isfinite, times)))
            runs.add("Until the last arrived", " s", max(times))
            runs.add("Paused", "", node.store.count("webhooks", "paused_at IS NOT NULL"))
            runs.add("Answers of 429", "", node.store.count("attempts", "status_code = 429"))
            runs.add("Memory", " MB", node.peak_megabytes())
    return runs.report(
        runs["Arrived"].at_least(burst),
        runs["Until the last arrived"].at_most(goal),
        runs["Paused"].at_most(0),
        runs["Memory"].under(MEGABYTES),
    )


@contextmanager
def _healthy_beside(lab, neighbours, path):
    """Uses a new database for each run, so that no run benefits from an earlier one."""
    with states.many_webhooks(lab, len(neighbours), path) as store, lab.serve(store) as node:
        node.add_webhooks(HEALTHY, "timed")
        yield node


def _time_healthy(runs, lab, node, seconds, disturbance):
    """Times the healthy account. A missing event counts as infinitely late, and does not fail the
    case.
    """
    times = pacer.latencies(
        lab.receiver, node.publisher(), HEALTHY, seconds, rate=HEALTHY_RATE, disturbance=disturbance
    )
    runs.add_latencies("Healthy", times)
    runs.add("Healthy, longest", " ms", max(times))


def _goals(runs):
    return runs["Healthy, p99"].under(P99_MILLISECONDS), runs["Memory"].under(MEGABYTES)


def _publishing(load, events):
    return lambda: load.publish(events)


def _one_event_a_second(publish, owners, due):
    """Publishes each event for a different account, and records its scheduled time in `due`."""

    def run():
        start = time.time() + 0.5
        for n, owner in enumerate(owners):
            time.sleep(max(0, start + n - time.time()))
            due[publish(owner, "first")] = start + n

    return run


def _together(*calls):
    def run():
        with ThreadPoolExecutor(len(calls)) as threads:
            for running in [threads.submit(call) for call in calls]:
                running.result()

    return run


def _longest_wait(lab, due):
    with suppress(Failed):  # what is missing then counts as infinitely late
        lab.receiver.arrivals(list(due))
    logged = lab.receiver.logged()
    return max(logged.get(delivery, math.inf) - at for delivery, at in due.items())


def _wait_until_all_ended(store, seconds):
    with suppress(Failed):  # the figures say what is missing
        wait_until(lambda: not store.count("deliveries", "status = 'pending'"), "the end", seconds)
