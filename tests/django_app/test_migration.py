"""Tests the outbox table that the Django migration creates or adopts, and relaying from it."""

import pytest

from hookwell.outbox_store.table import schema_sql
from tests.django_app.projects import also_on_the_oldest_django

TRACEPARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
COLUMNS = {
    "sqlite": 'SELECT name, lower(type), "notnull" OR pk, dflt_value, pk'
    " FROM pragma_table_info('hookwell_outbox')",
    "postgresql": "SELECT column_name, data_type, is_nullable, column_default, is_identity"
    " FROM information_schema.columns WHERE table_name = 'hookwell_outbox'",
}
INDEXES = {
    "sqlite": "SELECT sql FROM sqlite_master WHERE tbl_name = 'hookwell_outbox' AND type = 'index'",
    "postgresql": "SELECT indexdef FROM pg_indexes WHERE tablename = 'hookwell_outbox'",
}


def definition(application):
    indexes = application.sql(INDEXES[application.dialect])
    columns = application.sql(COLUMNS[application.dialect])
    return sorted(columns), sorted(index.replace('"', "") for (index,) in indexes)


def events(application):
    return [event for (event,) in application.sql("SELECT event FROM hookwell_outbox ORDER BY seq")]


@pytest.fixture
def standard_definition(application, project):
    """Returns the definition of the table that `hookwell outbox schema` creates."""
    application.create_table()
    own = definition(application)
    application.sql("DROP TABLE hookwell_outbox")
    return own


@also_on_the_oldest_django
def test_it_makes_hookwells_own_table(project, application, standard_definition, start):
    project.execute(f"""
        from django.core.management import call_command
        from django.utils.dateparse import parse_datetime
        from hookwell.django import publish
        from hookwell.django.models import OutboxRow

        call_command("migrate", "hookwell")
        call_command("makemigrations", "--check", "--dry-run")
        at = parse_datetime("2026-10-12T09:00:00+02:00")
        publish("acme", "published", 1, occurred_at=at, traceparent="{TRACEPARENT}")
        OutboxRow.objects.create(account="acme", event="created", data="2", occurred_at=at)
    """)
    assert definition(application) == standard_definition
    assert application.sql("SELECT max(traceparent) FROM hookwell_outbox") == [(TRACEPARENT,)]
    application.insert({"event": "inserted", "occurred_at": "2026-10-12T07:00:00Z"}, {"data": "{"})

    api = start(outbox_url=application.url).api
    application.wait_until_relayed()
    published = api.get("/accounts/acme/events")[::-1]
    assert [event["event"] for event in published] == ["published", "created", "inserted"]
    assert {event["occurred_at"] for event in published} == {"2026-10-12T07:00:00.000Z"}
    rejected = "SELECT count(*) FROM hookwell_outbox WHERE reason IS NOT NULL"
    assert application.sql(rejected) == [(1,)]


@pytest.mark.slow
@also_on_the_oldest_django
def test_it_adopts_a_table_and_adds_what_is_missing(project, application, standard_definition):
    application.create_table()
    application.sql("ALTER TABLE hookwell_outbox DROP COLUMN traceparent")
    application.sql("DROP INDEX hookwell_outbox_waiting")
    application.insert({"event": "waits"})
    project.manage("migrate", "--fake-initial")
    assert definition(application) == standard_definition
    assert events(application) == ["waits"]

    project.execute("""
        from django.core.management import call_command
        from hookwell.django.models import OutboxRow

        assert OutboxRow.objects.get().event == "waits"
        call_command("flush", "--noinput")
    """)
    assert events(application) == []


@pytest.mark.postgresql
@pytest.mark.parametrize("is_in_a_view", [False, True])
def test_postgresql_keeps_no_samples_of_the_rows(project, application, is_in_a_view):
    def sampled():
        query = "SELECT attname FROM pg_stats WHERE tablename = 'hookwell_outbox'"
        return {name for (name,) in application.sql(query)} & {"account", "data", "tags"}

    project.manage("migrate", "hookwell", "0001")
    application.insert({"tags": '["user:42"]'})
    application.sql("ANALYZE")
    assert sampled() == {"account", "data", "tags"}
    if is_in_a_view:
        application.sql("CREATE VIEW report AS SELECT account FROM hookwell_outbox")
    project.manage("migrate", "hookwell")
    application.sql("ANALYZE")
    assert sampled() == ({"account"} if is_in_a_view else set())


@pytest.mark.slow
def test_reversing_keeps_the_table_and_its_events(project, application):
    application.create_table()
    project.manage("migrate", "hookwell")
    application.insert({"event": "waits"})
    assert "Unapplying hookwell.0001" in project.manage("migrate", "hookwell", "zero")
    application.insert({"event": "meanwhile"})
    assert "Applying hookwell.0001" in project.manage("migrate", "hookwell")
    assert events(application) == ["waits", "meanwhile"]


@pytest.mark.slow
def test_another_table_of_that_name_is_left_alone(project, application):
    application.sql("CREATE TABLE hookwell_outbox (id text, account text, event text)")
    before = definition(application)
    assert "has no column seq, data, created_at" in project.attempt("migrate", "hookwell").stderr
    assert definition(application) == before


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_projects_own_migration_has_to_run_first(project, application, tmp_path):
    own = tmp_path / "shop/migrations/0001_outbox.py"
    own.parent.mkdir(parents=True)
    own.with_name("__init__.py").touch()
    own.write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        f"    operations = [migrations.RunSQL({schema_sql('sqlite')!r})]\n"
    )
    project.packages.append(tmp_path)
    project.settings["INSTALLED_APPS"] = ["hookwell.django", "shop"]
    said = project.attempt("migrate").stderr
    assert "shop.0001_outbox creates hookwell_outbox too" in said

    own.write_text(f"{own.read_text()}    {said.partition(' class: ')[2]}")
    project.manage("migrate")
    assert events(application) == []


@pytest.mark.postgresql
def test_a_complete_table_may_belong_to_another_role(project, application):
    application.create_table()
    role = project.settings["DATABASES"]["default"]["USER"] = f"{application.name}_user"
    application.sql(f"CREATE ROLE {role} LOGIN; GRANT CREATE ON SCHEMA public TO {role}")
    application.sql(f"GRANT SELECT, INSERT ON hookwell_outbox TO {role}")
    project.manage("migrate", "hookwell")
    project.execute("import hookwell.django; hookwell.django.publish('acme', 'published', {})")
    assert events(application) == ["published"]


@pytest.mark.slow
def test_a_dump_loads(project, application, tmp_path):
    project.execute(f"""
        from django.core.management import call_command
        from hookwell.django import publish

        call_command("migrate")
        publish("acme", "dumped", 1)
        call_command("dumpdata", "hookwell", output="{tmp_path}/dump.json")
        call_command("flush", "--noinput")
        call_command("loaddata", "{tmp_path}/dump.json")
        publish("acme", "later", 2)
    """)
    assert events(application) == ["dumped", "later"]
