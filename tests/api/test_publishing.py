"""Publishing single events and batches."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from hookwell.domain.times import MINUTE, format_instant
from tests.support.api import ADMIN_KEY

MIB = 1024 * 1024
AWKWARD = r'{"z":9007199254740993,"a":1.10,"e":1e400,"s":"x\u0000y","n":"Жук 🐞","q":"\"\\\/"}'


def event(data="{}", **fields):
    """Returns a publish body whose data is given as JSON text."""
    head = json.dumps({"account": "acme", "event": "invoice.paid", **fields})
    return f'{head[:-1]},"data":{data}}}'.encode()


def batch(*events):
    return b'{"events":[' + b",".join(events) + b"]}"


def test_each_subscribed_active_webhook_of_the_account_gets_a_delivery(api, receiver):
    wanted = [
        api.webhook(receiver.url("/all")),
        api.webhook(receiver.url("/prefix"), events=["user.created", "invoice.*"]),
    ]
    others = [
        api.webhook(receiver.url(), events=["invoice.voided"]),
        api.webhook(receiver.url(), account="other"),
        api.webhook(receiver.url()),
    ]
    others[-1].do("pause")

    assert api.publish(id="e1") == {"id": "e1", "deliveries": 2, "duplicate": False}
    receiver.wait_for(2)
    assert sorted(request.path for request in receiver.requests) == ["/all", "/prefix"]
    assert [len(webhook.deliveries()) for webhook in wanted + others] == [1, 1, 0, 0, 0]


def test_data_stays_unchanged_on_the_wire_in_a_retry_and_in_the_log(server, api, receiver):
    receiver.answer = 500
    api.webhook(receiver.url())
    api.http.post("/events", content=event(AWKWARD)).raise_for_status()
    first = receiver.wait_for(1)
    delivery = api.wait_for(first.id, attempts=1)
    server.advance(MINUTE)

    assert first.body.endswith(f',"data":{AWKWARD}}}'.encode())
    assert receiver.wait_for(2).body == first.body == delivery["payload"].encode()


@pytest.mark.parametrize(
    "data", ["null", "0", '""', "[]", '"%s"' % ("é" * (MIB // 2 - 1))], ids=len
)
def test_data_is_any_json_value_up_to_the_limit(api, receiver, data):
    api.webhook(receiver.url())
    api.http.post("/events", content=event(data)).raise_for_status()
    assert receiver.wait_for().body.endswith(f',"data":{data}}}'.encode())


@pytest.mark.parametrize("content_type", [None, "application/x-www-form-urlencoded", "text/plain"])
def test_a_body_as_editors_and_curl_send_it_equals_the_clean_one(api, receiver, content_type):
    def messy(body):
        return b"\xef\xbb\xbf" + json.dumps(body, indent=4).replace("\n", "\r\n").encode() + b"\r\n"

    headers = {"Content-Type": content_type} if content_type else {}
    clean = {"account": "acme", "event": "a", "id": "e1", "data": {"k": [1, "a b"]}}
    hook = api.http.post(
        "/accounts/acme/webhooks", content=messy({"url": receiver.url()}), headers=headers
    )
    first = api.http.post("/events", content=messy(clean), headers=headers)

    assert (hook.status_code, first.status_code) == (201, 202)
    assert receiver.wait_for().body.endswith(b'"data":{"k":[1,"a b"]}}')
    assert api.post("/events", **clean)["duplicate"] is True


def test_occurred_at_is_the_given_time_in_utc_or_the_time_of_acceptance(api, receiver, clock):
    api.webhook(receiver.url())
    api.publish(occurred_at="2026-10-12T09:00:00+02:00")
    assert receiver.wait_for(1).json["occurredAt"] == "2026-10-12T07:00:00.000Z"
    api.publish()
    assert receiver.wait_for(2).json["occurredAt"] == format_instant(clock.now)


def test_integer_ids_are_converted_to_strings(api, receiver):
    api.webhook(receiver.url(), account="42")
    assert api.publish(account=42, id=2**70)["id"] == str(2**70)
    body = receiver.wait_for().json
    assert (body["accountId"], body["eventId"]) == ("42", str(2**70))
    assert api.publish(account="42", id=str(2**70))["duplicate"] is True


def test_an_id_is_an_idempotency_key_within_its_account(api, receiver):
    webhook = api.webhook(receiver.url())
    api.publish(id="e1", data={"n": 1})

    assert api.publish(id="e1", data={"n": 1}) == {"id": "e1", "deliveries": 1, "duplicate": True}
    assert api.refusal(409, "POST", "/events", event('{"n":2}', id="e1"))["field"] == "id"
    api.refusal(409, "POST", "/events", event('{"n":1}', id="e1", event="other"))
    assert api.publish(id="e1", account="other")["duplicate"] is False
    assert len(webhook.deliveries()) == 1


def test_a_refused_reuse_of_an_id_does_not_spoil_a_true_duplicate_beside_it(api):
    api.publish(id="e1", data="same")
    bodies = [event('"same"', id="e1"), event('"of another size"', id="e1")] * 10
    with ThreadPoolExecutor(20) as pool:
        replies = pool.map(lambda body: api.http.post("/events", content=body), bodies)
    assert [reply.status_code for reply in replies] == [202, 409] * 10


def test_twenty_publishes_at_once_with_one_id_make_one_event(api, receiver, database):
    webhooks = [api.webhook(receiver.url()) for _ in range(2)]
    with ThreadPoolExecutor(20) as pool:
        receipts = list(pool.map(lambda _: api.publish(id="e1"), range(20)))

    assert sorted(receipt["duplicate"] for receipt in receipts) == [False] + [True] * 19
    assert [len(webhook.deliveries()) for webhook in webhooks] == [1, 1]
    assert database.count("events") == 1


BAD_EVENTS = {
    "nan": (event("NaN"), 400, None, "NaN"),
    "utf8": (event('"?"').replace(b"?", b"\xff"), 400, None, "UTF-8"),
    "surrogate": (event(r'"\ud83d"'), 400, None, "surrogate"),
    "cut": (event()[:-1], 400, None, "truncated"),
    "deep": (event("[" * 129 + "]" * 129), 422, "data", "128"),
    "abyss": (event("[" * 100_000 + "]" * 100_000), 422, "data", "128"),
    "large": (event('"%s"' % ("x" * (MIB - 1))), 413, "data", "1 MiB"),
    "nul": (event(id="a\0b"), 422, "id", "printable"),
    "long id": (event(id="a" * 256), 422, "id", "255"),
    "float id": (event(id=1.5), 422, "id", "float"),
    "slash": (event(account="a/b"), 422, "account", "'/'"),
    "true": (event(account=True), 422, "account", "bool"),
    "reserved": (event(account="_system"), 422, "account", "reserved"),
    "type": (event(event="invoice paid"), 422, "event", "letters"),
    "naive": (event(occurred_at="2026-10-12T07:00:00"), 422, "occurred_at", "no offset"),
    "key": (event(ordering_key="a\0"), 422, "ordering_key", "printable"),
    "unknown": (event(payload=1), 422, "payload", "not a known field"),
    "no data": (b'{"account":"a","event":"e"}', 422, "data", "required"),
    "empty": (b"", 422, "account", "required"),
    "list": (b"[]", 422, None, "object"),
}


def test_bad_events_get_the_field_and_the_cause_and_harm_no_other(api, database):
    def refused(case):
        body, status, field, cause = case
        error = api.refusal(status, "POST", "/events", body)
        assert (error.get("field"), cause in error["message"]) == (field, True), error
        return api.publish(account="good")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(refused, BAD_EVENTS.values()))
    assert database.counts() == {"accounts": 1, "events": len(BAD_EVENTS)}


def test_a_batch_responds_in_order_and_detects_its_own_duplicates(api, receiver):
    api.webhook(receiver.url())
    body = batch(event(id="a"), event(id="b", account="other"), event(id="a"))
    assert api.http.post("/events/batch", content=body).json()["data"] == [
        {"id": "a", "deliveries": 1, "duplicate": False},
        {"id": "b", "deliveries": 0, "duplicate": False},
        {"id": "a", "deliveries": 1, "duplicate": True},
    ]
    assert api.post("/events/batch", events=[]) == []


@pytest.mark.parametrize(
    ("last", "status", "field"),
    [
        (event(event=""), 422, "events[2].event"),
        (event(colour=1), 422, "events[2].colour"),
        (b"7", 422, "events[2]"),
        (event("1", id="taken"), 409, "events[2].id"),
        (event("1", id="first"), 409, "events[2].id"),
    ],
)
def test_a_batch_is_all_or_nothing_and_its_error_names_the_index(
    api, database, last, status, field
):
    api.publish(id="taken")
    body = batch(event(id="first"), event(account="newcomer"), last)

    assert api.refusal(status, "POST", "/events/batch", body)["field"] == field
    assert database.counts() == {"accounts": 1, "events": 1}
    assert api.publish(id="first", data={"other": "data"})["duplicate"] is False


def test_a_batch_can_have_a_thousand_events(api):
    assert len(api.publish_many(1000)) == 1000
    assert "1,000" in api.refusal(413, "POST", "/events/batch", batch(*[event()] * 1001))["message"]


@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [
        ("events", 2 * MIB, "1 MiB"),
        ("events/batch", 16 * MIB, "16 MiB"),
        ("tokens", 65536, "64 KiB"),
    ],
)
def test_an_oversized_body_is_refused_before_it_is_sent(server, path, size, limit):
    with socket.create_connection(server.context.settings.listen, timeout=20) as connection:
        connection.sendall(
            f"POST /v1/{path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ADMIN_KEY}\r\n"
            f"Connection: close\r\nContent-Length: {size + 1}\r\n\r\n".encode()
        )
        reply = connection.makefile().read()
    assert reply.startswith("HTTP/1.1 413")
    assert limit in reply


def test_an_oversized_body_of_unknown_length_is_refused_too(api):
    assert api.http.post("/events", content=iter([b" " * 65536] * 40)).status_code == 413


@pytest.mark.sqlite
def test_a_small_publish_has_room_when_large_ones_have_none(api, monkeypatch):
    monkeypatch.setattr("hookwell.api.routes.publish.MAX_BUFFERED_BYTES", 0)
    api.refusal(503, "POST", "/events", {"account": "acme", "event": "a", "data": "x" * 70_000})
    api.publish()


def test_publishers_are_told_to_wait_when_too_much_is_buffered(api, database):
    body = batch(*[event('"%s"' % ("x" * (MIB - 100)))] * 15)
    with ThreadPoolExecutor(6) as pool:
        with database.blocked():
            sending = [pool.submit(api.http.post, "/events/batch", content=body) for _ in range(6)]
            refused = next(as_completed(sending)).result()
        statuses = [future.result().status_code for future in sending]

    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert "32 MiB" in refused.json()["error"]["message"]
    assert database.count("events") == 15 * statuses.count(202)
    assert api.http.post("/events/batch", content=body).status_code == 202


@pytest.mark.sqlite
@pytest.mark.parametrize("path", ["/v1/events", "/hooks/v1/events", "/hooks/v1/%65vents"])
def test_a_publish_may_have_the_prefix_of_the_public_url(start, path):
    api = start(public_url="https://example.com/hooks").api
    assert api.http.post(api.url + path, content=event()).status_code == 202
