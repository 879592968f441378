"""The database may go back to an earlier state, which a node learns only from its heartbeat."""

from hookwell.domain.http.outcomes import Outcome
from tests.scheduler.by_hand import Worker
from tests.simulation.endpoints import Endpoint


def test_a_delivery_claimed_twice_is_not_started_once_the_failover_is_known(new_world):
    world = new_world(nodes=0)
    world.add_webhook("acme", Endpoint())
    worker = Worker(world)
    world.publish("acme")
    worker.run_cycle()
    [first] = worker.starts()

    world.publish("acme")
    fail_over = world.snapshot()
    worker.run_cycle()
    fail_over()  # The lane is still owned, but the second delivery's claim is lost.
    worker.run_cycle()
    worker.lease.rewinds += 1
    assert worker.starts() == []

    worker.finish(first, Outcome(5, 200))
    assert worker.scheduler.must_reconcile
    worker.run_cycle()
    worker.run_cycle()
    [second] = worker.starts()
    assert second.claim.delivery_id != first.claim.delivery_id
