"""Hookwell with the bug that its first argument names. The checker must notice."""

import sys

from hookwell.cli import app
from hookwell.domain.delivery.holds import NEVER
from hookwell.store.queue import cancellations, pending

BUGS = {
    "forgets": (pending, "put_back_all", lambda *args, **options: None),  # a dead worker's jobs
    "ignores-holds": (
        pending,
        "survey",
        lambda conn, holder, pks, now, survey=pending.survey: survey(conn, holder, pks, NEVER),
    ),
    "cancels-nothing": (cancellations, "_cancel", lambda *args: None),
}

if __name__ == "__main__":
    setattr(*BUGS[sys.argv.pop(1)])
    app(prog_name="hookwell")
