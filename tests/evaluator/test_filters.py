"""A webhook's filter decides which events get a delivery."""

import json

import pytest

from hookwell.domain.times import HOUR
from hookwell.runtime import filters
from tests.support.api import noise
from tests.support.waiting import eventually

LARGE_IN_THE_EU = 'data.total > 1000 and data.region == "EU"'
LARGE, SMALL = {"total": 1200, "region": "EU"}, {"total": 5, "region": "EU"}


def outcomes(api, event_id, account="acme"):
    found = api.get(f"/accounts/{account}/events/{event_id}")["outcomes"]
    return [one.get("skipped") or one["status"] for one in found]


def totals(receiver):
    return [request.json["data"]["total"] for request in receiver.requests]


@pytest.fixture
def undecided(monkeypatch):
    """Gives publishing no time for filters, so that each is applied before the first attempt."""
    monkeypatch.setattr(filters, "_CPU_SECONDS_PER_ACCOUNT", 0)


def test_an_event_that_does_not_match_gets_no_delivery_and_its_outcome_says_why(
    api, receiver, new_receiver
):
    webhook = api.webhook(receiver.url(), filter=LARGE_IN_THE_EU)
    plain = api.webhook(new_receiver().url())
    events = [{"account": "acme", "event": "order.paid", "data": one} for one in (SMALL, LARGE, {})]
    small, large, empty = receipts = api.post("/events/batch", events=events)
    assert [one["deliveries"] for one in receipts] == [1, 2, 1]
    webhook.wait_until_idle()
    plain.wait_until_idle()
    assert totals(receiver) == [1200]
    assert outcomes(api, small["id"]) == outcomes(api, empty["id"]) == ["filtered", "delivered"]
    assert outcomes(api, large["id"]) == ["delivered", "delivered"]
    assert [one["event_id"] for one in webhook.deliveries()] == [large["id"]]
    assert webhook.read()["filter_error"] is None


def test_a_change_applies_to_the_very_next_event(api, receiver):
    webhook = api.webhook(receiver.url())
    for source, count in [(None, 1), ("data.total > 9", 0), ("data.total < 9", 1), ("false", 0)]:
        webhook.edit(filter=source)
        assert api.publish(data=SMALL)["deliveries"] == count
    assert webhook.edit(filter=" \r\n")["filter"] is None
    assert api.publish(data=SMALL)["deliveries"] == 1


def test_a_failing_filter_lets_the_event_through_and_the_webhook_shows_why(api, receiver):
    webhook = api.webhook(receiver.url(), filter="data.total + 1 > 1000")
    other = api.webhook(receiver.url(), filter="false")
    api.wait_for(webhook.publish(data={"total": "a private text"}), status="delivered")
    shown = eventually(lambda: (now := webhook.read())["filter_failed_at"] and now)
    assert shown["filter_error"] == (
        "The filter has an error at line 1, column 1: "
        "+ cannot be used on text and a number. "
        "Join texts with ~, or turn text into a number with |float."
    )
    assert other.read()["filter_error"] is None
    mended = webhook.edit(filter="data.total|float > 1000")
    assert (mended["filter_error"], mended["filter_failed_at"]) == (None, None)


@pytest.mark.sqlite
def test_a_filter_is_checked_when_it_is_saved(api, receiver):
    new = {"url": receiver.url(), "filter": "data.a and\n  total > 1000"}
    refusal = api.refusal(422, "POST", "/accounts/acme/webhooks", new)
    assert refusal["field"] == "filter"
    assert "line 2, column 3: 'total' is not one of the variables data," in refusal["message"]
    webhook = api.webhook(receiver.url(), filter="true" + " " * 20_000)
    longest = f'event == "x{"é" * 8186}"'
    assert len(webhook.edit(filter=longest)["filter"].encode()) == 16 * 1024
    assert "16 KiB" in api.refusal(422, "PATCH", webhook.path, {"filter": f" {longest}"})["message"]


def test_a_recovery_sends_only_missed_events_that_match_the_old_and_the_current_filter(
    server, api, receiver
):
    webhook = api.webhook(receiver.url(), filter="data.total > 10", ordered=True)
    webhook.do("pause")
    ids = [api.publish(data={"total": total})["id"] for total in (5, 50, 500, 60, 5000)]
    assert [outcomes(api, one) for one in ids[:2]] == [["filtered"], ["paused"]]
    webhook.edit(filter="data.total > 100")
    recovery = webhook.do("recover", resume=True)
    assert recovery["missed"] == 4
    eventually(lambda: api.get(f"/recoveries/{recovery['id']}")["status"] == "done")
    assert totals(receiver) == [500, 5000]
    assert [outcomes(api, one)[0] for one in ids] == [
        *("filtered", "filtered", "delivered", "filtered", "delivered")
    ]
    assert webhook.do("recover", dry_run=True)["total"] == 0


