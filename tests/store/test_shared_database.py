"""In a database that an application uses too, Hookwell touches nothing that it did not make."""

import psycopg
import pytest

from hookwell.domain.errors import CannotStart
from tests.releases.frozen import columns_of, rows_of
from tests.support.databases import ENCRYPTION_KEY, Sqlite

pytestmark = pytest.mark.empty_database


@pytest.fixture
def start(start, database):
    """The application uses Alembic, and its revision has the number of one of Hookwell's."""
    if isinstance(database, Sqlite):
        database.file.parent.mkdir()
    database.sql("CREATE TABLE alembic_version (version_num varchar(32) PRIMARY KEY)")
    database.sql("INSERT INTO alembic_version VALUES ('0006')")
    return lambda **settings: start(encryption_key=ENCRYPTION_KEY, **settings)


def contents(database):
    columns = columns_of(database)
    return columns, rows_of(database, columns)


def test_the_applications_revision_is_neither_read_nor_written(start, database, receiver):
    start().stop()
    assert start().api.webhook(receiver.url()).attempt_once()["status"] == "delivered"
    assert database.sql("SELECT * FROM alembic_version") == [("0006",)]


@pytest.mark.parametrize("migrate", [True, False])
@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("CREATE TABLE events (title text)", "events"),
        ("CREATE TABLE compatibility (browser text)", "compatibility"),
        ("CREATE TABLE hookwell_version (number text)", "hookwell_version"),
        ("CREATE VIEW Audit AS SELECT 1 AS one", "audit"),
        ("CREATE INDEX events_by_id ON alembic_version (version_num)", "events_by_id"),
    ],
)
def test_a_name_that_is_taken_stops_the_start(start, database, statement, name, migrate):
    database.sql(statement)
    before = contents(database)
    with pytest.raises(CannotStart, match=f"did not create: {name}\\. Nothing was changed"):
        start(migrate=migrate)
    assert contents(database) == before


@pytest.mark.postgresql
def test_all_are_named_and_none_is_locked(start, database):
    database.sql("CREATE TABLE events (title text); CREATE TYPE state AS ENUM ('on', 'off')")
    with psycopg.connect(database.url) as application:
        application.execute("LOCK TABLE events, alembic_version")
        with pytest.raises(CannotStart, match=r"did not create: events, state\."):
            start()


@pytest.mark.postgresql
def test_a_schema_of_its_own_keeps_the_names_apart(start, database, receiver):
    database.sql("CREATE TABLE events (title text); CREATE TABLE compatibility (browser text)")
    database.sql("CREATE SCHEMA hookwell")
    database.sql(f"ALTER DATABASE {database.name} SET search_path = hookwell, public")
    before = contents(database)[0]
    start().stop()
    assert start().api.webhook(receiver.url()).attempt_once()["status"] == "delivered"
    assert columns_of(database) == before
    assert (database.count("hookwell.events"), database.count("public.events")) == (1, 0)
