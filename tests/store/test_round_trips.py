"""On PostgreSQL, statements share round trips without changing what a transaction does."""

import asyncio

import pytest
from sqlalchemy import bindparam, exc, func, insert, select, text

from hookwell.domain.delivery.cycles import Cycle, Handoff, HandoffQuota
from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.errors import Unavailable
from hookwell.domain.event.events import Event
from hookwell.domain.http.outcomes import Outcome
from hookwell.store.admin import webhooks
from hookwell.store.db import direct
from hookwell.store.db.pipeline import PipelinedConnection
from hookwell.store.db.primary import NotPrimary, Primary
from hookwell.store.dispatch import cycles
from hookwell.store.publish import events
from hookwell.store.schema import state
from tests.support.api import noise
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql

NOW = 5_000
PUT = insert(state).values(name=bindparam("name"), value=bindparam("value"))
COUNT = select(func.count()).select_from(state).where(state.c.name.startswith("test"))


def put(conn, name="test", value=1):
    direct.execute(conn, PUT, {"name": name, "value": value})


def names(database):
    return [name for (name,) in database.sql("SELECT name FROM state WHERE name LIKE 'test%'")]


@pytest.fixture
def run(installation):
    """Runs a write transaction, always on the same connection."""
    writers = installation.database.writers
    others = [writers.engine.connect() for _ in range(writers.size - 1)]
    yield lambda work, *args: asyncio.run(writers.run(work, *args))
    for conn in others:
        conn.close()


@pytest.fixture
def round_trips(monkeypatch, run):
    """Runs a transaction, and returns its result and how often it waited for the server."""
    run(lambda conn: None)
    waits = []

    def counted(name):
        method = getattr(PipelinedConnection, name)

        def count(*args, **kwargs):
            waits.append(name)
            return method(*args, **kwargs)

        monkeypatch.setattr(PipelinedConnection, name, count)

    counted("_exchange")  # our own statements
    counted("wait")  # psycopg's

    def measure(work, *args):
        waits.clear()
        return run(work, *args), len(waits)

    return measure


@pytest.fixture
def server(start):
    """A server that has stopped, after saving one webhook."""
    server = start(role="api")
    server.api.webhook("https://127.0.0.1/never-dialled")
    server.stop()
    return server


def event(event_id, **fields):
    return Event("acme", event_id, "a", b"1", NOW, NOW, has_own_id=True, **fields)


def test_a_publish_and_its_stored_result_take_two_each(server, database, run, round_trips):
    database.sql("UPDATE lanes SET owner = 'me'")
    webhook = run(webhooks.load, [1])[1]
    handoff = Handoff("me", 7, 0, {webhook.pk: HandoffQuota(1, webhook.revision)}, 1)
    published, count = round_trips(
        events.publish, [[event("a", tags=("t",))], [event("b")]], handoff
    )
    assert (len(published.claims), published.woken, count) == (1, {webhook.pk}, 2)

    [claim] = published.claims
    attempt = Attempt(
        **{
            name: getattr(claim, name)
            for name in (
                "delivery_id",
                "delivery_pk",
                "webhook_pk",
                "generation",
                "run",
                "claim_token",
            )
        },
        number=1,
        endpoint_key=webhook.endpoint_key,
        started_at=NOW,
        finished_at=NOW,
        outcome=Outcome(5, 200),
    )
    cycle = Cycle("me", 8, NOW, NOW, attempts=[attempt])
    assert round_trips(cycles.run_cycle, cycle, server.context.settings.policy)[1] == 2
    assert database.count("deliveries", "status = 'delivered'") == 1


def test_a_publish_to_an_ordered_webhook_takes_two(server, database, round_trips):
    database.sql("UPDATE webhooks SET ordered = true")
    assert round_trips(events.publish, [[event("a"), event("b")]])[1] == 2
    assert database.sql("SELECT leads FROM queue ORDER BY position") == [(True,), (False,)]


def test_more_deliveries_than_expected_take_a_third(server, database, round_trips):
    assert round_trips(events.publish, [[event("a"), event("b")]], None, 1)[1] == 3
    assert database.sql("SELECT pk, event_pk FROM deliveries ORDER BY pk") == [(1, 1), (2, 2)]


def test_every_kind_of_read_sees_the_writes_before_it(run):
    def work(conn):
        put(conn, "test 1")
        first = direct.defer(conn, COUNT, {})
        put(conn, "test 2")
        second = conn.scalar(COUNT)
        put(conn, "test 3")
        return first(), second, direct.rows(conn, COUNT, {})

    assert run(work) == ([(1,)], 2, [(3,)])


def test_an_error_in_a_deferred_statement_commits_nothing(run, database):
    def work(conn):
        put(conn, "test 1")
        put(conn, "test 2", None)
        put(conn, "test 3")

    with pytest.raises(exc.IntegrityError, match="null value"):
        run(work)
    run(put, "test 4")
    assert names(database) == ["test 4"]


def test_deferred_statements_are_dropped_if_the_work_raises(run, database):
    def work(conn):
        put(conn, "test 1")
        raise LookupError

    with pytest.raises(LookupError):
        run(work)
    run(put, "test 2")
    assert names(database) == ["test 2"]


def test_nothing_is_written_until_the_server_is_known_to_be_the_primary(run, database, monkeypatch):
    def replaced(primary, session):
        raise NotPrimary("another server has become the primary")

    monkeypatch.setattr(Primary, "confirm", replaced)
    with pytest.raises(Unavailable):
        run(put)
    assert names(database) == []


@pytest.mark.parametrize("statement", ["ROLLBACK TO before", "DROP TABLE IF EXISTS missing"])
def test_statements_are_prepared_again_after_psycopg_deallocates_them(run, database, statement):
    def work(conn):
        put(conn, "test 1")
        for _ in range(3):  # psycopg deallocates only if it has prepared something itself
            conn.scalar(COUNT)
        conn.execute(text("SAVEPOINT before"))
        conn.execute(text(statement))
        put(conn, "test 2")

    run(work)
    assert sorted(names(database)) == ["test 1", "test 2"]


def test_large_statements_and_results_do_not_block_each_other(run):
    echo, large = select(bindparam("text", type_=state.c.name.type)), noise(4_000_000)

    def work(conn):
        deferred = [direct.defer(conn, echo, {"text": large}) for _ in range(4)]
        return [rows() == [(large,)] for rows in deferred]

    assert run(work) == [True] * 4


@pytest.mark.parametrize("size", [1, 200, 100_000])
def test_a_node_that_freezes_between_two_statements_loses_its_locks(
    run, database, monkeypatch, size
):
    send, locked = PipelinedConnection._send, "locktype = 'advisory' AND objid IN (41, 42)"
    lock = select(func.pg_advisory_xact_lock(42), bindparam("text", type_=state.c.name.type))

    def freeze_before_writing(connection, statement):
        if statement.text.startswith("INSERT"):
            assert database.count("pg_locks", locked)
            eventually(lambda: not database.count("pg_locks", locked))
        return send(connection, statement)

    def work(conn):
        conn.execute(text("SET LOCAL idle_in_transaction_session_timeout = '2s'"))
        conn.execute(select(func.pg_advisory_xact_lock(41)))
        for _ in range(20):
            direct.execute(conn, lock, {"text": "x" * size})
        put(conn)

    monkeypatch.setattr(PipelinedConnection, "_send", freeze_before_writing)
    with pytest.raises(Unavailable):
        run(work)
    assert names(database) == []
