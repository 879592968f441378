import shutil
from contextlib import closing
from pathlib import Path

import pytest

from hookwell.domain.errors import CannotStart
from hookwell.store import migrate
from hookwell.store.postgres import open_postgres
from hookwell.store.sqlite import open_sqlite
from tests.support.api import Api
from tests.support.databases import ENCRYPTION_KEY, Sqlite

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    op.add_column("deliveries", sa.Column("novelty", sa.Text))
    if {breaking}:
        op.execute("UPDATE compatibility SET oldest_schema = '9999'")
"""


def upgrade(database, revision):
    if isinstance(database, Sqlite):
        database.file.parent.mkdir(exist_ok=True)
        database.file.touch()
    opened = (
        open_sqlite(database.file) if isinstance(database, Sqlite) else open_postgres(database.url)
    )
    with closing(opened):
        opened.run_at_start(migrate.upgrade, revision)


@pytest.fixture
def migrate_as_a_newer_version(database, tmp_path, monkeypatch):
    def run(breaking):
        ((head,),) = database.sql("SELECT version_num FROM alembic_version")
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/next.py").write_text(
            NEXT_MIGRATION.format(head=head, breaking=breaking)
        )
        with monkeypatch.context() as patch:
            patch.setattr(migrate, "MIGRATIONS", folder)
            upgrade(database, "head")

    return run


def test_data_from_the_first_schema_opens_whole_in_the_latest(start, database, receiver, clock):
    upgrade(database, "0001")
    rows = Path(__file__).with_name("first_schema.sql").read_text().replace("{url}", receiver.url())
    rows = rows.replace("{binary}", "BLOB" if isinstance(database, Sqlite) else "bytea")
    for statement in rows.split(";\n")[:-1]:
        database.sql(statement)
    clock.now = 1791788460000

    api = Api(start(encryption_key=ENCRYPTION_KEY).api.url, "hw_first")
    delivery = api.wait_for("22222222-2222-5222-8222-222222222222", status="delivered")
    webhook = f"/webhooks/{delivery['webhook_id']}"
    assert [attempt["response"] for attempt in delivery["attempt_log"]] == ["busy", None]
    assert (receiver.requests[0].attempt, receiver.requests[0].headers["x-key"]) == (2, "k")
    assert receiver.requests[0].body == (
        b'{"id":"22222222-2222-5222-8222-222222222222","event":"invoice.paid","eventId":"e1",'
        b'"accountId":"acme","occurredAt":"2026-10-12T07:00:00.000Z","data":{"a":1.10}}'
    )
    assert api.get(f"{webhook}/secret") == {"secret": "the first secret"}
    assert api.get(f"{webhook}/history")[0]["change"] == {"kind": "resumed"}
    assert api.get("/accounts/acme")["emails"] == ["ops@example.com"]
    assert receiver.requests[0].headers["x-topic"] == "invoice.paid"
    assert [event["id"] for event in api.get("/accounts/acme/events?tag=user:42")] == ["e1"]
    assert api.get("/event-types/invoice.paid")["schema"] == {"type": "object"}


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
