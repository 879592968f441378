"""Measures Hookwell with a PostgreSQL server that is a millisecond away.

The relay that adds the delay uses some of the machine's CPU. The local rate is therefore measured
both through the relay without a delay, and without the relay.
"""

import time
import uuid
from contextlib import contextmanager
from statistics import median

import psycopg

from bench.cases.rates import SINGLE
from bench.figures import Runs
from bench.relay import relay_to
from bench.workload import accounts

LOCAL, DISTANT, DIRECT = "Local", "1 ms away", "Local, without the relay"
DELAYS = {LOCAL: 0, DISTANT: 1}
# Round trips are counted with a longer delay, so that the server's own time hardly matters.
COUNTING_DELAY = 10
PAUSE_SECONDS = 0.1


def rate(lab):
    runs = Runs()
    for _ in lab.runs:
        for name, delay in DELAYS.items():
            with _relayed(lab) as (node, relay):
                node.add_webhooks(accounts(), "fast")
                relay.delay(delay)
                runs.add(f"{name}, round trip", " ms", _round_trip(node))
                runs.add(name, "/s", SINGLE.rate(lab, node))
        runs.add(DIRECT, "/s", SINGLE.fresh_rate(lab, "postgresql"))
    return runs.report(
        runs[DISTANT].against(runs[LOCAL], "Of the local rate", "%").at_least(80),
        runs[DISTANT].against(runs[DIRECT], "Of the rate without the relay", "%"),
    )


def lone_publish(lab):
    """Counts round trips by how much longer a publish takes when each of them takes longer."""
    runs, kinds = Runs(), ("An account's first publish", "A later publish")
    for _ in lab.runs:
        times = {}
        with _relayed(lab) as (node, relay):
            for delay in (*DELAYS.values(), COUNTING_DELAY):
                owners = [f"delay-{delay}-{n}" for n in range(lab.scaled(15, 3))]
                node.add_webhooks(owners, "fast")
                relay.delay(delay)
                publish = node.publisher()
                for kind in kinds:
                    times[kind, delay] = [_time_alone(publish, one) for one in owners]
        for kind in kinds:
            for name, delay in DELAYS.items():
                runs.add(f"{kind}: {name}", " ms", median(times[kind, delay]))
            # With the fastest local time as the base, a busy machine cannot lower the count.
            added = median(times[kind, COUNTING_DELAY]) - min(times[kind, 0])
            runs.add(f"{kind}: round trips", "", round(added / COUNTING_DELAY))
    return runs.report(*(runs[f"{kind}: round trips"].at_most(3) for kind in kinds))


@contextmanager
def _relayed(lab):
    with lab.store("postgresql") as store, relay_to(store.server.port, lab.folder) as relay:
        store.settings["database_url"] = store.server.url(store.name, relay.port)
        with lab.serve(store) as node:
            yield node, relay


def _round_trip(node):
    """Returns the milliseconds that a trivial statement takes."""
    with psycopg.connect(node.store.settings["database_url"], autocommit=True) as connection:
        return median(_milliseconds(connection.execute, "SELECT 1") for _ in range(25))


def _time_alone(publish, account):
    time.sleep(PAUSE_SECONDS)
    return _milliseconds(publish, account, uuid.uuid4().hex)


def _milliseconds(call, *arguments):
    began = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - began)
