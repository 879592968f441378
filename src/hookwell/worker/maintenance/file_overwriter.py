"""Scrubs and shrinks the SQLite file after deletions."""

import asyncio
import time

import structlog

from hookwell.actions import status
from hookwell.runtime.context import Context
from hookwell.store.db.sqlite_file import deletions, shrink
from hookwell.store.db.sqlite_file.overwrite import Overwriter, StepResult

_IDLE_SECONDS = 1.0
_BETWEEN_STEPS_SECONDS = 0.02
# The wait after a scrub is this many times its duration, so scrubs take a tenth of the time.
_REST_FACTOR = 9

log = structlog.get_logger()


class FileOverwriter:
    name = "scrub"
    patience = 60.0

    def __init__(self, context: Context, overwriter: Overwriter) -> None:
        self._context = context
        self._database, self._clock = context.database, context.clock
        self._overwriter = overwriter
        self._scrubbing = False
        self._shrinking = False
        self._was_overdue = False
        self._spent = 0.0  # seconds, on this scrub
        self._rests_until = 0.0
        self.wake = asyncio.Event()

    async def round(self) -> float:
        await self._log_if_overdue()
        if not self._scrubbing and time.monotonic() >= self._rests_until:
            due = await self._database.read(deletions.are_due, self._clock())
            self._scrubbing, self._spent = due and self._overwriter.can_overwrite(), 0.0
        if self._scrubbing:
            return await self._scrub()
        if self._shrinking or await self._database.read(shrink.is_worthwhile):
            return await self._shrink()
        return _IDLE_SECONDS

    async def _log_if_overdue(self) -> None:
        overdue = await status.overdue_erasure(self._context)
        if overdue and not self._was_overdue:
            log.error("an erasure is overdue", reason=overdue.reason)
        self._was_overdue = overdue is not None

    async def _scrub(self) -> float:
        began = time.monotonic()
        await asyncio.to_thread(self._overwriter.read_on)
        step = await self._database.write(self._overwriter.step, self._clock())
        if step is StepResult.BLOCKED:
            return _IDLE_SECONDS
        self._spent += time.monotonic() - began + _BETWEEN_STEPS_SECONDS
        if step is StepResult.DONE:
            log.debug("scrubbed the database file", seconds=round(self._spent, 3))
            self._scrubbing = False
            self._rests_until = time.monotonic() + max(_IDLE_SECONDS, _REST_FACTOR * self._spent)
        return _BETWEEN_STEPS_SECONDS

    async def _shrink(self) -> float:
        # During a backup, the pages that are moved would pile up in the WAL.
        if not await self._database.write(self._overwriter.empty_the_wal):
            return _IDLE_SECONDS
        self._shrinking = await self._database.write(shrink.step)
        return _BETWEEN_STEPS_SECONDS
