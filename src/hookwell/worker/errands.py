"""Work that makes new deliveries in the background: recoveries, and `_system` events."""

import time

from hookwell.actions.context import Context
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.store import Connection, events, recoveries, sweeps, system_events

_IDLE_SECONDS = 1.0
_PROGRESS_SECONDS = 0.5


class Errands:
    name = "errands"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._resting_until: dict[str, float] = {}  # recoveries that only wait for their attempts
        self.wake = context.signals.errands

    async def round(self) -> float:
        context, signals = self._context, self._context.signals
        woken, running = await context.database.write(_publish_and_look, context.clock())
        busy = woken is not None
        if woken is not None:
            signals.new_work(woken)
            signals.followers.wake([SYSTEM_ACCOUNT])

        self._resting_until = {one: self._resting_until.get(one, 0) for one in running}
        for recovery_id in running:
            if time.monotonic() >= self._resting_until[recovery_id]:
                webhook_pk = await context.database.write(_advance, recovery_id, context.clock())
                if webhook_pk is None:
                    self._resting_until[recovery_id] = time.monotonic() + _PROGRESS_SECONDS
                else:
                    signals.new_work([webhook_pk])
                    busy = True
        return 0 if busy else _PROGRESS_SECONDS if running else _IDLE_SECONDS


def _publish_and_look(conn: Connection, now: int) -> tuple[set[int] | None, list[str]]:
    noted = system_events.take_some(conn, now)
    woken = events.publish_own(conn, noted) if noted else None
    return woken, recoveries.running(conn)


def _advance(conn: Connection, recovery_id: str, now: int) -> int | None:
    # Retention must not remove what is being queued, and one node at a time is enough.
    sweeps.wait_for_turn(conn)
    return recoveries.advance(conn, recovery_id, now)
