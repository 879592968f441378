"""Tests that the fake server responds like a real one, and records what it accepted."""

import os
import time
from dataclasses import fields
from datetime import UTC, datetime
from decimal import Decimal
from uuid import UUID

import msgspec
import pytest

import hookwell
from hookwell.testing import FakeAsyncClient, FakeClient, FakeServer, PublishedEvent
from tests.support.api import ADMIN_KEY
from tests.support.network import free_port

TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
SCHEMA = {"type": "object", "properties": {"total": {"multipleOf": 0.01}}, "required": ["total"]}
# The order matters, because some events repeat an earlier id. Each has its expected status.
CHANGES = [
    (202, {"id": "first"}),
    (202, {"id": "first", "tags": ["ignored"]}),
    (409, {"id": "first", "data": 2}),
    (409, {"id": "first", "event": "other"}),
    (202, {"id": "first", "account": 7, "data": None}),
    (202, {"id": UUID(int=1), "ordering_key": 7, "tags": [" b ", "a", "a", 3]}),
    (202, {"data": {"total": Decimal("1.10"), "big": 10**30, "name": "Жук"}}),
    (202, {"data": msgspec.Raw(b'{ "a" : 1.10 }')}),
    (202, {"occurred_at": "2016-12-31t23:59:60.5+02:00"}),
    (202, {"traceparent": TRACE}),
    (202, {"traceparent": "malformed"}),
    (202, {"event": "checked", "data": {"total": 1.1}}),
    (422, {"event": "checked", "data": {"total": 1.111}}),
    (422, {"event": "checked", "data": {}}),
    (202, {"id": "before-the-schema", "event": "checked"}),
    (202, {"data": "x" * (2**20 - 2)}),
    (413, {"data": "x" * 2**20}),
    (413, {"data": "x" * 2**21}),
    (422, {"data": msgspec.Raw(b"[" * 129 + b"]" * 129)}),
    (400, {"data": msgspec.Raw(b"{oops")}),
    (400, {"data": msgspec.Raw(b'"\xff"')}),
    *((422, {"account": one}) for one in ("", "a b", "a/b", "_system", None, True, 1.5)),
    *((422, {"event": one}) for one in ("", "a b", "invoice.*", "x" * 256, 7, None)),
    *((422, {"id": one}) for one in ("", "é", "x" * 256)),
    *((422, {"occurred_at": one}) for one in ("2026-01-01T00:00:00", "2026-02-30T00:00:00Z", 1)),
    *((422, {"ordering_key": one}) for one in ("", "a\n")),
    *((422, {"tags": one}) for one in ("user:42", [""], [None], list("abcdefghijk"))),
]


def event(number, changes):
    plain = {"account": "acme", "event": "invoice.paid", "data": 1, "id": f"id-{number}"}
    return plain | {"occurred_at": "2026-10-12T07:00:00Z"} | changes


def outcome(call, *args, **options):
    try:
        return 202, call(*args, **options)
    except hookwell.ApiError as error:
        return error.status, (type(error), error.code, error.field, error.message)


def kept_by(client):
    whole = [client.get_event(one.account, one.id) for one in client.find_events()]
    names = [field.name for field in fields(PublishedEvent)]
    return [PublishedEvent(*(getattr(one, name) for name in names)) for one in reversed(whole)]


@pytest.fixture
def both(api):
    with hookwell.Client(api.url, ADMIN_KEY) as real, FakeClient() as fake:
        for client in (real, fake):
            client.publish(**event(0, {"id": "before-the-schema", "event": "checked"}))
        real.put_event_type("checked", schema=SCHEMA)
        fake.server.set_schema("checked", SCHEMA)
        yield real, fake
        assert fake.events == kept_by(real)


@pytest.mark.sqlite
def test_both_accept_and_refuse_the_same_events(both):
    for number, (status, changes) in enumerate(CHANGES):
        real, fake = (outcome(client.publish, **event(number, changes)) for client in both)
        assert (fake, real[0]) == (real, status), str(changes)[:200]


