"""Reading events: their outcomes, the list, the feed, and `_system` events."""

import time
from concurrent.futures import ThreadPoolExecutor

from hookwell.domain.times import DAY, HOUR, format_instant
from tests.support.waiting import eventually

EVENTS, FEED = "/accounts/acme/events", "/accounts/acme/feed"


def feed(api, **query):
    page = api.http.get(FEED, params=query).raise_for_status().json()
    return [event["id"] for event in page["data"]], page["next_cursor"]


def test_outcomes_use_the_webhooks_as_they_were_at_publishing(server, api, receiver):
    api.delete(api.webhook(receiver.url()).path)
    got, picky, paused, doomed = (
        api.webhook(receiver.url(), events=[one]) for one in ("*", "other", "*", "other")
    )
    paused.do("pause")
    delivery_id = api.wait_for(got.publish(id="e1"), status="delivered")["id"]
    api.webhook(receiver.url())
    server.advance(1)
    picky.edit(events=["*"])
    paused.do("resume")
    api.delete(doomed.path)

    assert api.get(f"{EVENTS}/e1")["outcomes"] == [
        {"webhook_id": got.id, "delivery_id": delivery_id, "status": "delivered"},
        {"webhook_id": picky.id, "skipped": "not_subscribed"},
        {"webhook_id": paused.id, "skipped": "paused"},
        {"webhook_id": doomed.id, "skipped": "not_subscribed"},
    ]
    api.refusal(404, "GET", f"{EVENTS}/e2")


def test_the_list_filters_and_keeps_data_unchanged(api, receiver, clock):
    api.webhook(receiver.url()).do("test")
    for number in range(5):
        clock.now += HOUR
        body = f'{{"account":"acme","event":"t{number % 2}","id":{number},"data":[1.10,1e400]}}'
        api.http.post("/events", content=body)

    def ids(**query):
        return "".join(event["id"] for event in api.every(EVENTS, limit=2, **query))

    assert (ids(), ids(event="t1")) == ("43210", "31")
    assert ids(since=format_instant(clock.now - 3 * HOUR), until=format_instant(clock.now)) == "321"
    assert all(
        '"data":[1.10,1e400]' in api.http.get(path).text for path in (EVENTS, FEED, f"{EVENTS}/0")
    )


def test_following_the_feed_misses_and_repeats_nothing(api, receiver):
    nothing, before_the_account = feed(api)
    first = [receipt["id"] for receipt in api.publish_many(5)]
    api.webhook(receiver.url()).do("test")
    api.publish(account="other")
    _, now = feed(api, after="now")
    last = api.publish()["id"]

    start, cursor = feed(api, after=before_the_account, limit=3)
    rest, cursor = feed(api, after=cursor)
    assert (nothing, start + rest) == ([], [*first, last])
    assert (feed(api)[0], feed(api, after=now)[0], feed(api, after=cursor)) == (
        start + rest,
        [last],
        ([], cursor),
    )


def test_pages_of_large_events_end_early_and_lose_none(api):
    published = [api.publish(data="x" * 1_000_000)["id"] for _ in range(7)]
    start, cursor = feed(api)
    assert (len(start), start + feed(api, after=cursor)[0]) == (5, published)
    assert [event["id"] for event in api.every(EVENTS)] == published[::-1]


def test_a_long_poll_ends_with_an_event_the_wait_or_a_stop(server, api):
    def is_waiting():
        return server.context.signals.feed_waiters._by_account

    began = time.monotonic()
    assert feed(api, wait="300ms")[0] == []
    assert time.monotonic() - began >= 0.3
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(feed, api, after="now", wait="30s")
        eventually(is_waiting)
        server.run_loop()
        published = api.publish()["id"]
        found, cursor = waiting.result(5)
        assert found == [published]

        waiting = pool.submit(feed, type(api)(api.url), after=cursor, wait="30s")
        eventually(is_waiting)
        server.stop()
        assert waiting.result(5) == ([], cursor)


def test_a_cursor_that_would_miss_events_is_refused(server, api):
    api.publish()
    _, behind = feed(api)
    api.publish()
    _, caught_up = feed(api)
    server.advance(30 * DAY + 1)
    kept = api.publish()["id"]

    error = api.refusal(409, "GET", f"{FEED}?after={behind}")
    assert (error["code"], "retention" in error["message"]) == ("cursor_expired", True)
    assert feed(api, after=caught_up)[0] == feed(api)[0] == [kept]
    api.delete("/accounts/acme")
    api.publish()
    api.refusal(409, "GET", f"{FEED}?after={caught_up}")
    for query in ("after=junk", "wait=31s", "wait=soon"):
        assert api.refusal(422, "GET", f"{FEED}?{query}")["field"] == query.partition("=")[0]


def test_the_operator_is_told_of_failed_deliveries_and_paused_webhooks(server, api, new_receiver):
    operator = new_receiver()
    api.webhook(operator.url(), account="_system")
    webhook = api.webhook(new_receiver(410).url())
    delivery = webhook.attempt_once()
    operator.wait_for(2)

    about = {"account": "acme", "webhook_id": webhook.id}
    facts = {
        name: delivery[name]
        for name in ("event_id", "event", "attempts", "last_status_code", "last_error")
    }
    assert {request.json["event"]: request.json["data"] for request in operator.requests} == {
        "webhook.paused": about | {"reason": "gone"},
        "delivery.failed": about | facts | {"delivery_id": delivery["id"]},
    }


def test_system_events_need_a_subscriber_and_cannot_cause_more_system_events(
    server, api, new_receiver
):
    gone = new_receiver(410)
    api.webhook(gone.url(), account="early").attempt_once()
    own = api.webhook(gone.url(), account="_system", events=["webhook.*"])
    api.webhook(new_receiver().url(), account="_system", events=["webhook.*"])
    api.webhook(gone.url()).attempt_once()
    own.wait_until(status="paused")
    server.advance(HOUR)

    told = [
        (event["event"], event["data"]["account"]) for event in api.get("/accounts/_system/events")
    ]
    assert told == [("webhook.paused", "acme")]
