"""Measures deliveries per second."""

import os
from contextlib import ExitStack
from typing import NamedTuple

from bench import states
from bench.baselines import runs as baselines
from bench.figures import Runs
from bench.processes import Failed, compiled
from bench.publisher import Load
from bench.workload import BATCH, WEBHOOKS, accounts

CELERY_EVENTS = 3_000


class Plain(NamedTuple):
    events: int
    batch: int | None
    connections: int

    @property
    def shape(self):
        return {"batch": self.batch, "connections": self.connections}

    def count(self, lab):
        return BATCH * lab.scaled(self.events / BATCH)

    def rate(self, lab, node):
        return node.rate(accounts(), self.count(lab), **self.shape)

    def fresh_rate(self, lab, database=None):
        with lab.fresh(database) as node:
            node.add_webhooks(accounts(), "fast")
            return self.rate(lab, node)


SINGLE = Plain(15_000, None, 64)
BATCHED = Plain(30_000, BATCH, 4)


def beside_a_baseline(lab, database, plain, rival, goal):
    runs, events = Runs(), plain.count(lab)
    for _ in lab.runs:
        with lab.fresh(database) as node:
            node.add_webhooks(accounts(), "fast")
            size, cpu = node.store.bytes(), node.cpu()
            runs.add("Hookwell", "/s", plain.rate(lab, node))
            runs.add("CPU per delivery", " µs", 1e6 * sum(node.cpu() - cpu) / events)
            node.stop()
            runs.add("Disk per delivery", " bytes", (node.store.bytes() - size) / events)
        if lab.options.alone:
            continue
        if rival == "Celery":
            runs.add(rival, "/s", baselines.celery_rate(lab, lab.scaled(CELERY_EVENTS)))
        else:
            runs.add(rival, "/s", baselines.pgqueuer_rate(lab, events))
    if lab.options.alone:
        return runs.report()
    return runs.report(runs["Hookwell"].against(runs[rival], f"Against {rival}").at_least(goal))


def beside_the_plain_rate(lab, plain, measure, goal):
    runs = Runs()
    for _ in lab.runs:
        runs.add("Rate", "/s", measure())
        runs.add("Plain rate", "/s", plain.fresh_rate(lab))
    share = runs["Rate"].against(runs["Plain rate"], "Of the plain rate", "%")
    return runs.report(share.at_least(goal))


def spread_over(lab, webhooks, path, goal):
    count = lab.scaled(webhooks)
    store = lab.kept(states.many_webhooks, count, path)

    def measure():
        with lab.serve(store) as node:
            rate = node.rate(accounts(count), BATCHED.count(lab))
            node.stop()
            return rate

    return beside_the_plain_rate(lab, BATCHED, measure, goal)


def many_hosts(lab):
    runs, count, events = Runs(), lab.scaled(4_000), BATCHED.count(lab)
    for _ in lab.runs:
        for name, own_hosts in (("A host each", True), ("One host", False)):
            with (
                states.many_webhooks(lab, count, "fast", own_hosts) as store,
                lab.serve(store) as node,
            ):
                cpu = node.cpu()
                runs.add(name, "/s", node.rate(accounts(count), events))
                runs.add(f"{name}, CPU per delivery", " µs", 1e6 * sum(node.cpu() - cpu) / events)
                runs.add(f"{name}, memory", " MB", node.peak_megabytes())
    many, one = (runs[f"{name}, CPU per delivery"] for name in ("A host each", "One host"))
    return runs.report(many.against(one, "CPU against one host").at_most(3))


def fan_out(lab):
    def measure():
        with lab.fresh() as node:
            node.add_webhooks(accounts(1), "fast", each=100)
            events = BATCHED.count(lab) // 100
            return node.rate(accounts(1), events, batch=min(events, BATCH), fan_out=100)

    return beside_the_plain_rate(lab, BATCHED, measure, 60)


def slow_commits(lab):
    library = compiled("slow_sync.c", lab.folder / "slow_sync.so", "-shared", "-fPIC")
    for path, mode in ((lab.folder, 0o711), (library, 0o755)):
        path.chmod(mode)  # PostgreSQL may run as another user

    def measure():
        with lab.fresh(environment={"LD_PRELOAD": str(library)}) as node:
            lone = Load(node, ["unheard"], batch=None, connections=1).publish(40)
            if lone.ended - lone.started < 40 * 0.005:
                raise Failed("commits were not slowed")
            node.add_webhooks(accounts(), "fast")
            return SINGLE._replace(connections=256).rate(lab, node)

    return beside_the_plain_rate(lab, SINGLE, measure, 50)


def long_log(lab, deliveries):
    """Measures the rate while retention removes as many deliveries as each run adds."""
    runs, expired = Runs(), "finished_at < 1000"
    sizes = {"Long log": deliveries, "Short log": 200_000}
    logs = {
        name: lab.kept(states.long_log, lab.scaled(size, WEBHOOKS)) for name, size in sizes.items()
    }
    for _ in lab.runs:
        for name, store in logs.items():
            oldest = f"SELECT pk FROM deliveries ORDER BY pk LIMIT {BATCHED.count(lab)}"
            store.sql(f"UPDATE deliveries SET finished_at = 0 WHERE pk IN ({oldest})")
            os.sync()
            with lab.serve(store) as node:
                before = store.count("deliveries", expired)
                runs.add(name, "/s", BATCHED.rate(lab, node))
                runs.add(
                    f"{name}, removed meanwhile", "", before - store.count("deliveries", expired)
                )
                node.stop()
        runs.add("Empty log", "/s", BATCHED.fresh_rate(lab))
    return runs.report(
        *(
            runs["Long log"].against(runs[name], f"Against the {name.lower()}", "%").at_least(80)
            for name in ("Short log", "Empty log")
        )
    )


def several_nodes(lab, connections_each=None):
    """Spreads the connections over all nodes, so that each account publishes to every node.

    By default the nodes share the connections that a single node gets. With `connections_each`,
    the load grows with the number of nodes.
    """
    runs, owners, events = Runs(), accounts(lab.scaled(200, WEBHOOKS)), SINGLE.count(lab)
    names = {1: "1 node", 2: "2 nodes", 4: "4 nodes", 8: "8 nodes"}
    for _ in lab.runs:
        for count, name in names.items():
            with (
                lab.store("postgresql", postgres_settings=["max_connections=200"]) as store,
                ExitStack() as running,
            ):
                nodes = [running.enter_context(lab.serve(store)) for _ in range(count)]
                nodes[0].add_webhooks(owners, "fast")
                shape = SINGLE.shape | {"ports": [node.port for node in nodes]}
                if connections_each:
                    shape["connections"] = connections_each * count
                nodes[0].rate(owners, events // 10, **shape)  # opens the database connections
                cpu = store.cpu_seconds()
                runs.add(name, "/s", nodes[0].rate(owners, events, **shape))
                cpu = store.cpu_seconds() - cpu
                runs.add(f"{name}, PostgreSQL's CPU per delivery", " µs", 1e6 * cpu / events)
    one, *several = (runs[f"{name}, PostgreSQL's CPU per delivery"] for name in names.values())
    return runs.report(*(cpu.against(one, f"{cpu.name} against 1").under(1.5) for cpu in several))


def ceiling(lab):
    runs = Runs()
    for _ in lab.runs:
        runs.add("Signed sends", "/s", baselines.bare_curl_rate(lab, lab.scaled(50_000)))
    return runs.report()
