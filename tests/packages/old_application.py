"""The tests of an application that uses old libraries. `test_client_installs.py` runs them.

HOOKWELL_URL and HOOKWELL_API_KEY point to a real server, which relays the outbox at OUTBOX_URL.
"""

import asyncio
import importlib
import importlib.util
import os
import pkgutil
import time
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timezone
from decimal import Decimal

import django
import psycopg2
import psycopg2.extensions
import psycopg2.extras
import pydantic
import pytest
import sqlalchemy
from django.conf import settings
from django.db import connection, transaction
from sqlalchemy.orm import Session

import hookwell
from hookwell import testing

OUTBOX_URL = os.environ["OUTBOX_URL"]
MOMENT = datetime(2026, 10, 12, 7, 0, 0, 500_000, tzinfo=timezone.utc)
DATA = {"note": "100% :colon ? Жук"}

_options = psycopg2.extensions.parse_dsn(OUTBOX_URL)
_database = {"ENGINE": "django.db.backends.postgresql", "NAME": _options.pop("dbname")}
settings.configure(
    DATABASES={"default": {**_database, "OPTIONS": _options}},
    INSTALLED_APPS=["hookwell.django"],
    USE_TZ=True,
)
django.setup()


@pytest.fixture
def client():
    with hookwell.Client() as client:
        yield client


def eventually(check):
    deadline = time.monotonic() + 30
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def test_there_is_no_server():
    assert importlib.util.find_spec("hookwell.server") is None
    for module in pkgutil.walk_packages(hookwell.__path__, "hookwell."):
        if not module.name.startswith("hookwell.domain.json_schema."):
            importlib.import_module(module.name)


def test_publishing_paging_and_errors(client):
    webhook = client.create_webhook("a%b", os.environ["RECEIVER_URL"], events=["paid"])
    receipt = client.publish("a%b", "paid", {"total": Decimal("1.10")}, id="..", occurred_at=MOMENT)
    assert receipt.deliveries == 1
    event = client.get_event("a%b", "..")
    assert (event.data, event.occurred_at) == ({"total": "1.10"}, MOMENT)
    eventually(lambda: list(client.list_deliveries(webhook.id, status="delivered")))

    client.publish_batch({"account": 7, "event": "a", "data": n} for n in range(250))
    assert [one.data for one in client.list_events(7)] == list(range(249, -1, -1))
    assert client.place_hold(account="a%b").has_begun
    with pytest.raises(hookwell.InvalidError) as raised:
        client.publish("acme", "a b", 1)
    assert raised.value.field == "event"


@pytest.mark.parametrize("odd", ["a?b=c#d", "100%", "%2F", "%2E%2E", ".", "a+b&c;d\\e"])
def test_odd_ids(client, odd):
    client.publish(odd, "a", odd, id=odd, tags=[odd, "Ж ж"])
    assert client.get_event(odd, odd).data == odd
    for tag in (odd, "Ж ж"):
        assert [one.id for one in client.list_events(odd, tag=tag)] == [odd]


def test_a_pydantic_model():
    class Invoice(pydantic.BaseModel):
        total: Decimal
        due_at: datetime = pydantic.Field(alias="dueAt")

    fake = testing.FakeClient()
    fake.publish("acme", "a", Invoice(total="1.10", dueAt=MOMENT))
    assert fake.events[0].data == {"total": "1.10", "dueAt": "2026-10-12T07:00:00.500000Z"}
    with pytest.raises(ValueError, match="NaN"):
        fake.publish("acme", "a", Invoice.construct(total=Decimal("NaN")))


def test_the_asynchronous_client():
    async def follow():
        async with hookwell.AsyncClient() as client:
            receipt = await client.publish("waiting", "a", 1)
            return (await anext(client.follow_feed("waiting"))).id == receipt.id

    assert asyncio.run(follow())


def test_concurrent_publishes():
    async def publish(accounts):
        async with hookwell.AsyncClient() as client:
            return await asyncio.gather(*(client.publish(one, "a", 1) for one in accounts))

    # One batch, and more single publishes than the client has connections.
    accounts = ["together"] * 3 + [f"alone{n}" for n in range(110)]
    assert len({one.id for one in asyncio.run(publish(accounts))}) == len(accounts)


@contextmanager
def with_psycopg2():
    with (
        closing(
            psycopg2.connect(OUTBOX_URL, cursor_factory=psycopg2.extras.RealDictCursor)
        ) as conn,
        conn,
    ):
        yield conn


@contextmanager
def with_django():
    with transaction.atomic():
        yield connection


@contextmanager
def with_a_session():
    with Session(sqlalchemy.create_engine(OUTBOX_URL)) as session, session.begin():
        yield session


def with_a_connection():
    return sqlalchemy.create_engine(OUTBOX_URL).begin()


@pytest.mark.parametrize("begin", [with_psycopg2, with_django, with_a_session, with_a_connection])
def test_the_outbox(client, begin):
    account = begin.__name__
    with suppress(ZeroDivisionError), begin() as conn:
        hookwell.outbox.add(conn, account, "undone", DATA)
        raise ZeroDivisionError
    with begin() as conn:
        event_id = hookwell.outbox.add(conn, account, "paid", DATA, occurred_at=MOMENT, tags=["a"])
        (row,) = testing.outbox_events(conn)
    (event,) = eventually(lambda: list(client.list_events(account)))
    for one in (row, event):
        assert (one.id, one.data, one.occurred_at, one.tags) == (event_id, DATA, MOMENT, ["a"])
    eventually(lambda: not testing.outbox_events(connection))


def test_an_engine_would_commit_by_itself():
    with pytest.raises(TypeError, match="engine"):
        hookwell.outbox.add(sqlalchemy.create_engine(OUTBOX_URL), "acme", "a", 1)


@pytest.mark.parametrize("text", ["2026-10-12t09:00:00.5+02:00", "2026-10-12T07:00:00.500999999Z"])
def test_the_fixture(fake_hookwell, client, text):
    client.publish("acme", "a", 1, occurred_at=text)
    assert [one.occurred_at for one in fake_hookwell.events] == [MOMENT]


def test_verifying_and_the_missing_extras():
    request = testing.signed_request("a secret of some length", "a", DATA)
    assert hookwell.verify(request.body, request.headers, "a secret of some length")["data"] == DATA
    with pytest.raises(ImportError, match=r"cryptography.*\[ed25519]"):
        hookwell.verify(request.body, request.headers, "whpk_" + "A" * 43 + "=")
    with pytest.raises(ImportError, match=r"jsonschema-rs.*\[schemas]"):
        testing.FakeServer().set_schema("a", {})
