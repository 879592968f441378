"""Runs statements on the driver's own cursor. Use it for the statements that every event needs.

SQLAlchemy's execution layer takes longer than the database does for these statements, so here
SQLAlchemy only compiles each statement, once. Values are not converted: they must be numbers,
strings, booleans or bytes.

Under a light load, round trips are most of an event's cost and delay. With this module and
`sql.run_together`, a publish takes seven to nine on PostgreSQL, and a dispatch cycle that only
claims one new event takes six.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, exc
from sqlalchemy.dialects import postgresql, sqlite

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


class _Compiled(NamedTuple):
    text: str
    names: list[str]  # of its parameters, in order
    constants: dict[str, Any]


def execute(conn: Connection, statement: Executable, parameters: Mapping[str, Any]) -> Any:
    """Runs the statement and returns the driver's cursor.

    The compiled statement is cached forever, so pass a constant, not one built for each call.
    """
    text, names, constants = _compile(statement, conn.dialect.name)
    values = tuple([parameters[one] if one in parameters else constants[one] for one in names])
    return _execute_text(conn, text, values)


def rows(
    conn: Connection, statement: Executable, parameters: Mapping[str, Any]
) -> list[tuple[Any, ...]]:
    cursor = execute(conn, statement, parameters)
    try:
        found: list[tuple[Any, ...]] = cursor.fetchall()
    except conn.dialect.loaded_dbapi.Error as error:  # SQLite computes rows as they are fetched
        raise wrap_error(conn, error) from error
    return found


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


def _execute_text(conn: Connection, text: str, values: tuple[Any, ...]) -> Any:
    connection: Any = conn.connection.driver_connection
    driver = conn.dialect.loaded_dbapi
    try:
        is_sqlite = conn.dialect.name == "sqlite"
        cursor = connection.cursor() if is_sqlite else driver.RawCursor(connection)
        cursor.execute(text, values)
    except driver.Error as error:
        raise wrap_error(conn, error, text) from error
    return cursor


@cache
def _compile(statement: Any, dialect: str) -> _Compiled:
    compiled = statement.compile(dialect=_DIALECTS[dialect], column_keys=[])
    constants = {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }
    return _Compiled(compiled.string, compiled.positiontup, constants)
