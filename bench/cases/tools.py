"""Measures the Python client and the command line."""

import os
import subprocess
import sys
import time
from itertools import product

from bench.figures import Runs
from bench.processes import Failed
from bench.workload import accounts
from tests.support.api import ADMIN_KEY
from tests.support.project import ROOT
from tests.support.servers import as_variables


def async_client(lab):
    runs, events = Runs(), lab.scaled(5_000)
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(accounts(), "fast")
            lab.receiver.forget()
            runs.add("Published", "/s", float(_run(lab, node, "bench.async_client", str(events))))
            lab.receiver.expect(events)
    return runs.report()


def webhook_import(lab):
    runs, count = Runs(), lab.scaled(3_000)
    file = _webhooks_file(lab, count)
    for _ in lab.runs:
        with lab.fresh() as node:
            began = time.monotonic()
            _run(lab, node, "hookwell", "webhooks", "import", file)
            runs.add("Rows", "/s", count / (time.monotonic() - began))
            if node.store.count("webhooks") != count:
                raise Failed("some rows were not imported")
    return runs.report()


def moving_the_configuration(lab):
    """Exports small and large configurations with their secrets, and imports them elsewhere."""
    runs, file = Runs(), lab.folder / "configuration.jsonl"
    for _, count in product(lab.runs, (100, lab.scaled(10_000))):
        with lab.fresh() as old, lab.fresh() as new:
            _run(lab, old, "hookwell", "webhooks", "import", _webhooks_file(lab, count))
            file.unlink(missing_ok=True)
            with runs.timing(f"Exporting {count:,} webhooks"):
                _run(lab, old, "hookwell", "export", file, "--secrets")
            with runs.timing(f"Importing {count:,} webhooks"):
                _run(lab, new, "hookwell", "import", file)
            if new.store.webhooks() != old.store.webhooks():
                raise Failed("the new server has other webhooks")
    return runs.report()


def _webhooks_file(lab, count):
    file = lab.folder / "webhooks.csv"
    rows = [f"{account},{lab.receiver.url_of(account, 'fast')}" for account in accounts(count)]
    file.write_text("\n".join(["account,url", *rows]))
    return file


def _run(lab, node, module, *arguments):
    """Runs a Python module as a client of the node, and returns its output."""
    settings = as_variables({"url": f"http://127.0.0.1:{node.port}", "api_key": ADMIN_KEY})
    return subprocess.check_output(
        [sys.executable, "-m", module, *arguments],
        env={"PATH": os.environ["PATH"], **settings, **lab.source_variables},
        cwd=ROOT,
        timeout=600,
    )
