"""Notes which webhooks are lagging, and warns of failures and lags that last for WARN_AFTER."""

import asyncio
import time

from hookwell.domain.clocks import SMALL_STEP
from hookwell.domain.delivery.lag import LAGGING_AFTER
from hookwell.domain.times import MINUTE, SECOND
from hookwell.runtime.context import Context
from hookwell.store.admin import warnings
from hookwell.store.cluster import watch_gaps
from hookwell.store.db.scans import Scan
from hookwell.store.queue import lags

_SHORTEST_REST = SECOND
_LONGEST_REST = 5 * SECOND
_NOTE_EVERY = MINUTE
# With very many busy webhooks, checks for lag become less frequent.
_REST_PER_SECOND_SPENT = 20
_LONGEST_REST_SECONDS = 30


class TroubleWatcher:
    """A node that does not deliver only checks for lag, so that it shows with no worker left."""

    name = "warnings"
    patience = 120.0

    def __init__(self, context: Context, *, delivers: bool) -> None:
        self._context = context
        self._delivers = delivers
        self._warn_after = context.settings.warn_after
        self._rest = min(max((self._warn_after or MINUTE) // 10, _SHORTEST_REST), _LONGEST_REST)
        self._note_every = min(max(self._warn_after // 2, self._rest), _NOTE_EVERY)
        self._noted: tuple[int, int] | None = None  # the time, and the time since boot
        self.wake = asyncio.Event()

    async def round(self) -> float:
        context, began = self._context, time.monotonic()
        warns = self._delivers and self._warn_after and not context.sending.cannot_send
        if not warns:
            self._noted = None
        now = await self._note_watching() if warns else context.clock()
        await self._check_lags(now)
        spent = time.monotonic() - began
        steps = [self._end_warnings] if self._delivers else []
        for step in [*steps, self._warn_of_failures, self._warn_of_lags] if warns else steps:
            while await step(now):
                context.signals.notices.set()
                context.signals.recoveries.set()  # that loop publishes for `_system`
        return min(max(self._rest / SECOND, _REST_PER_SECOND_SPENT * spent), _LONGEST_REST_SECONDS)

    async def _check_lags(self, now: int) -> None:
        database = self._context.database
        # What piled up in an outage of our own gets the usual time to go out.
        own_outage = self._context.sending.cannot_send is not None or await database.read(
            watch_gaps.ended_within, LAGGING_AFTER, now
        )
        after_pk: int | None = 0
        while after_pk is not None:
            changes, after_pk = await database.read(lags.check, after_pk, own_outage, now)
            if changes:
                await database.write(lags.store, changes)

    async def _end_warnings(self, now: int) -> bool:
        database = self._context.database
        if pks := await database.read(warnings.find_over, Scan()):
            await database.write(warnings.end, pks, now)
        return bool(pks)

    async def _warn_of_failures(self, now: int) -> bool:
        database = self._context.database
        began_by = await database.read(watch_gaps.watched_ago, self._warn_after, now)
        is_due = warnings.due(began_by, now, self._warn_after)
        if pks := await database.read(warnings.find_due, is_due, Scan()):
            await database.write(warnings.begin, pks, is_due, now)
        return bool(pks)

    async def _warn_of_lags(self, now: int) -> bool:
        database = self._context.database
        began_by = await database.read(watch_gaps.watched_ago, self._warn_after, now)
        is_due = warnings.lag_is_due(began_by)
        if pks := await database.read(warnings.find_lagging, is_due, Scan()):
            await database.write(warnings.begin_for_lag, pks, is_due, now)
        return bool(pks)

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
