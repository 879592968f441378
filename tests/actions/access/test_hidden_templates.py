"""A template often contains a key, so read-only callers see neither it nor its bodies."""

import json

import pytest

from tests.support.pages import Pages

KEY = "R0UT1NG_K3Y"
KEYED = '{"routing_key": "R0UT1NG_K3Y", "n": {{ data.n }} }'
HIDDEN = "[hidden]"


def test_a_template_is_hidden_in_the_webhook_and_in_its_history(api, receiver):
    webhook, support = api.webhook(receiver.url(), template=KEYED), api.using("support")
    assert support.get(webhook.path)["template"] == HIDDEN
    for path in ("/accounts/acme/webhooks", "/webhooks"):
        assert [one["template"] for one in support.get(path)] == [HIDDEN]
    assert api.using("account", "acme").get(webhook.path)["template"] == KEYED

    webhook.edit(template=f"[{KEYED}]")
    webhook.edit(template=None, filter="data.n > 1")
    assert support.get(webhook.path)["template"] is None
    removed, changed, _ = support.get(f"{webhook.path}/history")
    assert changed["change"]["fields"] == {"template": {"from": HIDDEN, "to": HIDDEN}}
    assert removed["change"]["fields"] == {
        "filter": {"from": None, "to": "data.n > 1"},
        "template": {"from": HIDDEN, "to": None},
    }
    assert KEY in json.dumps(api.get(f"{webhook.path}/history"))


def test_bodies_stay_hidden_after_their_template_is_removed(server, api, receiver):
    receiver.answer = 500
    webhook, support = api.webhook(receiver.url(), template=KEYED), api.using("support")
    delivery_id = webhook.attempt_once()["id"]
    assert support.delivery(delivery_id)["payload"] == HIDDEN
    assert KEY in api.delivery(delivery_id)["payload"]

    webhook.edit(template=None, format="cloudevents")
    assert support.delivery(delivery_id)["payload"] == HIDDEN
    api.post(f"/webhook-deliveries/{delivery_id}/retry")
    api.wait_for(delivery_id, logged=2)
    shown = support.delivery(delivery_id)
    assert shown["payload"] == receiver.requests[1].body.decode()  # a format contains no key
    assert [one["payload"] for one in shown["attempt_log"]] == [HIDDEN, None]


def test_the_body_of_an_unsent_delivery_is_hidden(api, receiver):
    webhook, support = api.webhook(receiver.url(), template=KEYED), api.using("support")
    api.post("/holds", webhook=webhook.id)
    for delivery_id in (webhook.publish(), webhook.do("test")["id"]):
        assert support.delivery(delivery_id)["payload"] == HIDDEN

    def preview(**trial):
        return support.post(f"{webhook.path}/preview", event="a.b", data={"n": 1}, **trial)

    assert preview().items() >= {"matches": True, "body": HIDDEN, "error": None}.items()
    assert preview(filter="false").items() >= {"matches": False, "body": HIDDEN}.items()
    assert preview(template=HIDDEN)["body"] == HIDDEN  # as read from the webhook
    assert preview(template="[{{ data.n }}]")["body"] == "[1]"
    assert json.loads(preview(template=None)["body"])["data"] == {"n": 1}


@pytest.mark.sqlite
@pytest.mark.parametrize(
    "failing",
    [
        '"R0UT1NG_K3Y" + data.n',
        '"R0UT1NG_K3Y"|float',
        '"R0UT1NG_K3Y"|int',
        '"R0UT1NG_K3Y"|abs',
        '"%(R0UT1NG_K3Y)s %s %s"|format(data)',
        '"%d"|format("R0UT1NG_K3Y")',
        '[data.n]|map("R0UT1NG_K3Y")|list',
        '[data.n]|select("R0UT1NG_K3Y")|list',
        "[data.n]|sort(R0UT1NG_K3Y=1)",
        '["R0UT1NG_K3Y"]|sum',
        "data.n }} R0UT1NG_K3Y {{ 1",
    ],
)
def test_an_error_does_not_quote_the_template(api, receiver, failing):
    template = "{% if data.n == 7 %}{{ " + failing + " }}{% else %}1{% endif %}"
    webhook = api.webhook(receiver.url(), template=template, restore=True)
    support = api.using("support")
    delivery = api.wait_for(webhook.publish(data={"n": 7}), logged=1)
    preview = support.post(f"{webhook.path}/preview", event_id=delivery["event_id"])
    assert preview["error"] == delivery["last_error"]
    assert preview["error"].startswith("The template ")
    assert KEY not in json.dumps([preview, support.delivery(delivery["id"])])


@pytest.mark.sqlite
def test_a_read_only_portal_shows_no_template(api, receiver):
    webhook = api.webhook(receiver.url(), template="[1]")
    webhook.edit(template=KEYED + "{% if data.n == 7 %},{% endif %}")
    sent = api.wait_for(webhook.publish(data={"n": 1}, id="good"), status="delivered")
    failed = api.wait_for(webhook.publish(data={"n": 7}, id="bad"), logged=1)
    pages, home = Pages.portal(api, read_only=True), f"/portal/webhooks/{webhook.id}"
    for path, query, expected in [
        (f"{home}/history", {}, HIDDEN),
        (f"{home}/settings", {"sample": "event:good"}, HIDDEN),
        (f"{home}/settings", {"sample": "event:bad"}, "The template did not produce valid JSON"),
        (f"/portal/deliveries/{sent['id']}", {}, "A template generated this body"),
        (f"/portal/deliveries/{failed['id']}", {}, "the template fails on this event"),
    ]:
        assert expected in pages.get(path, **query)
        assert KEY not in pages.source
    assert "has an error" not in pages.get(f"{home}/settings", sample="event:good")
    pages.get(f"/portal/deliveries/{sent['id']}/body.json", 403)


@pytest.mark.sqlite
def test_the_placeholder_cannot_be_saved_as_a_template(api, receiver):
    webhook = api.webhook(receiver.url(), template=KEYED)
    refusal = api.refusal(422, "PATCH", webhook.path, {"template": HIDDEN})
    assert (refusal["field"], "read-only" in refusal["message"]) == ("template", True)


@pytest.mark.sqlite
def test_a_syntax_error_does_not_quote_a_stored_template(api, receiver, database):
    """An earlier release may have accepted such a template."""
    webhook = api.webhook(receiver.url(), template="1")
    database.sql("""UPDATE webhooks SET template = '{{ data.n "R0UT1NG_K3Y" }}'""")
    error = api.wait_for(webhook.publish(), logged=1)["last_error"]
    assert error.startswith("The template has an error at line 1, column 11: ")
    assert KEY not in error
