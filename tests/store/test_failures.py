"""Which failures of the database are outages, and which are one statement's."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import exc

from hookwell.domain.errors import CannotStart, Unavailable
from hookwell.store.db.group_commit import GroupCommit
from hookwell.store.db.postgres import open_postgres
from hookwell.store.db.sqlite import open_sqlite
from tests.support.databases import Sqlite


def run(database, *statements):
    return asyncio.run(database.write(lambda conn: list(map(conn.exec_driver_sql, statements))))


def raising(state):
    return f"DO $$ BEGIN RAISE 'planted' USING ERRCODE = '{state}'; END $$"


def break_events_called_bad(database):
    if isinstance(database, Sqlite):
        action = "WHEN NEW.id = 'bad' BEGIN SELECT json('not JSON'); END"
    else:
        too_wide = "BEGIN EXECUTE 'SELECT ' || repeat('1,', 2000) || '1'; END"
        database.sql(f"CREATE FUNCTION fail() RETURNS trigger AS $${too_wide}$$ LANGUAGE plpgsql")
        action = "WHEN (NEW.id = 'bad') EXECUTE FUNCTION fail()"
    database.sql(f"CREATE TRIGGER planted BEFORE INSERT ON events FOR EACH ROW {action}")


def test_a_request_whose_statement_fails_gets_500_and_health_stays_well(api, database):
    break_events_called_bad(database)

    def publish(event_id):
        event = {"account": "acme", "event": "a", "data": 1, "id": event_id}
        return api.status("POST", "/events", event)

    with ThreadPoolExecutor(9) as pool:
        statuses = list(pool.map(publish, [*"abcd", "bad", *"efgh"]))
    assert statuses == [202] * 4 + [500] + [202] * 4
    assert api.health().status_code == 200


def test_a_wrong_statement_leaves_the_rest_of_its_commit_alone(installation, database):
    def store(conn, values):
        insert = "INSERT INTO accounts (emails, created_at) VALUES ('[]', {})"
        return [conn.exec_driver_sql(insert.format(value)).rowcount for value in values]

    async def submit():
        group = GroupCommit(
            installation.database, lambda writer, values: writer.run(store, values), 100
        )
        waiting = [group.submit(value, 1, "owner") for value in (1, 2, "no_such_column", 3, 4)]
        return await asyncio.gather(*waiting, return_exceptions=True)

    assert isinstance(asyncio.run(submit())[2], exc.DBAPIError)
    assert database.sql("SELECT created_at FROM accounts ORDER BY pk") == [(1,), (2,), (3,), (4,)]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    "statements",
    [
        ["PRAGMA max_page_count = 1", "CREATE TABLE big AS SELECT zeroblob(1000000)"],
        ["PRAGMA query_only = ON", "DELETE FROM accounts"],
    ],
    ids=["full", "read-only"],
)
def test_a_file_that_cannot_be_written_is_an_outage(installation, statements):
    with pytest.raises(Unavailable):
        run(installation.database, *statements)


@pytest.mark.parametrize("damage", ["missing", "no database", "corrupt"])
def test_a_file_that_cannot_be_read_is_an_outage(tmp_path, damage):
    file = tmp_path / "damaged.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE t AS SELECT 1")
    with closing(open_sqlite(file)) as database:
        file.write_bytes(file.read_bytes()[: 4096 if damage == "corrupt" else 0] + b"x" * 4096)
        if damage == "missing":
            file.unlink()
        with pytest.raises(Unavailable):
            run(database, "SELECT * FROM t")


@pytest.mark.sqlite
def test_an_interrupted_statement_is_an_outage(installation):
    def work(conn):
        conn.connection.driver_connection.set_progress_handler(lambda: True, 100)
        conn.exec_driver_sql("SELECT count(*) FROM sqlite_master, sqlite_master AS other")

    with pytest.raises(Unavailable):
        asyncio.run(installation.database.read(work))


@pytest.mark.postgresql
def test_postgresql_s_failures_are_told_apart_by_their_class(installation):
    for state in ("08006", "25006", "40001", "53100", "55P03", "57014", "58030", "XX001"):
        with pytest.raises(Unavailable):
            run(installation.database, raising(state))
    for state in ("22012", "27000", "42703", "53400", "54000", "54001", "55000", "XX000"):
        with pytest.raises(exc.DBAPIError):
            run(installation.database, raising(state))


@pytest.mark.postgresql
def test_one_lost_connection_replaces_all_of_its_pool(installation, database):
    pool = installation.database.readers

    def backends():
        with ExitStack() as stack:
            connections = [stack.enter_context(pool.transaction()) for _ in range(pool.size)]
            return {one.exec_driver_sql("SELECT pg_backend_pid()").scalar() for one in connections}

    before = backends()
    assert backends() == before
    database.sql(f"SELECT pg_terminate_backend({min(before)}, 5000)")
    with pytest.raises(exc.OperationalError) as lost:
        backends()
    assert lost.value.connection_invalidated
    assert not backends() & before


def test_health_fails_when_its_own_statement_does(api, database):
    database.sql("DROP TABLE encryption_keys")
    assert (api.health().status_code, api.health().json()["checks"]["database"]) == (503, "failing")


@pytest.mark.parametrize(
    "rest",
    [
        "u:hunter2/x@127.0.0.1/db",
        "u:1/hunter2@127.0.0.1/db",
        "u:x@hunter2@127.0.0.1/db",
        "u:x?y@hunter2@127.0.0.1/db",
        "u:x@y/hunter2@127.0.0.1/db",
        "u:hunter2%ff@127.0.0.1/db",
        "u:hunter2@127.0.0.1:x,127.0.0.1/db",
        "u:hunter2@127.0.0.1/db?connect_timeout=soon",
        "127.0.0.1?password=x@hunter2",
    ],
)
def test_a_url_that_libpq_would_misread_is_refused_without_its_password(rest):
    with pytest.raises(CannotStart, match="percent-encode") as refusal:
        open_postgres(f"postgresql://{rest}")
    assert "hunter2" not in str(refusal.value)


def test_an_error_after_the_commit_leaves_the_event_accepted(server, api, receiver, database):
    webhook = api.webhook(receiver.url())
    server.context.signals.on_new_work = lambda webhook_pks: 1 / 0
    api.wait_for(webhook.publish(), status="delivered")
    assert database.count("events") == 1
