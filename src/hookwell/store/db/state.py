"""Stores named numbers that the installation keeps across restarts."""

from sqlalchemy import Connection, select, update

from hookwell.store.db.sql import insert_missing
from hookwell.store.schema import state

_INSERT_MISSING = insert_missing(state)


def get(conn: Connection, name: str) -> int | None:
    value: int | None = conn.scalar(select(state.c.value).where(state.c.name == name))
    return value


def put(conn: Connection, name: str, value: int) -> None:
    conn.execute(_INSERT_MISSING[conn.dialect.name], {"name": name, "value": value})
    conn.execute(update(state).where(state.c.name == name).values(value=value))


def add(conn: Connection, name: str, amount: int) -> None:
    """Adds to a number. A number that has never been stored counts as 0."""
    conn.execute(_INSERT_MISSING[conn.dialect.name], {"name": name, "value": 0})
    conn.execute(update(state).where(state.c.name == name).values(value=state.c.value + amount))
