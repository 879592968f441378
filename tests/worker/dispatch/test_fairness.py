"""No endpoint or account can take what others need."""

import pytest

import hookwell.descriptors
from hookwell.domain.times import MINUTE
from tests.support.api import noise
from tests.support.receivers import hang
from tests.support.waiting import eventually

SLOTS = 1104


@pytest.fixture(autouse=True)
def fewer_slots(monkeypatch):
    monkeypatch.setattr(hookwell.descriptors, "MAX_SLOTS", SLOTS)


@pytest.fixture
def small_server(start, monkeypatch):
    """Has 64 slots, so that they are easy to use up."""
    monkeypatch.setattr(hookwell.descriptors, "MAX_SLOTS", 64)
    return start


@pytest.mark.slow
def test_a_hanging_endpoint_delays_no_other_even_in_its_own_account(start, new_receiver):
    hanging, healthy = new_receiver(hang), new_receiver()
    api = start(timeout="5m").api
    stuck, fine = api.webhook(hanging.url()), api.webhook(healthy.url())
    api.publish_many(2000)

    fine.wait_until_idle()
    assert len(healthy.requests) == 2000
    assert len(hanging.requests) == 32
    assert stuck.deliveries(status="failed") == []


def test_an_account_that_hangs_gets_a_quarter_of_the_slots(small_server, new_receiver):
    hanging, server = new_receiver(hang), small_server(timeout="5m")
    for _ in range(50):
        server.api.webhook(hanging.url(), account="greedy")
    server.api.publish_many(40, account="greedy")
    hanging.wait_for(15)

    assert server.api.webhook(new_receiver().url()).attempt_once()["status"] == "delivered"
    assert len(hanging.requests) == 15


def test_many_accounts_that_hang_leave_room_for_a_first_request(small_server, new_receiver):
    hanging, api = new_receiver(hang), small_server(timeout="5m").api
    for number in range(20):
        api.webhook(hanging.url(), account=number)
        api.publish_many(40, account=number)
    hanging.wait_for(30)

    assert api.webhook(new_receiver().url()).attempt_once()["status"] == "delivered"
    assert len(hanging.requests) <= 20 + 30


@pytest.mark.slow
def test_more_dead_endpoints_than_slots_all_get_attempts(small_server, new_receiver):
    hanging, api = new_receiver(hang), small_server(timeout="300ms").api
    for number in range(100):
        api.webhook(hanging.url(f"/{number}"), account=number)
    for number in range(100):
        api.publish_many(50, account=number)
    for _ in range(2):
        seen = len(hanging.requests)
        eventually(lambda seen=seen: len({one.path for one in hanging.requests[seen:]}) == 100)


def test_payload_bytes_in_flight_are_capped_for_an_account(start, new_receiver):
    hanging, api = new_receiver(hang), start(timeout="5m").api
    for _ in range(3):
        api.webhook(hanging.url(), account="greedy")
    for _ in range(30):
        api.publish(account="greedy", data=noise(2**20 - 2))
    hanging.wait_for(8)

    webhook = api.webhook(new_receiver().url())
    assert api.wait_for(webhook.publish(data=noise(2**20 - 2)), status="delivered")
    assert len(hanging.requests) == 8


@pytest.mark.slow
def test_an_endpoint_that_times_out_gets_one_request_at_a_time_until_it_responds(start, receiver):
    receiver.answer = hang
    api = start(timeout="1s").api
    webhook = api.webhook(receiver.url())
    api.publish_many(400)
    receiver.wait_for(34)
    assert 33 <= sum(delivery["attempts"] for delivery in webhook.deliveries()) + 1 <= 35

    async def answer_then_hold(request, writer):
        return 200 if len(receiver.requests) < 100 else await gate(request, writer)

    gate = receiver.gate()
    receiver.answer = answer_then_hold
    receiver.wait_for(99 + 32)
    assert len(webhook.deliveries(status="delivered")) < 70
    gate.open()


@pytest.mark.slow
def test_new_events_get_a_share_beside_a_backlog_of_retries(server, api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    api.publish_many(2000)
    eventually(lambda: len(receiver.requests) == 2000 and webhook.deliveries()[0]["attempts"])
    gate = receiver.gate()
    server.advance(MINUTE)
    receiver.wait_for(2032)
    fresh = webhook.publish()
    gate.open()

    webhook.wait_until_idle()
    assert [request.id for request in receiver.requests[2000:]].index(fresh) < 600


def test_slow_accounts_leave_the_next_one_its_full_concurrency(start, new_receiver):
    slow, third = new_receiver(hang), new_receiver(hang)
    api = start(timeout="5m").api
    for account in ("first", "second"):
        for _ in range(17):
            api.webhook(slow.url(), account=account)
        api.publish_many(40, account=account)
    slow.wait_for(2 * SLOTS // 7)

    api.webhook(third.url())
    api.publish_many(40)
    third.wait_for(32)


def test_large_events_that_hang_delay_neither_small_nor_large_ones(start, new_receiver):
    hanging, api, large = new_receiver(hang), start(timeout="5m").api, noise(2**20 - 2)
    for account in ("first", "second"):
        for _ in range(32):
            api.webhook(hanging.url(), account=account)
        api.publish(account=account, data=large)
    hanging.wait_for(11)

    webhook = api.webhook(new_receiver().url())
    for data in ("small", large):
        assert api.wait_for(webhook.publish(data=data), status="delivered")
