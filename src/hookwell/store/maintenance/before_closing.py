"""Finishes erasures before the SQLite file is closed, so that a clean stop leaves no copies."""

import time

import structlog

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.errors import DatabaseUnreachable
from hookwell.domain.times import Clock
from hookwell.store.db.database import Database
from hookwell.store.db.sqlite_file import deletions, shrink
from hookwell.store.db.sqlite_file.overwrite import Overwriter, StepResult
from hookwell.store.maintenance import sweeps

_REMOVING_SECONDS = 8
_SHRINKING_SECONDS = 1
_READERS_SECONDS = 5
_RETRY_SECONDS = 0.1

log = structlog.get_logger()


def finish_erasures(database: Database, policy: Policy, clock: Clock) -> None:
    """This may read the whole file. If the process is killed, the next start continues the work."""
    if overwriter := database.overwriter:
        try:
            failure = _finish(database, overwriter, policy, clock)
        except (DatabaseUnreachable, OSError) as error:
            failure = str(error)
        if failure:
            log.warning("erased data may stay in the file until the next start", reason=failure)


def _finish(database: Database, overwriter: Overwriter, policy: Policy, clock: Clock) -> str | None:
    """Returns None if the erasures are finished, and otherwise the reason."""
    run = database.run_at_start
    until = time.monotonic() + _REMOVING_SECONDS
    while run(sweeps.run, sweeps.remove_erased_accounts, policy, clock()):
        if time.monotonic() > until:
            return "a deleted account has too many rows to remove during a stop"
    if not run(deletions.noted).erasures:
        return None
    log.info("overwriting erased data in the database file before closing it")
    until = time.monotonic() + _SHRINKING_SECONDS
    if run(shrink.is_worthwhile):
        while run(shrink.step) and time.monotonic() < until:
            pass
    if not overwriter.can_overwrite():
        return "the file is too large to overwrite until it has been rewritten"
    return (
        None if _overwrite(database, overwriter, clock) else "another program is reading the file"
    )


def _overwrite(database: Database, overwriter: Overwriter, clock: Clock) -> bool:
    overwriter.abandon()
    progress_at = time.monotonic()
    while (step := database.run_at_start(overwriter.step, clock())) is not StepResult.DONE:
        if step is StepResult.MORE:
            overwriter.read_ahead()
            progress_at = time.monotonic()
        elif time.monotonic() - progress_at > _READERS_SECONDS:
            return False
        else:
            time.sleep(_RETRY_SECONDS)
    return True
