"""How running nodes handle a database that has lost commits, or whose clock has jumped."""

import signal

import pytest

from hookwell.domain.times import DAY
from tests.support.databases import Postgres
from tests.support.postgres import PostgresServer
from tests.support.receivers import hang
from tests.support.relay import Relay
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql

FEED = "/accounts/acme/feed"


class Cluster:
    """A primary and its standby, behind one address."""

    def __init__(self, request, background, folder):
        self.primary = PostgresServer("fsync=off")
        request.addfinalizer(self.primary.close)
        database, self._relay = Postgres(self.primary, folder), Relay(background, self.primary.port)
        self.name, self.standby = database.name, self.primary.standby()
        request.addfinalizer(self.standby.close)
        url = self.primary.url(self.name, self._relay.port)
        self.settings = database.settings | {"database_url": url}

    def stop_replicating(self):
        self.standby.catch_up()
        self.standby.fall_behind()

    def fail_over(self, server):
        self.standby.promote()
        self._relay.point_at(self.standby.port)
        self._relay.cut()
        eventually(lambda: server.api.health().is_success, timeout=60)


@pytest.fixture
def cluster(request, background, tmp_path):
    return Cluster(request, background, tmp_path)


def test_a_feed_cursor_from_the_old_primary_is_refused(launch, cluster):
    server = launch(**cluster.settings).ready()
    api = server.api
    api.publish_many(2)
    cluster.stop_replicating()
    api.publish_many(50)
    cursor = api.http.get(FEED, params={"limit": 200}).json()["next_cursor"]
    cluster.fail_over(server)

    api.publish_many(70)
    assert api.refusal(409, "GET", f"{FEED}?after={cursor}")["code"] == "cursor_expired"


def test_a_result_that_the_failover_lost_is_repeated_and_the_webhook_goes_on(
    launch, cluster, receiver
):
    server, gate = launch(**cluster.settings, timeout="60s").ready(), receiver.gate()
    webhook = server.api.webhook(receiver.url())
    taken = webhook.publish()
    receiver.wait_for()
    cluster.stop_replicating()
    gate.open()
    server.api.wait_for(taken, status="delivered")
    eventually(lambda: cluster.primary.sql("SELECT 1 FROM lanes WHERE owner IS NULL", cluster.name))
    cluster.fail_over(server)

    server.api.wait_for(taken, status="delivered")
    assert webhook.attempt_once()["status"] == "delivered"


def test_a_lost_row_is_not_confused_with_a_new_row_that_has_its_pk(launch, cluster, new_receiver):
    slow, stranger, failing = new_receiver(), new_receiver(), new_receiver(500)
    server, gate = launch(**cluster.settings, timeout="60s").ready(), slow.gate()
    api = server.api
    cluster.stop_replicating()
    api.webhook(slow.url(), account="lost").publish()
    slow.wait_for()
    api.webhook(stranger.url(), account="also-lost").attempt_once()
    cluster.fail_over(server)

    first, second = (api.webhook(failing.url(), account=name) for name in ("new", "also-new"))
    pending = first.attempt_once()["id"]
    second.attempt_once()
    gate.open()
    assert server.stop() == 0
    delivery = launch(**cluster.settings).ready().api.delivery(pending)
    assert (delivery["status"], len(delivery["attempt_log"])) == ("pending", 1)
    assert (len(stranger.requests), len(failing.requests)) == (1, 2)


def webhook_whose_lane_was_freed(api, database, receiver, **options):
    """Frees a lane that has an attempt in flight, without its node knowing."""
    webhook, gate = api.webhook(receiver.url(), **options), receiver.gate()
    webhook.publish()
    receiver.wait_for()
    receiver.answer = 200
    database.sql("UPDATE lanes SET owner = NULL, due_at = NULL")
    return webhook, gate


def test_a_lane_that_is_acquired_again_sends_each_event_once(
    launch, database, receiver, new_receiver
):
    server = launch(timeout="60s").ready()
    _, gate = webhook_whose_lane_was_freed(server.api, database, receiver)
    # An event for a lane that the worker does not own makes the same cycle acquire lanes.
    server.api.webhook(new_receiver().url())
    server.api.publish()
    receiver.wait_for(2)
    gate.open()
    assert server.stop() == 0
    assert len(receiver.requests) == 2


def test_a_lane_that_is_acquired_again_goes_on_after_a_rewind(launch, database, receiver):
    api = launch(timeout="60s").ready().api
    webhook, gate = webhook_whose_lane_was_freed(api, database, receiver, rate_limit=1)
    api.publish_many(4)
    receiver.wait_for(2)
    database.sql("UPDATE nodes SET expires_at = expires_at - 1")
    receiver.wait_for(5)
    gate.open()
    assert webhook.attempt_once()["status"] == "delivered"


def test_a_jump_of_the_databases_clock_ends_no_lease_of_a_living_node(launch, database):
    nodes = [launch(timeout="1s").ready() for _ in range(2)]
    names = sorted(database.sql("SELECT id FROM nodes"))
    database.sql(
        f"""
        CREATE TABLE beats (at timestamptz DEFAULT now());
        CREATE FUNCTION backdate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO beats DEFAULT VALUES;
            NEW.expires_at = NEW.expires_at - {40 * DAY};
            RETURN NEW;
        END $$;
        CREATE TRIGGER jump BEFORE UPDATE ON nodes FOR EACH ROW EXECUTE FUNCTION backdate()
        """
    )
    eventually(lambda: database.count("beats") >= 14, timeout=60)
    assert sorted(database.sql("SELECT id FROM nodes")) == names
    assert not any("declared dead" in node.errors for node in nodes)


def test_a_dead_node_is_taken_over_after_the_databases_clock_was_set_back(
    launch, database, receiver
):
    receiver.answer = hang
    doomed = launch(timeout="3s").ready()
    delivery_id = doomed.api.webhook(receiver.url()).publish()
    receiver.wait_for()
    doomed.stop(signal.SIGKILL)
    database.sql(f"UPDATE nodes SET expires_at = expires_at + {40 * DAY}")

    receiver.answer = 200
    launch(timeout="3s").ready().api.wait_for(delivery_id, status="delivered")
