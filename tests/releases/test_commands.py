"""`hookwell db` on a release's database."""

import sys
from functools import partial

import pytest

from hookwell.domain.errors import CannotStart
from tests.releases.checks import check_all_goes_on, check_answers, check_cursors
from tests.releases.frozen import columns_of, rows_of
from tests.support.databases import Postgres

pytestmark = pytest.mark.slow

RENAMED_COLUMNS = {
    ("queue", "ticket"): "claim_token",
    ("queue", "line"): "tier",
    ("attempts", "ticket"): "claim_token",
    ("bodies", "ticket"): "claim_token",
    ("lanes", "holder"): "owner",
    ("lanes", "width"): "concurrency",
    ("lanes", "pushback_rate"): "backpressure_rate",
    ("traffic", "holder"): "worker",
    ("webhooks", "gathering"): "queueing_recovery",
    ("webhooks", "mended_at"): "fixed_at",
}
_RECOVERY = "pk, id, webhook_pk, generation, done, started_at, finished_at"
_BULK_ACTION = "id, actor, account_pk, selection, done, started_at, finished_at"
# For each table that was merged into `background_jobs`, a query for its rows before and after.
MERGED_TABLES = {
    "recoveries": (
        f"SELECT {_RECOVERY}, total, all_queued FROM recoveries ORDER BY pk",
        f"SELECT {_RECOVERY}, total_failed + total_missed + total_waiting, cursor IS NULL"
        " FROM background_jobs WHERE kind = 'recovery' ORDER BY pk",
    ),
    "bulk_actions": (
        f"SELECT {_BULK_ACTION}, place FROM bulk_actions ORDER BY pk",
        f"SELECT {_BULK_ACTION}, cursor FROM background_jobs WHERE kind <> 'recovery' ORDER BY pk",
    ),
}


def db(launch, release, *arguments):
    command = [sys.executable, "-m", "hookwell", "db", *arguments]
    launched = launch({"command": command}, **release.settings)
    assert launched.process.wait(120) == 0, launched.errors


def all_but_the_erased_account(database, columns):
    """Conditions by table. On SQLite, a command finishes an erasure before it exits."""
    (pks,) = database.sql(
        "SELECT a.pk, w.pk, d.pk, d.event_pk FROM accounts a, webhooks w, deliveries d "
        "WHERE a.id IS NULL AND w.account_pk = a.pk AND d.webhook_pk = w.pk"
    )
    owners = dict(zip(("account_pk", "webhook_pk", "delivery_pk", "event_pk"), pks, strict=True))
    conditions = {
        table: f"coalesce({name}, 0) <> {pk}"
        for table in columns
        for name, pk in owners.items()
        if name in columns[table]
    }
    return conditions | {"accounts": "id IS NOT NULL"}


def test_migrating_waits_to_be_asked_and_keeps_every_row(launch, upgrade, release, database):
    columns = columns_of(database)
    released = rows_of(database, columns)
    with pytest.raises(CannotStart, match="hookwell db migrate"):
        upgrade(migrate=False)
    assert (columns_of(database), rows_of(database, columns)) == (columns, released)

    conditions = all_but_the_erased_account(database, columns)
    newer = (
        "SELECT count(*) FROM history h WHERE webhook_pk = history.webhook_pk AND pk > history.pk"
    )
    conditions["history"] += f" AND ({newer}) < 200"  # which is all that a history keeps now
    workers_notes = {"stalled", "blocked_until", "former_timeout_until"}
    for table in ("lanes", "webhooks"):
        columns[table] = [name for name in columns[table] if name not in workers_notes]
    # The upgrade converts these columns, and test_converted_data.py checks the result.
    columns["fan_outs"].remove("recipients")
    columns["webhooks"].remove("wire")
    merged = [queries for table, queries in MERGED_TABLES.items() if columns.pop(table, None)]
    for table, name in (("sqlite_sequence", "name"), ("pg_sequences", "sequencename")):
        conditions[table] = " AND ".join(f"{name} NOT LIKE '{one}%'" for one in MERGED_TABLES)
    released = rows_of(database, columns, conditions)
    released_jobs = [database.sql(before) for before, _ in merged]
    db(launch, release, "migrate")
    assert [database.sql(after) for _, after in merged] == released_jobs
    new_columns = {
        table: [RENAMED_COLUMNS.get((table, name), name) for name in names]
        for table, names in columns.items()
    }
    migrated = rows_of(database, new_columns, conditions)
    for table in columns.keys() - {"alembic_version", "compatibility", "state"}:
        # A new table may bring a sequence.
        kept = [row for row in migrated[table] if "sequence" not in table or row in released[table]]
        assert kept == released[table], table
    check_answers(upgrade(migrate=False, role="api").api, release)


@pytest.mark.sqlite
def test_a_copy_to_postgresql_has_every_row_and_continues_the_work(
    launch, upgrade, release, receiver, postgres, tmp_path
):
    target = Postgres(postgres, tmp_path / "new")
    db(launch, release, "copy", "--to", target.url)
    key = release.key_files["encryption.key"].strip()
    start = partial(upgrade, **target.settings | {"encryption_key": key})

    reader = start(role="api")
    check_answers(reader.api, release)
    check_cursors(reader.api, release)
    reader.stop()
    check_all_goes_on(start(), receiver, release)
