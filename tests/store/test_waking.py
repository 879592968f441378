"""Waking a lane and releasing it as empty, at the same time, must leave it due."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from hookwell.store.queue import lanes
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql

NOW = 5_000


@pytest.fixture
def engine(installation, database):
    database.sql("INSERT INTO lanes (webhook_pk, account_pk, width, due_at) VALUES (1, 1, 1, 10)")
    return installation.database.writers.engine


def test_a_lane_that_is_due_already_stays_locked_until_the_commit(engine, database):
    with engine.begin() as conn:
        lanes.wake(conn, [1], NOW)
        assert database.sql("SELECT 1 FROM lanes FOR NO KEY UPDATE SKIP LOCKED") == []
    assert database.count("lanes", "due_at = 10") == 1


def test_a_lane_that_is_released_while_the_waking_waits_is_due_afterwards(engine, database):
    def wake():
        with engine.begin() as conn:
            lanes.wake(conn, [1], NOW)

    waiting = "datname = current_database() AND wait_event_type = 'Lock'"
    with ThreadPoolExecutor() as threads, psycopg.connect(database.url) as worker:
        worker.execute("UPDATE lanes SET due_at = NULL")
        waking = threads.submit(wake)
        eventually(lambda: database.count("pg_stat_activity", waiting))
    waking.result()
    assert database.count("lanes", f"due_at = {NOW}") == 1
