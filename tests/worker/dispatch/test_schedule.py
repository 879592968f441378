"""Retries, resend, replay and expiry, on a clock that the tests control."""

from itertools import pairwise

import pytest

from hookwell.domain.times import DAY, HOUR, MINUTE
from tests.support.project import ROOT
from tests.support.receivers import hang
from tests.support.servers import milliseconds
from tests.support.waiting import eventually

SECOND_CONTRACT = ROOT / "examples/21-hours.toml"


def again(api, action, delivery_id):
    assert api.post(f"/webhook-deliveries/{delivery_id}/{action}") == {"requeued": True}


def numbers(delivery):
    return [attempt["attempt"] for attempt in delivery["attempt_log"]]


@pytest.mark.parametrize(
    ("config", "minutes"),
    [(None, [1, 5, 30, 120, 480, 1440]), (SECOND_CONTRACT, [1, 5, 30, 120, 360, 720])],
    ids=["35 hours", "21 hours"],
)
def test_the_whole_schedule_to_the_millisecond(start, receiver, clock, config, minutes):
    receiver.answer = 503
    server = start(config)
    delivery_id = server.api.webhook(receiver.url()).publish()
    for made, wait in enumerate(minutes, start=1):
        delivery = server.api.wait_for(delivery_id, attempts=made, status="pending")
        assert milliseconds(delivery["next_attempt_at"]) == clock.now + wait * MINUTE
        server.advance(wait * MINUTE - 1)
        server.advance(1)

    delivery = server.api.wait_for(delivery_id, attempts=7, status="failed", next_attempt_at=None)
    starts = [milliseconds(attempt["started_at"]) for attempt in delivery["attempt_log"]]
    assert [(later - earlier) / MINUTE for earlier, later in pairwise(starts)] == minutes
    server.advance(7 * DAY)
    assert [request.attempt for request in receiver.requests] == [1, 2, 3, 4, 5, 6, 7]
    assert len({request.body for request in receiver.requests}) == 1


def test_the_second_contract_never_pauses_by_itself(start, receiver):
    receiver.answer = 410
    server = start(SECOND_CONTRACT)
    webhook = server.api.webhook(receiver.url())
    server.api.publish_many(25)
    for delivery in webhook.deliveries():
        assert server.run_out(delivery["id"])["attempts"] == 7
    assert webhook.wait_until(consecutive_failures=25)["status"] == "active"

    pending = webhook.attempt_once()
    webhook.do("pause")
    assert server.api.delivery(pending["id"])["last_error"] == "webhook inactive"


def test_a_success_ends_the_schedule_and_the_outage(server, api, receiver, clock):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    assert milliseconds(webhook.read()["failing_since"]) == clock.now
    receiver.answer = 204

    delivery = server.run_out(delivery_id)
    assert (delivery["status"], delivery["attempts"]) == ("delivered", 2)
    assert (delivery["last_status_code"], delivery["last_error"]) == (204, None)
    assert webhook.read()["failing_since"] is None


def test_the_wait_counts_from_the_end_of_the_attempt(server, api, receiver, clock):
    gate = receiver.gate()
    delivery_id = api.webhook(receiver.url()).publish()
    receiver.wait_for()
    server.advance(7000)
    gate.open(500)
    assert (
        milliseconds(api.wait_for(delivery_id, attempts=1)["next_attempt_at"]) == clock.now + MINUTE
    )


def test_a_resend_continues_the_attempt_numbers_and_the_schedule(server, api, receiver, clock):
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    receiver.answer = 500
    again(api, "resend", delivery_id)

    delivery = api.wait_for(delivery_id, attempts=2, status="pending")
    assert milliseconds(delivery["next_attempt_at"]) == clock.now + 5 * MINUTE
    assert numbers(server.run_out(delivery_id)) == [1, 2, 3, 4, 5, 6, 7]
    assert webhook.read()["consecutive_failures"] == 1

    again(api, "resend", delivery_id)
    api.wait_for(delivery_id, attempts=8, status="failed", next_attempt_at=None)
    assert (receiver.requests[-1].attempt, webhook.read()["consecutive_failures"]) == (8, 2)


