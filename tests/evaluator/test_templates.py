"""A template or a format builds the body, and the log keeps what each attempt sent."""

import json

import pytest
from standardwebhooks import Webhook as Verifier

from hookwell.store.log import attempts
from hookwell.store.maintenance import sweeps
from tests.support.waiting import eventually

PAID = '{"text": {{ "Paid: " ~ data.total }} }'


def test_a_template_builds_the_body_and_the_body_is_signed(api, receiver):
    webhook = api.webhook(receiver.url(), template=PAID)
    delivery = api.wait_for(webhook.publish(data={"total": 12}), status="delivered")
    request = receiver.requests[0]
    assert request.body == b'{"text": "Paid: 12" }'
    assert Verifier(webhook.secret).verify(request.body, request.headers) == {"text": "Paid: 12"}
    assert delivery["payload"] == request.body.decode()
    assert [one["payload"] for one in delivery["attempt_log"]] == [None]


def test_a_template_sees_the_event_and_the_delivery_also_with_large_data(api, receiver):
    names = "id, event, event_id, account, occurred_at, test, data"
    webhook = api.webhook(receiver.url(), template="{{ [" + names + "] }}")
    data, at = {"text": "é" * 400_000}, "2026-10-12T07:00:00.000Z"
    delivery_id = webhook.publish("order.paid", data, id="e-1", occurred_at=at)
    assert receiver.wait_for().json == [delivery_id, "order.paid", "e-1", "acme", at, False, data]


def test_a_failing_template_fails_attempts_until_it_is_fixed(server, api, receiver):
    webhook = api.webhook(receiver.url(), template='{"n": {{ data.n + 1 }} }', retry_schedule=[])
    delivery = api.wait_for(webhook.publish(data={"n": "private"}), status="failed")
    assert delivery["last_error"].startswith("The template has an error at line 1, column 10: ")
    assert "private" not in json.dumps([delivery, webhook.read()])
    assert (delivery["payload"], delivery["attempt_log"][0]["payload"]) == (None, "")

    webhook.edit(template="{{ data.n }}{% if data.n %} and more{% endif %}")
    webhook.do("recover")
    assert api.wait_for(delivery["id"], logged=2)["last_error"] == (
        "The template did not produce valid JSON: trailing characters at line 1, column 30."
    )
    assert not receiver.requests

    webhook.edit(template="{{ data.n }}")
    server.run_loop("recoveries")
    api.post(f"/webhook-deliveries/{delivery['id']}/resend")
    delivery = api.wait_for(delivery["id"], status="delivered")
    assert delivery["payload"] == receiver.requests[0].body.decode() == '"private"'


