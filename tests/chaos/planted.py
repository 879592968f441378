"""Runs Hookwell with the bug that the first argument names, which the checker must find."""

import sys

from hookwell.cli import app
from hookwell.domain.delivery.holds import NEVER
from hookwell.executor.client import Executor
from hookwell.store.jobs import cancellations
from hookwell.store.publish import kept_filters
from hookwell.store.queue import extra_attempts, holds, pending


def snapshot_without_holds(conn, owner, pks, now, snapshot=pending.snapshot_lanes):
    return snapshot(conn, owner, pks, NEVER)


# Each replaces some functions of a module.
BUGS = {
    # A dead worker's claims are never put back.
    "forgets": [(pending, "put_back_all", lambda *args, **options: None)],
    # Both checks are removed, because either one alone stops nearly every request.
    "ignores-holds": [
        (pending, "snapshot_lanes", snapshot_without_holds),
        (holds, "lanes_of_worker", lambda *args: []),
    ],
    "cancels-nothing": [(cancellations, "_cancel", lambda *args: None)],
    "recalls-nothing": [(Executor, "recall", lambda *args: None)],
    "spends-retries": [(extra_attempts, "grant", pending.make_due)],
    "forgets-old-filters": [(kept_filters, "keep_before_edit", lambda *args: None)],
}

if __name__ == "__main__":
    for replacement in BUGS[sys.argv.pop(1)]:
        setattr(*replacement)
    app(prog_name="hookwell")
