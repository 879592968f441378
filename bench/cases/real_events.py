"""Measures disk use and rate with the real events in the folder that `--samples` names."""

from statistics import mean

from bench.figures import Runs
from bench.processes import Failed
from bench.stores import DATABASES
from bench.workload import BATCH, accounts, compact, read_samples


def disk(lab):
    runs, samples = Runs(), read_samples(lab.options.samples)
    events = len(samples) * lab.scaled(5_000 / len(samples))  # so that each is used equally often
    for _ in lab.runs:
        _add_size(runs, samples)
        for name, database in DATABASES.items():
            with lab.fresh(database) as node:
                node.add_webhooks(accounts(), "fast")
                size = node.store.bytes()
                node.rate(accounts(), events, batch=None, connections=16, payloads=samples)
                node.stop()
                runs.add(name, " bytes", (node.store.bytes() - size) / events)
    return runs.report(*(runs[name].at_most(3_000) for name in DATABASES))


def large(lab):
    samples = [
        one for one in read_samples(lab.options.samples) if 16_000 <= len(compact(one)) <= 24_000
    ]
    if not samples:
        raise Failed("no sample has 16 to 24 KB")
    runs = Runs()
    for _ in lab.runs:
        _add_size(runs, samples)
        with lab.fresh() as node:
            node.add_webhooks(accounts(), "fast")
            runs.add("Rate", "/s", node.rate(accounts(), BATCH * lab.scaled(80), payloads=samples))
    return runs.report()


def _add_size(runs, samples):
    runs.add("An event's data, on average", " bytes", mean(len(compact(one)) for one in samples))
