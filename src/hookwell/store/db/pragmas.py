"""SQLite's settings and commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection


def pragma(conn: Connection, text: str) -> tuple[Any, ...]:
    """Its first row, which is empty if there is none."""
    result = conn.exec_driver_sql(f"PRAGMA {text}")
    return tuple(result.first() or ()) if result.returns_rows else ()


@contextmanager
def set_for_now(conn: Connection, name: str, value: int | str) -> Iterator[None]:
    (usual,) = pragma(conn, name) or ("",)
    pragma(conn, f"{name} = {_quoted(value)}")
    try:
        yield
    finally:
        pragma(conn, f"{name} = {_quoted(usual)}")


def _quoted(value: int | str) -> str:
    """A pragma takes no parameters."""
    return "'{}'".format(str(value).replace("'", "''"))
