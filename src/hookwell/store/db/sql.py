"""Helpers for locks, inserts and pragmas, which differ between SQLite and PostgreSQL."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Executable,
    Insert,
    Integer,
    Select,
    Table,
    bindparam,
    cast,
    func,
    literal_column,
    select,
    text,
    true,
)
from sqlalchemy.dialects import postgresql, sqlite

from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, TEXT, Rows, among, keys

T = TypeVar("T")

# Planners can match a literal with a partial index, but cannot match a parameter.
ZERO = literal_column("0", BigInteger)

_WAIT_FOR_LOCK = select(
    func.pg_advisory_xact_lock(
        bindparam("what", type_=Integer), func.hashtext(bindparam("whose", type_=TEXT))
    )
)
_TRY_LOCK = text("SELECT pg_try_advisory_xact_lock(:what, hashtext(:whose))")


def is_shared(conn: Connection) -> bool:
    """Returns whether other writers may exist. SQLite has one writer, so it needs no row locks."""
    return conn.dialect.name != "sqlite"


def rolled_back(work: Callable[[Connection], T]) -> Callable[[Connection], T]:
    """Wraps `work` so that its changes are rolled back, for a dry run."""

    def run_and_roll_back(conn: Connection) -> T:
        savepoint = conn.begin_nested()
        result = work(conn)
        savepoint.rollback()
        return result

    return run_and_roll_back


class RowLocker:
    """Locks rows in key order. To avoid deadlocks, lock accounts, then webhooks, then lanes."""

    def __init__(self, pk: ColumnElement[int], *, skip_locked: bool = False) -> None:
        self._statement = (
            select(pk)
            .where(among(pk))
            .order_by(pk)
            .with_for_update(key_share=True, skip_locked=skip_locked)
        )

    def __call__(self, conn: Connection, pks: Iterable[int]) -> set[int]:
        """Locks the rows, and returns the keys that it locked."""
        return self.defer(conn, pks)()

    def defer(self, conn: Connection, pks: Iterable[int]) -> Callable[[], set[int]]:
        """Locks the rows before the next statement runs, without a round trip of its own."""
        wanted = set(pks)
        if not (wanted and is_shared(conn)):
            return lambda: wanted
        rows = direct.defer(conn, self._statement, keys(wanted))
        return lambda: {locked for (locked,) in rows()}


class Exclusive(IntEnum):
    """Advisory locks, for work that only one transaction among all nodes may do at a time."""

    MIGRATION = 0x686F6F00
    SWEEP = 0x686F6F01
    CYCLE = 0x686F6F02  # of one worker


def wait_for_exclusive(conn: Connection, what: Exclusive, whose: str = "") -> None:
    if is_shared(conn):
        direct.execute(conn, _WAIT_FOR_LOCK, {"what": int(what), "whose": whose})


def try_exclusive(conn: Connection, what: Exclusive) -> bool:
    return not is_shared(conn) or bool(conn.scalar(_TRY_LOCK, {"what": int(what), "whose": ""}))


class NewPks:
    """Inserts rows into a table and returns their pks, without waiting for the INSERT.

    On PostgreSQL the pks are taken from the table's sequence beforehand. `expected` of them are
    requested at once, with the next round trip. So if rows must be numbered in the order in which
    they commit, create this object after taking the lock that orders them.
    """

    def __init__(self, conn: Connection, table: Table, expected: int = 0) -> None:
        self._conn, self._table = conn, table
        self._reserved = self._reserve(expected if is_shared(conn) else 0)

    def insert(
        self, statement: Insert, source: Rows, rows: Sequence[Sequence[object]], **others: object
    ) -> Sequence[int]:
        """Runs an INSERT that selects from `source`. `rows` lack its first column, the pk."""
        conn = self._conn
        if not is_shared(conn):
            done = direct.execute(
                conn, statement, source.of([(None, *row) for row in rows]) | others
            )
            return range(done.last_pk - done.rowcount + 1, done.last_pk + 1)
        reserved, self._reserved = self._reserved(), list
        reserved = reserved + self._reserve(len(rows) - len(reserved))()
        pks = sorted([pk for (pk,) in reserved])[: len(rows)]
        numbered = [(pk, *row) for pk, row in zip(pks, rows, strict=True)]
        direct.execute(conn, statement, source.of(numbered) | others)
        return pks

    def _reserve(self, count: int) -> Callable[[], list[tuple[Any, ...]]]:
        if count <= 0:
            return list
        return direct.defer(self._conn, _next_pks(self._table), {"count": count})


@cache
def _next_pks(table: Table) -> Executable:
    name = func.pg_get_serial_sequence(literal_column(f"'{table.name}'"), literal_column("'pk'"))
    sequence = select(cast(name, postgresql.REGCLASS)).scalar_subquery()
    # If the planner could see the count, it would plan the statement again for every call.
    count = select(bindparam("count", type_=NUMBER)).scalar_subquery()
    return select(func.nextval(sequence)).select_from(
        func.generate_series(literal_column("1"), count)
    )


def insert_or_add(
    table: Table, rows: Select[*tuple[Any, ...]], *counts: str
) -> dict[str, Executable]:
    """Returns, for each dialect, an INSERT that adds to the `counts` of a row that exists."""

    def statement(insert: Any) -> Executable:
        sums = {name: table.c[name] + insert.excluded[name] for name in counts}
        # SQLite's grammar requires a WHERE before ON CONFLICT.
        filled = insert.from_select(table.c.keys(), rows.where(true()))
        upsert: Executable = filled.on_conflict_do_update(
            index_elements=table.primary_key, set_=sums
        )
        return upsert

    return {
        "sqlite": statement(sqlite.insert(table)),
        "postgresql": statement(postgresql.insert(table)),
    }


def insert_missing(
    table: Table, fill: Callable[[Any], Insert] = lambda insert: insert
) -> dict[str, Executable]:
    """Returns, for each dialect, an INSERT that skips the rows whose key exists."""
    return {
        "sqlite": fill(sqlite.insert(table).on_conflict_do_nothing()),
        "postgresql": fill(postgresql.insert(table).on_conflict_do_nothing()),
    }


def begins_with(text: ColumnElement[str], prefix: str) -> ColumnElement[bool]:
    """Tests for a prefix. It avoids LIKE, which ignores case on SQLite."""
    return func.substr(text, 1, len(prefix)) == prefix


def pragma(conn: Connection, text: str) -> tuple[Any, ...]:
    """Runs a SQLite pragma. Returns its first row, or an empty tuple if there is none."""
    result = conn.exec_driver_sql(f"PRAGMA {text}")
    return tuple(result.first() or ()) if result.returns_rows else ()


@contextmanager
def temporary_pragma(conn: Connection, name: str, value: int | str) -> Iterator[None]:
    (usual,) = pragma(conn, name) or ("",)
    pragma(conn, f"{name} = {_quoted(value)}")
    try:
        yield
    finally:
        pragma(conn, f"{name} = {_quoted(usual)}")


def _quoted(value: int | str) -> str:
    """Quotes a value as a literal, because a pragma takes no parameters."""
    return "'{}'".format(str(value).replace("'", "''"))
