"""An outage of Hookwell's name servers or proxy, and customers' failures that resemble one."""

import pytest

from hookwell.domain.times import HOUR, MINUTE
from tests.support.name_server import BROKEN, SILENT
from tests.support.network import free_port
from tests.support.proxy import Proxy
from tests.support.waiting import eventually


@pytest.fixture
def add_webhooks(names, receiver):
    def add(api, accounts, hosts):
        spread = [f"host-{number % hosts}.hooks.test" for number in range(accounts)]
        names.records |= {host: ["127.0.0.1"] for host in spread}
        return [api.webhook(receiver.url(host=host), f"a{n}") for n, host in enumerate(spread)]

    return add


def cannot_send(api):
    return api.get("/status")["cannot_send"]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("fault", "accounts", "hosts"),
    [(BROKEN, 1, 1), (BROKEN, 4, 4), (BROKEN, 8, 3), (SILENT, 1, 1), (SILENT, 12, 12)],
)
@pytest.mark.slow
def test_failing_name_servers_cost_no_attempt(start, names, add_webhooks, fault, accounts, hosts):
    server = start(timeout="1s", retry_schedule="1m", pause_after=1)
    api = server.api
    webhooks = add_webhooks(api, accounts, hosts)
    names.down = fault
    ids = [webhook.publish() for webhook in webhooks]

    assert "name servers" in eventually(lambda: cannot_send(api))["reason"]
    server.advance(HOUR)
    eventually(lambda: api.delivery(ids[0])["waiting_for"] == "hookwell")
    api.refusal(503, "POST", f"{webhooks[0].path}/ping")
    api.refusal(503, "POST", "/accounts/a0/webhooks", {"url": webhooks[0].created["url"]})
    assert {api.delivery(one)["attempts"] for one in ids} == {0}

    names.down = None
    assert {api.wait_for(one, status="delivered")["attempts"] for one in ids} == {1}
    assert cannot_send(api) is None


@pytest.mark.sqlite
def test_an_endpoint_that_needs_no_lookup_does_not_hide_the_outage(
    api, names, receiver, add_webhooks
):
    (by_name,), by_address = add_webhooks(api, 1, 1), api.webhook(receiver.url())
    names.down = BROKEN
    by_name.publish()
    since = eventually(lambda: cannot_send(api))["since"]
    for _ in range(5):
        api.wait_for(by_address.publish(), status="delivered")
        assert cannot_send(api)["since"] == since


@pytest.mark.sqlite
@pytest.mark.parametrize("fault", [BROKEN, SILENT])
@pytest.mark.parametrize("accounts", [1, 8])
@pytest.mark.slow
def test_broken_zones_are_the_customers_fault(start, names, add_webhooks, fault, accounts):
    server = start(timeout="2s", retry_schedule="1m", pause_after=1)
    webhooks = add_webhooks(server.api, accounts, accounts)
    names.records = dict.fromkeys(names.records, fault)
    for one in [webhook.publish() for webhook in webhooks]:
        assert "DNS lookup" in server.api.wait_for(one, attempts=1)["last_error"]
    server.advance(MINUTE)
    for webhook in webhooks:
        webhook.wait_until(pause_reason="failures")
    assert cannot_send(server.api) is None


@pytest.mark.sqlite
@pytest.mark.parametrize(("accounts", "hosts"), [(2, 2), (4, 4), (8, 3), (12, 12)])
@pytest.mark.slow
def test_a_proxy_that_fails_pauses_nobody(start, background, add_webhooks, accounts, hosts):
    proxy = Proxy(background)
    server = start(retry_schedule="1m", pause_after=1, proxy_url=f"http://127.0.0.1:{proxy.port}")
    api = server.api
    webhooks = add_webhooks(api, accounts, hosts)
    for webhook in webhooks:
        webhook.attempt_once()
    proxy.refuses_with = 503
    proxy.stop(), proxy.start()  # which closes its tunnels
    ids = [webhook.publish() for webhook in webhooks]

    assert "proxy" in eventually(lambda: cannot_send(api))["reason"]
    server.advance(HOUR)
    eventually(lambda: api.delivery(ids[0])["waiting_for"] == "hookwell")

    proxy.refuses_with = None
    server.advance(MINUTE)
    assert max(api.wait_for(one, status="delivered")["attempts"] for one in ids) <= 2
    assert cannot_send(api) is None
    proxy.stop()


@pytest.mark.postgresql
def test_every_node_knows_of_a_workers_fault_and_of_there_being_no_worker(start, receiver):
    api = start(role="api").api
    assert api.get("/status")["cannot_send"]["reason"] == "no worker is running"

    delivery_id = api.webhook(receiver.url()).publish()
    broken = start(role="worker", proxy_url=f"http://127.0.0.1:{free_port()}")
    eventually(lambda: "proxy" in (api.get("/status")["cannot_send"] or {}).get("reason", ""))
    start(role="worker")
    api.wait_for(delivery_id, status="delivered", attempts=1)
    broken.stop()
    eventually(lambda: api.get("/status")["cannot_send"] is None)
