"""Copies a whole SQLite database into an empty PostgreSQL database."""

from collections.abc import Callable
from typing import Any

import psycopg
from sqlalchemy import Connection, Table, delete, func, select

from hookwell.domain.errors import CannotStart
from hookwell.store import migrate, schema_version
from hookwell.store.cluster import nodes as node_store
from hookwell.store.schema import compatibility, counters, encryption_keys, metadata, nodes, state

TABLES = [table for table in metadata.sorted_tables if table not in (compatibility, nodes)]

_ROWS_PER_STEP = 1000
# A node writes to these tables just by running. The original's rows replace the target's.
_BOOKKEEPING = (counters, encryption_keys, state)


def count_rows(conn: Connection) -> dict[str, int]:
    return {
        table.name: conn.execute(select(func.count()).select_from(table)).scalar_one()
        for table in TABLES
    }


def check_target(target: Connection) -> None:
    """Rejects a target with another version's schema, because migrating it would stop its nodes."""
    revision = schema_version.read(target).revision
    if revision is None:
        migrate.check_names_are_free(target, revision)
    elif revision != migrate.newest_revision():
        raise CannotStart(
            "The target database has the tables of another version of Hookwell. Give an empty one."
        )


def copy_all(
    target: Connection, source: Connection, advance: Callable[[int], None]
) -> dict[str, int]:
    """Copies every table in the caller's one transaction, and returns the target's row counts."""
    _check_source(source)
    migrate.prepare_schema(target, migrate=True)
    target.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    target.exec_driver_sql(f"LOCK TABLE {', '.join(table.name for table in TABLES)}")
    if node_store.encrypting_keys(target):
        raise CannotStart("A Hookwell node is running on the target database. Stop it first.")
    for table in _BOOKKEEPING:
        target.execute(delete(table))
    if any(count_rows(target).values()):
        raise CannotStart("The target database already contains Hookwell data. Give an empty one.")
    for table in TABLES:
        _copy_table(target, source, table, advance)
    _continue_numbering(target, source)
    counts = count_rows(target)
    if counts != count_rows(source):
        raise CannotStart("The copy's row counts differ from the original's, so it was undone.")
    return counts


def _check_source(source: Connection) -> None:
    """Refuses a newer schema, which may have tables or columns that this code would not copy."""
    if schema_version.read(source).revision != migrate.newest_revision():
        raise CannotStart("A newer Hookwell has migrated the SQLite database. Copy with that one.")


def _continue_numbering(target: Connection, source: Connection) -> None:
    """Sets each sequence to the last pk that was used, because cursors may name deleted rows."""
    for name, last in source.exec_driver_sql("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
        if name in metadata.tables:
            target.execute(select(func.setval(func.pg_get_serial_sequence(name, "pk"), last)))


def _copy_table(
    target: Connection, source: Connection, table: Table, advance: Callable[[int], None]
) -> None:
    columns = ", ".join(f'"{name}"' for name in table.c.keys())  # noqa: SIM118 - not a dict
    # The values are not converted, because PostgreSQL accepts SQLite's JSON text, UUIDs, 0 and 1.
    rows = source.exec_driver_sql(f"SELECT {columns} FROM {table.name}")
    driver: Any = target.connection.driver_connection
    done = 0
    try:
        with driver.cursor().copy(f"COPY {table.name} ({columns}) FROM STDIN") as stream:
            for done, row in enumerate(rows, start=1):
                stream.write_row(row)
                if done % _ROWS_PER_STEP == 0:
                    advance(_ROWS_PER_STEP)
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0]
        raise CannotStart(f"Copying {table.name} failed, and nothing was kept: {reason}.") from None
    advance(done % _ROWS_PER_STEP)
    target.exec_driver_sql(f"ANALYZE {table.name}")
