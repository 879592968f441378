"""Filters, bodies, their preview and examples in the pages, without JavaScript."""

import html
import re

import pytest

from hookwell.portal.forms.fields import locate
from tests.portal.certificates import CA
from tests.support.pages import Pages
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

NEW = "/portal/webhooks/new"
SLACK = "https://hooks.slack.com/services/T0/B0/x"


def marked(pages):
    places = re.findall(r'class="place".*?>(\d+)</span><code>(.*?)</code>', pages.source)
    return [(int(line), html.unescape(text)) for line, text in places]


def test_a_new_webhook_is_previewed_with_the_chosen_sample_and_nothing_is_saved(
    api, pages, receiver
):
    api.put("/event-types/order.placed", example={"total": 5})
    api.put("/event-types/bare")
    event_id = api.publish("order.placed", {"total": 1500})["id"]
    foreign = api.publish("order.placed", {"total": 7777}, account="other")["id"]
    pages.get(NEW)
    samples = re.findall(r'<option value="((?:event|type):.*?)"', pages.source)
    assert samples == [f"event:{event_id}", "type:order.placed"]

    typed = {"filter": "\r\ndata.total > 1000", "template": '{"sum": {{ data.total }} }'}
    text = pages.press("Preview", url=receiver.url(), format="template", **typed)
    assert re.search('The filter matches.*"total": 1500.*"sum": 1500', text)
    text = pages.press("Preview", sample="type:order.placed")
    assert re.search('does not match.*"total": 5 .*"sum": 5 ', text)
    text = pages.press("Preview", sample=f"event:{foreign}")
    assert ("no such event" in text, "7777" in text) == (True, False)
    assert (api.get("/accounts/acme/webhooks"), receiver.requests) == ([], [])

    pages.press("Add webhook")
    (made,) = api.get("/accounts/acme/webhooks")
    assert (made["filter"], made["template"]) == ("\ndata.total > 1000", typed["template"])
    pages.follow("Settings")
    pages.press("Save changes", format="discord")
    history = pages.follow("History")
    assert "Body changed from Standard envelope to Discord message" in history
    assert (f"Template removed {typed['template']}" in history, "Filter c" in history) == (
        True,
        False,
    )


@pytest.mark.parametrize(("button", "status"), [("Preview", 200), ("Add webhook", 422)])
def test_errors_mark_their_line_and_column(pages, receiver, button, status):
    pages.get(NEW)
    typed = {"filter": "data.a\r\nand 'é' == '<b>' && data.b", "template": "[\r\n  {{ dta.x }}]"}
    text = pages.press(button, status, url=receiver.url(), format="template", **typed)
    assert re.search("filter has an error at line 2, column 18.*line 2, column 6", text)
    assert marked(pages) == [
        (2, "and 'é' == '<b>' <mark>&&</mark> data.b"),
        (2, "{{ <mark>dta</mark>.x }}]"),
    ]


def test_an_excerpt_shortens_a_long_line_and_can_mark_its_end():
    assert locate("a" * 500 + " bad " + "c" * 500, 1, 502) == (
        "…" + "a" * 59 + " ",
        "bad",
        " " + "c" * 59 + "…",
    )
    assert (locate("a >", 1, 4), locate("a", 2, 1)) == (("a >", " ", ""), None)


def test_the_longest_sources_and_certificates_fit_in_the_form(api, pages, receiver):
    lines = "\r\n" * (16 * 1024 - 2)
    typed = {"filter": f"{lines}42", "template": f"[{lines}]", "format": "template"}
    typed["tls_ca"] = "#" * (64 * 1024 - len(CA)) + CA
    pages.post(NEW, url=receiver.url(), **typed)
    (made,) = api.get("/accounts/acme/webhooks")
    assert len(made["filter"]) == len(made["template"]) == 16 * 1024
    assert "768 KiB" in pages.post(NEW, 413, filter="x" * 768 * 1024)


def test_a_chat_url_suggests_its_format(api, pages, names):
    names.records["hooks.slack.com"] = ["127.0.0.1"]
    pages.get(NEW)
    assert "looks like a Slack URL" in pages.press("Add webhook", url=SLACK)
    assert "not saved yet" in pages.follow("Use the Slack message format")
    (webhook,) = api.get("/accounts/acme/webhooks")
    assert webhook["format"] == "envelope"
    pages.press("Save changes")
    assert "looks like a Slack URL" not in pages.follow("Deliveries")

    pages.get(NEW)
    pages.press("Preview", url=SLACK)
    pages.press("Use the Slack message format")
    assert pages.fill_in("Add webhook")["data"]["format"] == ["slack"]
    assert [one["format"] for one in api.get("/accounts/acme/webhooks")] == ["slack"]


