"""The table of nodes that share a PostgreSQL database. A node's row is its lease.

`worker/cluster/heartbeat.py` explains how leases work.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Connection,
    delete,
    func,
    insert,
    literal_column,
    select,
    text,
    tuple_,
    update,
)

from hookwell.domain.delivery.timing import WorkerCensus
from hookwell.domain.records import CannotSend
from hookwell.store.db.database import APPLICATION_NAME
from hookwell.store.db.pools import TIMEOUT_SECONDS
from hookwell.store.schema import nodes

# Leases use the database's clock, so that nodes need not agree on the time.
_NOW = literal_column("CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)", BigInteger)
_LIVE = nodes.c.expires_at > _NOW
_RENEWAL = (nodes.c.expires_at, func.pg_postmaster_start_time())
_END_ABANDONED = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user AND application_name = :name"
    " AND xact_start < now() - make_interval(secs => :seconds)"
).bindparams(name=APPLICATION_NAME, seconds=TIMEOUT_SECONDS + 1)


class Renewal(NamedTuple):
    """A node's last renewal as the database has it. An older one shows that commits were lost."""

    expires_at: int
    server_started_at: datetime


class LeaseExpiry(NamedTuple):
    node_id: str
    expires_at: int


def join(conn: Connection, node_id: str, lease: int, key: str) -> None:
    conn.execute(insert(nodes).values(id=node_id, expires_at=_NOW + lease, key_fingerprint=key))


def last_renewal(conn: Connection, node_id: str) -> Renewal | None:
    row = conn.execute(select(*_RENEWAL).where(nodes.c.id == node_id)).first()
    return Renewal(*row) if row else None


def renew(
    conn: Connection,
    node_id: str,
    lease: int,
    busy_lanes: int | None,
    cannot_send: CannotSend | None,
    now: int,
) -> Renewal | None:
    """Extends the lease. Returns None if another node has declared this one dead."""
    since, reason = cannot_send or (None, None)
    renewed = update(nodes).values(
        expires_at=_NOW + lease,
        busy_lanes=busy_lanes,
        clock=now,
        cannot_send_since=since,
        cannot_send_reason=reason,
    )
    row = conn.execute(renewed.where(nodes.c.id == node_id).returning(*_RENEWAL)).first()
    return Renewal(*row) if row else None


def leave(conn: Connection, node_id: str) -> None:
    conn.execute(delete(nodes).where(nodes.c.id == node_id))


def census(conn: Connection) -> WorkerCensus:
    busy = nodes.c.busy_lanes
    able = func.count(busy).filter(nodes.c.cannot_send_since.is_(None))
    query = select(func.count(busy), func.coalesce(func.sum(busy), 0), able).where(_LIVE)
    return WorkerCensus(*conn.execute(query).one())


def first_that_cannot_send(conn: Connection, besides: str) -> CannotSend | None:
    since = nodes.c.cannot_send_since
    query = select(since, nodes.c.cannot_send_reason).where(_LIVE, nodes.c.id != besides)
    row = conn.execute(query.where(since.is_not(None)).order_by(since)).first()
    return CannotSend(*row) if row else None


def clocks_of_workers(conn: Connection, besides: str) -> list[int]:
    others = (nodes.c.id != besides, nodes.c.busy_lanes.is_not(None), nodes.c.clock.is_not(None))
    return list(conn.scalars(select(nodes.c.clock).where(_LIVE, *others)))


def encrypting_keys(conn: Connection) -> set[str]:
    """Returns the fingerprints of the keys that running nodes encrypt with."""
    return set(conn.scalars(select(nodes.c.key_fingerprint).where(_LIVE)))


def time_left(conn: Connection) -> dict[LeaseExpiry, int]:
    """Returns the milliseconds left on each lease, which are negative if it has expired."""
    rows = conn.execute(select(nodes.c.id, nodes.c.expires_at, nodes.c.expires_at - _NOW))
    return {LeaseExpiry(node_id, expires_at): left for node_id, expires_at, left in rows}


def remove_dead(conn: Connection, dead: Collection[LeaseExpiry]) -> list[str]:
    """Removes these nodes, except any that has renewed meanwhile. Returns the removed ids."""
    # The database's timeouts miss a node that froze halfway through sending a statement, and that
    # node would keep its locks. So end any transaction of Hookwell's that has run for too long.
    conn.execute(_END_ABANDONED)
    if not dead:
        return []
    silent = select(nodes.c.id).where(tuple_(nodes.c.id, nodes.c.expires_at).in_(list(dead)))
    removed = delete(nodes).where(nodes.c.id.in_(silent.with_for_update(skip_locked=True)))
    return list(conn.scalars(removed.returning(nodes.c.id)))
