from collections import Counter

import pytest

from hookwell.domain.jobs.job import Untried
from hookwell.domain.times import DAY, HOUR, MINUTE, format_instant
from tests.support.jobs import finished, fully_queued_recoveries
from tests.support.waiting import eventually


@pytest.fixture
def server(start):
    return start(retry_schedule="1m", pause_after=0)


def counts(reply):
    assert reply["total"] == reply["failed"] + reply["missed"] + reply["waiting"]
    return tuple(reply[name] for name in ("failed", "missed", "waiting", "earlier"))


def fail_one(server, webhook, receiver):
    receiver.answer = 500
    delivery_id = server.run_out(webhook.publish())["id"]
    receiver.answer = 200
    server.advance(HOUR)
    return delivery_id


def test_by_default_the_failed_deliveries_of_the_latest_outage_are_replayed(
    server, api, receiver, clock
):
    webhook = api.webhook(receiver.url())
    assert webhook.do("recover").items() >= {"status": "done", "total": 0}.items()
    long_ago = fail_one(server, webhook, receiver)
    webhook.attempt_once()
    server.advance(DAY)
    lost = [fail_one(server, webhook, receiver) for _ in range(2)]
    webhook.attempt_once()
    receiver.answer = 500  # a brief failure that loses nothing is not an outage
    blip = webhook.attempt_once()["id"]
    receiver.answer, seen = 200, len(receiver.requests) + 1
    server.run_out(blip)

    assert webhook.do("recover", dry_run=True) == {
        "id": None,
        "status": "done",
        "total": 2,
        "exact": True,
        "done": 0,
        "delivered": 0,
        "failed_again": 0,
        "failed": 2,
        "missed": 0,
        "filtered": 0,
        "waiting": 0,
        "earlier": 1,
        "untried": dict.fromkeys(Untried._fields, 0),
        "left_out": 0,
        "left_out_webhooks": 0,
        "others_exact": True,
        "expired_until": None,
    }
    reply = api.http.post(f"{webhook.path}/recover")
    assert (reply.status_code, reply.json()["data"]["status"]) == (202, "running")
    assert finished(api, reply.json()["data"]).items() >= {"total": 2, "done": 2}.items()
    assert {(request.id, request.attempt) for request in receiver.requests[seen:]} == {
        (one, 1) for one in lost
    }
    assert [delivery["id"] for delivery in webhook.deliveries(status="failed")] == [long_ago]


@pytest.mark.parametrize(("quiet", "expected"), [(0, 18), (DAY - MINUTE - 1, 18), (DAY, 3)])
@pytest.mark.slow
def test_an_outage_closes_a_day_after_the_first_success(server, api, receiver, quiet, expected):
    def fail(count):
        receiver.answer = 500
        for delivery_id in [webhook.attempt_once()["id"] for _ in range(count)]:
            server.run_out(delivery_id)
        receiver.answer = 200

    webhook = api.webhook(receiver.url())
    fail(15)
    server.advance(2 * DAY)  # without a success, time alone closes nothing
    webhook.attempt_once()
    server.advance(quiet)
    fail(3)

    assert counts(finished(api, webhook.do("recover"))) == (expected, 0, 0, 18 - expected)
    assert len(webhook.deliveries(status="failed")) == 18 - expected


def test_each_waiting_delivery_gets_one_extra_attempt(start, receiver, clock):
    receiver.answer = 500
    api = start(pause_after=0).api
    webhook = api.webhook(receiver.url())
    api.publish_many(700)
    eventually(lambda: sum(one["attempts"] for one in webhook.deliveries()) == 700)
    clock.now += 1
    later = {"since": format_instant(clock.now), "dry_run": True}
    assert counts(webhook.do("recover", **later)) == (0, 0, 0, 700)

    recovery = webhook.do("recover")
    assert counts(recovery) == counts(finished(api, recovery)) == (0, 0, 700, 0)
    assert Counter(request.attempt for request in receiver.requests) == {1: 700, 2: 700}
    assert {one["next_attempt_at"] for one in webhook.deliveries()} == {
        format_instant(clock.now - 1 + MINUTE)
    }


@pytest.mark.parametrize("ordered", [False, True])
def test_one_call_sends_the_failed_the_missed_and_the_waiting(server, api, receiver, ordered):
    webhook = api.webhook(receiver.url(), ordered=ordered)
    failed = fail_one(server, webhook, receiver)
    webhook.do("pause")
    missed = webhook.publish()
    webhook.do("resume")
    receiver.answer = 500
    waiting = webhook.attempt_once()["id"]
    receiver.answer, seen = 200, len(receiver.requests)

    assert counts(webhook.do("recover", dry_run=True)) == (1, 1, 1, 0)
    assert counts(finished(api, webhook.do("recover"))) == (1, 1, 1, 0)
    arrived = [(request.id, request.attempt) for request in receiver.requests[seen:]]
    expected = [(failed, 1), (missed, 1), (waiting, 2)]
    assert arrived == expected if ordered else sorted(arrived) == sorted(expected)


def test_a_span_includes_its_start_and_excludes_its_end(server, api, receiver):
    webhook = api.webhook(receiver.url())
    failed = [api.delivery(fail_one(server, webhook, receiver)) for _ in range(3)]
    span = {"since": failed[1]["created_at"], "until": failed[2]["created_at"]}
    finished(api, webhook.do("recover", **span))
    assert [delivery["id"] for delivery in webhook.deliveries(status="delivered")] == [
        failed[1]["id"]
    ]
    backwards = {"since": span["until"], "until": span["since"]}
    assert api.refusal(422, "POST", f"{webhook.path}/recover", backwards)["field"] == "until"


