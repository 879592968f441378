import pytest

from hookwell.domain.times import MINUTE
from tests.support.waiting import eventually


@pytest.fixture
def failing(receiver):
    """The receiver fails the events whose data is in this set."""

    async def answer(request, writer):
        return 500 if request.json["data"] in refused else 200

    refused, receiver.answer = set(), answer
    return refused


@pytest.fixture
def webhook(api, receiver):
    return api.webhook(receiver.url(), ordered=True, retry_schedule=["1m"])


def arrived(receiver):
    return [request.json["data"] for request in receiver.requests]


def publish(webhook, *names):
    """The first letter of a name is its key."""
    return [webhook.publish(data=name, ordering_key=name[0]) for name in names]


def test_a_key_goes_one_at_a_time_and_keys_go_side_by_side(server, api, receiver, webhook):
    gate = receiver.gate()
    events = [
        {"account": "acme", "event": "a", "data": n, "ordering_key": n % 3 or None}
        for n in range(90)
    ]
    api.post("/events/batch", events=events)
    receiver.wait_for(3)
    server.advance(0)
    assert sorted(arrived(receiver)) == [0, 1, 2]

    gate.open()
    webhook.wait_until_idle()
    assert all(
        [n for n in arrived(receiver) if n % 3 == key] == list(range(key, 90, 3))
        for key in range(3)
    )


@pytest.mark.parametrize("recovers", [True, False])
def test_a_failing_event_blocks_only_its_key_until_it_has_ended(
    server, api, receiver, webhook, failing, recovers
):
    failing.add("a1")
    first, second, other = publish(webhook, "a1", "a2", "b1")
    api.wait_for(other, status="delivered")
    assert api.wait_for(first, attempts=1)["waiting_for"] == "retry"
    assert (
        api.delivery(second).items()
        >= {"waiting_for": "earlier_event", "held_behind": first}.items()
    )

    if recovers:
        failing.clear()
    server.advance(MINUTE)
    api.wait_for(second, status="delivered")
    assert [name for name in arrived(receiver) if name != "b1"] == ["a1", "a1", "a2"]


def test_keys_mean_nothing_to_a_webhook_that_is_not_ordered(api, receiver, failing):
    failing.add("a1")
    _, second = publish(api.webhook(receiver.url()), "a1", "a2")
    api.wait_for(second, status="delivered")


@pytest.mark.parametrize("action", ["resend", "replay"])
def test_sending_again_puts_an_event_back_at_its_place(
    server, api, receiver, webhook, failing, action
):
    failing.add("a2")
    first, second, third = publish(webhook, "a1", "a2", "a3")
    api.wait_for(second, attempts=1)
    api.post(f"/webhook-deliveries/{first}/{action}")
    api.wait_for(first, logged=2)
    server.advance(MINUTE - 1)
    assert arrived(receiver) == ["a1", "a2", "a1"]

    server.advance(1)
    api.wait_for(third, status="delivered")
    assert arrived(receiver)[3:] == ["a2", "a3"]


def test_a_resent_delivery_waits_for_the_one_in_flight(server, api, receiver, webhook):
    (first,) = publish(webhook, "a1")
    api.wait_for(first, status="delivered")
    gate = receiver.gate()
    publish(webhook, "a2", "a3")
    receiver.wait_for(2)
    api.post(f"/webhook-deliveries/{first}/replay")
    server.advance(0)
    assert len(receiver.requests) == 2

    gate.open()
    webhook.wait_until_idle()
    assert arrived(receiver) == ["a1", "a2", "a1", "a3"]


def test_switching_order_off_frees_the_waiting_deliveries(api, receiver, webhook, failing):
    failing.add("a1")
    api.wait_for(webhook.publish(data="a1"), attempts=1)
    api.publish_many(700, data="later")
    webhook.edit(ordered=False)
    eventually(lambda: arrived(receiver).count("later") == 700)


def test_switching_order_on_applies_to_events_from_then_on(server, api, receiver, failing):
    failing.update(["a1", "a3"])
    webhook = api.webhook(receiver.url())
    api.wait_for(publish(webhook, "a1")[0], attempts=1)
    webhook.edit(ordered=True)
    _, third, fourth = publish(webhook, "a2", "a3", "a4")
    api.wait_for(third, attempts=1)
    assert (arrived(receiver), api.delivery(fourth)["held_behind"]) == (["a1", "a2", "a3"], third)


def test_after_a_pause_the_attempts_from_before_it_finish_first(server, api, receiver, webhook):
    gate = receiver.gate()
    publish(webhook, "a1")
    receiver.wait_for()
    webhook.do("pause")
    webhook.do("resume")
    (second,) = publish(webhook, "a2")
    server.advance(0)
    assert arrived(receiver) == ["a1"]
    gate.open()
    api.wait_for(second, status="delivered")
