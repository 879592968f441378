"""The delivery log, and what all routes have in common."""

import pytest

from hookwell.domain.times import SECOND, format_instant


def ids(deliveries):
    return [delivery["id"] for delivery in deliveries]


def test_a_delivery_with_its_attempts(server, api, receiver, clock):
    receiver.answer = b"HTTP/1.1 503 X\r\nContent-Length: 4\r\n\r\nbusy"
    webhook = api.webhook(receiver.url())
    delivery = api.wait_for(webhook.publish(id="e1"), attempts=1)
    error = "The endpoint answered 503 Service Unavailable."

    assert delivery.pop("payload").encode() == receiver.requests[0].body
    assert delivery.pop("held_behind") is None
    (attempt,) = delivery.pop("attempt_log")
    assert attempt.pop("duration_ms") >= 0
    assert attempt == {
        "attempt": 1,
        "url": receiver.url(),
        "started_at": format_instant(clock.now),
        "status_code": 503,
        "error": error,
        "response": "busy",
        "payload": None,
    }
    assert [delivery] == webhook.deliveries()
    assert delivery == {
        "id": receiver.requests[0].id,
        "webhook_id": webhook.id,
        "event_id": "e1",
        "event": "invoice.paid",
        "status": "pending",
        "attempts": 1,
        "attempts_left": 6,
        "last_status_code": 503,
        "last_error": error,
        "next_attempt_at": format_instant(clock.now + 60 * SECOND),
        "waiting_for": "retry",
        "on_hold": False,
        "delivered_at": None,
        "created_at": format_instant(clock.now),
    }


def test_filters_combine_and_page(server, api, receiver, clock):
    webhook, made = api.webhook(receiver.url()), []
    for number in range(12):
        receiver.answer = 200 if number % 3 == 0 else 500
        made.insert(0, api.wait_for(webhook.publish(f"type.{number % 2}"), attempts=1)["id"])
        if number == 6:
            webhook.do("pause")
            webhook.do("resume")
        clock.now += SECOND
    everything = webhook.deliveries(limit=5)
    assert ids(everything) == made
    since, until = everything[9]["created_at"], everything[2]["created_at"]

    for status in (None, "pending", "delivered", "failed"):
        for event in (None, "type.1"):
            for span in ({}, {"since": since, "until": until}):
                query = {"status": status, "event": event, **span}
                expected = [
                    delivery
                    for delivery in (everything[3:10] if span else everything)
                    if status in (None, delivery["status"]) and event in (None, delivery["event"])
                ]
                assert expected
                found = webhook.deliveries(limit=2, **{k: v for k, v in query.items() if v})
                assert found == expected, query


def test_pages_do_not_shift_while_deliveries_arrive(api, receiver):
    webhook = api.webhook(receiver.url())
    published = [receipt["id"] for receipt in api.publish_many(260)]
    path = f"{webhook.path}/deliveries"
    assert len(api.get(path)) == 50
    first = api.http.get(path, params={"limit": 5000}).json()
    api.publish_many(10)
    second = api.http.get(path, params={"limit": 60, "cursor": first["next_cursor"]}).json()

    assert (len(first["data"]), second["next_cursor"]) == (200, None)
    assert [one["event_id"] for one in first["data"] + second["data"]] == published[::-1]


def test_an_unescaped_plus_in_an_offset_is_understood(api, receiver):
    webhook = api.webhook(receiver.url())
    webhook.publish()
    assert len(api.get(f"{webhook.path}/deliveries?since=2020-01-01T00:00:00+02:00")) == 1


def test_bad_queries_name_the_field(api, receiver):
    path = f"{api.webhook(receiver.url()).path}/deliveries"
    for query in [
        "status=lost",
        "event=a%00b",
        "since=yesterday",
        "until=2026-10-12T07:00:00",
        "limit=0",
        "limit=many",
        "cursor=nonsense",
        "cursor=%C3%A9",
        "staus=failed",
    ]:
        assert api.refusal(422, "GET", f"{path}?{query}")["field"] == query.partition("=")[0]


@pytest.mark.parametrize(
    ("status", "method", "path", "body", "code"),
    [
        (400, "PUT", "/accounts/a", b"name=x", "malformed_json"),
        (400, "PUT", "/accounts/a", b'{"name":"\xff"}', "malformed_json"),
        (422, "PUT", "/accounts/a", b"[]", "invalid"),
        (422, "PUT", "/accounts/a", b'{"name":1e999}', "invalid"),
        (422, "PUT", "/accounts/a", b'{"name":' + b"[" * 30_000 + b"]" * 30_000 + b"}", "invalid"),
        (422, "PUT", "/accounts/a%20b", b"", "invalid"),
        (422, "GET", "/accounts/a%00", b"", "invalid"),
        (422, "DELETE", "/accounts/a", b'{"force":true}', "invalid"),
        (404, "GET", "/nothing", b"", "not_found"),
        (405, "PUT", "/events", b"", "method_not_allowed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_has_the_same_shape(api, status, method, path, body, code):
    error = api.refusal(status, method, path, body)
    assert (error["code"], error.keys() - {"field"}) == (code, {"code", "message"})
