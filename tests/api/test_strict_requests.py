"""No part of a request is silently ignored, or parsed more loosely than the docs say."""

import re

import pytest

from tests.support.examples import all_routes

pytestmark = pytest.mark.sqlite

EVENT = b'{"account": "acme", "event": "a.b", "data": {}}'
TWO_ACCOUNTS = b'{"account": "acme", "event": "a.b", "data": [1, 2], "\\u0061ccount": "other"}'


def test_a_query_on_a_change_is_refused(api, database):
    webhook = api.webhook("https://127.0.0.1:9/")
    for method, path, body in [
        ("POST", "/events", EVENT),
        ("POST", "/events/batch", b'{"events": [%b]}' % EVENT),
        ("POST", f"{webhook.path}/recover", b""),
        ("POST", "/accounts/acme/webhooks", {"url": "https://127.0.0.1:9/other"}),
        ("DELETE", webhook.path, b""),
    ]:
        for query in ("dry_run=true", "dry_run"):
            assert api.refusal(422, method, f"{path}?{query}", body)["field"] == "dry_run"

    assert [one["id"] for one in api.get("/accounts/acme/webhooks")] == [webhook.id]
    assert database.count("events") == 0


def test_every_route_refuses_a_parameter_that_it_does_not_know(api):
    webhook = api.webhook("https://127.0.0.1:9/")
    error = api.refusal(422, "GET", f"{webhook.path}/secret?account=someone-else")
    assert error["field"] == "account"

    fields = {}
    for route in all_routes(api) - {"GET /healthz", "GET /livez"}:
        method, path = re.sub(r"\{\w+}", "1", route).split()
        reply = api.http.request(method, f"{api.url}{path}?stray=1")
        fields[route] = reply.status_code == 422 and reply.json()["error"]["field"]
    assert fields == dict.fromkeys(fields, "stray")
    # Uptime monitors add a parameter to get past caches.
    assert api.health("/healthz?_=1").status_code == 200


def test_a_filter_that_is_given_twice_is_refused(api):
    api.publish()
    assert api.refusal(422, "GET", "/accounts/acme/events?event=a&event=b")["field"] == "event"


@pytest.mark.parametrize("path", ["/accounts", "/accounts/acme/feed"])
def test_a_limit_is_written_in_digits(api, path):
    api.publish()
    for text in ("1_0", "1.0", "%201", "%2B1", "0", ""):
        assert api.refusal(422, "GET", f"{path}?limit={text}")["field"] == "limit"
    assert len(api.get(f"{path}?limit=10")) == 1


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/accounts/acme/portal-links", b'{"read_only": true, "read_only": false}', "read_only"),
        ("/accounts/acme/webhooks", b'{"url": "x", "headers": {"A": "1", "A": "2"}}', "headers"),
        ("/events", TWO_ACCOUNTS, "account"),
        ("/events", b"\xef\xbb\xbf" + TWO_ACCOUNTS, "account"),
        ("/events/batch", b'{"events": [%b, %b]}' % (EVENT, TWO_ACCOUNTS), "events[1].account"),
        ("/events/batch", b'{"events": [%b], "events": []}' % EVENT, "events"),
    ],
)
def test_a_field_that_is_given_twice_is_refused(api, path, body, field):
    error = api.refusal(422, "POST", path, body)

    assert error["field"] == field
    assert "twice" in error["message"]
    assert api.get("/accounts") == []


def test_an_events_data_may_repeat_a_name(api):
    body = b'{"account": "acme", "event": "a.b", "id": "e1", "tags": null, "data": {"a":1,"a":2}}'

    assert api.http.post("/events", content=body).status_code == 202
    assert '{"a":1,"a":2}' in api.http.get("/accounts/acme/events/e1").text
    assert api.http.put("/event-types/a.b", content=b'{"example": {"a":1,"a":2}}').is_success


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("/v1/webhooks/any", "DELETE, GET, HEAD, PATCH"),
        ("/v1/events", "GET, HEAD, POST"),
        ("/v1/events/batch", "POST"),
        ("/v1/event-types/a/b", "DELETE, GET, HEAD, PUT"),
        ("/healthz", "GET, HEAD"),
    ],
)
def test_a_405_names_all_methods_of_the_route(api, path, allowed):
    reply = api.http.options(api.url + path)
    assert (reply.status_code, reply.headers["Allow"]) == (405, allowed)


def test_an_event_type_may_take_a_mebibyte(api):
    body = b'{"schema": {"description": "%b"}}' % (b"x" * 1_000_000)

    assert api.http.put("/event-types/big", content=body.ljust(2**20)).status_code == 200
    assert len(api.get("/event-types/big")["schema"]["description"]) == 1_000_000
    assert "1 MiB" in api.refusal(413, "PUT", "/event-types/big", body.ljust(2**20 + 1))["message"]
    assert "64 KiB" in api.refusal(413, "PUT", "/accounts/acme", b"{}".ljust(65_537))["message"]


@pytest.mark.parametrize(
    "since", ["2020-01-01T02:00+02", "20200101T020000+0200", "2020-01-01%2002:00:00%20+02:00"]
)
def test_a_time_in_a_query_may_have_an_unescaped_plus(api, since):
    api.publish(occurred_at="2026-10-12T07:00:00+0000")
    (event,) = api.get(f"/accounts/acme/events?since={since}")
    assert event["occurred_at"] == "2026-10-12T07:00:00.000Z"
