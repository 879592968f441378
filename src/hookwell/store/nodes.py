"""The processes that share a PostgreSQL database. A node's row is the lease on all its lanes."""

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
    update,
)

from hookwell.store.pools import PATIENCE_SECONDS
from hookwell.store.postgres import APPLICATION_NAME
from hookwell.store.schema import nodes

# The database's clock, so that nodes need not agree on the time.
_NOW = literal_column("CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)", BigInteger)
_LIVE = nodes.c.expires_at > _NOW
_END_ABANDONED = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user AND application_name = :name"
    " AND xact_start < now() - make_interval(secs => :seconds)"
).bindparams(name=APPLICATION_NAME, seconds=PATIENCE_SECONDS + 1)


class Census(NamedTuple):
    workers: int
    busy_lanes: int


def join(conn: Connection, node_id: str, lease: int, key: str) -> None:
    conn.execute(insert(nodes).values(id=node_id, expires_at=_NOW + lease, key_fingerprint=key))


def renew(conn: Connection, node_id: str, lease: int, busy_lanes: int | None) -> bool:
    """False if the node has been given up for dead."""
    renewed = update(nodes).values(expires_at=_NOW + lease, busy_lanes=busy_lanes)
    return conn.execute(renewed.where(nodes.c.id == node_id)).rowcount > 0


def leave(conn: Connection, node_id: str) -> None:
    conn.execute(delete(nodes).where(nodes.c.id == node_id))


def census(conn: Connection) -> Census:
    busy = nodes.c.busy_lanes
    query = select(func.count(busy), func.coalesce(func.sum(busy), 0)).where(_LIVE)
    return Census(*conn.execute(query).one())


def encrypting_keys(conn: Connection) -> set[str]:
    """The fingerprints of the keys that running nodes encrypt with."""
    return set(conn.scalars(select(nodes.c.key_fingerprint).where(_LIVE)))


def give_up_on_the_dead(conn: Connection) -> list[str]:
    # Timeouts miss a node that froze halfway through sending a statement, with its locks held.
    conn.execute(_END_ABANDONED)
    dead = select(nodes.c.id).where(~_LIVE).with_for_update(skip_locked=True)
    return list(conn.scalars(delete(nodes).where(nodes.c.id.in_(dead)).returning(nodes.c.id)))
