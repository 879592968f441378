"""A stopping node waits for its attempts in flight, but other nodes need not wait for them."""

from tests.simulation.endpoints import HANGS, Endpoint


def test_a_stopping_node_releases_its_other_lanes_while_an_attempt_hangs(new_world):
    world = new_world(nodes=2)
    stopping, other = world.nodes
    other.frozen_until = 0.3  # so that the first gets both lanes
    hanging = world.add_webhook("hanging", Endpoint(HANGS))
    world.add_webhook("healthy", Endpoint())
    world.publish("hanging", 40)
    world.publish_steadily("healthy", 4, 2)
    world.run(0.4)
    assert world.sql("SELECT owner FROM lanes") == [(stopping.lease.owner,)] * 2

    stopping.scheduler.stop()
    world.run(2)
    assert None not in world.waits("healthy")
    assert max(world.waits("healthy")) < 0.5
    assert len(hanging.requests) == stopping.scheduler.in_flight
