"""Runs a statement on the driver's own cursor, for those that every event needs.

SQLAlchemy compiles it, once. Its way of running one costs more than the database takes to answer.
Nothing converts values here: they must be numbers, texts, truths or bytes on both databases.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable
from sqlalchemy.dialects import postgresql, sqlite

_DIALECTS = {
    "sqlite": sqlite.dialect(),
    "postgresql": postgresql.psycopg.dialect(paramstyle="numeric_dollar"),  # type: ignore[no-untyped-call]
}


class _Compiled(NamedTuple):
    text: str
    names: list[str]  # of its parameters, in order
    constants: dict[str, Any]


def execute(conn: Connection, statement: Executable, parameters: Mapping[str, Any]) -> Any:
    """Returns the cursor. The statement is kept for good, so it must not be made for each call."""
    dialect = conn.dialect.name
    text, names, constants = _compile(statement, dialect)
    values = tuple([parameters[one] if one in parameters else constants[one] for one in names])
    connection: Any = conn.connection.driver_connection
    driver = conn.dialect.loaded_dbapi
    cursor: Any = None
    try:
        cursor = connection.cursor() if dialect == "sqlite" else driver.RawCursor(connection)
        cursor.execute(text, values)
    except driver.Error as error:
        # It raises what any statement would, and discards the connections to a server that is gone.
        conn._handle_dbapi_exception(error, text, values, cursor, None)
    conn.engine.dispatch.after_cursor_execute(conn, cursor, text, values, None, False)
    return cursor


def rows(
    conn: Connection, statement: Executable, parameters: Mapping[str, Any]
) -> list[tuple[Any, ...]]:
    cursor = execute(conn, statement, parameters)
    try:
        found: list[tuple[Any, ...]] = cursor.fetchall()
    except conn.dialect.loaded_dbapi.Error as error:  # SQLite works as its rows are fetched
        conn._handle_dbapi_exception(error, None, None, cursor, None)
    return found


@cache
def _compile(statement: Any, dialect: str) -> _Compiled:
    compiled = statement.compile(dialect=_DIALECTS[dialect], column_keys=[])
    constants = {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }
    return _Compiled(compiled.string, compiled.positiontup, constants)
