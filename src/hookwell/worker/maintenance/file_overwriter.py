"""Overwrites deleted data in the SQLite file, and shrinks the file; see `store/db/sqlite_file/`.

It runs only on SQLite, and checks once a second whether there is work. A pass starts immediately
after an erasure, and once a day for routine deletions.
"""

import asyncio
import time

import structlog

from hookwell.actions import status
from hookwell.runtime.context import Context
from hookwell.store.db.sqlite_file import deletions, shrink
from hookwell.store.db.sqlite_file.overwrite import Overwriter, StepResult

_IDLE_SECONDS = 1.0
_BETWEEN_STEPS_SECONDS = 0.02
# The wait after a pass is this many times its duration, so passes take a tenth of the time.
_REST_FACTOR = 9

log = structlog.get_logger()


class FileOverwriter:
    name = "scrub"  # the documented name of the health check
    stuck_after_seconds = 60.0

    def __init__(self, context: Context, overwriter: Overwriter) -> None:
        self._context = context
        self._database, self._clock = context.database, context.clock
        self._overwriter = overwriter
        self._overwriting = False
        self._shrinking = False
        self._was_overdue = False
        self._spent = 0.0  # seconds spent on the current pass
        self._rests_until = 0.0
        self.wake = asyncio.Event()

    async def round(self) -> float:
        await self._log_if_overdue()
        if not self._overwriting and time.monotonic() >= self._rests_until:
            due = await self._database.read(deletions.are_due, self._clock())
            self._overwriting, self._spent = due and self._overwriter.can_overwrite(), 0.0
        if self._overwriting:
            return await self._overwrite()
        if self._shrinking or await self._database.read(shrink.is_worthwhile):
            return await self._shrink()
        return _IDLE_SECONDS

    async def _log_if_overdue(self) -> None:
        overdue = await status.overdue_erasure(self._context)
        if overdue and not self._was_overdue:
            log.error("an erasure is overdue", reason=overdue.reason)
        self._was_overdue = overdue is not None

    async def _overwrite(self) -> float:
        began = time.monotonic()
        await asyncio.to_thread(self._overwriter.read_ahead)
        step = await self._database.write(self._overwriter.step, self._clock())
        if step is StepResult.BLOCKED:
            return _IDLE_SECONDS
        self._spent += time.monotonic() - began + _BETWEEN_STEPS_SECONDS
        if step is StepResult.DONE:
            log.debug("overwrote deleted data in the database file", seconds=round(self._spent, 3))
            self._overwriting = False
            self._rests_until = time.monotonic() + max(_IDLE_SECONDS, _REST_FACTOR * self._spent)
        return _BETWEEN_STEPS_SECONDS

    async def _shrink(self) -> float:
        # While a backup is reading, the moved pages would accumulate in the WAL, so wait for it.
        if not await self._database.write(self._overwriter.empty_the_wal):
            return _IDLE_SECONDS
        self._shrinking = await self._database.write(shrink.step)
        return _BETWEEN_STEPS_SECONDS
