"""A cycle that only claims new events leaves successes for later, unless they are urgent."""

import pytest

from hookwell.domain.http.outcomes import Outcome
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint


def after_one_attempt(world, outcome, **options):
    world.add_webhook("acme", Endpoint(), **options)
    worker = Worker(world)
    world.publish("acme")
    worker.run_cycle()
    [start] = worker.starts()
    worker.finish(start, outcome)
    world.publish("acme")
    return worker


def test_a_success_waits_for_a_later_cycle(new_world):
    world = new_world(nodes=0)
    worker = after_one_attempt(world, Outcome(5, 200))
    assert not worker.run_cycle().attempts
    assert len(worker.starts()) == 1
    world.time += 0.05
    assert len(worker.run_cycle().attempts) == 1


@pytest.mark.parametrize(
    ("outcome", "options"),
    [(Outcome(5, 500, "The endpoint answered 500."), {}), (Outcome(5, 200), {"ordered": True})],
    ids=["failure", "ordered"],
)
def test_a_result_that_makes_something_due_goes_with_the_next_cycle(new_world, outcome, options):
    worker = after_one_attempt(new_world(nodes=0), outcome, **options)
    assert len(worker.run_cycle().attempts) == 1


def test_a_cycle_that_acquires_lanes_stores_every_result(new_world):
    world = new_world(nodes=0)
    worker = after_one_attempt(world, Outcome(5, 200))
    world.add_webhook("other", Endpoint())
    world.publish("other")
    assert len(worker.run_cycle().attempts) == 1
