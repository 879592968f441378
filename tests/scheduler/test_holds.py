"""How holds and cancellations reach a worker that has already claimed deliveries."""

import pytest

from hookwell.store.dispatch import cycles
from hookwell.store.jobs import cancellations, job_table, selections
from hookwell.store.queue import lanes
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import HANGS, Endpoint
from tests.simulation.operators import Operator, Scope


def with_an_unstarted_claim(world):
    """The claim's lane has nothing else due, so no cycle polls it."""
    worker = Worker(world)
    world.add_webhook("acme", Endpoint())
    world.publish("acme")
    worker.run_cycle()
    return worker


def starts_after_the_next_news(worker):
    worker.world.run(0.3)
    worker.run_cycle(woken=False)
    return worker.starts()


@pytest.mark.parametrize("deed", ["nothing", "hold", "cancel"])
def test_an_unstarted_claim_is_stopped(new_world, deed):
    world = new_world(nodes=0)
    worker = with_an_unstarted_claim(world)
    if deed == "hold":
        Operator(world).hold(Scope(), 60)
    elif deed == "cancel":
        Operator(world).cancel(Scope(), reached_in=60)
    assert len(starts_after_the_next_news(worker)) == (deed == "nothing")


def test_a_cancellation_that_ends_during_a_cycle_is_not_missed(new_world, monkeypatch):
    """On PostgreSQL, each statement of a cycle sees what was committed since the previous one."""
    world = new_world(nodes=0)
    worker = with_an_unstarted_claim(world)
    Operator(world).cancel(Scope(), reached_in=60)

    def check_changes(conn, owner, real=lanes.collect_wakeups):
        woken, (action,) = real(conn, owner), job_table.running(conn, "cancellation")
        found = selections.events_after(conn, action.selected, action.cursor)
        cancellations.step(conn, action, found, world.now.wall)
        return woken

    monkeypatch.setattr(lanes, "collect_wakeups", check_changes)
    assert starts_after_the_next_news(worker) == []


def test_running_cancellations_come_in_one_order_so_that_cycles_cannot_deadlock(new_world):
    world = new_world(nodes=0)
    for _ in range(3):
        Operator(world).cancel(Scope(), reached_in=60)
    world.sql("PRAGMA reverse_unordered_selects = ON")
    assert [one.pk for one in world.transact(job_table.running, "cancellation")] == [1, 2, 3]


def test_a_hold_on_a_lane_with_an_open_attempt_does_not_make_the_worker_run_cycles_nonstop(
    new_world, monkeypatch
):
    world, taken = new_world(), []
    hanging = world.add_webhook("hanging", Endpoint(HANGS))
    world.publish("hanging")
    world.run(0.5)
    Operator(world).hold(Scope(), 60)

    def run_cycle(*args, real=cycles.run_cycle):
        taken.append(world.time)
        return real(*args)

    monkeypatch.setattr(cycles, "run_cycle", run_cycle)
    world.run(2)
    assert [one.ended_at > world.time for one in hanging.requests] == [True]
    assert 0 < len(taken) < 15


def test_a_worker_that_froze_during_a_cycle_looks_again_before_it_starts_anything(new_world):
    world = new_world(nodes=0)
    worker = Worker(world)
    world.add_webhook("acme", Endpoint())
    world.publish("acme")

    def freeze():
        Operator(world).hold(Scope(), 60)
        world.run(2)

    worker.run_cycle(before_the_reply=freeze)
    assert worker.starts() == []
    worker.run_cycle()
    assert worker.starts() == []
