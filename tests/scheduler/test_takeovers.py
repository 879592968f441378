"""After a takeover, the new owner waits for a long attempt to end, whatever the clock does."""

import pytest

from hookwell.domain.times import HOUR, SECOND
from hookwell.store.admin import webhooks
from hookwell.store.dispatch import takeovers
from tests.simulation.endpoints import Endpoint


@pytest.mark.parametrize("step", [-HOUR, 0, 20 * SECOND, HOUR])
@pytest.mark.parametrize("step_at", [5, 20], ids=["before the takeover", "during the wait"])
@pytest.mark.parametrize("shortened", [False, True])
def test_the_repeat_comes_soon_after_the_long_attempt_has_ended(
    new_world, step, step_at, shortened
):
    world = new_world(nodes=2, timeout=2)
    endpoint = world.add_webhook("acme", Endpoint(59), timeout=60 * SECOND, max_in_flight=1)
    world.publish("acme")
    world.run(1)
    if shortened:
        world.change(endpoint.webhook.pk, webhooks.change, timeout=None)
        world.transact(takeovers.note_former_timeout, endpoint.webhook.pk, 60 * SECOND)
    [owner] = [node for node in world.nodes if node.scheduler.in_flight]
    owner.frozen_until = 1000
    world.run(step_at)
    world.clock_error += step
    world.sql("UPDATE queue SET due_at = ?", world.now.wall)  # as the clock's watcher would
    world.run(80 - world.time)

    first, repeat, *_ = endpoint.requests
    assert first.ended_at < repeat.at < first.ended_at + 15


def test_a_former_timeout_is_forgotten_once_nothing_is_in_flight(new_world):
    world = new_world()
    pk = world.add_webhook("acme", Endpoint()).webhook.pk
    world.transact(takeovers.note_former_timeout, pk, 60 * SECOND)
    world.change(pk, webhooks.change, timeout=None)
    world.run(1)
    assert world.sql("SELECT former_timeout FROM lanes") == [(None,)]
