"""Extra attempts, which try a delivery ahead of its retry schedule without using a retry.

The delivery's queue row is made due, and `deliveries.scheduled_at` keeps its original due time.
`store/dispatch/results.py` counts the attempt as extra and, if it fails, restores that time.
"""

from collections.abc import Collection

from sqlalchemy import Connection, func, update

from hookwell.domain.delivery.lifecycle import MAX_EXTRA_ATTEMPTS
from hookwell.store.db.rows import among, keys
from hookwell.store.queue import pending
from hookwell.store.schema import deliveries, queue

SCHEDULED_ATTEMPTS = deliveries.c.attempts - deliveries.c.extra_attempts
# When a pending delivery's next scheduled attempt is due.
SCHEDULED_AT = func.coalesce(
    deliveries.c.scheduled_at, pending.of_delivery(queue.c.due_at, deliveries.c.pk)
)
BELOW_THE_LIMIT = deliveries.c.extra_attempts < MAX_EXTRA_ATTEMPTS


def grant(conn: Connection, delivery_pks: Collection[int], now: int) -> None:
    """Makes deliveries due now. They must be waiting for a retry, with their webhook locked."""
    kept = update(deliveries).where(among(deliveries.c.pk)).values(scheduled_at=SCHEDULED_AT)
    conn.execute(kept, keys(delivery_pks))
    pending.make_due(conn, delivery_pks, now)