@pytest.mark.sqlite
def test_both_accept_and_reject_the_same_batches(both):
    batches = [
        (status, [event(f"{number}-good", {}), event(number, changes)])
        for number, (status, changes) in enumerate(CHANGES)
    ]
    batches += [
        (202, []),
        (202, [event("twice", {})] * 2),
        (409, [event("clash", {}), event("clash", {"data": 2})]),
        (422, [event(0, {"id": "first", "data": 2}), event("late", {"event": "checked"})]),
        (422, [event("unknown", {"tag": "a"})]),
        (422, [{"account": "acme", "event": "a"}]),
        (413, [event(number, {}) for number in range(1001)]),
        (413, [event(number, {"data": msgspec.Raw(b"1" * 2**20)}) for number in range(16)]),
    ]
    for status, batch in batches:
        real, fake = (outcome(client.publish_batch, batch) for client in both)
        assert (fake, real[0]) == (real, status), str(batch)[:400]


@pytest.mark.sqlite
def test_both_accept_and_reject_the_same_portal_links(both):
    for account, actor in (("_system", None), ("a b", None), ("acme", "\0"), ("acme", "x" * 256)):
        real, fake = (outcome(one.create_portal_link, account, actor=actor) for one in both)
        assert (fake, real[0]) == (real, 422)
    real, fake = (one.create_portal_link("a%b?", actor="ann", read_only=True) for one in both)
    assert abs(real.expires_at - fake.expires_at).total_seconds() < 60
    (opened,) = both[1].server.portal_links
    assert msgspec.structs.astuple(opened) == ("a%b?", fake.url, True, "ann", None)


def test_an_asynchronous_client_can_share_a_server(background):
    server = FakeServer()

    async def publish():
        async with FakeAsyncClient(server) as client:
            with pytest.raises(hookwell.InvalidError, match="event type"):
                await client.publish("acme", "a b", 1)
            return await client.publish("acme", "second", {"at": datetime(2026, 1, 1, tzinfo=UTC)})

    FakeClient(server).publish("acme", "first", 1)
    receipt = background.run(publish())
    assert [one.event for one in server.events] == ["first", "second"]
    assert (server.events[1].id, server.events[1].data) == (
        receipt.id,
        {"at": "2026-01-01T00:00:00Z"},
    )
    server.clear()
    assert server.events == []


def test_clients_are_intercepted_whenever_they_were_made(monkeypatch, background):
    monkeypatch.delenv("HOOKWELL_API_KEY", raising=False)
    url = f"http://127.0.0.1:{free_port()}/prefix"
    early, own = hookwell.Client(url, "key", retries=0), FakeClient()

    with FakeServer().intercept() as server:
        early.publish("acme", "early", 1)
        background.run(hookwell.AsyncClient(url).publish("acme", "late", 1))
        own.publish("acme", "own", 1)
    assert [one.event for one in server.events] == ["early", "late"]
    assert [one.event for one in own.events] == ["own"]
    assert "HOOKWELL_API_KEY" not in os.environ
    with pytest.raises(hookwell.UnreachableError):
        early.publish("acme", "afterwards", 1)


def test_an_outage_is_raised_without_waiting(monkeypatch):
    monkeypatch.setattr(time, "sleep", pytest.fail)
    client = FakeClient()
    client.server.available = False
    with pytest.raises(hookwell.UnavailableError) as raised:
        client.publish("acme", "a", 1, id="again")
    assert (raised.value.event_ids, client.events) == (("again",), [])


def test_an_unsupported_call_raises_a_clear_error():
    with pytest.raises(NotImplementedError, match="GET /v1/accounts/acme/webhooks"):
        list(FakeClient().list_webhooks("acme"))
    with pytest.raises(ValueError, match="schema is not valid"):
        FakeServer().set_schema("a", {"type": "text"})
