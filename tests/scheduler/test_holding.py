"""Holds and cancellations, as they reach a worker that has already taken deliveries."""

from hookwell.store.queue import turns
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import HANGS, Endpoint
from tests.simulation.operators import Operator, Scope


def test_a_hold_on_a_lane_with_an_open_attempt_does_not_keep_the_worker_turning(
    new_world, monkeypatch
):
    world, taken = new_world(), []
    hanging = world.add_webhook("hanging", Endpoint(HANGS))
    world.publish("hanging")
    world.run(0.5)
    Operator(world).hold(Scope(), 60)

    def take_turn(*args, real=turns.take_turn):
        taken.append(world.time)
        return real(*args)

    monkeypatch.setattr(turns, "take_turn", take_turn)
    world.run(2)
    assert [one.ended_at > world.time for one in hanging.requests] == [True]
    assert 0 < len(taken) < 15


def test_a_worker_that_froze_during_a_turn_looks_again_before_it_starts_anything(new_world):
    world = new_world(nodes=0)
    worker = Worker(world)
    world.add_webhook("acme", Endpoint())
    world.publish("acme")

    def freeze():
        Operator(world).hold(Scope(), 60)
        world.run(2)

    worker.turn(before_the_reply=freeze)
    assert worker.starts() == []
    worker.turn()
    assert worker.starts() == []


def test_a_worker_whose_every_turn_is_slow_still_sends(new_world):
    world = new_world(nodes=0)
    worker = Worker(world)
    world.add_webhook("acme", Endpoint())
    world.publish("acme")
    for _ in range(2):
        worker.turn(before_the_reply=lambda: world.run(2))
    assert len(worker.starts()) == 1
