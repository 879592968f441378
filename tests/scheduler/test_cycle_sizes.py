"""A cycle is kept short, but must not delay accounts while there are slots for them."""

from collections import Counter

from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint


def one_event_each(world, prefix, count):
    for number in range(count):
        world.add_webhook(f"{prefix}-{number}", Endpoint())
        world.publish(f"{prefix}-{number}")


def test_a_busy_account_gets_the_shares_that_others_leave(new_world):
    world = new_world(nodes=0)
    for _ in range(8):
        world.add_webhook("busy", Endpoint())
    for _ in range(25):
        world.publish("busy")
    one_event_each(world, "quiet", 60)
    worker = Worker(world)
    worker.run_cycle()
    started = Counter(start.webhook.account for start in worker.starts())
    assert len(started) == 61
    assert 64 <= started["busy"] <= 128  # An equal share is 4, and half of a cycle is 128.


def test_cycles_are_shorter_only_while_accounts_wait_for_slots(new_world):
    world = new_world(nodes=0, slots=300)
    one_event_each(world, "hanging", 600)
    worker, lane_requests = Worker(world), []
    for _ in range(4):
        lane_requests.append(worker.run_cycle().lane_request.limit)
        worker.starts()
    # Over half of the slots are in use after the second cycle, and all of them after the third.
    assert lane_requests == [128, 128, 128, 48]
