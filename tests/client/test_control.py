"""Tests holds, cancellations and recoveries in the synchronous and asynchronous clients."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

import hookwell
from tests.support.api import ADMIN_KEY
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def test_holding_and_cancelling(client, api, receiver):
    webhook = api.webhook(receiver.url())
    tomorrow = datetime.now(UTC).replace(microsecond=0) + timedelta(days=1)
    now, later = client.hold_everything(), client.place_hold(webhook=webhook.id, from_=tomorrow)
    assert (now.has_begun, later.has_begun, later.from_) == (True, False, tomorrow)
    assert list(client.list_holds(account="acme")) == [later, now]

    wrong, good = webhook.publish(id=7), webhook.publish()
    assert client.get_delivery(wrong).waiting_for == "hold"
    count = client.cancel(event_id=7, since=LONG_AGO, dry_run=True)
    assert (count.id, count.total, count.exact) == (None, 1, True)
    started = client.cancel(event_id=7)
    eventually(lambda: client.get_cancellation(started.id).status == "done")
    client.lift_hold(now.id)
    api.wait_for(good, status="delivered")
    assert [one.id for one in client.list_deliveries(webhook.id, status="cancelled")] == [wrong]
    assert [event.cancelled for event in client.list_events("acme")] == [False, True]


@pytest.mark.slow
def test_recovering_and_retrying_with_the_async_client(api, receiver):
    webhook, receiver.answer = api.webhook(receiver.url()), 500
    first, second = webhook.publish("a", id="e", tags=["t"]), webhook.publish("b")
    for one in (first, second):
        api.wait_for(one, waiting_for="retry")
    receiver.answer = 200

    async def use():
        async with hookwell.AsyncClient(api.url, ADMIN_KEY) as client:
            for part in ({"event": "a"}, {"event_id": "e"}, {"tag": "t"}):
                assert (await client.recover(webhook.id, dry_run=True, **part)).total == 1
            started = await client.recover_selection(since=LONG_AGO, tag="t")
            assert (started.waiting, started.exact) == (1, True)
            await client.retry(second)

    asyncio.run(use())
    webhook.wait_until_idle()


def test_none_does_not_widen_a_selection(client, api):
    api.publish()
    for call in (
        lambda: client.place_hold(account=None),
        lambda: client.cancel(account="acme", tag=None),
        lambda: client.recover_selection(since=LONG_AGO, account=None),
    ):
        with pytest.raises(TypeError):
            call()
    for name in ("account", "webhook"):
        with pytest.raises(hookwell.InvalidError):
            client.place_hold(**{name: ""})
    for name in ("account", "webhook", "event", "event_id", "tag", "since", "until"):
        with pytest.raises(hookwell.InvalidError):
            client.cancel(**{"account": "acme", name: ""})


@pytest.mark.slow
def test_a_call_whose_response_is_lost_is_not_repeated(api, flaky, receiver):
    receiver.answer = 500
    waiting = api.webhook(receiver.url()).attempt_once()["id"]
    way = flaky(*["lose"] * 5)
    with hookwell.Client(way.url(""), ADMIN_KEY) as client:
        for call in (
            lambda: client.retry(waiting),
            client.hold_everything,
            lambda: client.recover_selection(since=LONG_AGO),
            lambda: client.cancel(account="acme"),
        ):
            with pytest.raises(hookwell.UnreachableError) as raised:
                call()
            assert raised.value.maybe_done
        assert len(way.requests) == 4
        (hold,) = api.get("/holds")
        client.lift_hold(hold["id"])
    assert api.get("/holds") == []
