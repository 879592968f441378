"""Detects that the system clock was set back, and then moves due times back to match.

It runs once a second on every node. It stores the time once a minute, so that it also detects a
change that happened while Hookwell was stopped. It also stores the state of the retention clock
(`domain/clocks.py`), and shares that with the other nodes.
"""

import asyncio
import math
import time

import structlog

from hookwell.domain.clocks import SMALL_STEP, RetentionClock
from hookwell.domain.delivery.timing import Lease
from hookwell.domain.times import MINUTE, format_instant
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import warnings
from hookwell.store.cluster import nodes
from hookwell.store.db import state
from hookwell.store.db.pools import TIMEOUT_SECONDS
from hookwell.store.db.sql import is_shared
from hookwell.store.dispatch import rescheduling

_CLOCK, _REACHED, _SUSPENDED = "clock", "retention clock", "retention suspended until"
_POLL_SECONDS = 1.0
_STORE_EVERY = MINUTE

log = structlog.get_logger()


class ClockWatcher:
    name = "clock"
    stuck_after_seconds = 60.0

    def __init__(self, context: Context, lease: Lease, *, delivers: bool) -> None:
        self._context = context
        self._lease = lease
        self._delivers = delivers
        seen, reached, suspended_until = (
            context.database.run_at_start(state.get, name)
            for name in (_CLOCK, _REACHED, _SUSPENDED)
        )
        self._seen = context.clock() if seen is None else seen
        self._stored_at = -math.inf
        self._after_pk: int | None = None  # the cursor of the rescheduling, while it runs
        self._repeat_until = -math.inf
        self.retention_clock = RetentionClock(context.clock, context.settings.retention, reached)
        self.retention_clock.suspended_until = self._stored_suspension = suspended_until or 0
        self._has_other_nodes = context.database.run_at_start(is_shared)
        self.wake = asyncio.Event()

    async def round(self) -> float:
        await self._share_suspension()
        before, now = self._seen, self._context.clock()
        self._seen = now
        if now < before - SMALL_STEP:
            log.warning("the clock was set back", was=format_instant(before))
            # A due time that was computed just before the change may take this long to be stored.
            self._after_pk, self._repeat_until = 0, time.monotonic() + TIMEOUT_SECONDS
        if self._after_pk is not None:
            return await self._reschedule(self._after_pk, now)
        # The time is not stored during rescheduling, so that a restart detects the change again.
        if abs(now - self._stored_at) >= _STORE_EVERY:
            await self._context.database.write(_store, now, self.retention_clock.reached)
            self._stored_at = now
        return _POLL_SECONDS

    async def _share_suspension(self) -> None:
        """Suspends retention on all nodes if any node's clock is far behind."""
        database, clock = self._context.database, self.retention_clock
        clock()  # reading the clock updates `suspended_until`
        if self._has_other_nodes:  # on SQLite, only this process changes the stored value
            stored = await database.read(state.get, _SUSPENDED)
            self._stored_suspension = stored or 0
        if (until := clock.suspended_until) > self._stored_suspension:
            log.warning("the clock is far behind, so nothing is removed for one RETENTION")
            await database.write(state.put, _SUSPENDED, until)
            self._stored_suspension = until
        clock.suspended_until = max(clock.suspended_until, self._stored_suspension)

    async def _reschedule(self, after_pk: int, own_time: int) -> float:
        context, policy = self._context, self._context.settings.policy
        # Use the clock that is furthest ahead. Otherwise all retries would be due on that worker.
        times = await context.database.read(_other_workers_times, self._lease.owner)
        if times or self._delivers:
            now = max([own_time, *times])
            done = await context.database.write(rescheduling.cap_due_times, after_pk, policy, now)
            if done:
                context.signals.new_work(done.webhook_pks)
                self._after_pk = done.last_pk
                return 0
            await context.database.write(rescheduling.cap_notices_and_outages, now)
            await context.database.write(warnings.cap_times, now)
        self._after_pk = 0 if time.monotonic() < self._repeat_until else None
        return _POLL_SECONDS


def _other_workers_times(conn: Connection, node_id: str) -> list[int]:
    return nodes.clocks_of_workers(conn, besides=node_id) if is_shared(conn) else []


def _store(conn: Connection, now: int, reached: int) -> None:
    state.put(conn, _CLOCK, now)
    state.put(conn, _REACHED, max(reached, state.get(conn, _REACHED) or 0))
