"""A burst to a real nginx that limits its rate."""

import time
from pathlib import Path

import pytest

from bench.cases.slow_neighbours import BURST, BURST_SCHEDULE
from bench.processes import ECHO_MODULE
from bench.receiver import HOST, nginx_receiver, seconds_to_admit
from tests.support.project import program, require


@pytest.fixture
def nginx(tmp_path_factory, names):
    names.records[HOST] = ["127.0.0.1"]
    program("nginx", "/usr/sbin")
    require(Path(ECHO_MODULE).exists(), "nginx's echo module")
    with nginx_receiver(tmp_path_factory.mktemp("nginx")) as receiver:
        yield receiver


def test_a_burst_arrives_whole_in_twice_the_time_that_the_limit_needs(launch, nginx):
    api = launch(ca_file=nginx.ca_file).ready().api
    webhook = api.webhook(f"{nginx.url}/limited", retry_schedule=BURST_SCHEDULE)
    allowed, began = 2 * seconds_to_admit(BURST), time.time()
    api.publish_many(BURST)
    webhook.wait_until_idle(timeout=2 * allowed)

    deliveries = webhook.deliveries()
    assert webhook.read()["status"] == "active"
    assert [delivery["status"] for delivery in deliveries] == ["delivered"] * BURST
    assert any(delivery["attempts"] > 1 for delivery in deliveries), "nginx refused nothing"
    assert max(nginx.arrivals([delivery["id"] for delivery in deliveries])) - began <= allowed
