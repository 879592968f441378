"""`hookwell.outbox` under each kind of transaction, on both kinds of database."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from decimal import Decimal

import django.db
import psycopg
import pytest
from django.conf import settings
from sqlalchemy import create_engine
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session

import hookwell
from hookwell.testing import PublishedEvent, outbox_events, outbox_events_async

DATA = {"total": Decimal("1.10"), "note": "100% :colon ? Жук"}
OPTIONS = {"occurred_at": datetime(2026, 10, 12, 7, tzinfo=UTC), "ordering_key": 7, "tags": ["a"]}


def as_read(event_id, event):
    data = DATA | {"total": "1.10"}
    return PublishedEvent("acme", event, data, event_id, OPTIONS["occurred_at"], "7", ["a"], None)


@contextmanager
def db_api(application):
    with closing(application.connect()) as connection, connection:
        yield connection


@contextmanager
def django_atomic(application):
    if not settings.configured:
        settings.configure(LOGGING_CONFIG=None)
        django.setup()
    where = {"ENGINE": "django.db.backends.sqlite3", "NAME": application.file}
    if application.name:
        options = psycopg.conninfo.conninfo_to_dict(application.url)
        where = {"ENGINE": "django.db.backends.postgresql", "NAME": options.pop("dbname")}
        where["OPTIONS"] = options
    django.db.connections["default"] = django.db.ConnectionHandler({"default": where})["default"]
    with closing(django.db.connection), django.db.transaction.atomic():
        yield django.db.connection


def url_for(application, driver="psycopg"):
    return application.url.replace("postgresql:", f"postgresql+{driver}:")


@contextmanager
def sqlalchemy_session(application):
    engine = create_engine(url_for(application))
    with Session(engine) as session, session.begin():
        yield session
    engine.dispose()


@contextmanager
def sqlalchemy_connection(application):
    engine = create_engine(url_for(application))
    with engine.begin() as connection:
        yield connection
    engine.dispose()


@contextmanager
def sqlalchemy_raw(application):
    with sqlalchemy_connection(application) as connection:
        yield connection.connection


def assert_published(api, application, ids):
    application.wait_until_relayed()
    events = api.get("/accounts/acme/events")[::-1]
    assert [event["id"] for event in events] == ids
    expected = {
        "data": DATA | {"total": "1.10"},
        "occurred_at": "2026-10-12T07:00:00.000Z",
        "ordering_key": "7",
        "tags": ["a"],
    }
    assert all(expected.items() <= event.items() for event in events)


def test_an_event_goes_with_its_transaction(start, application):
    def transact():
        ids = []
        for transaction in (
            db_api,
            django_atomic,
            sqlalchemy_session,
            sqlalchemy_connection,
            sqlalchemy_raw,
        ):
            with suppress(ZeroDivisionError), transaction(application) as connection:
                hookwell.outbox.add(connection, "acme", "undone", DATA)
                raise ZeroDivisionError
            with transaction(application) as connection:
                ids.append(hookwell.outbox.add(connection, "acme", "paid", DATA, **OPTIONS))
                assert outbox_events(connection)[-1] == as_read(ids[-1], "paid")
        return ids

    api = start(outbox_url=application.url).api
    with ThreadPoolExecutor(1) as thread:  # Django refuses a thread that has run a browser
        assert_published(api, application, thread.submit(transact).result())


@pytest.mark.postgresql
def test_asynchronous_transactions(start, application, background):
    async def transact():
        engine, ids = create_async_engine(url_for(application)), []
        direct = await psycopg.AsyncConnection.connect(application.url)
        for connection in (direct, AsyncSession(engine)):
            with pytest.raises(TypeError, match="add_async"):
                hookwell.outbox.add(connection, "acme", "lost", DATA)
            await hookwell.outbox.add_async(connection, "acme", "undone", DATA)
            await connection.rollback()
            ids.append(await hookwell.outbox.add_async(connection, "acme", "a", DATA, **OPTIONS))
            assert (await outbox_events_async(connection))[-1] == as_read(ids[-1], "a")
            with pytest.raises(TypeError, match="outbox_events_async"):
                outbox_events(connection)
            await connection.commit()
            await connection.close()
        await engine.dispose()
        return ids

    assert_published(start(outbox_url=application.url).api, application, background.run(transact()))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"account": "a b"}, "not an id"),
        ({"account": None}, "None"),
        ({"data": float("nan")}, "JSON"),
        ({"data": "x" * 2**20}, "1 MiB"),
        ({"occurred_at": "2026-01-01T00:00:00"}, "no offset"),
        ({"tags": "user:42"}, "list"),
        ({"occurred_at": datetime(2026, 1, 1)}, "time zone"),  # noqa: DTZ001
    ],
)
def test_an_event_that_could_not_be_published_is_refused_at_once(changes, cause):
    event = {"account": "acme", "event": "a", "data": 1} | changes
    with (
        closing(sqlite3.connect(":memory:")) as connection,
        pytest.raises((ValueError, TypeError), match=cause),
    ):
        hookwell.outbox.add(connection, **event)


def test_an_engine_is_not_a_transaction():
    with pytest.raises(TypeError, match="engine"):
        hookwell.outbox.add(create_engine("sqlite://"), "acme", "a", 1)
