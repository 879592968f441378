"""Tests the Python client's methods against a real server."""

import asyncio
import inspect
import pickle
import re
from datetime import UTC, datetime
from decimal import Decimal

import httpx
import msgspec
import pytest

import hookwell
from hookwell.client.calls import Listing
from tests.support.api import ADMIN_KEY
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite


def is_operation(member):
    return inspect.isfunction(member) and hasattr(member, "__wrapped__")


def test_every_route_and_field_is_covered(api):
    document = httpx.get(f"{api.url}/openapi.json", trust_env=False).json()
    described = {}
    for name, method in inspect.getmembers(hookwell.Client, is_operation):
        parameters = list(inspect.signature(method).parameters.values())[1:]
        values = {"wait": 0, "limit": 1, "events": [], "webhooks": []}
        arguments = {p.name: values.get(p.name, "X") for p in parameters if p.kind != p.VAR_KEYWORD}
        for rest in (p for p in parameters if p.kind == p.VAR_KEYWORD):
            arguments |= dict.fromkeys(rest.annotation.__args__[0].__annotations__, "X")
        call = method.__wrapped__(None, **arguments)
        call = call.page("X") if isinstance(call, Listing) else call
        assert hasattr(hookwell.AsyncClient, name)
        described.setdefault((call.method, call.path), set()).update(call.query, call.body or ())

    offered = {}
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            fields = {one["name"] for one in route.get("parameters", ()) if one["in"] == "query"}
            if body := route.get("requestBody"):
                schema = body["content"]["application/json"]["schema"]
                if "$ref" in schema:
                    schema = document["components"]["schemas"][schema["$ref"].split("/")[-1]]
                fields |= set(schema["properties"])
            offered[method.upper(), re.sub(r"\{.*?}", "X", path)] = fields
    assert described == offered


def test_publishing(client, receiver):
    webhook = client.create_webhook("acme", receiver.url())
    moment = datetime(2026, 10, 12, 7, tzinfo=UTC)
    data = {"total": Decimal("19.90"), "big": 10**30}
    receipt = client.publish("acme", "a.b", data, occurred_at=moment, ordering_key=7, tags=["u:1"])

    assert (receipt.deliveries, receipt.duplicate) == (1, False)
    request = receiver.wait_for()
    envelope = hookwell.verify(request.body, request.headers, webhook.secret)
    assert envelope["data"] == {"total": "19.90", "big": 10**30}
    event = client.get_event("acme", receipt.id)
    assert (event.occurred_at, event.ordering_key, event.tags) == (moment, "7", ["u:1"])
    assert event.data == envelope["data"]
    assert [one.id for one in client.find_events("u:1")] == [receipt.id]
    assert client.get_event("acme", client.publish("acme", "a.b", None).id).data is None


def test_lists_go_through_all_pages(client):
    client.publish_batch({"account": 7, "event": "a", "data": n} for n in range(450))
    assert [one.data for one in client.list_events(7)] == list(range(449, -1, -1))
    assert [len(list(client.list_events(7, limit=n))) for n in (0, 3, 250)] == [0, 3, 250]


def test_the_async_client(api, monkeypatch):
    monkeypatch.setenv("HOOKWELL_URL", api.url + "/")
    monkeypatch.setenv("HOOKWELL_API_KEY", ADMIN_KEY + "\n")

    async def use():
        async with hookwell.AsyncClient() as client:
            await client.publish_batch(
                {"account": "a", "event": "a", "data": n} for n in range(201)
            )
            assert len([one async for one in client.list_events("a")]) == 201
            feed = client.follow_feed("a")
            assert [(await anext(feed)).data for _ in range(201)] == list(range(201))
            coming = asyncio.ensure_future(anext(feed))
            await client.publish("a", "a", "live")
            assert (await coming).data == "live"
            with pytest.raises(hookwell.NotFoundError):
                await client.get_account("nobody")

    asyncio.run(use())


