"""The event that a test or a preview uses by default, and the warnings about unknown fields."""

import pytest

ORDER = {"total": 5, "coupon": None, "notes": [], "lines": [{"sku": "a"}, {"sku": "b", "gift": 1}]}
TEMPLATE = '{"half": {{ data.total / 2 }} }'


def warned_of(webhook, **trial):
    found = webhook.do("preview", **trial)["warnings"]
    return [one.removeprefix("No example or recent event has the field ") for one in found]


@pytest.mark.sqlite
def test_fields_are_followed_through_loops_and_arguments(api, receiver):
    api.put("/event-types/order.paid", example=ORDER)
    webhook = api.webhook(receiver.url())
    for source, expected in {
        "data.total > 9 and data.Total > 1": ["data.Total. Did you mean data.total?"],
        'data["no such"].deeper': ['data["no such"].'],
        "data.total.cents": ["data.total.cents."],
        'data.lines|selectattr("skus")': ["data.lines[].skus. Did you mean data.lines[].sku?"],
        "(data.lines|first).price or data.lines[-1].gift": ["data.lines[].price."],
        "data.coupon.code or data.notes[0].text or data[event]": [],
    }.items():
        assert warned_of(webhook, filter=source) == expected
    template = "{% set all = data.lines %}{% for a in all %}{{ [a.sku, a.name] }}{% endfor %}"
    assert warned_of(webhook, template=template) == ["data.lines[].name."]


def test_only_the_accounts_events_of_subscribed_types_count(api, receiver):
    webhook = api.webhook(
        receiver.url(), events=["order.paid"], filter="data.a or data.b or data.c"
    )
    assert warned_of(webhook) == []  # there is no sample yet
    api.publish("order.paid", {"a": 0})
    api.publish("order.paid", {"c": 0}, account="other")
    api.publish_many(25, data={"b": 0})
    assert warned_of(webhook) == ["data.b.", "data.c."]
    assert warned_of(webhook, event="order.paid", data={"b": 0}) == ["data.c."]


@pytest.mark.sqlite
def test_a_warning_does_not_quote_a_hidden_template(api, receiver):
    api.put("/event-types/order.paid", example=ORDER)
    webhook = api.webhook(receiver.url(), template="{{ data.private }}")
    assert warned_of(webhook) == ["data.private."]
    assert api.using("support").post(f"{webhook.path}/preview")["warnings"] == []


@pytest.mark.sqlite
def test_a_template_is_tried_on_a_subscribed_example_that_fits_it(api, receiver):
    for name, example in {"a.b": ORDER, "order.made": {}, "order.paid": ORDER}.items():
        api.put(f"/event-types/{name}", example=example)
    webhook = api.webhook(receiver.url(), events=["order.*"], template=TEMPLATE)
    assert webhook.do("preview")["event"] == "order.paid"
    assert webhook.do("ping")["success"]
    api.wait_for(webhook.do("test")["id"], status="delivered")
    for request in receiver.requests:
        assert (request.headers["x-hookwell-event"], request.json) == ("order.paid", {"half": 2.5})

    webhook.edit(template=None)
    webhook.do("ping")
    assert receiver.requests[-1].json["event"] == "webhook.test"


@pytest.mark.sqlite
def test_without_an_example_a_test_does_not_blame_the_template(api, receiver):
    webhook = api.webhook(receiver.url(), template=TEMPLATE)
    refusal = api.refusal(422, "POST", f"{webhook.path}/test")
    assert webhook.do("ping")["error"] == refusal["message"]
    assert "no subscribed event type has an example" in refusal["message"]
    assert (webhook.deliveries(), receiver.requests) == ([], [])