def test_each_attempt_uses_the_current_template_and_the_log_shows_its_body(server, api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    changes = [{"template": "[1]"}, {"template": None, "format": "slack"}, {"format": "discord"}]
    for count, change in enumerate(changes, 2):
        webhook.edit(**change)
        server.advance(1)
        api.post(f"/webhook-deliveries/{delivery_id}/retry")
        delivery = api.wait_for(delivery_id, logged=count)
    sent = [request.body.decode() for request in receiver.requests]
    assert len(set(sent)) == 4
    assert [one["payload"] for one in delivery["attempt_log"]] == [*sent[:3], None]
    assert delivery["payload"] == sent[3]


def test_before_its_first_attempt_a_delivery_shows_what_it_would_send(api, receiver):
    webhook = api.webhook(receiver.url(), template=PAID)
    api.post("/holds", until="2099-01-01T00:00:00Z")
    assert api.delivery(webhook.publish(data={"total": 3}))["payload"] == '{"text": "Paid: 3" }'


@pytest.mark.parametrize("in_flight", [False, True])
def test_erasure_removes_the_bodies_that_a_template_built(database, api, receiver, in_flight):
    gate = receiver.gate()
    webhook = api.webhook(receiver.url(), template="[{{ data.name|upper }}]")
    delivery_id = webhook.publish(data={"name": "private"}, id="e-1")
    assert receiver.wait_for().json == ["PRIVATE"]
    if not in_flight:
        gate.open()
        api.wait_for(delivery_id, logged=1)
        assert database.sql("SELECT body FROM bodies") == [(b'["PRIVATE"]',)]
    api.post("/accounts/acme/erase", event_id="e-1")
    if in_flight:
        gate.open()
    assert api.wait_for(delivery_id, logged=1)["payload"] is None
    assert database.sql("SELECT body FROM bodies") == []


@pytest.mark.sqlite
def test_a_template_excludes_a_format(api, receiver):
    both = {"url": receiver.url(), "template": PAID, "format": "slack"}
    assert api.refusal(422, "POST", "/accounts/acme/webhooks", both)["field"] == "template"
    webhook = api.webhook(receiver.url(), template=PAID)
    assert api.refusal(422, "PATCH", webhook.path, {"format": "teams"})["field"] == "format"
    assert webhook.edit(template=None, format="teams")["format"] == "teams"


@pytest.mark.sqlite
class TestPreview:
    def test_of_an_event_it_is_what_was_sent(self, api, receiver):
        for options in ({}, {"template": "[{{ id }}, {{ data }}]"}, {"format": "cloudevents"}):
            webhook = api.webhook(receiver.url(), account=f"a{len(receiver.requests)}", **options)
            api.wait_for(webhook.publish(data={"n": 1}, id=7), status="delivered")
            body = receiver.requests[-1].body.decode()
            assert webhook.do("preview", event_id=7) == {
                "matches": True,
                "body": body,
                "error": None,
                "event": "invoice.paid",
                "warnings": [],
            }
        assert len(receiver.requests) == 3

    def test_it_takes_data_or_the_example_and_what_is_unsaved(self, api, receiver):
        api.put("/event-types/order.paid", example={"total": 7})
        webhook = api.webhook(receiver.url(), filter="data.total > 10", template=PAID)

        def preview(**fields):
            return tuple(webhook.do("preview", event="order.paid", **fields).values())[:3]

        assert preview() == (False, '{"text": "Paid: 7" }', None)
        assert preview(data={"total": 11}) == (True, '{"text": "Paid: 11" }', None)
        assert preview(data=None, filter=None, template="{{ data }}") == (True, "null", None)
        assert json.loads(preview(template=None)[1])["data"] == {"total": 7}
        assert "blocks" in json.loads(preview(format="slack")[1])
        assert preview(filter="data.total >", template="\n {{ data|nope }}") == (
            True,
            None,
            "The filter has an error at line 1, column 13: it ends too early. "
            "The template has an error at line 2, column 10: there is no filter 'nope'.",
        )
        assert (webhook.read()["template"], receiver.requests) == (PAID, [])

    @pytest.mark.parametrize(
        ("status", "body"),
        [
            (422, {"data": {}}),
            (422, {"event": "no.example"}),
            (422, {"event_id": "mine", "data": {}}),
            (422, {"event_id": "mine", "template": "1", "format": "slack"}),
            (422, {"event_id": "mine", "format": "xml"}),
            (404, {"event_id": "theirs"}),
        ],
    )
    def test_what_it_refuses(self, api, receiver, status, body):
        api.publish(id="mine")
        api.publish(id="theirs", account="other")
        path = f"{api.webhook(receiver.url()).path}/preview"
        assert api.status("POST", path, body) == status


class TestProbes:
    def test_they_send_a_types_example_and_are_marked(self, api, receiver):
        api.put("/event-types/order.paid", example={"total": 7})
        webhook = api.webhook(receiver.url(), filter="false")
        assert webhook.do("ping", event="order.paid")["success"]
        delivery = api.wait_for(webhook.do("test", event="order.paid")["id"], status="delivered")
        for request in receiver.requests:
            assert request.body.endswith(b',"data":{"total":7},"test":true}')
            assert request.json["event"] == request.headers["x-hookwell-event"] == "order.paid"
            assert request.headers["x-hookwell-test"] == "true"
        assert delivery["payload"] == receiver.wait_for(2).body.decode()
        assert api.get("/accounts/acme/events") == []

        webhook.edit(filter=None)
        webhook.publish()
        assert "x-hookwell-test" not in receiver.wait_for(3).headers
        assert "test" not in receiver.requests[2].json

    @pytest.mark.sqlite
    def test_they_use_the_template(self, api, receiver):
        webhook = api.webhook(receiver.url(), template="[{{ event }}, {{ test }}]")
        webhook.do("ping")
        webhook.do("test")
        assert receiver.wait_for(2).json == receiver.requests[0].json == ["webhook.test", True]
        webhook.edit(template="[{% if not test %}]{% endif %}")
        failed = webhook.do("ping", event="webhook.test")
        assert failed["error"] == "The template did not produce valid JSON: it ends too early."
        for probe in ("ping", "test"):
            refusal = api.refusal(422, "POST", f"{webhook.path}/{probe}", {"event": "no.example"})
            assert refusal["field"] == "event"


def test_retention_removes_bodies_in_short_transactions(
    server, api, database, receiver, monkeypatch
):
    removed, remove = [], attempts.remove
    monkeypatch.setattr(sweeps, "BYTES_PER_SWEEP", 100_000)
    monkeypatch.setattr(
        attempts, "remove", lambda conn, pks: (removed.append(len(pks)), remove(conn, pks))
    )
    webhook = api.webhook(receiver.url(), template='"{{ "x" * 30000 }}"')
    api.publish_many(7)
    webhook.wait_until_idle()
    assert database.count("bodies") == 7
    server.advance(server.context.settings.retention + 1)
    eventually(lambda: not database.count("bodies"))
    assert removed == [3, 3, 1]