def test_a_replay_runs_the_whole_schedule_again_and_keeps_the_history(start, receiver):
    receiver.answer = 500
    server = start(retry_schedule="1m,5m")
    delivery_id = server.api.webhook(receiver.url()).publish()
    server.run_out(delivery_id)
    again(server.api, "replay", delivery_id)

    delivery = server.run_out(delivery_id)
    assert (delivery["attempts"], numbers(delivery)) == (3, [1, 2, 3, 1, 2, 3])
    assert len({request.body for request in receiver.requests}) == 1


@pytest.mark.parametrize("action", ["resend", "replay"])
def test_sending_again_needs_an_active_webhook_and_a_finished_delivery(api, receiver, action):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    path = f"/webhook-deliveries/{webhook.attempt_once()['id']}/{action}"

    assert "still pending" in api.refusal(409, "POST", path)["message"]
    webhook.do("pause")
    assert "paused" in api.refusal(409, "POST", path)["message"]
    webhook.do("resume")
    api.post(path)
    assert receiver.wait_for(2).attempt == {"resend": 2, "replay": 1}[action]
    api.delete(webhook.path)
    assert "deleted" in api.refusal(409, "POST", path)["message"]


def test_a_pending_delivery_can_be_resent_once_over_an_hour_late_unless_in_flight(start, receiver):
    gate = receiver.gate()
    server = start(timeout="60s")
    api, webhook = server.api, server.api.webhook(receiver.url())
    api.publish_many(40)
    in_flight = receiver.wait_for(32).id
    waiting = webhook.deliveries()[0]["id"]

    server.advance(HOUR)
    api.refusal(409, "POST", f"/webhook-deliveries/{waiting}/resend")
    server.advance(1)
    again(api, "resend", waiting)
    assert (
        "right now"
        in api.refusal(409, "POST", f"/webhook-deliveries/{in_flight}/resend")["message"]
    )

    gate.open()
    webhook.wait_until_idle()
    assert len(receiver.requests) == len({request.id for request in receiver.requests}) == 40


@pytest.mark.parametrize(("late", "attempts", "error"), [(0, 2, "500"), (1, 1, "expired")])
def test_a_delivery_overdue_by_more_than_retention_expires(start, receiver, late, attempts, error):
    receiver.answer = 500
    server = start(retry_schedule="1m")
    webhook = server.api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    server.advance(MINUTE + 30 * DAY + late)

    delivery = server.api.wait_for(
        delivery_id, attempts=attempts, **({"status": "failed"} if late else {})
    )
    assert error in delivery["last_error"]
    assert len(receiver.requests) == attempts


def test_a_timeout_is_a_failed_attempt(start, receiver):
    receiver.answer = hang
    attempt = start(timeout="500ms").api.webhook(receiver.url()).attempt_once()["attempt_log"][0]
    assert attempt["error"] == "Timed out: the endpoint did not answer within 500ms."
    assert 500 <= attempt["duration_ms"] < 2000


def test_a_retry_is_on_time_while_another_is_in_flight(server, api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    server.advance(500)
    second = webhook.attempt_once()["id"]
    receiver.answer = hang
    server.advance(MINUTE - 500)
    receiver.wait_for(3)

    server.advance(500)
    assert receiver.wait_for(4).id == second
    assert sum(delivery["attempts"] for delivery in webhook.deliveries()) == 2


@pytest.mark.slow
def test_deliveries_claimed_ahead_are_put_back_when_the_endpoint_slows(start, receiver, database):
    async def slows_down(request, writer):
        return 200 if len(receiver.requests) < 300 else await gate(request, writer)

    gate = receiver.gate()
    receiver.answer = slows_down
    webhook = start(timeout="5m").api.webhook(receiver.url(), max_in_flight=32)
    webhook.api.publish_many(1000)
    receiver.wait_for(299 + 32)
    eventually(lambda: database.count("queue", "claim_token > 0") == 32)

    gate.open()
    webhook.wait_until_idle()
    assert len(receiver.requests) == 1000
