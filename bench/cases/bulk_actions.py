"""Measures cancelling and recovering large selections, and the effect on others."""

import time
from datetime import UTC, datetime

from bench import pacer, states
from bench.cases.rates import BATCHED, beside_the_plain_rate
from bench.cases.resources import MEGABYTES
from bench.figures import Runs
from bench.processes import Failed, wait_until
from bench.publisher import Load
from bench.workload import HEALTHY, HEALTHY_RATE, accounts

DELIVERIES = 1_000_000
SECONDS = 20
ANSWER_MS, P99_MS = 1000, 100
LONG_AGO = "2020-01-01T00:00:00Z"
PROGRESS = {"cancel": "/cancellations", "recover": "/recoveries"}
# These select all of the deliveries, and half of them.
SELECTIONS = {"By time": {}, "By type": {"event": "invoice.*"}}


def of_a_selection(lab, action, owners):
    """Measures one action. Each run gets a new database, because the action changes it."""
    runs, goals = Runs(), []
    for _ in lab.runs:
        for name, narrowing in SELECTIONS.items():
            with (
                states.undelivered(lab, lab.scaled(DELIVERIES), lab.scaled(owners)) as store,
                lab.serve(store) as node,
            ):
                node.add_webhooks(HEALTHY, "timed")
                span = {"since": LONG_AGO, "until": datetime.now(UTC).isoformat()}
                _measure(lab, runs, name, node, action, span | narrowing)
    for name in SELECTIONS:
        goals += [
            runs[f"{name}, dry run, answered in"].under(ANSWER_MS),
            runs[f"{name}, answered in"].under(ANSWER_MS),
            runs[f"{name}, healthy, p99"].under(P99_MS),
            runs[f"{name}, memory"].under(MEGABYTES),
        ]
    return runs.report(*goals)


def recover_many(lab):
    """Recovers 10 failed deliveries of each webhook, from the request to the last arrival."""
    owners = accounts(lab.scaled(1_000, 10))
    events = 10 * len(owners)

    def measure():
        with (
            states.many_webhooks(lab, len(owners), "fast-until-told", retry_schedule=[]) as store,
            lab.serve(store) as node,
        ):
            with lab.receiver.acting_like("failing"):
                load = Load(node, owners, batch=len(owners), connections=1).publish(events)
                wait_until(
                    lambda: store.count("deliveries", "status = 'failed'") == events,
                    "every delivery to fail",
                )
            lab.receiver.forget()
            began = time.time()
            node.api.post("/recover", json={"since": LONG_AGO}).raise_for_status()
            return events / (max(node.arrivals(load)) - began)

    return beside_the_plain_rate(lab, BATCHED, measure, 50)


def _measure(lab, runs, name, node, action, selection):
    seconds = lab.scaled(SECONDS, 3)

    def ask(label, **more):
        with runs.timing(f"{label}, answered in"):
            response = node.api.post(f"/{action}", json=selection | more)
            reply = response.raise_for_status().json()["data"]
        runs.add(f"{label}, total", "", reply["total"])
        runs.add(f"{label}, exact (1 if so)", "", int(reply["exact"]))
        return reply

    def work():
        began = time.monotonic()
        state = ask(name)
        while state["status"] == "running" and time.monotonic() < began + seconds:
            time.sleep(0.25)
            reply = node.api.get(f"{PROGRESS[action]}/{state['id']}")
            state = reply.raise_for_status().json()["data"]
        if not state["done"]:
            raise Failed(f"nothing was done in {seconds} s")
        worked.append(time.monotonic() - began)
        runs.add(f"{name}, handled", "/s", state["done"] / worked[0])

    ask(f"{name}, dry run", dry_run=True)
    runs.add(f"{name}, memory before", " MB", node.peak_megabytes())
    worked = []
    times = pacer.latencies(
        lab.receiver, node.publisher(), HEALTHY, seconds, rate=HEALTHY_RATE, disturbance=work
    )
    # Events that were published after the job ended would make the latency look too good.
    runs.add_latencies(f"{name}, healthy", times[: max(1, round(worked[0] * HEALTHY_RATE))])
    runs.add(f"{name}, watched for", " s", worked[0])
    runs.add(f"{name}, memory", " MB", node.peak_megabytes())
