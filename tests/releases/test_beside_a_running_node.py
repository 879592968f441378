"""On PostgreSQL, a release's nodes are still at work when the first new one migrates."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.releases.checks import check_answers
from tests.support.waiting import eventually

pytestmark = [pytest.mark.postgresql, pytest.mark.slow]


@pytest.mark.parametrize("tables", [("accounts", "events"), ("events", "accounts")], ids="-".join)
def test_migrating_does_not_deadlock_with_a_transaction(upgrade, release, database, tables):
    waiting = "NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = '{}')"
    with ThreadPoolExecutor() as threads, psycopg.connect(database.url) as node:
        node.execute(f"SELECT FROM {tables[0]}")
        starting = threads.submit(upgrade, role="api")
        eventually(lambda: database.count("pg_locks", waiting.format(database.name)))
        node.execute(f"SELECT FROM {tables[1]}")
    check_answers(starting.result().api, release)
