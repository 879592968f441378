"""Locks and inserts, which SQLite and PostgreSQL do differently."""

from collections.abc import Callable, Iterable
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Executable,
    Insert,
    Table,
    literal_column,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite

from hookwell.store.rows import KEYS, keys

# A literal, which planners can match with a partial index, as they cannot a parameter.
ZERO = literal_column("0", BigInteger)


def is_shared(conn: Connection) -> bool:
    """Whether others may be writing now. SQLite has one writer, which needs no row locks."""
    return conn.dialect.name != "sqlite"


def row_locker(
    pk: ColumnElement[int], *, skip_locked: bool = False
) -> Callable[[Connection, Iterable[int]], set[int]]:
    """A function that locks rows in key order, and returns the keys it got.

    Locks are taken on accounts, then webhooks, then lanes.
    """
    statement = (
        select(pk)
        .where(pk.in_(KEYS))
        .order_by(pk)
        .with_for_update(key_share=True, skip_locked=skip_locked)
    )

    def lock(conn: Connection, pks: Iterable[int]) -> set[int]:
        wanted = set(pks)
        return set(conn.scalars(statement, keys(wanted))) if wanted and is_shared(conn) else wanted

    return lock


def insert_missing(
    table: Table, fill: Callable[[Any], Insert] = lambda insert: insert
) -> dict[str, Executable]:
    """By dialect, an INSERT that skips the rows whose key is taken."""
    return {
        "sqlite": fill(sqlite.insert(table).on_conflict_do_nothing()),
        "postgresql": fill(postgresql.insert(table).on_conflict_do_nothing()),
    }
