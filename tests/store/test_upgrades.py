"""This code under a later version's migrations. `tests/releases` covers earlier versions' data."""

import shutil
from contextlib import closing

import pytest

from hookwell.domain.errors import CannotStart
from hookwell.store import migrate
from hookwell.store.db.postgres import open_postgres
from hookwell.store.db.sqlite import open_sqlite
from tests.support.databases import Sqlite

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    op.add_column("deliveries", sa.Column("novelty", sa.Text))
    if {breaking}:
        op.execute("UPDATE compatibility SET oldest_schema = '9999'")
"""


def upgrade(database):
    opened = (
        open_sqlite(database.file) if isinstance(database, Sqlite) else open_postgres(database.url)
    )
    with closing(opened):
        opened.run_at_start(migrate.upgrade)


@pytest.fixture
def migrate_as_a_newer_version(database, tmp_path, monkeypatch):
    def run(breaking):
        ((head,),) = database.sql("SELECT version_num FROM hookwell_version")
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/next.py").write_text(
            NEXT_MIGRATION.format(head=head, breaking=breaking)
        )
        with monkeypatch.context() as patch:
            patch.setattr(migrate, "MIGRATIONS", folder)
            upgrade(database)

    return run


def test_older_code_starts_after_an_additive_migration(start, receiver, migrate_as_a_newer_version):
    start().stop()
    migrate_as_a_newer_version(breaking=False)
    assert start().api.webhook(receiver.url()).attempt_once()["status"] == "delivered"


def test_older_code_is_refused_after_a_breaking_migration(start, migrate_as_a_newer_version):
    start().stop()
    migrate_as_a_newer_version(breaking=True)
    with pytest.raises(CannotStart, match=r"newer Hookwell.*schema 9999.*Upgrade"):
        start()


@pytest.mark.postgresql
def test_a_running_node_keeps_working_through_an_additive_migration(
    launch, receiver, migrate_as_a_newer_version
):
    webhook = launch().ready().api.webhook(receiver.url())
    webhook.attempt_once()
    migrate_as_a_newer_version(breaking=False)
    assert webhook.attempt_once()["status"] == "delivered"


@pytest.mark.postgresql
def test_a_running_node_stops_and_says_why_after_a_breaking_one(launch, migrate_as_a_newer_version):
    server = launch().ready()
    migrate_as_a_newer_version(breaking=True)
    assert server.process.wait(30) == 1
    assert "newer Hookwell" in server.errors.splitlines()[-1]
