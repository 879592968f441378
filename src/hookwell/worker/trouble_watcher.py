"""Finds the webhooks that are lagging, and warns about failures and lags that last for WARN_AFTER.

A warning is an email and a `_system` event. This service only stores them, and other services send
them. It runs every one to five seconds, depending on WARN_AFTER.

A node that does not deliver runs only the check for lag, so that lag is still reported when no
worker is running.
"""

import asyncio
import time

from hookwell.domain.clocks import SMALL_STEP
from hookwell.domain.delivery.diagnosis import LAGGING_AFTER
from hookwell.domain.times import MINUTE, SECOND
from hookwell.runtime.context import Context
from hookwell.store.admin import lags, warnings
from hookwell.store.cluster import watch_gaps
from hookwell.store.db.scans import Scan

_SHORTEST_REST = SECOND
_LONGEST_REST = 5 * SECOND
_NOTE_EVERY = MINUTE
# With very many busy webhooks, the check for lag is spread over several rounds. The waits between
# them keep it to a tenth of the time.
_CHECKS_PER_ROUND = 10
_REST_PER_SECOND_SPENT = 9
_LONGEST_REST_SECONDS = 30


class TroubleWatcher:
    name = "warnings"
    stuck_after_seconds = 60.0

    def __init__(self, context: Context, *, delivers: bool) -> None:
        self._context = context
        self._delivers = delivers
        self._warn_after = context.settings.warn_after
        self._rest = min(max((self._warn_after or MINUTE) // 10, _SHORTEST_REST), _LONGEST_REST)
        self._note_every = min(max(self._warn_after // 2, self._rest), _NOTE_EVERY)
        # When `_note_watching` last wrote: the clock's time, and the time since boot.
        self._noted: tuple[int, int] | None = None
        self._checked_up_to = 0  # the pk of the last webhook that was checked for lag
        self._has_more_to_warn = False
        self.wake = asyncio.Event()

    async def round(self) -> float:
        context, began = self._context, time.monotonic()
        warns = self._delivers and self._warn_after and not context.sending.cannot_send
        if not warns:
            self._noted = None
        now = await self._note_watching() if warns else context.clock()
        if not self._has_more_to_warn:
            await self._check_lags(now)
        rest = min(_REST_PER_SECOND_SPENT * (time.monotonic() - began), _LONGEST_REST_SECONDS)
        steps = [self._end_warnings] if self._delivers else []
        steps += [self._warn_of_failures, self._warn_of_lags] if warns else []
        if found := max([await step(now) for step in steps], default=0):
            context.signals.notices.set()
            context.signals.system_events.set()
        self._has_more_to_warn = found == warnings.AT_ONCE
        if self._has_more_to_warn:
            return 0
        return rest if self._checked_up_to else max(rest, self._rest / SECOND)

    async def _check_lags(self, now: int) -> None:
        database = self._context.database
        # A backlog from Hookwell's own outage gets the usual time to be sent before it is a lag.
        own_outage = self._context.sending.cannot_send is not None or await database.read(
            watch_gaps.ended_within, LAGGING_AFTER, now
        )
        for _ in range(_CHECKS_PER_ROUND):
            changes, last_pk = await database.read(lags.check, self._checked_up_to, own_outage, now)
            if changes:
                await database.write(lags.store, changes)
            self._checked_up_to = last_pk or 0
            if last_pk is None:
                break

    async def _end_warnings(self, now: int) -> int:
        database = self._context.database
        if pks := await database.read(warnings.find_over, Scan()):
            await database.write(warnings.end, pks, now)
        return len(pks)

    async def _warn_of_failures(self, now: int) -> int:
        database = self._context.database
        began_by = await database.read(watch_gaps.watched_ago, self._warn_after, now)
        is_due = warnings.due(began_by, now, self._warn_after)
        if pks := await database.read(warnings.find_due, is_due, Scan()):
            await database.write(warnings.begin, pks, is_due, now)
        return len(pks)

    async def _warn_of_lags(self, now: int) -> int:
        database = self._context.database
        began_by = await database.read(watch_gaps.watched_ago, self._warn_after, now)
        is_due = warnings.lag_is_due(began_by)
        if pks := await database.read(warnings.find_lagging, is_due, Scan()):
            await database.write(warnings.begin_for_lag, pks, is_due, now)
        return len(pks)

    async def _note_watching(self) -> int:
        """Records that this node is watching (see `watch_gaps`), and returns the current time."""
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
