"""Several nodes on one PostgreSQL database."""

import asyncio
import itertools
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookwell.domain.times import DAY, HOUR
from tests.support.api import Api
from tests.support.postgres import PgBouncer
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql

A_SECOND = 1.0  # what the docs promise for a change to reach every node


@pytest.fixture(params=["direct", "PgBouncer"])
def node(request, start, database):
    """Starts a node. Each has its own brand, which shows which node sent a request."""
    settings, brands = {}, iter("ABCDEF")
    if request.param == "PgBouncer":
        bouncer = request.getfixturevalue("bouncer")
        settings["database_url"] = database.server.url(database.name, bouncer.port)
    return lambda **more: start(brand=next(brands), **settings, **more)


@pytest.fixture(scope="module")
def bouncer(postgres):
    bouncer = PgBouncer(postgres)
    yield bouncer
    bouncer.close()


def sender_of(request):
    return request.headers["user-agent"][0]


def test_nodes_that_start_together_migrate_once(node, database):
    with ThreadPoolExecutor(4) as pool:
        nodes = list(pool.map(lambda _: node(), range(4)))
    assert [one.api.health().status_code for one in nodes] == [200] * 4
    assert (database.count("hookwell_version"), database.count("nodes")) == (1, 4)


def test_with_no_fault_nothing_is_sent_twice(node, receiver):
    nodes = [node() for _ in range(3)]
    webhooks = [nodes[0].api.webhook(receiver.url(), account=n % 4) for n in range(8)]

    def publish(number):
        events = [{"account": n % 4, "event": "a", "data": n} for n in range(number, number + 10)]
        nodes[number % 3].api.post("/events/batch", events=events)

    for rounds in range(1, 11):  # One node may happen to acquire all the lanes.
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(publish, range(120)))
        for webhook in webhooks:
            webhook.wait_until_idle()
        times_sent = Counter(request.id for request in receiver.requests)
        assert Counter(times_sent.values()) == {1: 2400 * rounds}
        if len(set(map(sender_of, receiver.requests))) > 1:
            return
    pytest.fail("one node sent everything")


def test_one_id_published_on_all_nodes_at_once_makes_one_event(node, database):
    nodes = [node(role="api") for _ in range(3)]
    with ThreadPoolExecutor(21) as pool:
        for account in range(5):
            publishing = [
                pool.submit(one.api.publish, account=account, id="e1") for one in nodes * 7
            ]
            assert [future.result()["duplicate"] for future in publishing].count(False) == 1
    assert database.counts() == {"accounts": 5, "events": 5}


def test_a_node_that_joins_is_handed_its_part_of_a_backlog(node, receiver):
    async def leisurely(request, writer):
        await asyncio.sleep(0.3)
        return 200

    def lanes_of_the_newcomer():
        return {request.path for request in receiver.requests[-600:] if sender_of(request) == "B"}

    receiver.answer = leisurely
    first = node()
    for number in range(4):
        first.api.webhook(receiver.url(f"/{number}"))
    first.api.publish_many(3000)
    receiver.wait_for(4 * 32)
    node(role="worker")

    eventually(lambda: len(lanes_of_the_newcomer()) == 2)
    assert max(Counter(request.id for request in list(receiver.requests)).values()) == 1


def test_an_api_node_sends_nothing_and_a_worker_serves_only_its_health(node, receiver):
    api = node(role="api").api
    delivery_id = api.webhook(receiver.url()).publish()
    assert "delivery" not in api.health().json()["checks"]
    worker = node(role="worker").api

    api.wait_for(delivery_id, status="delivered")
    assert list(map(sender_of, receiver.requests)) == ["B"]
    assert (worker.health().status_code, worker.status("GET", "/accounts")) == (200, 404)


