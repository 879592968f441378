"""An outage of Hookwell's name servers or proxy, with 12 accounts on 12 hosts."""

import pytest

from hookwell.domain.times import HOUR, MINUTE
from tests.support.name_server import BROKEN, SILENT
from tests.support.network import free_port
from tests.support.proxy import Proxy
from tests.support.waiting import eventually

HOSTS = [f"host-{number}.hooks.test" for number in range(12)]


@pytest.mark.sqlite
@pytest.mark.parametrize("fault", [BROKEN, SILENT, "proxy"])
@pytest.mark.slow
def test_it_shows_pauses_nobody_and_ends_by_itself(start, names, receiver, background, fault):
    proxy, working = Proxy(background), {host: ["127.0.0.1"] for host in HOSTS}
    names.records = working
    through = {"proxy_url": f"http://127.0.0.1:{proxy.port}"} if fault == "proxy" else {}
    server = start(timeout="1s", retry_schedule="1m", pause_after=1, **through)
    api = server.api
    webhooks = [api.webhook(receiver.url(host=host), account=host) for host in HOSTS]
    if fault == "proxy":
        proxy.refuses_with = 503
    else:
        names.records = dict.fromkeys(HOSTS, fault)
    ids = [webhook.publish() for webhook in webhooks]

    shown = eventually(lambda: api.get("/status")["cannot_send"])
    assert ("proxy" if fault == "proxy" else "name servers") in shown["reason"]
    server.advance(HOUR)
    eventually(lambda: api.delivery(ids[0])["waiting_for"] == "hookwell")

    names.records, proxy.refuses_with = working, None
    server.advance(MINUTE)
    assert max(api.wait_for(one, status="delivered")["attempts"] for one in ids) <= 2
    assert api.get("/status")["cannot_send"] is None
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