@pytest.mark.parametrize("read_only", [False, True])
def test_a_filtered_event_leads_to_the_filter_with_that_event(api, receiver, read_only):
    api.webhook(receiver.url(), filter="data.total > 1000")
    event_id = api.publish(data={"total": 17}, id="a&b#c")["id"]
    api.publish_many(25, data={"total": 1})
    pages = Pages.portal(api, read_only=read_only)
    assert "did not match the webhook's filter" in pages.get("/portal/event", id=event_id)
    assert re.search('does not match.*"total": 17', pages.follow("Try the filter on this event"))
    assert '<option value="event:a&amp;b#c" selected>' in pages.source


def test_a_filter_that_failed_says_why(api, pages, receiver):
    webhook = api.webhook(receiver.url(), filter="1 / data.n > 1")
    webhook.publish(data={"n": "x"})
    reason = webhook.wait_until(status="active")["filter_error"]
    assert re.search(f"was sent anyway.*{re.escape(reason)}", pages.get(f"/portal{webhook.path}"))
    assert "Its filter failed" in pages.get("/portal")


def test_a_delivery_shows_what_each_attempt_sent(api, pages, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), template="[{{ data.n }}{% if data.n %},{% endif %}]")
    delivery_id = api.wait_for(webhook.publish(data={"n": 1}), logged=1)["id"]
    page = f"/portal/deliveries/{delivery_id}"
    text = pages.get(page)
    assert re.search("Not sent.*Nothing was sent.*What to do: Fix the template", text)
    assert "erased" not in text
    assert "The template's output" in pages.follow("Try the template on this event")

    for logged, template in enumerate(['["first"]', '["second"]'], start=2):
        webhook.edit(template=template)
        api.post(f"/webhook-deliveries/{delivery_id}/retry")
        api.wait_for(delivery_id, logged=logged)
    text = pages.get(page)
    assert text.count("This attempt sent a different body") == 1
    assert re.search(r'Attempt 2 .*\["first"\].*Payload.*\["second"\]', text)
    assert pages.get(f"{page}/body.json", attempt=2) == '["first"]'
    pages.get(f"{page}/body.json", 404, attempt=1)


def test_a_types_example_is_sent_as_a_test(api, pages, receiver):
    webhook = api.webhook(receiver.url(), filter="false")
    assert "Send an example" not in pages.get(f"/portal{webhook.path}")
    for name in ("a.first", "b.second"):
        api.put(f"/event-types/{name}", example={"of": name})
    pages.reload()
    pages.follow("Send an example")
    assert "was delivered" in pages.press("Send it now", event="b.second")
    assert "You sent an example as this delivery" in pages.press("Send it as a delivery")
    assert ">Test</span>" in pages.source
    receiver.wait_for(2)
    pages.get("/portal/event-type", name="a.first")
    assert "was delivered" in pages.press(f"Send to {receiver.url()}")
    sent = [(one.json["data"]["of"], one.json["test"]) for one in receiver.requests]
    assert sent == [("b.second", True), ("b.second", True), ("a.first", True)]

    api.delete("/event-types/a.first")
    assert "no example of 'a.first'" in pages.press("Send it now", 422)


def test_a_recovery_does_not_count_filtered_events_as_lost(api, pages, receiver):
    webhook = api.webhook(receiver.url(), status="paused")
    for total in (5, 1500):
        api.publish(data={"total": total})
    webhook.edit(filter="data.total > 1000")
    api.post(f"{webhook.path}/recover", resume=True)
    eventually(lambda: "has ended" in pages.get(f"/portal{webhook.path}"))
    assert "1 of 2 delivered. 1 did not meet the filter" in pages.reload()
    assert 'class="notice good" id="recovered"' in pages.source


def test_the_log_distinguishes_an_example_from_a_real_event(api, pages, receiver):
    api.put("/event-types/order.paid", example={})
    webhook = api.webhook(receiver.url())
    webhook.do("test", event="order.paid")
    api.publish("order.paid")
    text = pages.get(f"/portal{webhook.path}")
    assert (pages.source.count(">order.paid</a>"), text.count("order.paid Test")) == (2, 1)
