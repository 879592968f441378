"""Measures memory and CPU use."""

import time
from itertools import pairwise

from bench import states
from bench.cases.rates import BATCHED, SINGLE
from bench.figures import Figure, Runs
from bench.publisher import Load
from bench.workload import accounts

MEGABYTES, QUIET_MEGABYTES = 1_000, 200
# The ratio that counts as equal. It allows for caches that a small database does not fill.
THE_SAME = 1.25


def memory(lab, large):
    """Measures peak memory while a server accepts a backlog, and while a new server sends it."""
    events = lab.scaled(1_000, 10) if large else states.events_for(lab, 1_000_000)
    whole, tenth = (lab.kept(states.backlog, count, large) for count in (events, events // 10))
    runs = Runs()
    for _ in lab.runs:
        for name, backlog in (("Sending", whole), ("Sending a tenth", tenth)):
            with states.struggling(lab, backlog.store) as node:
                time.sleep(2)  # for the second wave of attempts
                runs.add(name, " MB", node.peak_megabytes())
    taking = Figure("Taking it in, once", " MB", [whole.megabytes])
    taking_a_tenth = Figure("Taking a tenth in, once", " MB", [tenth.megabytes])
    return runs.report(
        runs["Sending"].under(MEGABYTES),
        runs["Sending"]
        .against(runs["Sending a tenth"], "Sending, against a tenth")
        .at_most(THE_SAME),
        taking.under(MEGABYTES),
        taking_a_tenth,
        taking.against(taking_a_tenth, "Taking it in, against a tenth").at_most(THE_SAME),
    )


def idle(lab):
    runs, seconds = Runs(), lab.scaled(12, 3)
    with lab.serve(lab.kept(states.many_webhooks, lab.scaled(100_000), "fast")) as node:
        time.sleep(2)
        for _ in lab.runs:
            before = node.cpu()
            time.sleep(seconds)
            runs.add("Of a core", "%", 100 * sum(node.cpu() - before) / seconds)
            runs.add("Memory", " MB", node.peak_megabytes())
    return runs.report(runs["Of a core"].under(2), runs["Memory"].under(QUIET_MEGABYTES))


def cpu_split(lab):
    """Measures the CPU time of publishing and of sending separately.

    One thread runs both the API and the scheduler, so a rate limit delays sending until every event
    has been published.
    """
    runs = Runs()
    for _ in lab.runs:
        for name, plain in (("Single", SINGLE), ("Batches", BATCHED)):
            events = plain.count(lab)
            with lab.fresh() as node:
                webhooks = node.add_webhooks(accounts(), "fast", rate_limit=1)
                lab.receiver.forget()
                start = node.cpu()
                load = Load(node, accounts(), **plain.shape).publish(events)
                published = node.cpu()
                for webhook in webhooks:
                    node.api.patch(
                        f"/webhooks/{webhook}", json={"rate_limit": None}
                    ).raise_for_status()
                node.arrivals(load)
                taking, sending = published - start, node.cpu() - published
            for part, seconds in {
                "API": taking.loop,
                "store, publishing": taking.store,
                "store, delivering": sending.store,
                "send": sending.loop,
            }.items():
                runs.add(f"{name}: {part}", " µs", 1e6 * seconds / events)
    return runs.report()


def overload(lab):
    """Publishes a thousand batches at once, which is more than the API will buffer."""
    runs, seconds = Runs(), lab.scaled(15, 3)
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(accounts(), "fast")
            lab.receiver.forget()
            load = Load(node, accounts(), connections=1_000).flood(seconds)
            for name, times in (
                ("Accepted", load.acceptances()),
                ("Delivered", node.arrivals(load)),
            ):
                during = sorted(at for at in times if at <= load.started + seconds)
                gaps = pairwise([load.started, *during, load.started + seconds])
                runs.add(name, "/s", len(during) / seconds)
                runs.add(f"{name}, longest pause", " s", max(end - start for start, end in gaps))
            runs.add("Answers of 503 with Retry-After", "", load.refusals)
            runs.add("Memory", " MB", node.peak_megabytes())
    return runs.report(
        runs["Accepted, longest pause"].under(2),
        runs["Delivered, longest pause"].under(2),
        runs["Answers of 503 with Retry-After"].at_least(1),
        runs["Memory"].under(MEGABYTES),
    )
