"""A publish claims its deliveries for the worker, but only those that a cycle would claim."""

import pytest

from hookwell.domain.delivery.cycles import Reconciliation
from hookwell.domain.event.compression import Compressor
from hookwell.domain.event.events import Event
from hookwell.domain.http.outcomes import Outcome
from hookwell.store.admin import webhooks
from hookwell.store.publish import events
from hookwell.store.queue import lanes
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint
from tests.simulation.operators import Operator, Scope

PK = 1  # of the only webhook


def idle_worker(world, **options):
    """Returns a worker that owns the lane, which has nothing to do."""
    world.add_webhook("acme", Endpoint(), **options)
    worker = Worker(world)
    world.publish("acme")
    worker.run_cycle()
    [start] = worker.starts()
    worker.finish(start, Outcome(5, 200))
    world.time += 0.1
    worker.run_cycle()
    world.time += 0.1
    return worker


def handoff_under_way(world):
    """A publish has committed with one claim, and the worker has not been told yet."""
    worker = idle_worker(world)
    handoff = worker.plan_handoff("acme")
    [claim] = world.publish("acme", handoff=handoff)
    return worker, handoff, claim


def sent_after_cycles(worker):
    """Runs a few cycles, and returns the ids of the events that start."""
    started = []
    for _ in range(3):
        worker.world.time += 0.3
        worker.run_cycle()
        started += [start.claim.event_id for start in worker.starts()]
    return started


def test_an_event_starts_without_a_cycle(new_world):
    world = new_world(nodes=0)
    worker = idle_worker(world)
    handoff = worker.plan_handoff("acme")
    worker.handed_off(handoff, world.publish("acme", handoff=handoff))
    [start] = worker.starts()
    assert world.sql("SELECT due_at FROM lanes") == [(None,)]

    worker.finish(start, Outcome(5, 200))
    assert sent_after_cycles(worker) == []
    assert world.sql("SELECT status, attempts FROM deliveries") == [("delivered", 1)] * 2


@pytest.mark.parametrize("data", ['"ü"'.encode(), b"1" * 8192, b"1" * 8193], ids=len)
@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("options", [{}, {"bare_body": True, "filter": "data"}], ids=str)
def test_its_claim_is_the_one_that_a_cycle_reads(new_world, data, compress, options):
    world = new_world(nodes=0)
    worker = idle_worker(world, **options)
    event = Event("acme", "own", "a.b", data, 7, world.now.wall, traceparent="00-trace")
    event.compressed = Compressor().compress(data) if compress else None
    [handed] = world.transact(events.publish, [[event]], worker.plan_handoff("acme")).claims

    world.sql("UPDATE queue SET claim_token = 0")
    worker.run_cycle()
    [start] = worker.starts()
    assert handed == start.claim._replace(claim_token=handed.claim_token)


def test_what_the_lane_has_no_room_for_is_left_to_a_cycle(new_world):
    world = new_world(nodes=0)
    worker = idle_worker(world, max_in_flight=4)
    handoff = worker.plan_handoff("acme")
    assert len(world.publish("acme", 50, handoff=handoff)) == 4
    assert world.sql("SELECT count(*) FROM queue WHERE claim_token = 0") == [(46,)]
    assert world.sql("SELECT due_at FROM lanes") == [(world.now.wall,)]


def test_a_new_event_does_not_pass_a_backlog(new_world):
    world = new_world(nodes=0)
    worker = idle_worker(world)
    world.publish("acme", 500)
    worker.run_cycle()
    worker.starts()
    assert worker.plan_handoff("acme") is None


def test_an_ordered_webhook_gets_nothing(new_world):
    world = new_world(nodes=0)
    assert idle_worker(world, ordered=True).plan_handoff("acme") is None


def test_an_event_that_was_left_to_a_cycle_neither_stops_handoffs_nor_starves(new_world):
    world = new_world(nodes=0)
    worker = idle_worker(world, max_in_flight=1)
    world.publish("acme")
    worker.scheduler.woken([PK], world.now)
    handoff = worker.plan_handoff("acme")
    worker.handed_off(handoff, world.publish("acme", handoff=handoff))
    [start] = worker.starts()

    worker.run_cycle(woken=False)
    worker.finish(start, Outcome(5, 200))
    assert worker.plan_handoff("acme") is None
    assert sent_after_cycles(worker) == [list(world.accepted)[1]]


def edit(world):
    world.transact(lambda conn: webhooks.change(conn, PK, url="https://elsewhere.test/"))


UNKNOWN_TO_THE_WORKER = {
    "an edit": edit,
    "a hold": lambda world: Operator(world).hold(Scope(), 60),
    "a cancellation": lambda world: Operator(world).cancel(Scope()),
    "a takeover": lambda world: world.transact(lanes.free, [PK], world.now.wall),
    "a block": lambda world: world.sql("UPDATE lanes SET blocked_for = 1000"),
}


@pytest.mark.parametrize("what", UNKNOWN_TO_THE_WORKER)
def test_nothing_is_handed_off_after(new_world, what):
    world = new_world(nodes=0)
    handoff = idle_worker(world).plan_handoff("acme")
    assert handoff
    UNKNOWN_TO_THE_WORKER[what](world)
    assert world.publish("acme", handoff=handoff) == []
    assert world.sql("SELECT claim_token FROM queue") == [(0,)]


def test_claims_of_a_webhook_that_has_changed_since_are_made_again(new_world):
    world = new_world(nodes=0)
    worker, handoff, claim = handoff_under_way(world)
    edit(world)
    world.time += 0.01
    worker.run_cycle()
    worker.handed_off(handoff, [claim])
    assert worker.starts() == []
    assert sent_after_cycles(worker) == [claim.event_id]


def test_claims_that_arrive_while_their_lane_is_released_are_sent_once(new_world):
    world = new_world(nodes=0)
    worker, handoff, claim = handoff_under_way(world)
    world.time += 0.75  # The lane has now been idle for a second, and the permit is still valid.
    worker.run_cycle(woken=False)
    world.time += 0.3

    def arrive():
        assert world.sql("SELECT owner FROM lanes") == [(None,)]
        worker.handed_off(handoff, [claim])
        assert worker.starts() == []

    worker.run_cycle(woken=False, before_the_reply=arrive)
    assert sent_after_cycles(worker) == [claim.event_id]


def test_a_publish_of_unknown_fate_is_followed_by_a_reconciliation(new_world):
    world = new_world(nodes=0)
    worker, handoff, claim = handoff_under_way(world)
    worker.run_cycle(before_the_reply=lambda: worker.handed_off(handoff, None))
    assert isinstance(worker.run_cycle(), Reconciliation)
    assert sent_after_cycles(worker) == [claim.event_id]
