"""Which accounts get the slots, at full size and with a sixteenth of the slots and accounts."""

from collections import Counter

import pytest

from hookwell.descriptors import slots_within
from hookwell.settings.memory import default_memory
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import HANGS, Endpoint

TIMEOUT = 10


@pytest.fixture(params=[16, pytest.param(1, marks=pytest.mark.slow)])
def part(request):
    return request.param


@pytest.fixture
def world(new_world, part):
    world = new_world(slots=1152 // part, timeout=TIMEOUT)
    world.add_webhook("healthy", Endpoint())
    return world


def add_crowd(world, count, seconds):
    return {f"a{n}": world.add_webhook(f"a{n}", Endpoint(seconds)) for n in range(count)}


def publish_to_each(world, crowd, events, within=1):
    for number, account in enumerate(crowd):
        world.after(within * number / len(crowd), world.publish, account, events)


def in_flight(requests, at):
    return sum(one.at <= at < one.ended_at for one in requests)


@pytest.mark.parametrize(("seconds", "events", "span"), [(1, 30, 12), (8, 8, 40)])
@pytest.mark.slow
def test_slow_accounts_share_the_slots_evenly_and_delay_nobody(world, part, seconds, events, span):
    crowd = add_crowd(world, 2500 // part, seconds)
    world.publish_steadily("healthy", 10, span)
    world.run(1)
    publish_to_each(world, crowd, events)
    world.run(span)

    assert max(world.waits("healthy")) < 0.25
    # Apart from the first few, which found the slots free and took several at once.
    shares = [len(endpoint.requests) for endpoint in crowd.values()][len(crowd) // 10 :]
    assert max(shares) - min(shares) <= 2
    assert min(in_flight(world.requests, at) for at in range(4, span)) > 0.85 * world.limits.slots


@pytest.mark.parametrize("count", [1000, 5000])
@pytest.mark.slow
def test_accounts_that_were_quick_until_they_all_hang_delay_nobody(world, part, count):
    crowd = add_crowd(world, count // part, 0.005)
    latecomers = [f"idle-{n}" for n in range(4)]
    for account in latecomers:
        world.add_webhook(account, Endpoint())
    world.publish_steadily("healthy", 10, 30)
    publish_to_each(world, crowd, 1, within=2)
    world.run(2.2)
    for endpoint in crowd.values():
        endpoint.seconds = HANGS
    publish_to_each(world, crowd, 5)
    for account, delay in zip(latecomers, (0.5, 2, 9, 13), strict=True):
        world.after(delay, world.publish, account)
    world.run(55)

    assert max(world.waits("healthy")) < 0.25
    assert max(world.waits(account)[0] for account in latecomers) <= TIMEOUT
    assert min(len(endpoint.requests) for endpoint in crowd.values()) >= 2


def test_a_few_hundred_backlogs_that_hang_leave_a_newcomer_a_slot(world, part):
    crowd = add_crowd(world, 450 // part, HANGS)
    world.add_webhook("newcomer", Endpoint())
    publish_to_each(world, crowd, 40, within=3)
    world.run(5)
    world.publish("newcomer")
    world.run(1)
    assert world.waits("newcomer")[0] < 0.25


@pytest.mark.slow
def test_many_webhooks_earn_an_account_no_more_than_one_does(new_world):
    world = new_world(slots=56)
    for account, webhooks in {"many": 20, "a": 1, "b": 1, "c": 1}.items():
        for _ in range(webhooks):
            world.add_webhook(account, Endpoint(0.5))
        for _ in range(1000 // webhooks):
            world.publish(account)
    world.run(25)
    late = Counter(
        world.accepted[one.claim.event_id].account for one in world.requests if one.at > 15
    )
    assert max(late.values()) < 1.3 * min(late.values())
    assert in_flight(world.requests, 20.1) > 40


@pytest.mark.slow
def test_accounts_whose_lanes_fill_the_table_do_not_lock_a_newcomer_out(new_world):
    world = new_world(slots=56, lanes=256)
    for account in "abc":
        for _ in range(100):
            world.add_webhook(account, Endpoint(HANGS))
        world.publish(account)
    world.add_webhook("newcomer", Endpoint())
    world.run(2)
    world.publish("newcomer")
    world.run(1)
    assert world.waits("newcomer")[0] < 0.5


@pytest.mark.slow
def test_more_lanes_than_a_worker_can_own_are_rotated_and_a_new_event_passes_them(new_world):
    world = new_world(slots=28, lanes=64)
    crowd = add_crowd(world, 300, 0.5)
    world.add_webhook("newcomer", Endpoint())
    publish_to_each(world, crowd, 40)
    world.run(5)
    world.publish("newcomer")
    world.run(40)
    assert world.waits("newcomer")[0] < 1
    assert min(len(endpoint.requests) for endpoint in crowd.values()) >= 1
    assert world.sql("SELECT count(*) FROM lanes WHERE owner IS NOT NULL")[0][0] <= 64


def test_in_a_crowd_a_short_backlog_shares_a_connection_and_a_long_one_spreads(new_world):
    world = new_world()
    publish_to_each(world, add_crowd(world, 1100, HANGS), 1)
    quick = {name: world.add_webhook(name, Endpoint(0.01)) for name in ("short", "long")}
    for account in quick:
        world.publish(account)
    world.run(2)
    world.publish("short", 6)
    world.publish("long", 300)
    world.run(2)

    def most_at_once(requests):
        return max(in_flight(requests, one.at) for one in requests)

    assert [len(endpoint.requests) for endpoint in quick.values()] == [7, 301]
    assert most_at_once(quick["short"].requests) == 1
    assert most_at_once(quick["long"].requests) > 4


@pytest.mark.slow
def test_with_the_default_memory_1200_backlogs_that_hang_leave_a_newcomer_a_slot(new_world):
    world = new_world(slots=slots_within(default_memory(None)))
    publish_to_each(world, add_crowd(world, 1200, HANGS), 10, within=3)
    world.add_webhook("newcomer", Endpoint())
    world.run(5)
    world.publish("newcomer")
    world.run(1)
    assert world.waits("newcomer")[0] < 0.25


def test_an_idle_account_passes_the_handshakes_of_a_crowd_with_backlogs(new_world):
    world = new_world(nodes=0)
    for account in add_crowd(world, 5, HANGS):
        world.publish(account, 20)
    worker = Worker(world)
    worker.run_cycle()
    crowd = worker.starts()
    world.run(0.5)
    world.add_webhook("idle", Endpoint())
    world.publish("idle")
    worker.run_cycle()
    (idle,) = worker.starts()
    assert len(crowd) == 100
    assert idle.priority < min(start.priority for start in crowd)
