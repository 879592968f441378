"""A small cycle is followed by a cooldown, so that the next one has more to do."""

import pytest

from hookwell.domain.http.outcomes import Outcome
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint


def after_a_cycle(world, seconds, accounts=1, **options):
    """Returns a worker whose cycle took this long, and that has already been woken again."""

    def take_time():
        world.time += seconds

    for number in range(accounts):
        world.add_webhook(f"account-{number}", Endpoint(), **options)
        world.publish(f"account-{number}")
    worker = Worker(world)
    worker.run_cycle(before_the_reply=take_time)
    world.publish("account-0")
    worker.scheduler.woken(world.endpoints, world.now)
    return worker


@pytest.mark.parametrize(("took", "cooldown"), [(0.004, 0.004), (0.2, 0.025)])
def test_the_cooldown_is_as_long_as_the_cycle_up_to_a_limit(new_world, took, cooldown):
    world = new_world(nodes=0)
    worker = after_a_cycle(world, took)
    assert worker.seconds_to_next_cycle() == pytest.approx(cooldown, abs=1e-6)
    world.time += cooldown + 1e-6
    assert worker.seconds_to_next_cycle() == 0


def test_a_large_cycle_has_no_cooldown(new_world):
    assert after_a_cycle(new_world(nodes=0), 0.02, accounts=60).seconds_to_next_cycle() == 0


@pytest.mark.parametrize("ordered", [False, True])
def test_only_the_result_of_an_ordered_webhook_ends_the_cooldown(new_world, ordered):
    worker = after_a_cycle(new_world(nodes=0), 0.02, ordered=ordered)
    [start] = worker.starts()
    worker.finish(start, Outcome(5, 200))
    assert (worker.seconds_to_next_cycle() == 0) is ordered
