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
    Select,
    Table,
    func,
    literal_column,
    select,
    text,
    true,
)
from sqlalchemy.dialects import postgresql, sqlite

from hookwell.store.db import direct
from hookwell.store.db.rows import among, keys

T = TypeVar("T")
Write = tuple[Executable, dict[str, Any]]

# Planners can match a literal with a partial index, but cannot match a parameter.
ZERO = literal_column("0", BigInteger)

_WAIT_FOR_LOCK = text("SELECT pg_advisory_xact_lock(:what, hashtext(:whose))")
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


def row_locker(
    pk: ColumnElement[int], *, skip_locked: bool = False
) -> Callable[[Connection, Iterable[int]], set[int]]:
    """Returns a function that locks rows in key order, and returns the keys that it locked.

    To avoid deadlocks, lock accounts first, then webhooks, then lanes.
    """
    statement = (
        select(pk)
        .where(among(pk))
        .order_by(pk)
        .with_for_update(key_share=True, skip_locked=skip_locked)
    )

    def lock(conn: Connection, pks: Iterable[int]) -> set[int]:
        wanted = set(pks)
        if not (wanted and is_shared(conn)):
            return wanted
        return {locked for (locked,) in direct.rows(conn, statement, keys(wanted))}

    return lock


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


def run_together(conn: Connection, writes: Sequence[Write]) -> None:
    """Runs statements that write to different tables and have differently named parameters.

    PostgreSQL gets them as one statement, because a round trip costs as much as a dozen rows.
    """
    if is_shared(conn) and len(writes) > 1:
        parameters = {name: value for _, some in writes for name, value in some.items()}
        direct.execute(conn, _as_one(*(statement for statement, _ in writes)), parameters)
    else:
        for statement, parameters in writes:
            direct.execute(conn, statement, parameters)


@cache
def _as_one(*statements: Any) -> Executable:
    return select(ZERO).add_cte(*(statement.cte() for statement in statements))


def insert_numbered(
    conn: Connection, statement: Insert, parameters: dict[str, Any]
) -> Sequence[int]:
    """Inserts rows, and returns the pks that the database gave them, in the rows' order."""
    if is_shared(conn):
        return sorted([pk for (pk,) in direct.rows(conn, _returning_pks(statement), parameters)])
    inserted = direct.execute(conn, statement, parameters)
    return range(inserted.lastrowid - inserted.rowcount + 1, inserted.lastrowid + 1)


@cache
def _returning_pks(statement: Insert) -> Executable:
    return statement.returning(statement.table.c.pk)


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
