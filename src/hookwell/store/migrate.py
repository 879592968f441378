"""Brings a database's schema up to date, or checks that this code can run on it."""

import time
from functools import cache
from pathlib import Path

import structlog
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine, exc, inspect, select

from hookwell.domain.errors import CannotStart
from hookwell.store import schema_version
from hookwell.store.db.sql import Exclusive, is_shared, try_exclusive, wait_for_exclusive
from hookwell.store.planner_statistics import stop_sampling
from hookwell.store.schema import compatibility, metadata, nodes

MIGRATIONS = Path(__file__).with_name("migrations")

_RETRY_SQLSTATES = ("55P03", "40P01")  # a lock timeout; a deadlock
_LOCK_WAIT_SECONDS = 0.2
_LOG_EVERY_SECONDS = 10
_HEARTBEAT_TABLES = {compatibility.name, nodes.name}  # not locked, so that leases stay valid
# Tables, views and indexes share one namespace. On PostgreSQL, types are in it too.
_NAMES_IN_USE = {
    "sqlite": "SELECT lower(name) FROM sqlite_master WHERE type <> 'trigger'",
    "postgresql": """
        SELECT name FROM pg_namespace JOIN (
            SELECT relname, relnamespace FROM pg_class
            UNION SELECT typname, typnamespace FROM pg_type
        ) AS objects (name, oid) USING (oid)
        WHERE nspname = current_schema()
    """,
}

log = structlog.get_logger()


def prepare_schema(conn: Connection, *, migrate: bool) -> None:
    if not try_exclusive(conn, Exclusive.MIGRATION):  # only one starting node may migrate
        log.info("waiting for another node to check or migrate the schema")
        wait_for_exclusive(conn, Exclusive.MIGRATION)
    current, known = schema_version.read(conn).revision, _revisions(MIGRATIONS)
    if current is not None and current not in known:
        check_compatible(conn)
    elif current != known[0]:
        check_names_are_free(conn, current)
        if not migrate:
            raise CannotStart("The database needs migrating. Run: hookwell db migrate")
        upgrade(conn)


def newest_revision() -> str:
    return _revisions(MIGRATIONS)[0]


def check_names_are_free(conn: Connection, current: str | None) -> None:
    """Checks that no other object has the name of a table or index that a migration will create."""
    tables = metadata.tables
    wanted = {*tables, *(str(index.name) for one in tables.values() for index in one.indexes)}
    if current is None or not schema_version.has_version_table(conn):
        wanted.add(schema_version.VERSION_TABLE)
    existing = _tables_at(MIGRATIONS, current)
    wanted -= existing.keys() | set().union(*existing.values())
    if taken := sorted(wanted & _names_in_use(conn)):
        advice = "a database or a schema" if is_shared(conn) else "a database file"
        raise CannotStart(
            "Hookwell needs names that are taken by tables or other objects that it did not "
            f"create: {', '.join(taken)}. Nothing was changed. Rename them, or give Hookwell "
            f"{advice} of its own."
        )


def check_compatible(conn: Connection) -> None:
    """Checks that this code can run on a database that a newer version has migrated.

    A migration that only adds things does not raise `oldest_schema`, so older code keeps running.
    """
    oldest = conn.execute(select(compatibility.c.oldest_schema)).scalar_one()
    known = _revisions(MIGRATIONS)
    if oldest not in known:
        raise CannotStart(
            f"A newer Hookwell has migrated this database. It needs a version that knows schema "
            f"{oldest}, and this one ends at {known[0]}. Upgrade Hookwell."
        )


def upgrade(conn: Connection, revision: str = "head") -> None:
    current = schema_version.read(conn)
    if is_shared(conn):
        _lock_tables(
            conn, sorted(_tables_at(MIGRATIONS, current.revision).keys() - _HEARTBEAT_TABLES)
        )
    config = _config(conn, MIGRATIONS)
    if current.revision and current.in_default_table:
        command.stamp(config, current.revision, purge=True)
        schema_version.leave_default_table(conn, current.revision)
    command.upgrade(config, revision)
    if is_shared(conn):
        stop_sampling(conn, metadata.tables.keys() - _HEARTBEAT_TABLES)


def _config(conn: Connection, folder: Path) -> Config:
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def _names_in_use(conn: Connection) -> set[str]:
    return set(conn.exec_driver_sql(_NAMES_IN_USE[conn.dialect.name]).scalars())


@cache
def _tables_at(folder: Path, revision: str | None) -> dict[str, set[str]]:
    """Returns Hookwell's tables and their indexes at a revision, by migrating in memory."""
    if revision is None:
        return {}
    with create_engine("sqlite://", poolclass=NullPool).begin() as conn:
        command.upgrade(_config(conn, folder), revision)
        found = inspect(conn)
        return {
            table: {str(index["name"]) for index in found.get_indexes(table)}
            for table in found.get_table_names()
            if table != schema_version.VERSION_TABLE
        }


def _lock_tables(conn: Connection, names: list[str]) -> None:
    """Locks all the tables, and tries again until it has them.

    Running nodes lock tables in many different orders, so waiting for one table while having locked
    others could deadlock. A short lock timeout releases them all before PostgreSQL would detect the
    deadlock and end a node's transaction.
    """
    began = logged_at = time.monotonic()
    while names and not _try_to_lock(conn, names):
        if time.monotonic() - logged_at > _LOG_EVERY_SECONDS:
            logged_at = time.monotonic()
            log.warning(
                "the migration is waiting for a long transaction", seconds=int(logged_at - began)
            )
        time.sleep(_LOCK_WAIT_SECONDS)


def _try_to_lock(conn: Connection, names: list[str]) -> bool:
    try:
        with conn.begin_nested():
            conn.exec_driver_sql(f"SET LOCAL lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
            conn.exec_driver_sql(f"LOCK TABLE {', '.join(names)}")
            conn.exec_driver_sql("SET LOCAL lock_timeout TO DEFAULT")
    except exc.OperationalError as error:
        if getattr(error.orig, "sqlstate", None) not in _RETRY_SQLSTATES:
            raise
        return False
    return True


@cache
def _revisions(folder: Path) -> list[str]:
    """Returns the ids of the migrations, newest first."""
    return [script.revision for script in ScriptDirectory(folder).walk_revisions()]
