"""Measures the time from publish to arrival, on an idle server and with a noisy neighbour."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

from bench import pacer, states
from bench.baselines.runs import celery_latencies
from bench.figures import Runs, undisturbed
from bench.processes import wait_until
from bench.publisher import Load
from bench.stores import DATABASES
from bench.workload import HEALTHY, accounts

SECONDS = 10  # Equal to an attempt's timeout, so that a whole wave of timeouts is measured.
# Celery works from the head of one queue, so a larger backlog would not change its result.
CELERY_BACKLOG = 10_000
PATIENCE = 5


def steady(lab):
    runs, seconds = Runs(), lab.scaled(SECONDS)
    for _ in lab.runs:
        for name, database in DATABASES.items():
            with lab.fresh(database) as node:
                node.add_webhooks(accounts(), "timed")
                runs.add_latencies(name, node.latencies(accounts(), seconds))
        if not lab.options.alone:
            runs.add_latencies("Celery", pacer.all_arrived(celery_latencies(lab, seconds)))
    if lab.options.alone:
        return runs.report()
    ratios = [
        runs[f"{name}, p99"].against(runs["Celery, p99"], f"{name}, p99 against Celery")
        for name in DATABASES
    ]
    return runs.report(*(ratio.at_most(goal) for ratio, goal in zip(ratios, (2, 3), strict=True)))


def hanging(lab):
    runs, seconds = Runs(), lab.scaled(SECONDS)
    backlog = lab.kept(states.backlog, states.events_for(lab, 1_000_000), False)
    celery = f"Celery behind {lab.scaled(CELERY_BACKLOG):,}"
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(HEALTHY, "timed")
            runs.add_latencies("Quiet", node.latencies(HEALTHY, seconds))
        with states.struggling(lab, backlog.store) as node:
            runs.add_latencies("Beside them", node.latencies(HEALTHY, seconds))
        due = f"due_at <= {round(time.time() * 1000)}"
        runs.add("Deliveries still due", "", backlog.store.count("queue", due))
        if not lab.options.alone:
            times = celery_latencies(
                lab, seconds, behind_hanging=lab.scaled(CELERY_BACKLOG), patience=PATIENCE
            )
            runs.add_latencies(celery, times)
    figures = runs.report(undisturbed(runs["Beside them, p99"], runs["Quiet, p99"]))
    return [replace(figure, beyond=f"over {PATIENCE} s") for figure in figures]


def flood(lab):
    """Measures latency during a flood. Its backlog would take minutes to send, and is discarded."""
    runs, seconds = Runs(), lab.scaled(SECONDS)
    for _ in lab.runs:
        with lab.fresh() as node, ThreadPoolExecutor(2) as threads:
            node.add_webhooks(HEALTHY, "timed")
            node.add_webhooks(["flooding"], "fast", each=100)
            runs.add_latencies("Quiet", node.latencies(HEALTHY, seconds))
            lab.receiver.forget()
            load = Load(node, ["flooding"], fan_out=100)
            flooding = threads.submit(load.flood, seconds + 120)
            try:
                wait_until(lab.receiver.count, "the flood to arrive")
                timing = threads.submit(node.latencies, HEALTHY, seconds)
                # The limit lets a starved account finish in the end.
                wait([timing], seconds + PATIENCE)
            finally:
                load.stop()
            flooding.result()
            elapsed = load.ended - load.started
            delivered = lab.receiver.count()
            runs.add_latencies("Beside it", timing.result())
            runs.add("Flood, queued", "/s", len(load.acceptances()) * load.fan_out / elapsed)
            runs.add("Flood, delivered", "/s", delivered / elapsed)
    return runs.report(undisturbed(runs["Beside it, p99"], runs["Quiet, p99"]))
