"""Queues deliveries in the background: for recoveries, `_system` events and unfinished fan-outs."""

import time

from hookwell.domain.errors import Unavailable
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.records import Recovery
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.db.pools import PATIENCE_SECONDS
from hookwell.store.publish import events, system_events
from hookwell.store.queue import recoveries, recovery_progress

_IDLE_SECONDS = 1.0
_PROGRESS_SECONDS = 0.5
_AFTER_FAILURE_SECONDS = PATIENCE_SECONDS + 5.0
_COUNTED_PER_SECOND = 50_000


class RecoveryRunner:
    name = "recoveries"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._next_step_at: dict[str, float] = {}  # by recovery
        self.wake = context.signals.recoveries

    async def round(self) -> float:
        context, signals = self._context, self._context.signals
        woken, running = await context.database.write(
            _publish_system_events_and_list_recoveries, context.clock()
        )
        busy = woken is not None
        if woken is not None:
            signals.new_work(woken)
            signals.feed_waiters.wake([SYSTEM_ACCOUNT])

        busy |= await context.publisher.expander.expand_leftovers()
        self._next_step_at = {one.id: self._next_step_at.get(one.id, 0) for one in running}
        for recovery in running:
            if time.monotonic() >= self._next_step_at[recovery.id]:
                # Set before the step, so that one that keeps failing does not block the others.
                self._next_step_at[recovery.id] = time.monotonic() + _AFTER_FAILURE_SECONDS
                try:
                    rest = await self._step(recovery)
                except Unavailable:
                    # An ordered webhook sends nothing meanwhile, so if the database was away,
                    # this recovery is tried again as soon as it is back.
                    if not await context.database.answers():
                        self._next_step_at[recovery.id] = 0
                    raise
                self._next_step_at[recovery.id] = time.monotonic() + rest
                busy |= not rest
        return 0 if busy else _PROGRESS_SECONDS if running else _IDLE_SECONDS

    async def _step(self, recovery: Recovery) -> float:
        """Advances a recovery, and returns how many seconds to wait before its next step."""
        context, database = self._context, self._context.database
        if not recovery.all_queued:
            await database.write(
                recoveries.queue_more, recovery.id, context.settings.policy, context.clock()
            )
            context.signals.new_work([recovery.webhook_pk])
            return 0
        untried = await database.read(recovery_progress.untried, recovery)
        await database.write(recoveries.note_progress, recovery, untried, context.clock())
        return max(_PROGRESS_SECONDS / 2, untried / _COUNTED_PER_SECOND)


def _publish_system_events_and_list_recoveries(
    conn: Connection, now: int
) -> tuple[set[int] | None, list[Recovery]]:
    noted = system_events.take_some(conn, now)
    woken = events.publish_own(conn, noted) if noted else None
    return woken, recoveries.running(conn)
