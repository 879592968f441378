"""A worker that cannot check for changes sends nothing, although its executor still runs."""

import os
import signal
import time
from contextlib import contextmanager

import pytest

from tests.support.obstacles import SlowHandshake, SlowLookup, SlowToken
from tests.support.relay import Relay
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql


@contextmanager
def frozen(worker, relay):
    os.kill(worker.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker.process.pid, signal.SIGCONT)


def cut_off_from_the_database(worker, relay):
    return relay.holding_replies()


@pytest.mark.parametrize(
    ("fault", "kind"),
    [(frozen, SlowToken), (frozen, SlowHandshake), (cut_off_from_the_database, SlowLookup)],
)
def test_a_hold_made_elsewhere_stops_a_waiting_attempt(
    launch, database, background, receiver, new_obstacle, request, fault, kind
):
    relay, port = Relay(background, database.server.port), database.server.port
    request.addfinalizer(relay.stop)
    relayed = database.url.replace(f":{port}/", f":{relay.port}/")
    worker = launch(database_url=relayed, timeout="60s")
    api, obstacle = launch({"arguments": ["--role", "api"]}).ready().api, new_obstacle(kind)
    worker.ready()
    delivery = obstacle.webhook(api).publish()
    obstacle.wait_until_reached()

    with fault(worker, relay):
        hold = api.post("/holds")
        time.sleep(1)
        obstacle.clear()
        time.sleep(1)  # A request would arrive within this time.
    eventually(lambda: database.count("lanes", "owner IS NULL"), timeout=60)
    assert (receiver.requests, api.delivery(delivery)["attempts"]) == ([], 0)

    api.delete(f"/holds/{hold['id']}")
    assert api.wait_for(delivery, status="delivered")["attempts"] == 1
