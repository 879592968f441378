"""Failures that share a cause on Hookwell's side do not count against endpoints."""

import pytest

from hookwell.domain.delivery.timing import WorkerCensus
from hookwell.domain.http.send_requests import NotSent
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint


@pytest.fixture
def world(new_world):
    return new_world(schedule=(1, 1))


def add(world, count, account="a{}", host="host-{}", reachable=True):
    for number in range(count):
        url = f"https://{host.format(number)}.test/"
        world.add_webhook(account.format(number), Endpoint(), url=url).reachable = reachable
    return sorted({account.format(number) for number in range(count)})


def cannot_send(world):
    return world.nodes[0].scheduler.cannot_send


def one(world, query):
    return world.sql(query)[0][0]


@pytest.mark.slow
def test_an_outage_costs_at_most_one_attempt_and_the_first_success_restarts_the_rest(world):
    accounts = add(world, 30)
    world.network_works, began = False, world.now.wall
    for account in accounts:
        world.publish(account, 25)
    world.run(10)
    tries = world.failed_connections
    world.run(300)
    assert 100 < world.failed_connections - tries <= 4 * 300
    assert cannot_send(world).since - began < 1000
    assert one(world, "SELECT max(attempts) FROM deliveries") <= 1

    world.network_works = True
    world.run(3)
    assert cannot_send(world) is None
    assert one(world, "SELECT count(*) FROM deliveries WHERE status = 'delivered'") == 30 * 25


@pytest.mark.parametrize("shared", [{"account": "acme"}, {"host": "popular"}])
def test_one_customer_or_one_popular_host_is_no_outage(world, shared):
    for account in add(world, 30, reachable=False, **shared):
        world.publish(account)
    for _ in range(10):
        world.run(0.5)
        assert cannot_send(world) is None
    assert world.sql("SELECT DISTINCT status, attempts FROM deliveries") == [("failed", 3)]


def test_hosts_that_have_long_been_dead_are_no_outage(world):
    accounts = add(world, 30, reachable=False)
    world.sql("UPDATE webhooks SET failing_since = ?", world.now.wall - 3_600_000)
    for account in accounts:
        world.publish(account)
    world.run(5)
    assert world.sql("SELECT DISTINCT status, attempts FROM deliveries") == [("failed", 3)]


@pytest.mark.slow
def test_mistaking_dead_hosts_for_an_outage_delays_no_other_account(world):
    for account in add(world, 30, reachable=False):
        world.publish(account)
    world.add_webhook("healthy", Endpoint())
    world.run(10)
    assert cannot_send(world)
    world.publish_steadily("healthy", 10, 30)
    world.run(31)
    assert max(world.waits("healthy")) < 0.25
    assert cannot_send(world) is None
    assert one(world, "SELECT count(*) FROM deliveries WHERE status = 'failed'") == 30


def test_an_outage_ends_when_nothing_is_left_to_try(world):
    for account in add(world, 30, reachable=False):
        world.publish(account)
    world.run(5)
    assert cannot_send(world)
    world.sql("DELETE FROM queue")
    world.run(60)
    assert cannot_send(world) is None


@pytest.mark.slow
def test_a_node_that_cannot_send_leaves_the_work_to_one_that_can(new_world):
    world = new_world(nodes=2, schedule=(1, 1))
    world.nodes[0].is_cut_off = True
    for number, account in enumerate(add(world, 30)):
        world.after(number / 10, world.publish_steadily, account, 1, 20)
    world.run(30)
    assert cannot_send(world)
    assert world.sql("SELECT DISTINCT status FROM deliveries") == [("delivered",)]


@pytest.mark.parametrize(
    ("working", "failing", "ours"), [(1, 1, False), (2, 2, True), (4, 2, False), (4, 3, True)]
)
def test_with_few_hosts_an_outage_needs_most_of_those_that_have_responded(
    world, working, failing, ours
):
    accounts = add(world, working)
    for account in accounts:
        world.publish(account)
    world.run(1)
    world.network_works = False
    for account in accounts[:failing]:
        world.publish(account)
    world.run(5)
    assert bool(cannot_send(world)) is ours
    assert one(world, "SELECT count(*) FROM deliveries WHERE status = 'failed'") == failing * (
        not ours
    )


def test_a_few_hosts_that_never_responded_are_no_outage(world):
    world.add_webhook("healthy", Endpoint())
    world.publish("healthy")
    world.run(1)
    for account in add(world, 4, reachable=False):
        world.publish(account)
    world.run(5)
    assert one(world, "SELECT count(*) FROM deliveries WHERE status = 'failed'") == 4


def test_a_lane_is_left_to_another_worker_only_after_its_backoff(new_world):
    world = new_world(nodes=0)
    world.add_webhook("acme", Endpoint())
    world.publish("acme")
    worker = Worker(world)
    worker.lease.census = WorkerCensus(workers=2, busy_lanes=0, able_workers=1)
    worker.run_cycle()
    [start] = worker.starts()
    worker.finish(start, NotSent("the executor has died"))

    def is_released_after(seconds):
        world.time += seconds
        return any(poll.release for poll in worker.run_cycle().polls.values())

    assert [is_released_after(0.3) for _ in range(4)] == [False, False, False, True]
