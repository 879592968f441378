"""A filter that is applied late is still the one that the webhook had when the event arrived."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hookwell.domain.times import DAY
from hookwell.runtime.fan_out_expander import FanOutExpander
from tests.evaluator.test_filters import outcomes, totals, undecided  # noqa: F401
from tests.support.api import Api
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("undecided")

EVEN = "data.total % 2 == 0"


def publish(api, numbers, **fields):
    events = [
        {"account": "acme", "event": "order.paid", "data": {"total": n}, **fields} for n in numbers
    ]
    return [one["id"] for one in api.post("/events/batch", events=events)]


def recover(api, webhook, **options):
    started = webhook.do("recover", **options)
    eventually(lambda: api.get(f"/recoveries/{started['id']}")["status"] == "done")


@pytest.mark.parametrize("later", [None, "data.total < 4", "true"])
def test_an_edit_does_not_change_the_outcome_of_accepted_events(api, receiver, later):
    webhook = api.webhook(receiver.url(), filter=EVEN)
    hold = api.post("/holds", webhook=webhook.id)
    ids = publish(api, range(10))
    webhook.edit(filter="false")
    webhook.edit(filter="data.total > 100")
    publish(api, [100, 101])
    webhook.edit(filter=later)
    api.delete(f"/holds/{hold['id']}")
    webhook.wait_until_idle()
    assert sorted(totals(receiver)) == [0, 2, 4, 6, 8, 101]
    assert [outcomes(api, one) for one in ids[4:6]] == [["delivered"], ["filtered"]]


def test_a_deferred_fan_out_keeps_its_filters_and_its_tags(
    api, new_receiver, database, monkeypatch
):
    async def never(*_):
        return False

    receivers, source = [new_receiver() for _ in range(3)], f'{EVEN} and "t3" in tags'
    webhooks = [
        api.webhook(one.url(), filter=source, ordered=one is receivers[0]) for one in receivers
    ]
    with monkeypatch.context() as patch:
        patch.setattr(FanOutExpander, "expand", never)
        patch.setattr(FanOutExpander, "expand_leftovers", never)
        publish(api, range(120), tags=[f"t{n}" for n in range(10)])
        webhooks[0].wait_until_idle()  # which got its deliveries at once
        assert database.count("fan_outs") > 0
        for webhook in webhooks:
            webhook.edit(filter="false")
    eventually(lambda: database.count("fan_outs") == 0)
    for webhook, receiver in zip(webhooks, receivers, strict=True):
        webhook.wait_until_idle()
        assert sorted(totals(receiver)) == list(range(0, 120, 2))


def test_a_system_event_keeps_its_filter(server, api, receiver, new_receiver):
    source = 'data.account != "other"'
    watcher = api.webhook(receiver.url(), "_system", filter=source, ordered=True)
    receiver.answer = 500  # so the others wait behind the first
    for account in ("first", "other", "watched"):
        api.webhook(new_receiver().url(), account).do("pause")
    eventually(lambda: [one["attempts"] for one in watcher.deliveries()] == [0, 0, 1])
    watcher.edit(filter='data.account == "other"')
    receiver.answer = 200
    server.run_out(watcher.deliveries()[-1]["id"])
    watcher.wait_until_idle()
    assert [one.json["data"]["account"] for one in receiver.requests[1:]] == ["first", "watched"]


@pytest.mark.parametrize("way", ["resend", "replay", "recover"])
def test_a_delivery_that_a_pause_failed_keeps_its_filter_when_it_is_sent_again(api, receiver, way):
    webhook = api.webhook(receiver.url(), filter=EVEN)
    hold = api.post("/holds", webhook=webhook.id)
    deliveries = [webhook.publish(data={"total": n}) for n in (1, 2)]
    webhook.do("pause")
    api.delete(f"/holds/{hold['id']}")
    webhook.edit(filter="data.total == 1")
    webhook.do("resume")
    if way == "recover":
        recover(api, webhook)
    else:
        for one in deliveries:
            api.post(f"/webhook-deliveries/{one}/{way}")
    webhook.wait_until_idle()
    assert totals(receiver) == [2]


@pytest.mark.parametrize(("current", "sent"), [("data.total > 2", [4, 6]), (None, [2, 4, 6])])
def test_a_missed_event_must_also_match_the_filter_at_the_time_of_the_recovery(
    api, receiver, database, current, sent
):
    webhook = api.webhook(receiver.url(), filter=f'{EVEN} and "a" in tags')
    webhook.do("pause")
    publish(api, range(1, 7), tags=["a"])
    webhook.edit(filter=current)
    hold = api.post("/holds", webhook=webhook.id)
    webhook.do("recover", resume=True)
    eventually(lambda: database.count("skips") == 0)
    webhook.edit(filter="false")
    api.delete(f"/holds/{hold['id']}")
    webhook.wait_until_idle()
    assert sorted(totals(receiver)) == sent


def test_an_event_that_was_missed_without_a_filter_must_match_only_the_current_one(api, receiver):
    webhook = api.webhook(receiver.url())
    webhook.do("pause")
    publish(api, range(4))
    webhook.edit(filter="false")
    publish(api, [4])
    webhook.edit(filter=EVEN)
    recover(api, webhook, resume=True)
    assert sorted(totals(receiver)) == [0, 2]


def test_a_repeated_publish_reports_the_first_count(api, receiver):
    unmet, paused = api.webhook(receiver.url(), filter="false"), api.webhook(receiver.url())
    paused.do("pause")
    assert api.publish(id="once")["deliveries"] == 1
    unmet.wait_until_idle()
    assert api.publish(id="once")["deliveries"] == 1
    unmet.do("pause")
    assert api.publish(id="missed")["deliveries"] == 0
    recover(api, paused, resume=True)
    assert [api.publish(id=one)["deliveries"] for one in ("once", "missed")] == [1, 0]


def test_an_earlier_filter_is_kept_for_as_long_as_its_events(server, api, receiver, database):
    webhook = api.webhook(receiver.url(), filter="false")
    webhook.edit(filter=EVEN)
    hold = api.post("/holds", webhook=webhook.id)
    publish(api, [1, 2])
    for number in range(5):
        webhook.edit(filter=f"data.total == {number + 10}")
    assert database.count("kept_filters") == 1  # no event arrived under the other filters
    server.advance(40 * DAY)
    api.delete(f"/holds/{hold['id']}")
    webhook.wait_until_idle()
    assert totals(receiver) == [2]
    server.advance(40 * DAY)
    eventually(lambda: database.count("events") == 0)
    server.advance(2 * DAY)
    eventually(lambda: database.count("kept_filters") == 0)


@pytest.mark.postgresql
def test_edits_that_race_with_publishes_split_the_events_at_one_point(api, receiver):

    webhook = api.webhook(receiver.url(), filter="true")
    publishers = [Api(api.url) for _ in range(3)]
    with ThreadPoolExecutor(len(publishers)) as pool:
        running = [
            pool.submit(lambda one=one: [publish(one, [0]) for _ in range(30)])
            for one in publishers
        ]
        receiver.wait_for(5)
        before = {one["id"] for one in api.every("/accounts/acme/events")}
        webhook.edit(filter="false")
        after = publish(api, [0])
    assert all(one.result() for one in running)
    webhook.wait_until_idle()
    sent = {request.json["eventId"] for request in receiver.requests}
    feed = [one["id"] for one in api.get("/accounts/acme/feed?limit=200")]
    assert before <= sent == set(feed[: len(sent)])
    assert sent.isdisjoint(after)
    assert webhook.read()["filtered_last_day"] == 91 - len(sent)
