"""One fault at a time, against real processes. `make chaos` mixes them under load."""

import os
import signal
import subprocess
from collections import Counter

import psycopg
import pytest

from hookwell.store.db.sql import Exclusive
from tests.support.databases import Postgres
from tests.support.postgres import PostgresServer
from tests.support.receivers import hang
from tests.support.relay import Relay
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql


def repeats(receiver):
    return Counter(Counter(request.id for request in receiver.requests).values())


def test_a_killed_node_is_taken_over_within_30_seconds(launch, receiver):
    receiver.answer = hang
    # Both start first. A slow start of the second would let the first one's attempts time out.
    first, second = launch(brand="A").ready(), launch(brand="B").ready()
    webhook = first.api.webhook(receiver.url())
    first.api.publish_many(50)
    sent_by_first = "x-a-attempt" in receiver.wait_for(32).headers
    doomed, successor = (first, second) if sent_by_first else (second, first)
    webhook.api, receiver.answer = successor.api, 200
    doomed.kill()

    webhook.wait_until_idle(timeout=30)
    assert repeats(receiver) == {1: 18, 2: 32}
    assert {delivery["attempts"] for delivery in webhook.deliveries()} == {1}


def test_a_node_frozen_past_its_lease_sends_nothing_stale_and_joins_again(launch, receiver):
    gate = receiver.gate()
    frozen = launch(timeout="2s", brand="A").ready()
    other = launch({"arguments": ["--role", "api"]}).ready()
    webhook = other.api.webhook(receiver.url())
    other.api.publish_many(200)
    receiver.wait_for(32)
    frozen.signal_all(signal.SIGSTOP)
    gate.open()
    successor = launch(timeout="2s", brand="B").ready()
    webhook.wait_until_idle()
    frozen.signal_all(signal.SIGCONT)
    eventually(lambda: "declared dead" in frozen.errors)
    assert successor.stop() == 0

    assert webhook.attempt_once()["status"] == "delivered"
    assert repeats(receiver) == {1: 169, 2: 32}
    assert {(one["status"], one["attempts"]) for one in webhook.deliveries()} == {("delivered", 1)}


def test_while_postgresql_is_down_publishers_get_503_and_service_returns_by_itself(
    launch, receiver, tmp_path, request
):
    own = PostgresServer("synchronous_commit=off")  # which Hookwell must overrule
    request.addfinalizer(own.close)
    server = launch(**Postgres(own, tmp_path).settings).ready()
    gate = receiver.gate()
    webhook = server.api.webhook(receiver.url())
    server.api.publish_many(100)
    receiver.wait_for(32)
    acknowledged = server.api.publish_many(1)[0]["id"]
    own.stop(signal.SIGQUIT)
    gate.open()

    reply = server.api.http.post("/events", json={"account": "acme", "event": "a", "data": 1})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
    assert (server.api.health().status_code, server.api.health("/livez").status_code) == (503, 200)
    own.start()
    eventually(lambda: server.api.health().status_code == 200)
    webhook.wait_until_idle()
    assert repeats(receiver) == {1: 101}
    assert acknowledged in {request.json["eventId"] for request in receiver.requests}


@pytest.mark.parametrize("fault", [Relay.cut, Relay.leave_hanging])
def test_a_node_gets_over_broken_connections(launch, receiver, database, background, fault):
    relay = Relay(background, database.server.port)
    server = launch(database_url=database.server.url(database.name, relay.port)).ready()
    gate = receiver.gate()
    webhook = server.api.webhook(receiver.url())
    server.api.publish_many(100)
    receiver.wait_for(32)
    fault(relay)
    gate.open()

    if fault is Relay.leave_hanging:
        eventually(lambda: server.api.health().status_code == 503)
    eventually(lambda: len(receiver.requests) == 100 and server.api.health().is_success, timeout=60)
    webhook.wait_until_idle()
    assert repeats(receiver) == {1: 100}
    assert server.stop() == 0


def children_of(server):
    listing = subprocess.run(
        ["ps", "-ww", "-o", "pid=,args=", "--ppid", str(server.process.pid)],
        capture_output=True,
        text=True,
    )
    return [int(line.split()[0]) for line in listing.stdout.splitlines() if "spawn_main" in line]


def test_several_workers_share_a_port_are_replaced_and_stop_together(launch, receiver, database):
    server = launch({"arguments": ["--workers", "2"]}, timeout="1s").ready()
    eventually(lambda: server.errors.count('"started"') == 2, timeout=60)
    assert database.count("nodes") == 2
    os.kill(children_of(server)[0], signal.SIGKILL)
    eventually(lambda: server.errors.count('"started"') == 3, timeout=60)

    assert server.api.webhook(receiver.url()).attempt_once()["status"] == "delivered"
    assert server.stop() == 0
    assert server.errors.count('"stopped"') == 2


def test_workers_do_not_outlive_a_killed_parent(launch, database):
    server = launch({"arguments": ["--workers", "2"]}).ready()
    eventually(lambda: server.errors.count('"started"') == 2, timeout=60)
    server.kill()
    eventually(lambda: database.count("nodes") == 0)


def test_a_worker_killed_while_the_database_is_away_is_replaced_once_it_is_back(
    launch, database, background
):
    relay = Relay(background, database.server.port)
    url = database.server.url(database.name, relay.port)
    server = launch({"arguments": ["--workers", "2"]}, database_url=url).ready()
    eventually(lambda: server.errors.count('"started"') == 2, timeout=60)
    relay.stop()
    os.kill(children_of(server)[0], signal.SIGKILL)
    eventually(lambda: "cannot run" in server.errors, timeout=60)
    relay.start()
    eventually(lambda: server.errors.count('"started"') == 3, timeout=60)
    assert server.stop() == 0


def test_a_node_that_waits_for_a_migration_says_so_and_can_be_stopped(launch, database):
    with psycopg.connect(database.url) as migrating:
        migrating.execute(
            "SELECT pg_advisory_xact_lock(%s, hashtext(''))", [int(Exclusive.MIGRATION)]
        )
        server = launch()
        eventually(lambda: "waiting for another node" in server.errors, timeout=60)
        assert server.stop() == -signal.SIGTERM
