"""Brings a database's schema up to date, or checks that it is."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from hookwell.domain.errors import CannotStart


def alembic_config(conn: Connection) -> Config:
    config = Config(attributes={"connection": conn})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def prepare_schema(conn: Connection, *, migrate: bool) -> None:
    config = alembic_config(conn)
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(conn).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise CannotStart(
            f"A newer Hookwell has migrated this database, to schema {current}. Upgrade this one."
        )
    if not migrate:
        raise CannotStart("The database needs migrating. Run: hookwell db migrate")
    command.upgrade(config, "head")
