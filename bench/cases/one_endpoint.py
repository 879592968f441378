"""Measures how fast a single webhook's backlog is sent, and whether its endpoint is overrun."""

import time

from bench.figures import Runs, peak_overlap
from bench.processes import Failed
from bench.publisher import Load
from bench.receiver import CROWDED_RATE, CROWDED_SECONDS, FLUSH_SECONDS
from bench.workload import BATCH, accounts

CAPACITY = CROWDED_RATE * CROWDED_SECONDS  # the concurrency above which /crowded slows down


def slow(lab):
    runs = _sending(lab, "after?seconds=0.25", lab.scaled(20_000), lab.scaled(10, 2))
    return runs.report(runs["Rate"].at_least(1_000))


def crowded(lab):
    runs = _sending(lab, "crowded", lab.scaled(3_000, 300), lab.scaled(25, 3))
    return runs.report(
        runs["Rate"].at_least(0.8 * CROWDED_RATE),
        runs["Requests at once, most"].at_most(3 * CAPACITY),
        runs["Attempts that timed out"].at_most(0),
    )


def ordered(lab):
    """Sends events that all have the same ordering key, and fails if any arrives out of order."""
    runs = Runs()
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(accounts(1), "fast", ordered=True)
            lab.receiver.forget()
            # Events without a key share one. With a single connection, their order is known.
            load = Load(node, accounts(1), connections=1).publish(lab.scaled(3_000, BATCH))
            arrivals = node.arrivals(load)
            if lab.receiver.order() != [delivery for _, delivery in load.deliveries()]:
                raise Failed("the events arrived out of order")
            runs.add("Rate", "/s", len(arrivals) / (max(arrivals) - load.started))
    return runs.report()


def _sending(lab, path, events, seconds):
    """Gives a new webhook a backlog, and watches its endpoint for at most `seconds`."""
    runs = Runs()
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(accounts(1), path)
            lab.receiver.forget()
            load = Load(node, accounts(1)).publish(events)
            end = load.started + seconds
            while time.time() < end and lab.receiver.count() < len(load.acceptances()):
                time.sleep(FLUSH_SECONDS)
            node.stop()
            time.sleep(2 * FLUSH_SECONDS)
            spans = lab.receiver.spans()
            answered = [ended for _, ended in spans if ended <= end]
            runs.add("Rate", "/s", len(answered) / (max(answered) - load.started))
            runs.add("Requests at once, most", "", peak_overlap(spans))
            runs.add("Response time, longest", " s", max(ended - began for began, ended in spans))
            runs.add("Attempts that timed out", "", node.store.failed_attempts())
    return runs
