"""An attempt that is made ahead of the schedule is extra, however it was asked for."""

import pytest

from hookwell.domain.clocks import STEP_MUST_LAST
from hookwell.domain.times import HOUR, MINUTE, format_instant
from tests.support.pages import Pages
from tests.support.receivers import response
from tests.support.servers import milliseconds
from tests.support.waiting import eventually

LONG_AGO = "2020-01-01T00:00:00Z"


@pytest.fixture
def server(start, receiver):
    receiver.answer = 500
    return start(retry_schedule="1m,1h", pause_after=1)


def retry(api, delivery_id):
    logged = len(api.delivery(delivery_id)["attempt_log"])
    api.post(f"/webhook-deliveries/{delivery_id}/retry")
    return api.wait_for(delivery_id, logged=logged + 1)


def ask_early(way, api, webhook, delivery_id):
    if way == "retry":
        api.post(f"/webhook-deliveries/{delivery_id}/retry")
    elif way == "recovery":
        webhook.do("recover")
    elif way == "bulk recovery":
        api.post("/recover", since=LONG_AGO)
    else:
        pages = Pages.portal(api)
        page = f"/deliveries/{delivery_id}" if way == "Retry now" else webhook.path
        eventually(lambda: way in pages.get(f"/portal{page}"))
        pages.press(way)


@pytest.mark.parametrize(
    "way", ["retry", "recovery", "bulk recovery", "Retry now", "Retry all now"]
)
def test_failed_extra_attempts_leave_the_schedule_as_it_was(server, api, receiver, clock, way):
    webhook = api.webhook(receiver.url())
    first = webhook.attempt_once()
    for made in (2, 3, 4):
        server.advance(1)
        ask_early(way, api, webhook, first["id"])
        now = api.wait_for(first["id"], attempts=made)
        assert (now["status"], now["next_attempt_at"]) == ("pending", first["next_attempt_at"])
        assert now["attempts_left"] == first["attempts_left"] == 2
    assert webhook.read().items() >= {"status": "active", "consecutive_failures": 0}.items()

    server.advance(MINUTE - 3)
    now = api.wait_for(first["id"], attempts=5, attempts_left=1)
    assert now["next_attempt_at"] == format_instant(clock.now + HOUR)
    assert server.run_out(first["id"]).items() >= {"attempts": 6, "attempts_left": 0}.items()
    assert [request.attempt for request in receiver.requests] == [1, 2, 3, 4, 5, 6]


def test_extra_attempts_are_limited_to_twenty_until_a_replay(server, api, receiver):
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    for _ in range(20):
        retry(api, delivery_id)

    path = f"/webhook-deliveries/{delivery_id}"
    assert "20 extra attempts" in api.refusal(409, "POST", f"{path}/retry")["message"]
    assert api.post("/recover", since=LONG_AGO, dry_run=True)["total"] == 0
    pages = Pages.portal(api)
    assert "Retry all now" not in pages.get(f"/portal{webhook.path}")
    text = pages.get(f"/portal/deliveries/{delivery_id}")
    assert ("Retry now" in text, "20 extra attempts" in text) == (False, True)
    other = webhook.attempt_once()["id"]
    assert webhook.do("recover")["total"] == 1
    api.wait_for(other, attempts=2)
    assert server.run_out(delivery_id)["attempts"] == 23

    webhook.do("resume")
    api.post(f"{path}/replay")
    api.wait_for(delivery_id, attempts=1, attempts_left=2)
    assert retry(api, delivery_id).items() >= {"attempts": 2, "attempts_left": 2}.items()


def test_an_extra_attempt_keeps_its_ordering_key_and_only_a_410_ends_it(api, receiver):
    webhook = api.webhook(receiver.url(), ordered=True, retry_schedule=["1h"])
    first, behind = webhook.attempt_once()["id"], webhook.publish()
    assert retry(api, first)["status"] == "pending"
    assert api.delivery(behind)["held_behind"] == first
    receiver.answer = 410
    assert retry(api, first)["status"] == "failed"
    assert webhook.read()["pause_reason"] == "gone"
    api.using("account", "acme").refusal(409, "POST", f"/webhook-deliveries/{first}/retry")


def test_retry_after_can_still_put_the_scheduled_attempt_off(api, receiver, clock):
    first = api.webhook(receiver.url()).attempt_once()
    receiver.answer = response(503, headers="Retry-After: 600\r\n")
    now = retry(api, first["id"])
    assert (milliseconds(now["next_attempt_at"]), now["attempts_left"]) == (
        clock.now + 10 * MINUTE,
        2,
    )


def test_a_resend_goes_on_from_the_scheduled_attempts(api, receiver):
    delivery_id = api.webhook(receiver.url()).attempt_once()["id"]
    retry(api, delivery_id)
    receiver.answer = 200
    retry(api, delivery_id)
    receiver.answer = 500
    api.post(f"/webhook-deliveries/{delivery_id}/resend")
    now = api.wait_for(delivery_id, attempts=4)
    assert (now["status"], now["attempts_left"]) == ("pending", 1)


def test_an_attempt_that_a_hold_delays_past_the_scheduled_time_is_still_extra(
    server, api, receiver
):
    delivery_id = api.webhook(receiver.url()).attempt_once()["id"]
    api.post("/holds", until=format_instant(server.clock.now + HOUR))
    api.post(f"/webhook-deliveries/{delivery_id}/retry")
    server.advance(HOUR)
    assert api.wait_for(delivery_id, attempts=3)["attempts_left"] == 1


def test_the_kept_time_is_capped_when_the_clock_is_set_back(server, api, receiver, clock):
    delivery_id = api.webhook(receiver.url()).attempt_once()["id"]
    hold = api.post("/holds")
    api.post(f"/webhook-deliveries/{delivery_id}/retry")
    clock.error = -5 * HOUR
    server.advance(0)
    server.advance(STEP_MUST_LAST)
    eventually(
        lambda: milliseconds(api.delivery(delivery_id)["next_attempt_at"]) < clock.now - HOUR
    )
    api.delete(f"/holds/{hold['id']}")
    server.advance(MINUTE)
    assert api.wait_for(delivery_id, attempts=3)["attempts_left"] == 1
