"""A webhook's own limits and schedule, and Retry-After."""

import time
from email.utils import formatdate

import pytest

from hookwell.domain.times import HOUR, MINUTE, SECOND
from tests.support.receivers import hang, response
from tests.support.servers import milliseconds
from tests.support.waiting import eventually


def test_max_in_flight_applies_and_can_be_raised(server, api, receiver):
    receiver.answer = hang
    webhook = api.webhook(receiver.url(), max_in_flight=3)
    api.publish_many(300)
    receiver.wait_for(3)
    server.advance(0)
    assert len(receiver.requests) == 3

    webhook.edit(max_in_flight=1024)
    receiver.wait_for(32)
    server.advance(0)
    assert len(receiver.requests) == 32


def test_an_endpoint_that_keeps_up_with_a_backlog_gets_more_than_32_at_once(api, receiver):
    gate = receiver.gate()
    api.webhook(receiver.url(), max_in_flight=50)
    api.publish_many(300)
    receiver.wait_for(32)
    receiver.answer = hang
    gate.open()
    receiver.wait_for(32 + 50)


def test_a_rate_limit_spaces_attempts_out_and_costs_none(server, api, receiver, clock):
    webhook = api.webhook(receiver.url(), rate_limit=2)
    assert api.http.get(webhook.path).text.count('"rate_limit":2,') == 1
    api.publish_many(40)
    for sent in range(1, 6):
        receiver.wait_for(sent)
        server.advance(400)
        assert len(receiver.requests) == sent
        server.advance(110)
    assert webhook.deliveries()[0]["waiting_for"] == "rate_limit"

    webhook.edit(rate_limit=None)
    webhook.wait_until_idle()
    assert [delivery["attempts"] for delivery in webhook.deliveries()] == [1] * 40


def test_a_rate_limit_applies_across_idle_moments_and_restarts(start, receiver, database):
    server = start()
    webhook = server.api.webhook(receiver.url(), rate_limit=1)
    webhook.attempt_once()
    eventually(lambda: database.count("lanes", "owner IS NULL"))
    webhook.publish()
    server.advance(500)
    server.stop()

    server = start()
    server.advance(400)
    assert len(receiver.requests) == 1
    server.advance(SECOND)
    receiver.wait_for(2)


def test_a_webhooks_own_schedule_is_for_an_admin_to_set(server, api, receiver, clock):
    receiver.answer = 500
    webhook, began = api.webhook(receiver.url(), retry_schedule=["5s", "120m"]), clock.now
    assert webhook.read()["retry_schedule"] == ["5s", "2h"]
    assert server.run_out(webhook.publish())["attempts"] == 3
    assert clock.now - began == 5 * SECOND + 2 * HOUR

    customer = api.using("account", "acme")
    assert (
        customer.refusal(403, "PATCH", webhook.path, {"retry_schedule": None})["field"]
        == "retry_schedule"
    )
    assert customer.patch(webhook.path, rate_limit=1.5)["rate_limit"] == 1.5
    webhook.edit(retry_schedule=None, rate_limit=None)
    assert server.run_out(webhook.publish())["attempts"] == 7


@pytest.mark.sqlite
def test_retry_after_moves_the_next_attempt_later_within_an_hour(api, receiver, clock):
    def next_attempt(**fields):
        """Uses a new webhook, which no earlier response has slowed down."""
        webhook = api.webhook(receiver.url(), account=len(receiver.requests), **fields)
        return milliseconds(webhook.attempt_once()["next_attempt_at"]) - clock.now

    cases = [
        (429, "120", 2),
        (503, "86400", 60),
        (429, "9" * 18, 60),
        (429, "5", 1),
        (429, "Sun, 06 Nov 1994 08:49:37 GMT", 1),
        (500, "120", 1),
        *((429, junk, 1) for junk in ("soon", "-120", "", "²", "Mon, 99 Foo 99999")),
    ]
    for status, value, minutes in cases:
        receiver.answer = response(status, headers=f"retry-AFTER: {value}\r\n")
        assert next_attempt() == minutes * MINUTE, value

    in_ten_minutes = formatdate(time.time() + 600, usegmt=True)
    receiver.answer = response(503, headers=f"Retry-After: {in_ten_minutes}\r\n")
    assert 9 * MINUTE < next_attempt() <= 10 * MINUTE

    receiver.answer = response(429, headers="Retry-After: 86400\r\n")
    assert next_attempt(retry_schedule=["2h"]) == 2 * HOUR


@pytest.mark.parametrize("status", [429, 503])
def test_backpressure_delays_the_whole_webhook_and_costs_no_attempt(server, api, receiver, status):
    receiver.answer = response(status, headers="Retry-After: 30\r\n")
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    receiver.answer = 200
    waiting = webhook.publish()
    api.wait_for(waiting, waiting_for="pushback")
    server.advance(28 * SECOND)
    assert len(receiver.requests) == 1
    server.advance(2 * SECOND)
    api.wait_for(waiting, status="delivered", attempts=1)


@pytest.mark.sqlite
def test_a_503_without_retry_after_is_no_backpressure(api, receiver):
    receiver.answer = 503
    webhook = api.webhook(receiver.url())
    assert [webhook.attempt_once()["waiting_for"] for _ in range(3)] == ["retry"] * 3
