"""Publishes the events of the `_system` account, such as `webhook.paused`.

The transaction that causes such an event only stores a row in `system_events`, because it must
not lock the `_system` account. This service publishes those rows. It runs on every node that
delivers, after each pause or warning and otherwise once a second.
"""

from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import system_events
from hookwell.store.publish import events

_IDLE_SECONDS = 1.0


class SystemEventPublisher:
    name = "system_events"
    stuck_after_seconds = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self.wake = context.signals.system_events

    async def round(self) -> float:
        context = self._context
        webhook_pks = await context.database.write(_publish_some, context.clock())
        if webhook_pks is None:
            return _IDLE_SECONDS
        context.signals.new_work(webhook_pks)
        context.signals.feed_waiters.wake([SYSTEM_ACCOUNT])
        return 0


def _publish_some(conn: Connection, now: int) -> set[int] | None:
    """Returns the webhooks that have new deliveries, or None if no event was waiting."""
    waiting = system_events.take_some(conn, now)
    return events.publish_own(conn, waiting) if waiting else None
