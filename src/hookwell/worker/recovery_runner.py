"""Queues deliveries in the background: for recoveries, `_system` events and unfinished fan-outs."""

import asyncio
import time

from hookwell.domain.errors import Unavailable
from hookwell.domain.jobs.recoveries import Recovery
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.db.pools import PATIENCE_SECONDS
from hookwell.store.jobs import recoveries
from hookwell.store.publish import events, system_events
from hookwell.store.queue import recovery_progress

_IDLE_SECONDS = 1.0
_PROGRESS_SECONDS = 0.5
_AFTER_FAILURE_SECONDS = PATIENCE_SECONDS + 5.0
_AT_ONCE, _FEW = 50, 4
_LONGEST_BREAK_SECONDS = 0.05
_COUNTED_PER_SECOND = 50_000


class RecoveryRunner:
    name = "recoveries"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._next_step_at: dict[str, float] = {}  # by recovery
        self._listed_up_to = {False: 0, True: 0}  # by `all_queued`
        self.wake = context.signals.recoveries

    async def round(self) -> float:
        context, signals = self._context, self._context.signals
        woken = await context.database.write(_publish_system_events, context.clock())
        busy = woken is not None
        if woken is not None:
            signals.new_work(woken)
            signals.feed_waiters.wake([SYSTEM_ACCOUNT])

        busy |= await context.publisher.expander.expand_leftovers()
        is_partial = any(self._listed_up_to.values())
        running, now = await context.database.read(self._list_some), time.monotonic()
        self._next_step_at = {one: at for one, at in self._next_step_at.items() if at > now}
        for recovery in running:
            if recovery.id not in self._next_step_at:
                # Set before the step, so that one that keeps failing does not block the others.
                began = time.monotonic()
                self._next_step_at[recovery.id] = began + _AFTER_FAILURE_SECONDS
                try:
                    rest = await self._step(recovery)
                except Unavailable:
                    # An ordered webhook sends nothing meanwhile, so if the database was away,
                    # this recovery is tried again as soon as it is back.
                    if not await context.database.answers():
                        self._next_step_at[recovery.id] = 0
                    raise
                self._next_step_at[recovery.id] = time.monotonic() + rest
                if len(running) > _FEW:  # or their steps would leave new events too little CPU
                    await asyncio.sleep(min(time.monotonic() - began, _LONGEST_BREAK_SECONDS))
                busy |= not rest
        if busy:
            return 0
        if is_partial or any(self._listed_up_to.values()):
            return _PROGRESS_SECONDS / 4
        return _PROGRESS_SECONDS if running else _IDLE_SECONDS

    def _list_some(self, conn: Connection) -> list[Recovery]:
        """Of thousands, each round takes the next few that queue, and the next few that wait."""
        found = []
        for all_queued, after_pk in self._listed_up_to.items():
            some = recoveries.running(conn, after_pk, _AT_ONCE, all_queued=all_queued)
            self._listed_up_to[all_queued] = some[-1].pk if len(some) == _AT_ONCE else 0
            found += some
        return found

    async def _step(self, recovery: Recovery) -> float:
        """Advances a recovery, and returns how many seconds to wait before its next step."""
        context, database = self._context, self._context.database
        if not recovery.all_queued:
            await database.write(
                recoveries.queue_more, recovery.id, context.settings.policy, context.clock()
            )
            context.signals.new_work([recovery.webhook_pk])
            return 0
        left = await database.read(recovery_progress.left, recovery, context.clock())
        await database.write(recoveries.note_progress, recovery, left, context.clock())
        return max(_PROGRESS_SECONDS / 2, left.total / _COUNTED_PER_SECOND)


def _publish_system_events(conn: Connection, now: int) -> set[int] | None:
    noted = system_events.take_some(conn, now)
    return events.publish_own(conn, noted) if noted else None
