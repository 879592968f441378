"""Brings a database's schema up to date, or checks that this code can run on it."""

import time
from functools import cache
from pathlib import Path

import structlog
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, inspect, select

from hookwell.domain.errors import CannotStart
from hookwell.store.db.sql import Exclusive, try_exclusive, wait_for_exclusive
from hookwell.store.schema import compatibility, metadata, nodes

MIGRATIONS = Path(__file__).with_name("migrations")

_TRY_AGAIN = ("55P03", "40P01")  # a lock timeout; a deadlock
_LOCK_WAIT_SECONDS = 0.2
_TELL_EVERY_SECONDS = 10

log = structlog.get_logger()


def prepare_schema(conn: Connection, *, migrate: bool) -> None:
    if not try_exclusive(conn, Exclusive.MIGRATION):  # nodes that start together migrate once
        log.info("waiting for another node to check or migrate the schema")
        wait_for_exclusive(conn, Exclusive.MIGRATION)
    current = MigrationContext.configure(conn).get_current_revision()
    known = _revisions(MIGRATIONS)
    if current is not None and current not in known:
        check_compatible(conn)
    elif current != known[0]:
        if not migrate:
            raise CannotStart("The database needs migrating. Run: hookwell db migrate")
        upgrade(conn)


def check_compatible(conn: Connection) -> None:
    """A migration that only adds leaves the oldest schema as it was, so older code runs on."""
    oldest = conn.execute(select(compatibility.c.oldest_schema)).scalar_one()
    known = _revisions(MIGRATIONS)
    if oldest not in known:
        raise CannotStart(
            f"A newer Hookwell has migrated this database. It needs a version that knows schema "
            f"{oldest}, and this one ends at {known[0]}. Upgrade Hookwell."
        )


def upgrade(conn: Connection, revision: str = "head") -> None:
    if conn.dialect.name == "postgresql":
        _lock_all_tables(conn)
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def _lock_all_tables(conn: Connection) -> None:
    """Running nodes take tables in many orders, so taking them one by one would deadlock.

    This lets go of all and tries again, before PostgreSQL would pick a transaction to end.
    """
    heartbeats = {compatibility.name, nodes.name}  # which must go on, or leases would run out
    names = sorted((metadata.tables.keys() - heartbeats) & set(inspect(conn).get_table_names()))
    began = told_at = time.monotonic()
    while names and not _try_to_lock(conn, names):
        if time.monotonic() - told_at > _TELL_EVERY_SECONDS:
            told_at = time.monotonic()
            log.warning("the migration waits for a long transaction", seconds=int(told_at - began))
        time.sleep(_LOCK_WAIT_SECONDS)


def _try_to_lock(conn: Connection, names: list[str]) -> bool:
    try:
        with conn.begin_nested():
            conn.exec_driver_sql(f"SET LOCAL lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
            conn.exec_driver_sql(f"LOCK TABLE {', '.join(names)}")
            conn.exec_driver_sql("SET LOCAL lock_timeout TO DEFAULT")
    except exc.OperationalError as error:
        if getattr(error.orig, "sqlstate", None) not in _TRY_AGAIN:
            raise
        return False
    return True


@cache
def _revisions(folder: Path) -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(folder).walk_revisions()]
