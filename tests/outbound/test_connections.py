"""How many connections to endpoints are kept between deliveries."""

import pytest

import hookwell.descriptors

pytestmark = pytest.mark.sqlite

SLOTS, HOSTS = 8, 12


@pytest.mark.parametrize(("extra", "opened"), [(0, 2 * HOSTS), (SLOTS, HOSTS)])
def test_extra_connections_are_kept_for_more_hosts_than_there_are_slots(
    start, names, receiver, monkeypatch, extra, opened
):
    monkeypatch.setattr(hookwell.descriptors, "MAX_SLOTS", SLOTS)
    api, hosts = start(extra_connections=extra).api, [f"h{n}.hooks.test" for n in range(HOSTS)]
    names.records |= {host: ["127.0.0.1"] for host in hosts}
    webhooks = [api.webhook(receiver.url(host=host), account=host) for host in hosts]
    for webhook in webhooks * 2:
        assert webhook.attempt_once()["status"] == "delivered"
    assert receiver.connections == opened