def test_missed_events_are_sent_by_default_with_their_original_delivery_ids(server, api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), events=["invoice.*"])
    halted = webhook.attempt_once()["id"]
    server.advance(MINUTE - 1)
    webhook.do("pause")
    missed = {webhook.publish(data=number + 1) for number in range(3)}
    api.publish("unwanted")
    webhook.edit(events=["*"])
    api.refusal(409, "POST", f"{webhook.path}/recover")
    assert counts(webhook.do("recover", dry_run=True)) == (1, 3, 0, 0)
    webhook.do("resume")
    receiver.answer = 200

    assert finished(api, webhook.do("recover", missed=False))["total"] == 1
    assert finished(api, webhook.do("recover"))["total"] == 3
    assert finished(api, webhook.do("recover"))["total"] == 0
    assert Counter(request.id for request in receiver.requests[1:]) == Counter([halted, *missed])


def test_recovered_events_are_kept_and_then_removed_like_any_other(server, api, receiver, database):
    webhook = api.webhook(receiver.url())
    webhook.do("pause")
    delivery_id = webhook.publish()
    server.advance(29 * DAY)
    finished(api, webhook.do("recover", missed=True, resume=True))
    webhook.do("pause")
    api.publish()
    server.advance(2 * DAY)
    assert api.delivery(delivery_id)["status"] == "delivered"
    server.advance(30 * DAY)
    assert database.counts().keys() == {
        "accounts",
        "webhooks",
        "lanes",
        "history",
        "expired_losses",
    }


def with_missed(api, receiver, count, **fields):
    webhook = api.webhook(receiver.url(), **fields)
    webhook.do("pause")
    api.publish_many(count)
    return webhook


def test_calling_twice_is_safe_and_a_restart_loses_nothing(start, server, api, receiver):
    gate = receiver.gate()
    webhook = with_missed(api, receiver, 1500)
    recovery = webhook.do("recover", missed=True, resume=True)
    assert webhook.do("recover", missed=True, resume=True)["id"] == recovery["id"]
    receiver.wait_for(32)
    gate.open()
    server.stop()

    assert len(receiver.requests) < 1500
    assert finished(start().api, recovery).items() >= {"total": 1500, "done": 1500}.items()
    assert Counter(Counter(request.id for request in receiver.requests).values()) == {1: 1500}


@pytest.mark.slow
def test_a_delivery_that_fails_again_is_not_queued_twice(start, receiver):
    receiver.answer = 500
    api = start(pause_after=0).api
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    api.publish_many(1200)
    webhook.wait_until_idle()
    assert finished(api, webhook.do("recover"))["total"] == 1200
    assert len(receiver.requests) == 2400


@pytest.mark.slow
def test_a_pause_stops_a_recovery_and_the_next_one_sends_the_rest(server, api, receiver):
    async def gone_after_100(request, writer):
        return 200 if len(receiver.requests) <= 100 else 410

    receiver.answer = gone_after_100
    # Without this limit, the first successes may raise the number of open requests.
    webhook = with_missed(api, receiver, 3000, max_in_flight=32)
    server.advance(HOUR)
    assert finished(api, webhook.do("recover", missed=True, resume=True))["done"] < 3000
    eventually(
        lambda: sum(one["attempts"] for one in webhook.deliveries()) == len(receiver.requests)
    )
    assert len(receiver.requests) <= 132

    receiver.answer = 200
    assert finished(api, webhook.do("recover", missed=True, resume=True))["total"] == 2900
    assert len(webhook.deliveries(status="delivered")) == 3000


@pytest.mark.slow
def test_new_events_do_not_wait_for_a_recovery(api, receiver):
    gate = receiver.gate()
    webhook = with_missed(api, receiver, 3000)
    recovery = webhook.do("recover", missed=True, resume=True)
    receiver.wait_for(32)
    fresh = webhook.publish()
    gate.open()
    finished(api, recovery)
    assert [request.id for request in receiver.requests].index(fresh) < 600


def test_on_an_ordered_webhook_the_old_events_go_first(api, receiver):
    def publish(numbers):
        events = [
            {"account": "acme", "event": "a", "data": n, "ordering_key": n % 30} for n in numbers
        ]
        api.post("/events/batch", events=events)

    gate = receiver.gate()
    webhook = api.webhook(receiver.url(), ordered=True)
    webhook.do("pause")
    publish(range(300))
    webhook.do("resume")
    publish(range(300, 330))
    receiver.wait_for(30)
    webhook.do("pause")
    gate.open(500)
    eventually(lambda: sum(one["attempts"] for one in webhook.deliveries()) == 30)
    publish(range(330, 900))
    receiver.answer = 200
    webhook.do("recover", missed=True, resume=True)
    publish(range(900, 960))

    receiver.wait_for(30 + 960)
    arrived = [request.json["data"] for request in receiver.requests[30:]]
    assert all(
        [n for n in arrived if n % 30 == key] == list(range(key, 960, 30)) for key in range(30)
    )


def test_a_second_call_adds_what_has_failed_since_to_the_running_recovery(
    server, api, receiver, database
):
    gate = receiver.gate()
    webhook = with_missed(api, receiver, 1)
    recovery = webhook.do("recover", missed=True, resume=True)
    receiver.wait_for()
    eventually(lambda: fully_queued_recoveries(database))
    server.advance(1)
    fail_one(server, webhook, receiver)

    assert webhook.do("recover").items() >= {"id": recovery["id"], "total": 2}.items()
    gate.open()
    assert finished(api, recovery)["done"] == len(webhook.deliveries(status="delivered")) == 2


def test_a_recovery_does_not_wait_for_the_sweeper(server, api, receiver):
    server.background.run(server.parts.services.loops.pop("cleanup").stop(5))
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    webhook.do("pause")
    assert finished(api, webhook.do("recover", resume=True))["done"] == 1
