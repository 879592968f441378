"""Keeps the time across restarts, and reschedules after the clock has been set back."""

import asyncio
import math
import time

import structlog

from hookwell.actions.context import Context
from hookwell.domain.clocks import SMALL_STEP, RetentionClock
from hookwell.domain.times import MINUTE, format_instant
from hookwell.store import Connection, rescheduling, state
from hookwell.store.pools import PATIENCE_SECONDS

_CLOCK, _RETENTION_CLOCK = "clock", "retention clock"
_LOOK_SECONDS = 1.0
_STORE_EVERY = MINUTE

log = structlog.get_logger()


class ClockWatcher:
    name = "clock"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        seen, reached = context.database.run_at_start(_load)
        self._seen = context.clock() if seen is None else seen
        self._stored_at = -math.inf
        self._after_pk: int | None = None  # while rescheduling, how far it has come
        self._repeat_until = -math.inf
        self.retention_clock = RetentionClock(context.clock, reached)
        self.wake = asyncio.Event()

    async def round(self) -> float:
        before, now = self._seen, self._context.clock()
        self._seen = now
        if now < before - SMALL_STEP:
            log.warning("the clock was set back", was=format_instant(before))
            # What was timed just before the step may take this long to be stored.
            self._after_pk, self._repeat_until = 0, time.monotonic() + PATIENCE_SECONDS
        if self._after_pk is not None:
            return await self._reschedule(self._after_pk, now)
        # Not while rescheduling, so that a restart in the middle of it sees the step too.
        if abs(now - self._stored_at) >= _STORE_EVERY:
            self.retention_clock()
            await self._context.database.write(_store, now, self.retention_clock.reached)
            self._stored_at = now
        return _LOOK_SECONDS

    async def _reschedule(self, after_pk: int, now: int) -> float:
        context, policy = self._context, self._context.settings.policy
        done = await context.database.write(rescheduling.bring_in_deliveries, after_pk, policy, now)
        if done:
            context.signals.new_work(done.webhook_pks)
            self._after_pk = done.last_pk
            return 0
        await context.database.write(rescheduling.bring_in_the_rest, now)
        self._after_pk = 0 if time.monotonic() < self._repeat_until else None
        return _LOOK_SECONDS


def _load(conn: Connection) -> tuple[int | None, int | None]:
    return state.get(conn, _CLOCK), state.get(conn, _RETENTION_CLOCK)


def _store(conn: Connection, now: int, reached: int) -> None:
    state.put(conn, _CLOCK, now)
    state.put(conn, _RETENTION_CLOCK, reached)
