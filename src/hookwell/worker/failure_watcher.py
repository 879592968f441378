"""Looks for webhooks that have failed for WARN_AFTER, and for those of them that work again."""

import asyncio

from hookwell.domain.clocks import SMALL_STEP
from hookwell.domain.times import MINUTE, SECOND
from hookwell.runtime.context import Context
from hookwell.store.admin import warnings
from hookwell.store.cluster import watch_gaps
from hookwell.store.db.scans import Scan

_SHORTEST_REST = SECOND
_LONGEST_REST = 5 * SECOND
_NOTE_EVERY = MINUTE


class FailureWatcher:
    name = "warnings"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._warn_after = context.settings.warn_after
        self._rest = min(max(self._warn_after // 10, _SHORTEST_REST), _LONGEST_REST)
        self._note_every = min(max(self._warn_after // 2, self._rest), _NOTE_EVERY)
        self._noted: tuple[int, int] | None = None  # the time, and the time since boot
        self.wake = asyncio.Event()

    async def round(self) -> float:
        found = max(await self._end_warnings(), await self._begin_warnings())
        if found:
            self._context.signals.notices.set()
            self._context.signals.recoveries.set()  # that loop publishes for `_system`
        return 0 if found == warnings.AT_ONCE else self._rest / SECOND

    async def _end_warnings(self) -> int:
        database = self._context.database
        if pks := await database.read(warnings.find_over, Scan()):
            await database.write(warnings.end, pks, self._context.clock())
        return len(pks)

    async def _begin_warnings(self) -> int:
        context, database = self._context, self._context.database
        if not self._warn_after or context.sending.cannot_send:
            self._noted = None
            return 0
        now = await self._note_watching()
        began_by = await database.read(watch_gaps.watched_ago, self._warn_after, now)
        is_due = warnings.due(began_by, now, self._warn_after)
        if pks := await database.read(warnings.find_due, is_due, Scan()):
            await database.write(warnings.begin, pks, is_due, now)
        return len(pks)

    async def _note_watching(self) -> int:
        """Returns the time, up to which any gap has been stored."""
        now, elapsed = self._context.clock(), self._context.clock.elapsed()
        noted_at, noted_elapsed = self._noted or (now, elapsed)
        watched = elapsed - noted_elapsed
        stepped = abs(now - noted_at - watched) > SMALL_STEP
        if self._noted is None or stepped or watched >= self._note_every:
            await self._context.database.write(
                watch_gaps.note_watching, watched, 2 * self._note_every, self._warn_after, now
            )
            self._noted = now, elapsed
        return now
