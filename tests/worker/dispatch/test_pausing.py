import pytest

from hookwell.domain.times import DAY, MINUTE, SECOND
from tests.support.servers import milliseconds
from tests.support.waiting import eventually

INACTIVE = "Webhook is disabled or deleted."


def summary(delivery):
    return (
        delivery["status"],
        delivery["attempts"],
        delivery["last_error"],
        delivery["next_attempt_at"],
    )


@pytest.fixture(params=["swept", "not swept yet"])
def either_server(request, start):
    """What users see must not depend on how far the sweep after a pause has got."""
    server = start()
    if request.param == "not swept yet":
        server.background.run(server.parts.services.loops.pop("cleanup").stop(5))
    return server


def test_a_pause_fails_what_is_pending_for_good_even_if_resumed_at_once(
    either_server, receiver, clock
):
    server, api = either_server, either_server.api
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]

    paused = webhook.do("pause")
    assert (paused["status"], paused["pause_reason"]) == ("paused", "manual")
    assert milliseconds(paused["paused_at"]) == clock.now
    assert api.publish()["deliveries"] == 0
    resumed = webhook.do("resume")
    del resumed["last_error"]
    assert resumed == {key: webhook.created[key] for key in resumed}

    server.advance(DAY)
    fresh = webhook.attempt_once()["id"]
    assert summary(api.delivery(delivery_id)) == ("failed", 1, INACTIVE, None)
    assert [one["id"] for one in webhook.deliveries(status="failed")] == [delivery_id]
    assert [one["id"] for one in webhook.deliveries(status="pending")] == [fresh]
    assert [request.id for request in receiver.requests] == [delivery_id, fresh]


def test_a_deleted_webhooks_deliveries_fail_and_stay_readable(either_server, receiver):
    api = either_server.api
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    api.delete(webhook.path)
    either_server.advance(DAY)

    api.refusal(404, "GET", webhook.path)
    api.refusal(404, "GET", f"{webhook.path}/secret")
    assert api.get("/accounts/acme/webhooks") == []
    assert list(map(summary, webhook.deliveries())) == [("failed", 1, INACTIVE, None)]
    assert (api.publish()["deliveries"], len(receiver.requests)) == (0, 1)


def test_nothing_starts_after_a_pause_request_has_returned(either_server, receiver):
    gate = receiver.gate()
    webhook = either_server.api.webhook(receiver.url())
    either_server.api.publish_many(2000)
    receiver.wait_for(32)
    webhook.do("pause")
    webhook.do("resume")
    gate.open()

    eventually(lambda: len(webhook.deliveries(status="delivered")) == 32)
    webhook.attempt_once()
    assert (len(receiver.requests), len(webhook.deliveries(status="failed"))) == (33, 1968)


@pytest.mark.parametrize(
    ("status", "expected"),
    [(200, ("delivered", 1, None, None)), (410, ("failed", 1, INACTIVE, None))],
)
def test_a_result_that_outlives_a_pause_is_logged_but_undoes_nothing(
    either_server, receiver, status, expected
):
    gate = receiver.gate()
    webhook = either_server.api.webhook(receiver.url())
    delivery_id = webhook.publish()
    receiver.wait_for()
    webhook.do("pause")
    webhook.do("resume")
    either_server.advance(0)
    gate.open(status)

    assert summary(either_server.api.wait_for(delivery_id, logged=1)) == expected
    assert webhook.read().items() >= {"status": "active", "failing_since": None}.items()


@pytest.mark.parametrize("status", [200, 410])
@pytest.mark.parametrize("action", ["resend", "replay"])
def test_a_result_that_outlives_sending_again_is_only_logged(
    either_server, receiver, action, status
):
    api, gate = either_server.api, receiver.gate()
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.publish()
    receiver.wait_for()
    webhook.do("pause")
    webhook.do("resume")
    receiver.answer = 500
    api.post(f"/webhook-deliveries/{delivery_id}/{action}")
    before = api.wait_for(delivery_id, logged=1)
    gate.open(status)

    after = api.wait_for(delivery_id, logged=2)
    assert summary(after) == summary(before)
    assert (after["status"], webhook.read()["status"]) == ("pending", "active")


def test_a_410_from_the_old_url_does_not_pause_the_new_one(server, api, new_receiver):
    old, new = new_receiver(), new_receiver()
    gate = old.gate()
    webhook = api.webhook(old.url())
    delivery_id = webhook.publish()
    old.wait_for()
    webhook.edit(url=new.url())
    gate.open(410)

    delivery = server.run_out(delivery_id)
    log = [(attempt["url"], attempt["status_code"]) for attempt in delivery["attempt_log"]]
    assert log == [(old.url(), 410), (new.url(), 200)]
    assert webhook.read()["status"] == "active"


