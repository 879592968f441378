"""Brings a database's schema up to date, or checks that this code can run on it."""

from functools import cache
from pathlib import Path

import structlog
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, select

from hookwell.domain.errors import CannotStart
from hookwell.store.schema import compatibility
from hookwell.store.sql import Exclusive, try_exclusive, wait_for_exclusive

MIGRATIONS = Path(__file__).with_name("migrations")


def prepare_schema(conn: Connection, *, migrate: bool) -> None:
    if not try_exclusive(conn, Exclusive.MIGRATION):  # nodes that start together migrate once
        structlog.get_logger().info("waiting for another node to check or migrate the schema")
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
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


@cache
def _revisions(folder: Path) -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(folder).walk_revisions()]
