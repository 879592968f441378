"""The delivery log, and finding an event by any id or tag that a customer has."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from hookwell.domain.times import HOUR
from tests.support.pages import Pages


def listed(pages):
    return re.findall(rf'href="{pages.home}/deliveries/([\w-]+)', pages.source)


def test_the_log_filters_searches_and_pages(api, receiver, clock):
    webhook = api.webhook(receiver.url())
    api.publish_many(30)
    webhook.wait_until_idle()
    clock.now += 3 * HOUR
    receiver.answer = 500
    late = api.wait_for(webhook.publish("user.created", id="e:1"), attempts=1)["id"]
    pages, path = Pages.portal(api), f"/portal{webhook.path}"

    assert "Retry in 1 minute" in pages.get(path)
    assert re.findall(r'<option value="(\w+\.\w+)">', pages.source) == [
        "invoice.paid",
        "user.created",
    ]
    first = listed(pages)
    pages.follow("Older")
    assert first + listed(pages) == [delivery["id"] for delivery in webhook.deliveries()]

    tokyo = datetime.fromtimestamp((clock.now - HOUR) / 1000, ZoneInfo("Asia/Tokyo"))
    since = {"since": f"{tokyo:%Y-%m-%dT%H:%M}", "zone": "Asia/Tokyo"}
    for query in [{"q": " e:1 "}, {"q": late.upper()}, {"q": '"e:1",'}, {"event": "user.*"}, since]:
        pages.get(path, **query)
        assert listed(pages) == [late], query
    assert "Nothing matches" in pages.get(path, status="failed")
    assert "other filters hide this delivery" in pages.get(path, q=late, status="failed")
    pages.follow("Show this delivery")
    assert listed(pages) == [late]
    pages.get(path, event="a*b", since="2020-01-02T00:00", until="2020-01-01T00:00")
    assert pages.controls.invalid == ["event", "until"]
    for junk in [
        "q=%00",
        "since=soon",
        "until=0001-01-01T00:00",
        "event=%3C",
        "cursor=x",
        "until=9999-12-31T23:59&zone=America/Lima",
        "zone=../x",
        "zone=%00",
        "zone=__init__/x",
        "span=1",
        "status=x",
    ]:
        pages.get(f"{path}?{junk}")


@pytest.mark.slow
def test_the_way_back_from_a_delivery_keeps_the_filter_and_the_page(api, pages, receiver):
    webhook = api.webhook(receiver.url())
    api.publish_many(60)
    webhook.wait_until_idle()
    pages.get(f"/portal{webhook.path}", status="delivered")
    seen = [listed(pages)]
    for _ in range(2):
        pages.follow("Older")
        seen.append(listed(pages))
    pages.follow("Newer")
    assert listed(pages) == seen[1]

    pages.follow("invoice.paid")
    pages.press("Resend delivery")
    webhook.wait_until_idle()
    pages.follow(receiver.url())
    assert (listed(pages), pages.url.params["status"]) == (seen[1], "delivered")

    pages.follow("Newer")
    pages.follow("invoice.paid")
    api.publish_many(30)
    webhook.wait_until_idle()
    pages.follow(receiver.url())
    assert listed(pages) == seen[0]
    pages.follow("Newer")
    assert not set(listed(pages)) & set(seen[0])


@pytest.mark.parametrize("kinds", [3, 70])
@pytest.mark.slow
def test_a_prefix_finds_its_types_among_few_or_many(api, receiver, kinds):
    webhook = api.webhook(receiver.url())
    types = [*(f"a_b.{number}" for number in range(kinds)), "A_B.upper", "axb.0", "a_b"]
    api.post(
        "/events/batch", events=[{"account": "acme", "event": one, "data": 1} for one in types]
    )

    for found in (
        webhook.deliveries(event="a_b.*"),
        api.every("/accounts/acme/events", event="a_b.*"),
    ):
        assert [one["event"] for one in reversed(found)] == types[:kinds]


def test_any_id_finds_the_event_and_its_payload_but_only_in_its_own_account(api, pages, receiver):
    webhook, console = api.webhook(receiver.url()), Pages.console(api)
    delivery_id = webhook.publish(data={"total": 1234}, id="E-1", tags=["invoice:7"])
    api.publish(account="other", id="E-1", data={"total": 5678})
    stranger = Pages.portal(api, "third")

    for pasted in ("E-1", delivery_id, f' "{delivery_id.upper()}", '):
        assert '"total": 1234' in pages.get("/portal/event", id=pasted)
        assert "acme invoice:7" in console.get("/console/events", q=pasted)
        assert "1234" not in stranger.get("/portal/event", 404, id=pasted)
    assert "other" in console.get("/console/events", q="E-1")
    assert "acme" not in console.get("/console/events", q=delivery_id, account="other")
    pages.get("/portal/event", id=webhook.id)
    assert pages.url.path.endswith(webhook.path)
    assert "a webhook of the account acme" in console.get("/console/events", q=webhook.id)
    stranger.get("/portal/event", 404, id=webhook.id)

    api.post("/accounts/acme/erase", event_id="E-1")
    assert "data was erased" in pages.get("/portal/event", id=delivery_id)
    pages.get("/portal/event.json", 404, id="E-1")


def test_the_portal_says_why_an_event_did_not_arrive(api, pages, receiver):
    receiver.answer = 500
    ordered = api.webhook(receiver.url("/ordered"), ordered=True)
    api.webhook(receiver.url("/picky"), events=["other"])
    api.webhook(receiver.url("/paused")).do("pause")
    first, second = ordered.attempt_once()["id"], ordered.publish(id="e2")

    text = pages.get("/portal/event", id="e2")
    assert re.search(
        "/ordered Pending .*/picky Not sent: .* not subscribed .*/paused Not sent: .* paused", text
    )
    assert "Waiting for an earlier event" in pages.get(f"/portal/deliveries/{second}")
    assert f"{pages.home}/deliveries/{first}" in pages.source
    assert "No event has this id" in pages.get("/portal/event", 404, id="a b")


def test_the_console_pages_through_all_events_with_an_id_and_then_those_with_that_tag(api):
    shared = [
        {"account": f"shop-{n}", "event": "a", "id": "order-1", "data": {}} for n in range(40)
    ]
    tagged = [
        {"account": f"user-{n}", "event": "a", "tags": ["order-1"], "data": {}} for n in range(30)
    ]
    shared[-1]["tags"] = ["order-1"]
    api.post("/events/batch", events=shared + tagged)
    console = Pages.console(api)

    texts = [console.get("/console/events", q="order-1")]
    while "Older" in console.controls.links:
        texts.append(console.follow("Older"))

    listed = re.findall(r"(?:shop|user)-\d+", " ".join(texts))
    assert sorted(listed) == sorted(one["account"] for one in shared + tagged)
    assert "Older" not in texts[-1]
    assert console.follow("Newest") == texts[0]


def test_an_event_does_not_link_to_the_filter_of_a_deleted_webhook(api, pages, receiver):
    webhook = api.webhook(receiver.url(), filter="data.wanted")
    event_id = api.publish()["id"]
    assert "Try the filter" in pages.get("/portal/event", id=event_id)
    api.delete(webhook.path)
    text = pages.get("/portal/event", id=event_id)
    assert "did not match the webhook's filter" in text
    assert "Try the filter" not in text
