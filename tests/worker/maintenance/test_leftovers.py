"""Erased data does not appear in the raw bytes of any file in the data folder."""

import random
import sqlite3
from contextlib import closing

import pytest

from hookwell.domain.times import DAY
from hookwell.store.db.sqlite_file import overwrite
from hookwell.store.maintenance import before_closing
from tests.support.api import noise
from tests.support.databases import raw_copies
from tests.support.receivers import response
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

DEADLINE_SECONDS = 60  # as docs/how-to/erasure.md states it for a small file
MARKER = "personal-marker"
PEOPLE = 10


def copies(database, text=MARKER):
    return raw_copies(database.file.parent, text)


def wait_until_gone(database, text=MARKER):
    eventually(lambda: not copies(database, text), DEADLINE_SECONDS)


def erase(api):
    tags = [f"{person}:{MARKER}" for person in range(PEOPLE)]
    return sum(api.post("/accounts/acme/erase", tag=tag)["erased"] for tag in tags)


async def quote(request, writer):
    return response(400, request.body)


def publish_mixed(api, count, account="acme"):
    """Half are personal. Sizes and tags vary, so that SQLite has to move rows between pages."""
    chance, events = random.Random(1), []
    for number in range(count):
        personal = number % 2 == 0
        word = MARKER if personal else "other"
        details = [f"{chance.random()}:{word}" + "x" * chance.randrange(200) for _ in range(8)]
        events.append(
            {
                "account": account if personal else "acme",
                "event": "a",
                "data": [word] * chance.randrange(1, 60),
                "tags": [f"{chance.randrange(PEOPLE)}:{word}", *details],
                "ordering_key": f"{chance.random()}:{word}",
            }
        )
    for at in range(0, count, 100):
        api.post("/events/batch", events=events[at : at + 100])


@pytest.fixture
def quoted(api, database, new_receiver):
    """Publishes, and returns once endpoints have quoted every event back."""

    def publish(account="acme", count=900):
        receiver = new_receiver(quote)
        for owner in {account, "acme"}:
            api.webhook(receiver.url(f"/{owner}"), owner, ordered=True)
        publish_mixed(api, count, account)
        eventually(lambda: database.count("attempts") == count, 60)

    return publish


def test_erased_events_are_gone_by_the_deadline(api, database, quoted):
    quoted()
    assert erase(api) == 450
    assert MARKER not in database.dump()
    wait_until_gone(database)
    assert database.sql("PRAGMA integrity_check") == [("ok",)]
    assert database.count("events", "size > 0") == 450


def test_erased_events_are_gone_right_after_a_clean_stop(server, api, database, quoted):
    quoted()
    erase(api)
    server.stop()
    assert copies(database) == 0


@pytest.mark.parametrize("stop", [pytest.param(False, marks=pytest.mark.slow), True])
def test_a_deleted_account_is_gone(server, api, database, quoted, stop):
    """Only its id remains, in the audit log."""
    api.put("/accounts/leaving", name=MARKER, emails=[f"{MARKER}@example.com"])
    quoted("leaving")
    api.delete("/accounts/leaving")
    if stop:
        server.stop()
        assert copies(database) == 0
    wait_until_gone(database)
    assert database.count("events") == 450


def test_what_a_reader_kept_in_the_wal_is_gone_once_it_has_finished(server, api, database, quoted):
    quoted(count=90)
    with closing(sqlite3.connect(database.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM events").fetchall()
        erase(api)
        server.run_loop("scrub")
        api.publish()
        assert MARKER in repr(reader.execute("SELECT * FROM events").fetchall())
    wait_until_gone(database)


def test_what_a_reader_kept_through_a_stop_is_gone_after_the_next_start(
    start, server, api, database, monkeypatch
):
    monkeypatch.setattr(before_closing, "_READERS_SECONDS", 0)
    publish_mixed(api, 20)
    with closing(sqlite3.connect(f"file:{database.file}?mode=ro", uri=True)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM events").fetchall()
        api.delete("/accounts/acme")
        server.stop()
        assert copies(database)
    start()
    wait_until_gone(database)


def test_a_deleted_webhooks_sealed_secrets_are_gone(api, database, receiver):
    webhook = api.webhook(receiver.url())
    [(sealed,)] = database.sql("SELECT credentials FROM webhooks")
    assert copies(database, sealed)
    api.delete(webhook.path)
    wait_until_gone(database, sealed)


def test_what_retention_removed_is_gone_within_a_day_and_the_file_shrinks(server, api, database):
    large = noise(140_000)
    for _ in range(2):
        publish_mixed(api, 300)
        api.post("/events/batch", events=[{"account": "a", "event": "a", "data": large}] * 50)
        database.sql("PRAGMA wal_checkpoint")
        assert database.file.stat().st_size > 5_000_000
        server.advance(31 * DAY)
        eventually(lambda: not database.count("events"))
        server.advance(DAY)
        wait_until_gone(database)
        eventually(lambda: database.file.stat().st_size < 1_500_000)


def test_nothing_is_overwritten_while_nothing_was_deleted(server, api, database):
    publish_mixed(api, 100)
    server.advance(2 * DAY)
    server.run_loop("scrub")
    server.stop()
    assert database.count("state", "name LIKE '%scrub%'") == 0


def test_continuous_erasures_and_publishes_do_not_postpone_the_deadline(api, database, monkeypatch):
    monkeypatch.setattr(overwrite, "_PAGES_READ_PER_STEP", 100)
    publish_mixed(api, 900)
    erase(api)

    def gone_after_another_erasure():
        api.post("/accounts/acme/erase", event_id=api.publish()["id"])
        return not copies(database)

    eventually(gone_after_another_erasure, DEADLINE_SECONDS)