@pytest.mark.parametrize("ordered", [False, True])
def test_an_undecided_filter_is_applied_before_the_first_attempt(api, receiver, undecided, ordered):
    webhooks = [
        api.webhook(receiver.url(), filter=f"data.total % 3 == {rest}", ordered=ordered)
        for rest in (0, 1)
    ]
    # Enough for a deferred fan-out, and one event with data that stays on disk.
    data = [{"total": n, "padding": noise(12_000 * (n < 3))} for n in range(60)]
    events = [{"account": "acme", "event": "order.paid", "data": one} for one in data]
    receipts = api.post("/events/batch", events=events)
    assert {one["deliveries"] for one in receipts} == {2}
    for webhook in webhooks:
        webhook.wait_until_idle()
        assert [one["attempts"] for one in webhook.deliveries()] == [1] * 20
    assert sorted(totals(receiver)) == [n for n in range(60) if n % 3 < 2]
    if ordered:
        assert [n for n in totals(receiver) if n % 3 == 0] == list(range(0, 60, 3))
    assert outcomes(api, receipts[58]["id"]) == ["filtered", "delivered"]
    assert outcomes(api, receipts[2]["id"]) == ["filtered", "filtered"]
    assert api.get("/status")["succeeded_last_hour"] == 40


def test_a_delivery_is_not_filtered_again_after_an_attempt(server, api, receiver, undecided):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), filter="true")
    delivery = webhook.attempt_once()
    webhook.edit(filter="false")
    receiver.answer = 200
    assert server.run_out(delivery["id"])["status"] == "delivered"


def test_retention_removes_an_event_whose_only_delivery_was_withdrawn(
    server, api, receiver, undecided
):
    webhook = api.webhook(receiver.url(), filter="false")
    event_id = api.publish()["id"]
    webhook.wait_until_idle()
    assert outcomes(api, event_id) == ["filtered"]
    server.advance(server.context.settings.retention + 1)
    eventually(lambda: api.status("GET", f"/accounts/acme/events/{event_id}") == 404)


def test_a_filter_applies_to_system_events_but_not_to_tests(api, receiver, new_receiver):
    watcher = api.webhook(receiver.url(), "_system", filter='data.account == "watched"')
    for account in ("other", "watched"):
        api.webhook(new_receiver().url(), account).do("pause")
    assert receiver.wait_for().json["data"]["account"] == "watched"
    api.wait_for(watcher.do("test")["id"], status="delivered")
    watcher.wait_until_idle()
    assert len(receiver.requests) == 2


def test_a_filter_applies_to_the_outbox(start, application, receiver):
    api = start(outbox_url=application.url).api
    webhook = api.webhook(receiver.url(), filter=LARGE_IN_THE_EU)
    application.insert({"id": "small", "data": json.dumps(SMALL)}, {"data": json.dumps(LARGE)})
    receiver.wait_for()
    webhook.wait_until_idle()
    assert (totals(receiver), outcomes(api, "small")) == ([1200], ["filtered"])


def test_a_filter_sees_the_tags_in_a_publish_and_in_a_preview(api, receiver):
    webhook = api.webhook(receiver.url(), filter='"vip" in tags and tags|first == "7"')
    tagged, plain = api.publish(tags=["vip", 7, "x"]), api.publish()
    assert (tagged["deliveries"], plain["deliveries"]) == (1, 0)
    assert webhook.do("preview", event_id=tagged["id"])["matches"] is True
    assert webhook.do("preview", event_id=plain["id"])["matches"] is False
    assert webhook.do("preview", event="a.b", data={}, tags=["vip", 7])["matches"] is True
    assert webhook.do("preview", event="a.b", data={}, filter="tags == []")["matches"] is True
    both = {"event_id": plain["id"], "tags": ["vip"]}
    assert api.refusal(422, "POST", f"{webhook.path}/preview", both)["field"] == "event_id"
    assert webhook.read()["filter_error"] is None


@pytest.mark.parametrize("accounts", [["acme"], ["acme", "globex"]])
def test_a_large_batch_applies_many_cheap_filters_at_once(
    api, receiver, database, monkeypatch, accounts
):
    monkeypatch.setattr(filters, "_RESULT_WAIT_SECONDS", 60)  # however busy this machine is
    webhooks = [api.webhook(receiver.url(), filter=f"data.n % 100 == {n}") for n in range(100)]
    api.post("/holds", account="acme")
    events = [
        {"account": account, "event": "a.b", "id": f"e-{n}", "data": {"n": n}}
        for account in accounts
        for n in range(1000 // len(accounts))
    ]
    expected = [int(one["account"] == "acme") for one in events]
    for _ in range(2):
        assert [one["deliveries"] for one in api.post("/events/batch", events=events)] == expected
    assert database.count("deliveries") == sum(expected)
    assert webhooks[7].read()["filtered_last_day"] == sum(expected) * 99 // 100


@pytest.mark.parametrize("late", [False, True])
def test_a_webhook_counts_the_events_filtered_out_in_the_last_day(
    server, api, receiver, request, late
):
    if late:
        request.getfixturevalue("undecided")
    webhook = api.webhook(receiver.url(), events=["invoice.*"], filter=LARGE_IN_THE_EU)
    other = api.webhook(receiver.url(), filter="true")
    assert webhook.created["filtered_last_day"] == 0
    api.publish("order.paid", SMALL)  # not subscribed
    for number, data in enumerate([SMALL, LARGE, SMALL, SMALL]):
        api.publish(data=data, id=f"e-{min(number, 2)}")  # the last is a repeat
    webhook.wait_until_idle()
    server.advance(23 * HOUR)
    api.publish(data=SMALL)
    webhook.wait_until_idle()
    listed = {one["id"]: one["filtered_last_day"] for one in api.get("/accounts/acme/webhooks")}
    assert listed == {webhook.id: 3, other.id: 0}
    server.advance(HOUR + 1)
    webhook.wait_until(filtered_last_day=1)
