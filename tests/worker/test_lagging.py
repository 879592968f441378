"""A webhook is lagging while a delivery that is not on hold has been due for over five minutes."""

import pytest

from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND, format_instant
from hookwell.store.admin import lags
from hookwell.worker import trouble_watcher
from tests.api.test_metrics import OURS, THEIRS, scrape
from tests.support.faults import cannot_send
from tests.support.lagging import backlog, fall_behind
from tests.support.receivers import response
from tests.support.waiting import eventually

slow = pytest.mark.slow


def lag_of(webhook):
    found = webhook.read()
    return found["lagging_since"], found["lag_reason"]


def reported(api):
    """By the search, the status and the metrics."""
    found = [one["id"] for one in api.every("/webhooks", state="lagging")]
    assert api.get("/status")["lagging_webhooks"] == scrape(api)["webhooks lagging"] == len(found)
    return found


def test_a_slow_endpoints_backlog_is_reported_until_it_has_caught_up(
    server, api, clock, new_receiver, database
):
    began, busy = clock.now, new_receiver()
    gate, webhook = busy.gate(), backlog(api, busy, max_in_flight=1)
    api.webhook(new_receiver().url(), account="quick").attempt_once()
    eventually(lambda: database.count("lanes", "lags"))
    server.advance(5 * MINUTE)
    assert (lag_of(webhook), reported(api)) == ((None, None), [])

    server.advance(SECOND)
    since = format_instant(began + 5 * MINUTE)
    assert (lag_of(webhook), reported(api)) == ((since, "slow_endpoint"), [webhook.id])
    assert api.every("/webhooks", state="lagging", account="quick") == []
    server.advance(MINUTE)
    assert lag_of(webhook) == (since, "slow_endpoint")

    gate.open()
    webhook.wait_until_idle()
    server.advance(0)
    assert (lag_of(webhook), reported(api)) == ((None, None), [])


@slow
def test_deliveries_that_a_worker_has_taken_count_too(server, api, receiver):
    receiver.gate()
    webhook = api.webhook(receiver.url())
    webhook.publish()
    receiver.wait_for()
    server.advance(6 * MINUTE)
    assert reported(api) == [webhook.id]


def test_a_rate_limit_is_the_reason(server, receiver):
    assert fall_behind(server, receiver).read()["lag_reason"] == "rate_limit"


@slow
def test_a_rate_limit_that_the_endpoint_cannot_reach_is_not_the_reason(
    server, api, receiver, database
):
    webhook = api.webhook(receiver.url(), rate_limit=100, max_in_flight=2)
    webhook.attempt_once()
    database.sql("UPDATE attempts SET duration_ms = 300")  # so it takes under 7 a second
    receiver.gate()
    api.publish_many(50)
    server.advance(6 * MINUTE)
    assert webhook.read()["lag_reason"] == "slow_endpoint"


@slow
def test_pushback_is_the_reason(server, api, receiver, database):
    receiver.answer = response(429, headers="Retry-After: 30\r\n")
    webhook = backlog(api, receiver, max_in_flight=1)
    eventually(lambda: database.count("lanes", "backpressure_rate IS NOT NULL"))
    server.advance(6 * MINUTE)
    assert webhook.read()["lag_reason"] == "pushback"


def test_a_retry_that_is_not_due_is_no_lag_but_the_events_behind_it_are(server, api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), ordered=True, retry_schedule=["1d"])
    api.wait_for(webhook.publish(ordering_key="a"), attempts=1)
    server.advance(HOUR)
    assert lag_of(webhook) == (None, None)
    webhook.publish(ordering_key="a")
    server.advance(6 * MINUTE)
    assert webhook.read()["lag_reason"] == "earlier_event"


@slow
def test_a_long_recovery_is_the_reason_and_counts_from_its_start(server, api, receiver):
    webhook = api.webhook(receiver.url(), rate_limit=1)
    webhook.do("pause")
    api.publish_many(50)
    server.advance(HOUR)
    webhook.do("recover", resume=True)
    receiver.wait_for()
    server.advance(4 * MINUTE)
    assert lag_of(webhook) == (None, None)
    server.advance(2 * MINUTE)
    assert webhook.read()["lag_reason"] == "recovery"


@pytest.mark.parametrize("scope", [{}, pytest.param({"account": "acme"}, marks=slow)])
def test_time_on_hold_does_not_count(server, api, clock, receiver, scope):
    webhook = fall_behind(server, receiver)
    hold = api.post("/holds", **scope)
    server.advance(DAY)
    assert reported(api) == []
    api.delete(f"/holds/{hold['id']}")
    server.run_loop("holds")
    server.run_loop()
    server.advance(5 * MINUTE)
    assert reported(api) == []
    assert max(scrape(api)[delay] for delay in (OURS, THEIRS)) == 300
    server.advance(SECOND)
    assert lag_of(webhook)[0] == format_instant(clock.now - SECOND)


@slow
def test_a_hold_that_has_not_begun_or_is_called_off_changes_nothing(server, api, clock, receiver):
    webhook = fall_behind(server, receiver)
    before = lag_of(webhook)
    hold = api.post("/holds", **{"from": format_instant(clock.now + HOUR)})
    server.advance(0)
    assert lag_of(webhook) == before
    api.delete(f"/holds/{hold['id']}")
    server.advance(0)
    assert lag_of(webhook) == before


@slow
@pytest.mark.parametrize("ending", ["pause", "delete", "cancel", "erase"])
def test_it_ends_with_the_backlog(server, api, receiver, ending):
    webhook = fall_behind(server, receiver)
    if ending == "pause":
        assert webhook.do("pause")["lagging_since"] is None
    elif ending == "cancel":
        api.post("/cancel", account="acme")
        webhook.wait_until_idle()
        server.advance(0)
    else:
        api.delete(webhook.path if ending == "delete" else "/accounts/acme")
    assert reported(api) == []


@pytest.mark.sqlite
def test_our_own_outage_is_not_blamed_on_the_endpoint(server, receiver):
    webhook = fall_behind(server, receiver)
    with cannot_send(server):
        server.advance(HOUR)
        assert webhook.read()["lag_reason"] == "hookwell"
    server.advance(0)
    server.advance(4 * MINUTE)
    assert webhook.read()["lag_reason"] == "hookwell"
    server.advance(2 * MINUTE)
    assert webhook.read()["lag_reason"] == "rate_limit"


@pytest.mark.postgresql
def test_it_is_reported_without_any_worker(start, receiver):
    server = start(role="api")
    assert fall_behind(server, receiver).read()["lag_reason"] == "hookwell"


@slow
def test_many_webhooks_are_checked_in_parts(server, api, receiver, monkeypatch):
    monkeypatch.setattr(lags, "AT_ONCE", 2)
    monkeypatch.setattr(trouble_watcher, "_CHECKS_PER_ROUND", 2)
    webhooks = [backlog(api, receiver, f"a{number}", rate_limit=1) for number in range(5)]
    server.advance(6 * MINUTE)
    server.run_loop("warnings")
    assert set(reported(api)) == {one.id for one in webhooks}
    for account in ("a0", "a3", "a4"):
        api.post("/cancel", account=account)
    eventually(lambda: api.get("/status")["backlog"] <= 2 * 49)
    server.run_loop("warnings", rounds=4)
    assert set(reported(api)) == {webhooks[1].id, webhooks[2].id}
