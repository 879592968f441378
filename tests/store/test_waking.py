"""Publishing to a lane and letting go of it, at the same time, must leave its work to be found."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from hookwell.domain.delivery.cycles import Handoff, HandoffQuota, Reconciliation
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.event.events import Event
from hookwell.domain.times import DAY
from hookwell.store.admin import accounts, webhooks
from hookwell.store.db import direct
from hookwell.store.dispatch import cycles, takeovers
from hookwell.store.publish import events
from hookwell.store.queue import lanes
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql

NOW = 5_000
WAITING = "datname = current_database() AND wait_event_type = 'Lock'"


@pytest.fixture
def writers(installation, database):
    database.sql(
        "INSERT INTO lanes (webhook_pk, account_pk, concurrency, due_at) VALUES (1, 1, 1, 10)"
    )
    return installation.database.writers


def test_a_lane_that_is_due_already_stays_locked_until_the_commit(writers, database):
    with writers.transaction() as conn:
        lanes.wake(conn, [1], NOW)
        direct.flush(conn)
        assert database.sql("SELECT 1 FROM lanes FOR NO KEY UPDATE SKIP LOCKED") == []
    assert database.count("lanes", "due_at = 10") == 1


def test_a_lane_that_is_released_while_the_waking_waits_is_due_afterwards(writers, database):
    def wake():
        with writers.transaction() as conn:
            lanes.wake(conn, [1], NOW)

    with ThreadPoolExecutor() as threads, psycopg.connect(database.url) as worker:
        worker.execute("UPDATE lanes SET due_at = NULL")
        waking = threads.submit(wake)
        eventually(lambda: database.count("pg_stat_activity", WAITING))
    waking.result()
    assert database.count("lanes", f"due_at = {NOW}") == 1


def reconcile(conn):
    policy = Policy((), 20, True, "inactive", retention=DAY, audit_retention=DAY)
    cycles.reconcile(conn, Reconciliation("gone", NOW, [], [], {}), policy)


def take_over(conn):
    takeovers.free_orphans(conn, 10_000, NOW)


@pytest.fixture
def publish_with_handoff(installation, database):
    """Returns a publish whose handoff is for the only lane, which the worker "gone" owns."""
    with installation.database.writers.transaction() as conn:
        account_pk = accounts.lock_or_create(conn, "acme", NOW)
        fixed = {
            "url": "https://acme.test/",
            "events": ["*"],
            "header_names": [],
            "credentials": "",
        }
        (pk,) = webhooks.create(conn, [webhooks.NewRow(account_pk, str(uuid.uuid4()), fixed)], NOW)
        webhook = webhooks.load(conn, [pk])[pk]
    database.sql("UPDATE lanes SET owner = 'gone'")
    handoff = Handoff("gone", 7, 0, {webhook.pk: HandoffQuota(1, webhook.revision)}, 1)
    return lambda conn: events.publish(conn, [[Event("acme", "e", "a", b"1", NOW, NOW)]], handoff)


@pytest.mark.parametrize("free", [reconcile, take_over])
def test_what_a_publish_takes_while_its_lane_is_freed_is_put_back(
    installation, database, publish_with_handoff, free
):
    writers = installation.database.writers

    def free_it():
        with writers.transaction() as conn:
            free(conn)

    with ThreadPoolExecutor() as threads, writers.transaction() as conn:
        assert publish_with_handoff(conn).claims
        direct.flush(conn)
        freeing = threads.submit(free_it)
        eventually(lambda: database.count("pg_stat_activity", WAITING))
    freeing.result()
    assert database.sql("SELECT owner, due_at FROM lanes") == [(None, NOW)]
    assert database.sql("SELECT claim_token FROM queue") == [(0,)]


@pytest.mark.parametrize(
    ("owner", "claim_token", "due_at"), [("'gone'", 7, None), ("NULL", 0, NOW), ("'next'", 0, NOW)]
)
def test_a_publish_keeps_its_claim_only_if_the_lane_has_the_same_owner_at_the_commit(
    installation, database, publish_with_handoff, owner, claim_token, due_at
):
    def publish():
        with installation.database.writers.transaction() as conn:
            return publish_with_handoff(conn)

    with ThreadPoolExecutor() as threads, psycopg.connect(database.url) as worker:
        worker.execute(f"UPDATE lanes SET owner = {owner}, due_at = NULL")
        publishing = threads.submit(publish)
        eventually(lambda: database.count("pg_stat_activity", WAITING))
    assert publishing.result().claims
    assert database.sql("SELECT due_at FROM lanes") == [(due_at,)]
    assert database.sql("SELECT claim_token FROM queue") == [(claim_token,)]
