"""Stores the installation's counters, and measures its backlog and delays."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from hookwell.domain.delivery.counters import Delays
from hookwell.store.db.rows import NUMBER, TEXT, Rows, among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import insert_or_add
from hookwell.store.queue import holds, pending
from hookwell.store.queue import lanes as lane_store
from hookwell.store.schema import counters, lanes, queue, webhooks

_counted = Rows("counted", name=TEXT, total=NUMBER)
_ADD = insert_or_add(counters, select(_counted.table), "total")
_LANES = (
    select(
        lanes.c.webhook_pk,
        # On an ordered webhook, a delivery is late because earlier ones failed at the endpoint.
        lanes.c.lags | webhooks.c.ordered,
        lanes.c.owner.is_(None),
        lanes.c.due_at,
    )
    .join(webhooks, webhooks.c.pk == lanes.c.webhook_pk)
    .where(among(lanes.c.webhook_pk))
)


def add(conn: Connection, counts: Mapping[str, int]) -> None:
    # Sorted, because other nodes lock the same rows and could otherwise deadlock.
    conn.execute(_ADD[conn.dialect.name], _counted.of(sorted(counts.items())))


def backlog(conn: Connection, scan: Scan) -> int:
    """Returns the number of pending deliveries."""
    return scan.count(conn, "backlog", Range([queue.c.delivery_pk], [queue.c.delivery_pk > 0]))


def totals(conn: Connection) -> dict[str, int]:
    return dict(conn.execute(select(counters.c.name, counters.c.total)).all())


def delays(conn: Connection, timeout: int, now: int) -> Delays:
    """Returns the longest current delay caused by Hookwell, and that caused by an endpoint."""
    pks = lane_store.with_work(conn, now)
    oldest = holds.after_holds(conn, pending.oldest_due(conn, pks, timeout), now)
    own = endpoint = now
    for pk, endpoint_is_cause, unowned, due_at in conn.execute(_LANES, keys(pks)):
        if endpoint_is_cause:
            endpoint = min(endpoint, oldest.get(pk, now))
        else:
            own = min(own, oldest.get(pk, now))
        # A lane without an owner is waiting for a worker, however slow its endpoint is.
        if unowned and pk in oldest:
            own = min(own, max(due_at, oldest[pk]))
    return Delays(now - own, now - endpoint)
