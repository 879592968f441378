"""Runs statements on the driver's own cursor. Use it for the statements that every event needs.

SQLAlchemy's execution layer takes longer than the database does for these statements, so here
SQLAlchemy only compiles each statement, once. Values are not converted: they must be numbers,
strings, booleans or bytes.

On PostgreSQL, round trips are most of an event's cost and delay. So a statement is not sent until
some result is needed, and then goes together with the others that are waiting (see `pipeline.py`).
To read several results in one round trip, `defer` all the statements before asking for any rows.
On SQLite, every statement runs at once.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Select, UpdateBase, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql import visitors

_DIALECTS = {
    "sqlite": sqlite.dialect(),
    "postgresql": postgresql.psycopg.dialect(paramstyle="numeric_dollar"),  # type: ignore[no-untyped-call]
}
# PEP 249 defines these classes, and SQLAlchemy wraps each in its own class of the same name.
_ERRORS = (
    exc.DataError,
    exc.IntegrityError,
    exc.InterfaceError,
    exc.InternalError,
    exc.NotSupportedError,
    exc.OperationalError,
    exc.ProgrammingError,
    exc.DatabaseError,
)
_READ_ONLY_SQL_TRANSACTION = "25006"


class Result:
    """The result of a statement. The other attributes are valid once `has_arrived` is set."""

    __slots__ = ("has_arrived", "last_pk", "rowcount", "rows")

    def __init__(self) -> None:
        self.has_arrived = False
        self.rows: list[tuple[Any, ...]] = []
        self.rowcount = 0  # of the rows that it wrote
        self.last_pk = 0  # of the last row that it inserted; only on SQLite


class _Compiled(NamedTuple):
    text: str
    names: list[str]  # of its parameters, in order
    constants: dict[str, Any]
    writes: bool


def execute(conn: Connection, statement: Executable, parameters: Mapping[str, Any]) -> Result:
    """Runs the statement, now or with the next round trip.

    The compiled statement is cached forever, so pass a constant, not one built for each call.
    """
    text, names, constants, writes = _compile(statement, conn.dialect.name)
    values = tuple([parameters[one] if one in parameters else constants[one] for one in names])
    return _execute_text(conn, text, values, writes)


def defer(
    conn: Connection, statement: Executable, parameters: Mapping[str, Any]
) -> Callable[[], list[tuple[Any, ...]]]:
    """Executes the statement, and returns a function that waits for its rows."""
    result = execute(conn, statement, parameters)

    def wait() -> list[tuple[Any, ...]]:
        if not result.has_arrived:
            flush(conn)
        return result.rows

    return wait


def rows(
    conn: Connection, statement: Executable, parameters: Mapping[str, Any]
) -> list[tuple[Any, ...]]:
    return defer(conn, statement, parameters)()


def flush(conn: Connection) -> None:
    """Waits until all the statements so far have run, and raises the first of their errors."""
    if conn.dialect.name != "sqlite" and not conn.invalidated:
        connection: Any = conn.connection.driver_connection
        try:
            connection.flush()
        except conn.dialect.loaded_dbapi.Error as error:
            raise wrap_error(conn, error) from error


def wrap_error(conn: Connection, error: Any, text: str | None = None) -> exc.DBAPIError:
    """Returns the exception that SQLAlchemy would raise for this error of the driver.

    Like SQLAlchemy, it also discards a connection that cannot be used again.
    """
    dialect = conn.dialect
    is_lost = is_not_primary(error) or dialect.is_disconnect(error, conn.connection, None)
    if is_lost:
        conn.invalidate(error)
    driver = dialect.loaded_dbapi
    kinds = (kind for kind in _ERRORS if isinstance(error, getattr(driver, kind.__name__)))
    return next(kinds, exc.DBAPIError)(text, None, error, connection_invalidated=is_lost)


def is_not_primary(error: BaseException) -> bool:
    """Returns whether PostgreSQL refused a write, as a server does after a failover."""
    return getattr(error, "sqlstate", None) == _READ_ONLY_SQL_TRANSACTION


def _execute_text(conn: Connection, text: str, values: tuple[Any, ...], writes: bool) -> Result:
    connection: Any = conn.connection.driver_connection
    result: Result
    try:
        if conn.dialect.name == "sqlite":
            cursor, result = connection.execute(text, values), Result()
            result.rows, result.has_arrived = cursor.fetchall(), True
            result.rowcount, result.last_pk = cursor.rowcount, cursor.lastrowid
        else:
            result = connection.defer(text, values, writes=writes)
    except conn.dialect.loaded_dbapi.Error as error:
        raise wrap_error(conn, error, text) from error
    return result


@cache
def _compile(statement: Any, dialect: str) -> _Compiled:
    compiled = statement.compile(dialect=_DIALECTS[dialect], column_keys=[])
    constants = {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }
    writes = not isinstance(statement, Select) or any(
        isinstance(part, UpdateBase) for part in visitors.iterate(statement)
    )
    return _Compiled(compiled.string, compiled.positiontup, constants, writes)
