"""How long a worker may write requests, and how it learns of changes while cycles are late."""

import math

import pytest

from hookwell.store.admin import accounts, webhooks
from hookwell.store.maintenance import sweeps
from hookwell.store.queue import lanes
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint
from tests.simulation.operators import Operator, Scope


def pause(world, webhook):
    world.transact(webhooks.pause, webhook.pk, "manual", "admin", world.now.wall)
    world.transact(lanes.wake, [webhook.pk], world.now.wall)


def erase(world, webhook):
    world.transact(accounts.erase, webhook.account_pk, world.now.wall)


def erase_and_sweep(world, webhook):
    erase(world, webhook)
    while world.transact(sweeps.remove_erased_accounts, world.policy, world.now.wall):
        pass


CHANGES_ELSEWHERE = {
    "pause": pause,
    "hold": lambda world, _: Operator(world).hold(Scope(), 60),
    "cancel": lambda world, _: Operator(world).cancel(Scope(), reached_in=60),
    "erase the account": erase,
    "erase the account, and remove its rows": erase_and_sweep,
}


@pytest.fixture
def world(new_world):
    return new_world(nodes=0)


@pytest.fixture
def webhook(world):
    webhook = world.add_webhook("acme", Endpoint()).webhook
    world.publish("acme")
    return webhook


@pytest.fixture
def worker(world, webhook):
    """A worker with one attempt in flight."""
    worker = Worker(world)
    worker.run_cycle()
    assert len(worker.starts()) == 1
    return worker


def may_write(worker):
    return worker.scheduler.permit() > worker.world.time


@pytest.mark.parametrize("change", CHANGES_ELSEWHERE)
@pytest.mark.parametrize("cycles_are_late", [False, True])
def test_no_permit_is_renewed_without_recalling_what_has_changed(
    world, webhook, worker, change, cycles_are_late
):
    CHANGES_ELSEWHERE[change](world, webhook)
    world.run(1)
    assert not may_write(worker)
    assert worker.check() if cycles_are_late else worker.run_cycle(woken=False)
    assert (may_write(worker), set(worker.scheduler.recalls())) == (True, {webhook.pk})


def test_a_check_is_needed_only_when_cycles_are_late_and_recalls_nothing_else(world, worker):
    for _ in range(8):
        world.run(0.3)
        assert not worker.check()
        worker.run_cycle(woken=False)
    for _ in range(8):
        world.run(0.5)
        assert (may_write(worker), worker.check(), worker.scheduler.recalls()) == (True, True, [])


def test_a_check_finds_a_change_whose_wakeup_a_late_cycle_has_collected(world, webhook, worker):
    def check_meanwhile():
        world.run(1)
        assert worker.check()
        assert worker.scheduler.recalls() == [webhook.pk]

    world.run(0.3)
    pause(world, webhook)
    worker.run_cycle(woken=False, before_the_reply=check_meanwhile)


def test_a_late_cycle_does_not_undo_what_a_check_found_meanwhile(world, webhook, worker):
    def cancel_and_check():
        CHANGES_ELSEWHERE["cancel"](world, webhook)
        world.run(0.5)
        assert worker.check()

    world.publish("acme")
    worker.run_cycle(before_the_reply=cancel_and_check)
    for _ in range(3):
        assert worker.starts() == []
        worker.run_cycle()
    assert world.sql("SELECT count(*) FROM deliveries WHERE status = 'cancelled'") == [(1,)]


def test_a_check_does_not_cover_what_a_late_cycle_brings(world, worker):
    def check_meanwhile():
        world.run(1)
        assert (worker.check(), may_write(worker)) == (True, True)

    world.publish("acme")
    worker.run_cycle(before_the_reply=check_meanwhile)
    assert worker.starts() == []
    assert worker.check()
    assert len(worker.starts()) == 1


def test_checks_do_not_keep_a_worker_sending_whose_cycles_fail(world, worker):
    worker.scheduler.cycle_failed()
    world.run(1)
    assert (worker.check(), may_write(worker)) == (False, False)


def test_only_reads_that_stay_slow_stretch_the_permit(world, worker):
    world.run(1)
    for expected in (False, False, True):
        assert worker.check(before_the_reply=lambda: world.run(1))
        assert may_write(worker) == expected


@pytest.mark.parametrize("wait", ["lookup_seconds", "token_seconds", "handshake_seconds"])
def test_long_waits_are_delivered_while_every_cycle_is_slow(new_world, wait):
    world = new_world()
    endpoint = world.add_webhook("acme", Endpoint())
    setattr(endpoint, wait, 9)
    world.nodes[0].slow_cycles_until = 1000
    world.publish("acme", 20)
    world.run(40)
    assert world.sql("SELECT status, attempts FROM deliveries") == [("delivered", 1)] * 20


@pytest.mark.parametrize("wait", ["lookup_seconds", "token_seconds", "handshake_seconds"])
@pytest.mark.parametrize("rate", [1, 2.5, 20])
def test_a_backlog_with_long_waits_keeps_to_its_rate(new_world, wait, rate):
    world = new_world()
    endpoint = world.add_webhook("acme", Endpoint(), rate_limit=rate)
    setattr(endpoint, wait, 6)
    world.publish("acme", 40)
    world.run(200)
    times = [request.at for request in endpoint.requests]
    assert world.sql("SELECT status, attempts FROM deliveries") == [("delivered", 1)] * 40
    most = math.ceil(rate)
    assert min(last - first for first, last in zip(times, times[most:], strict=False)) >= 1
