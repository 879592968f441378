"""A 429 slows the whole webhook."""

from itertools import pairwise

import pytest

from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent
from hookwell.domain.times import SECOND
from hookwell.store.admin import webhooks
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint, LimitedEndpoint

SIX_WAITS = (3,) * 6


def status(world):
    return world.sql("SELECT status FROM webhooks")[0][0]


@pytest.mark.parametrize(
    ("rate", "burst", "retry_after", "events"),
    [(10, 20, 2, 300), (10, 20, 0, 300), (100, 100, 1, 2000), (2, 5, 5, 100)],
)
def test_a_burst_arrives_whole_in_twice_the_time_that_the_limit_needs(
    new_world, rate, burst, retry_after, events
):
    world = new_world(schedule=SIX_WAITS)
    endpoint = world.add_webhook("acme", LimitedEndpoint(rate, burst, retry_after))
    world.publish("acme", events)
    world.run(2 * (events - burst) / rate)
    assert sum(one.succeeded for one in endpoint.requests) == events
    assert status(world) == "active"
    assert len(endpoint.requests) < 1.5 * events


@pytest.mark.parametrize(("asked", "waited"), [(40, 40), (3600, 60)])
def test_nothing_starts_during_the_wait_not_even_after_a_crash(new_world, asked, waited):
    world = new_world()
    endpoint = world.add_webhook("acme", LimitedEndpoint(0, 0, asked))
    world.publish("acme")
    world.run(1)
    world.nodes[0].crash()
    world.nodes[0].start()
    world.publish("acme", 10)
    world.run(waited)
    assert [round(one.at) for one in endpoint.requests] == [0, waited]


def test_backpressure_stops_an_attempt_whose_large_data_was_being_read(new_world):
    world = new_world(nodes=0)
    world.add_webhook("acme", Endpoint())
    worker = Worker(world)
    world.publish("acme")
    world.publish("acme", size=20_000)
    worker.run_cycle()
    small, large = worker.starts()
    worker.finish(small, Outcome(5, 429, "refused", retry_after=SECOND, throttled=True))
    worker.run_cycle()
    world.run(0.1)
    assert worker.scheduler.prepared(large.id, world.now) is None

    worker.finish(large, NotSent())
    world.run(1)
    worker.run_cycle()
    [again] = worker.starts()
    assert worker.scheduler.prepared(again.id, world.now).claim.event_id == large.claim.event_id


@pytest.mark.slow
def test_an_endpoint_that_only_ever_says_429_is_paused(new_world):
    world = new_world(schedule=SIX_WAITS)
    endpoint = world.add_webhook("acme", LimitedEndpoint(0, 0, 2))
    world.publish("acme", 100)
    world.run(900)
    assert status(world) == "paused"
    assert min(b.at - a.at for a, b in pairwise(endpoint.requests[32:])) >= 2


@pytest.mark.slow
def test_the_rate_recovers_once_the_endpoint_accepts_more(new_world):
    world = new_world(schedule=SIX_WAITS)
    endpoint = world.add_webhook("acme", LimitedEndpoint(10, 20, 1))
    world.publish("acme", 2000)
    world.run(10)
    endpoint.rate = endpoint.burst = 10_000
    world.run(60)  # at ten a second, the rest would take three minutes
    assert sum(one.succeeded for one in endpoint.requests) == 2000


def test_backpressure_applies_to_no_other_url_or_webhook(new_world):
    world = new_world()
    limited = world.add_webhook("acme", LimitedEndpoint(0, 0, 60))
    other = world.add_webhook("acme", Endpoint())
    world.publish("acme")
    world.run(0.5)
    world.publish("acme", 50)
    world.run(1)
    assert (len(limited.requests), len(other.requests)) == (1, 51)

    limited.rate = limited.burst = 1000
    world.change(limited.webhook.pk, webhooks.change, url="https://other.test/")
    world.run(2)
    assert len(limited.requests) == 51


def test_a_lane_that_is_acquired_during_the_wait_forgets_it_for_another_url(new_world):
    world = new_world(schedule=(600,))
    limited = world.add_webhook("acme", LimitedEndpoint(0, 0, 60))
    for _ in range(2):
        world.publish("acme")
        world.run(3)
    limited.rate = limited.burst = 1000
    world.change(limited.webhook.pk, webhooks.change, url="https://other.test/")
    world.run(2)
    assert len(limited.requests) == 2
