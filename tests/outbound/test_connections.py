"""How many connections to endpoints are kept between deliveries, and for how long."""

import pytest

import hookwell.descriptors
import hookwell.outbound.curl.client
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

HOSTS = 12


def webhooks_on_own_hosts(api, names, receiver):
    hosts = [f"h{number}.hooks.test" for number in range(HOSTS)]
    names.records |= {host: ["127.0.0.1"] for host in hosts}
    return [api.webhook(receiver.url(host=host), account=host) for host in hosts]


@pytest.mark.parametrize(("slots", "opened"), [(5, 2 * HOSTS), (6, HOSTS)])
def test_two_connections_are_kept_for_each_slot(start, names, receiver, monkeypatch, slots, opened):
    monkeypatch.setattr(hookwell.descriptors, "MAX_SLOTS", slots)
    for webhook in webhooks_on_own_hosts(start().api, names, receiver) * 2:
        assert webhook.attempt_once()["status"] == "delivered"
    assert receiver.connections == opened


def test_idle_connections_make_room_before_a_new_one_opens(
    start, names, receiver, new_receiver, monkeypatch
):
    monkeypatch.setattr(hookwell.descriptors, "MAX_SLOTS", HOSTS // 2)
    api, slow = start().api, new_receiver()
    for webhook in webhooks_on_own_hosts(api, names, receiver):
        webhook.attempt_once()
    assert receiver.open_connections == HOSTS

    slow.gate()
    for account in ("first", "second", "third"):
        api.webhook(slow.url(), account=account).publish()
    slow.wait_for(3)
    eventually(lambda: receiver.open_connections == HOSTS - 3)


def test_a_node_with_nothing_to_send_closes_its_connections(
    start, receiver, new_receiver, monkeypatch
):
    monkeypatch.setattr(hookwell.outbound.curl.client, "_IDLE_SECONDS", 0)
    api, slow = start().api, new_receiver()
    gate, waiting = slow.gate(), api.webhook(slow.url(), account="slow").publish()
    slow.wait_for(1)
    webhook = api.webhook(receiver.url())
    for _ in range(2):
        assert webhook.attempt_once()["status"] == "delivered"
    assert (receiver.connections, slow.open_connections) == (1, 1)

    gate.open()
    assert api.wait_for(waiting, status="delivered")["attempts"] == 1
    eventually(lambda: receiver.open_connections == slow.open_connections == 0)
    assert webhook.attempt_once()["status"] == "delivered"