def test_odd_ids_reach_the_right_route(client):
    for odd in ("a?b=c", "a#b", "100%", "%2F", "%2E%2E", "..", ".", "a+b&c;d\\e", "{0}"):
        client.publish(odd, "a", odd, id=odd, tags=[odd])
        assert client.get_account(odd).id == odd
        assert client.get_event(odd, odd).data == odd
        assert [one.id for one in client.list_events(odd, tag=odd)] == [odd]
    for name in ("orders/create", "a/../b", "..", "a//b/"):
        client.put_event_type(name, "Odd")
        assert client.get_event_type(name).name == name


@pytest.mark.parametrize("account", ["", "acme/portal-sessions", None])
def test_what_would_reach_another_route_is_not_sent(account):
    with (
        hookwell.Client("http://127.0.0.1:1", ADMIN_KEY) as client,
        pytest.raises((hookwell.InvalidError, TypeError), match="id"),
    ):
        client.delete_account(account)


def test_errors_carry_what_the_server_said(api, client):
    said = api.refusal(422, "POST", "/events", {"account": "a", "event": "a b", "data": 1})
    with pytest.raises(hookwell.InvalidError) as raised:
        client.publish("a", "a b", 1)
    error = pickle.loads(pickle.dumps(raised.value))
    assert {"code": error.code, "message": str(error), "field": error.field} == said
    assert (error.status, error.maybe_done) == (422, False)
    with hookwell.Client(api.url, "wrong") as stranger, pytest.raises(hookwell.AccessError):
        stranger.about()


def test_none_clears_a_field_and_leaving_it_out_keeps_it(client, receiver):
    webhook = client.create_webhook("acme", receiver.url(), description="Kept", rate_limit=2)
    edited = client.edit_webhook(webhook.id, rate_limit=None)
    assert (edited.description, edited.rate_limit) == ("Kept", None)


def test_a_newer_servers_responses_parse(api, receiver, new_receiver):
    shown = api.webhook(receiver.url()).read() | {"status": "dormant", "colour": {"a": 1}}
    newer = new_receiver(response(200, msgspec.json.encode({"data": shown, "x": 1})), tls=False)
    with hookwell.Client(newer.url("/prefix"), ADMIN_KEY) as client:
        assert client.get_webhook("w").status == "dormant"
    assert newer.requests[0].path == "/prefix/v1/webhooks/w"


@pytest.mark.parametrize("status", [200, 302, 404])
def test_a_response_from_another_site_is_an_error(new_receiver, status):
    site = new_receiver(response(status, b"<html>"), tls=False)
    with (
        hookwell.Client(site.url(""), ADMIN_KEY) as client,
        pytest.raises(hookwell.ApiError, match="not in Hookwell's format") as raised,
    ):
        client.delete_webhook("w")
    assert type(raised.value) is hookwell.ApiError


def test_health_and_metrics(client):
    assert (client.health().status, client.liveness().checks) == ("ok", {"process": "ok"})
    assert "# TYPE" in client.metrics()


def test_a_preview_distinguishes_none_from_an_omitted_field(client, receiver):
    webhook = client.create_webhook("acme", receiver.url(), filter="false", template="{{ data }}")
    saved = client.preview_webhook(webhook.id, event="a.b", data={"total": Decimal("19.90")})
    assert saved.matches is False
    tried = client.preview_webhook(webhook.id, event="a.b", data=None, filter=None)
    assert (tried.matches, tried.body, tried.error) == (True, "null", None)


def test_a_ping_outlasts_the_clients_timeout_by_the_longest_deadline(api, receiver):
    sent = []
    http = httpx.Client(trust_env=False, event_hooks={"request": [sent.append]})
    with hookwell.Client(api.url, ADMIN_KEY, timeout=5, http=http) as client:
        assert client.ping_webhook(api.webhook(receiver.url(), timeout="60s").id).success
    assert sent[0].extensions["timeout"]["read"] == 65