def test_work_from_another_node_starts_without_waiting_for_the_idle_poll(node, receiver):
    api, _ = node(role="api").api, node(role="worker")
    webhook, delays = api.webhook(receiver.url()), []
    for _ in range(7):
        began = time.monotonic()
        webhook.attempt_once()
        delays.append(time.monotonic() - began)
    assert sorted(delays)[2] < 0.6  # With polling alone, each would take most of a second.


@pytest.mark.parametrize("change", ["edit", "pause"])
def test_a_change_on_one_node_applies_on_another_within_a_second(node, new_receiver, change):
    old, new = new_receiver(), new_receiver()
    gate = old.gate()
    api, _ = node(role="api").api, node(role="worker")
    webhook = api.webhook(old.url())
    api.publish_many(100)
    old.wait_for(32)

    webhook.edit(url=new.url()) if change == "edit" else webhook.do("pause")
    time.sleep(A_SECOND)
    gate.open()
    eventually(lambda: len(webhook.deliveries(status="delivered")) == 32 + len(new.requests))
    webhook.wait_until_idle()
    assert (len(old.requests), len(new.requests)) == (32, 68 if change == "edit" else 0)


def test_a_token_revoked_on_one_node_fails_on_another_within_a_second(node):
    first, second = node().api, node().api
    token = first.post("/tokens", scope="publish")
    client = Api(second.url, token["token"])
    client.publish()
    first.delete(f"/tokens/{token['id']}")
    time.sleep(A_SECOND)
    assert client.status("POST", "/events") == 401


def test_each_pause_gives_one_email_and_cleanups_leave_nothing(
    node, new_receiver, mailbox, database
):
    nodes, gone = [node(**mailbox.settings()) for _ in range(3)], new_receiver(410)
    api = nodes[0].api
    api.put("/accounts/acme", emails=["ops@example.com"])
    webhooks = [api.webhook(gone.url()) for _ in range(10)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda one: one.api.publish_many(100), nodes))
        for webhook in webhooks:
            webhook.wait_until(status="paused")
        mailbox.wait_for(10)
        # Advance the clock only now. Otherwise the reservation of an email that is being sent would
        # end.
        eventually(lambda: database.count("notices") == 0)
        list(pool.map(lambda one: one.advance(HOUR), nodes))
        eventually(lambda: database.count("queue") + database.count("notices") == 0)
        list(pool.map(lambda one: one.advance(32 * DAY), nodes))

    for_each_webhook = {"webhooks", "lanes", "history", "expired_losses"}
    eventually(lambda: database.counts().keys() == {"accounts", *for_each_webhook})
    assert (
        len({message["Message-ID"] for message in mailbox.messages}) == len(mailbox.messages) == 10
    )


def test_limits_apply_across_all_nodes(node, new_receiver, clock):
    nodes, narrow, limited = [node() for _ in range(3)], new_receiver(), new_receiver()
    gate = narrow.gate()
    nodes[0].api.webhook(narrow.url(), max_in_flight=3)
    nodes[0].api.webhook(limited.url(), rate_limit=1)
    for one in nodes:
        one.api.publish_many(5)
    narrow.wait_for(3)
    limited.wait_for(1)
    for one in nodes:
        one.advance(300)
    assert (len(narrow.requests), len(limited.requests)) == (3, 1)
    gate.open()


def test_a_feed_misses_nothing_while_several_nodes_publish(node):
    nodes, seen, after = [node(role="api") for _ in range(3)], [], ""
    with ThreadPoolExecutor(6) as pool:
        publishing = [pool.submit(one.api.publish_many, 3) for one in nodes * 100]
        for one in itertools.cycle(nodes):
            finished = all(future.done() for future in publishing)
            page = one.api.http.get("/accounts/acme/feed", params={"after": after}).json()
            seen, after = seen + [event["id"] for event in page["data"]], page["next_cursor"]
            if finished and not page["data"]:
                break
    assert sorted(seen) == sorted(
        receipt["id"] for future in publishing for receipt in future.result()
    )
