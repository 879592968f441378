import resource
import signal
import threading
from collections import Counter

import httpx
import pytest

from tests.support.name_server import SILENT
from tests.support.receivers import hang
from tests.support.waiting import eventually


def arrivals(receiver):
    return Counter(request.id for request in receiver.requests)


def test_sigterm_finishes_what_is_in_flight_and_leaves_the_rest_for_the_next_start(
    launch, receiver
):
    gate = receiver.gate()
    server = launch().ready()
    webhook = server.api.webhook(receiver.url())
    server.api.publish_many(132)
    receiver.wait_for(32)
    server.process.terminate()
    eventually(lambda: '"stopping"' in server.errors)
    gate.open()
    assert (server.process.wait(30), len(receiver.requests)) == (0, 32)

    webhook.api = launch().ready().api
    webhook.wait_until_idle()
    assert {(one["status"], one["attempts"]) for one in webhook.deliveries()} == {("delivered", 1)}
    assert list(arrivals(receiver).values()) == [1] * 132


def test_sigterm_waits_no_longer_than_the_timeout(launch, receiver):
    receiver.answer = hang
    server = launch(timeout="2s").ready()
    delivery_id = server.api.webhook(receiver.url()).publish()
    receiver.wait_for()
    server.process.terminate()

    assert server.process.wait(10) == 0
    assert "Timed out" in launch().ready().api.delivery(delivery_id)["last_error"]


@pytest.mark.sqlite
def test_after_sigkill_only_the_unrecorded_attempts_are_repeated_at_no_cost(launch, receiver):
    server = launch().ready()
    webhook = server.api.webhook(receiver.url())
    recorded = webhook.attempt_once()["id"]
    receiver.answer = hang
    server.api.publish_many(50)
    receiver.wait_for(33)
    server.kill()

    receiver.answer = 200
    webhook.api = launch().ready().api
    webhook.wait_until_idle()
    assert Counter(arrivals(receiver).values()) == {1: 19, 2: 32}
    assert arrivals(receiver)[recorded] == 1
    assert {request.attempt for request in receiver.requests} == {1}


@pytest.mark.sqlite
def test_sigkill_under_load_loses_no_acknowledged_event(launch, receiver):
    acknowledged = []

    def publish(api):
        try:
            for _ in range(5000):
                acknowledged.extend(receipt["id"] for receipt in api.publish_many(3))
        except httpx.TransportError:
            return

    server = launch().ready()
    webhook = server.api.webhook(receiver.url())
    for goal in (500, 1000, 1500):
        publishers = [threading.Thread(target=publish, args=[server.api]) for _ in range(4)]
        for publisher in publishers:
            publisher.start()
        eventually(lambda: len(acknowledged) > goal)  # noqa: B023
        server.kill()
        for publisher in publishers:
            publisher.join()
        server = launch().ready()

    webhook.api = server.api
    webhook.wait_until_idle()
    assert set(acknowledged) <= {request.json["eventId"] for request in receiver.requests}
    assert len({request.body for request in receiver.requests}) == len(arrivals(receiver))


def test_a_node_frozen_past_the_deadline_charges_no_attempt(launch, receiver):
    receiver.answer = hang
    server = launch(timeout="1s").ready()
    delivery_id = server.api.webhook(receiver.url()).publish()
    receiver.wait_for()
    server.signal_all(signal.SIGSTOP)
    receiver.answer = 200
    threading.Timer(3, server.signal_all, [signal.SIGCONT]).start()

    assert server.api.wait_for(delivery_id, logged=1)["status"] == "delivered"


def test_a_node_frozen_during_a_lookup_charges_no_attempt(launch, receiver, names):
    names.records["a.hooks.test"] = ["127.0.0.1"]
    server = launch(timeout="2s").ready()
    webhook = server.api.webhook(receiver.url(host="a.hooks.test"))
    names.records["a.hooks.test"], names.asked = SILENT, []
    delivery_id = webhook.publish()
    eventually(lambda: names.asked)
    server.signal_all(signal.SIGSTOP)
    names.records["a.hooks.test"] = ["127.0.0.1"]
    threading.Timer(2.1, server.signal_all, [signal.SIGCONT]).start()

    assert server.api.wait_for(delivery_id, logged=1)["status"] == "delivered"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_running_out_of_sockets_charges_no_attempt(launch, receiver, new_receiver):
    server = launch().ready()
    webhook = server.api.webhook(receiver.url())
    assert server.api.webhook(new_receiver().url(), account="other").do("ping")["success"]
    executor = server.executor_pid()
    limits = resource.prlimit(executor, resource.RLIMIT_NOFILE)
    resource.prlimit(executor, resource.RLIMIT_NOFILE, (0, limits[1]))
    delivery_id = webhook.publish()
    eventually(lambda: "no free sockets" in server.errors)
    resource.prlimit(executor, resource.RLIMIT_NOFILE, limits)

    assert server.api.wait_for(delivery_id, logged=1)["status"] == "delivered"