def test_a_410_fails_the_delivery_and_pauses_the_webhook(server, api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    earlier = webhook.attempt_once()["id"]
    receiver.answer = 410

    assert summary(webhook.attempt_once()) == ("failed", 1, "The endpoint answered 410 Gone.", None)
    assert webhook.read().items() >= {"status": "paused", "pause_reason": "gone"}.items()
    server.advance(DAY)
    assert summary(api.delivery(earlier)) == ("failed", 1, INACTIVE, None)
    assert len(receiver.requests) == 2


def test_a_410_stops_the_backlog_and_pauses_once(api, receiver):
    gate = receiver.gate()
    webhook = api.webhook(receiver.url())
    api.publish_many(500)
    receiver.wait_for(32)
    gate.open(410)

    eventually(lambda: sum(one["attempts"] for one in webhook.deliveries()) == 32)
    assert len(receiver.requests) == 32
    assert [one["change"]["kind"] for one in api.get(f"{webhook.path}/history")] == [
        "paused",
        "created",
    ]


def test_the_twentieth_failed_delivery_in_a_row_pauses(server, api, receiver):
    def fail(count):
        api.publish_many(count)
        for delivery in webhook.deliveries(status="pending"):
            server.run_out(delivery["id"])

    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    fail(19)
    assert webhook.read().items() >= {"status": "active", "consecutive_failures": 19}.items()
    fail(1)
    assert (
        webhook.read().items() >= {"pause_reason": "failures", "consecutive_failures": 20}.items()
    )
    assert len(receiver.requests) == 20 * 7

    clean = {
        "status": "active",
        "consecutive_failures": 0,
        "failing_since": None,
        "paused_at": None,
    }
    assert webhook.do("resume").items() >= clean.items()


def test_any_delivered_one_resets_the_count(start, receiver):
    server = start(retry_schedule="1m", pause_after=3)
    webhook = server.api.webhook(receiver.url())
    counts = []
    for receiver.answer in (500, 500, 200, 500, 500):
        server.run_out(webhook.publish())
        counts.append(webhook.read()["consecutive_failures"])
    assert (counts, webhook.read()["status"]) == ([1, 2, 0, 1, 2], "active")


def test_a_burst_that_is_rejected_among_successes_pauses_nothing(start, receiver):
    async def picky(request, writer):
        return 400 if request.json["event"] == "invoice.paid" else 200

    def run_out_beside_a_success():
        eventually(lambda: [one["attempts"] for one in burst()] == [1] * 25)
        api.wait_for(webhook.publish("liked"), status="delivered")
        server.advance(MINUTE)
        webhook.wait_until_idle()
        assert [one["status"] for one in burst()] == ["failed"] * 25
        assert webhook.read().items() >= {"status": "active", "consecutive_failures": 0}.items()

    def burst():
        return webhook.deliveries(event="invoice.paid")

    receiver.answer, server = picky, start(retry_schedule="1m")
    api, webhook = server.api, server.api.webhook(receiver.url())
    api.publish_many(25)
    run_out_beside_a_success()
    webhook.do("recover")
    run_out_beside_a_success()

    webhook.do("recover")  # a new run, during which nothing gets through
    eventually(lambda: [one["attempts"] for one in burst()] == [1] * 25)
    server.advance(MINUTE)
    webhook.wait_until(pause_reason="failures")


def test_a_success_during_a_deliverys_only_attempt_counts_for_the_endpoint(api, receiver):
    gate = receiver.gate()
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    api.publish_many(25)
    receiver.wait_for(25)
    receiver.answer = 200
    webhook.attempt_once()
    gate.open(500)
    webhook.wait_until_idle()
    assert webhook.read().items() >= {"status": "active", "consecutive_failures": 0}.items()


def test_a_resend_counts_from_its_own_first_attempt(start, receiver):
    server = start(retry_schedule="1m", pause_after=1)
    receiver.answer, webhook = 500, server.api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    receiver.answer = 200
    webhook.attempt_once()
    receiver.answer = 500
    server.run_out(delivery_id)
    assert webhook.read()["status"] == "active"
    server.api.post(f"/webhook-deliveries/{delivery_id}/resend")
    webhook.wait_until(pause_reason="failures")


@pytest.mark.slow
def test_a_hundred_events_during_a_short_outage_pause_nothing(server, api, receiver):
    receiver.answer = 503
    webhook = api.webhook(receiver.url())
    for made in range(10, 101, 10):
        api.publish_many(10)
        eventually(lambda: sum(one["attempts"] for one in webhook.deliveries()) == made)  # noqa: B023
        server.advance(3 * SECOND)
    assert webhook.read().items() >= {"status": "active", "consecutive_failures": 0}.items()

    receiver.answer = 200
    server.advance(MINUTE)
    webhook.wait_until_idle()
    assert len(webhook.deliveries(status="delivered")) == 100


def test_pausing_twice_and_resuming_an_active_webhook_change_nothing(api, receiver):
    receiver.answer = 410
    webhook = api.webhook(receiver.url())
    assert webhook.do("resume")["status"] == "active"
    webhook.attempt_once()
    assert webhook.do("pause")["pause_reason"] == "gone"
    assert len(api.get(f"{webhook.path}/history")) == 2
