"""A SQLite file that was made without `auto_vacuum` is rewritten once."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from hookwell.installation import open_installation
from hookwell.settings import load_settings
from hookwell.store.db.sqlite_file import shrink
from tests.support.databases import raw_copies
from tests.support.servers import as_variables

pytestmark = pytest.mark.sqlite

MARKER = "personal-marker"


@pytest.fixture
def restart(base_settings):
    """Opens the installation and closes it. Returns what the start logged."""

    def restart():
        settings = load_settings(as_variables(base_settings))
        with capture_logs() as log, open_installation(settings, migrate=True):
            return " ".join(line.get("reason", line["event"]) for line in log)

    return restart


@pytest.fixture(autouse=True)
def old_file(restart, database):
    assert "rewrit" not in restart()
    with closing(sqlite3.connect(database.file)) as connection:
        connection.executescript(
            """
            PRAGMA auto_vacuum = NONE;
            VACUUM;
            PRAGMA secure_delete = ON;
            INSERT INTO accounts (id, emails, created_at) VALUES ('kept', '[]', 0);
            CREATE TABLE filler AS SELECT zeroblob(3e6) AS zeros;
            DROP TABLE filler;
            """
        )
    database.plant_copy("accounts", MARKER)


def assert_whole_and_clean(database, *, rewritten):
    assert raw_copies(database.file.parent, MARKER) == 0
    assert (database.file.stat().st_size < 1e6) == rewritten
    assert {file.name for file in database.file.parent.glob("*")} == {
        "encryption.key",
        "hookwell.db",
        "hookwell.lock",
    }
    assert database.sql("PRAGMA auto_vacuum") == [(2 if rewritten else 0,)]
    assert database.sql("PRAGMA integrity_check") == [("ok",)]
    assert database.sql("SELECT id FROM accounts") == [("kept",)]


def test_the_first_start_rewrites_it(restart, database):
    assert "rewriting" in restart()
    assert_whole_and_clean(database, rewritten=True)
    assert restart() == ""


def test_without_room_it_is_overwritten_as_it_is_and_rewritten_later(
    restart, database, monkeypatch
):
    full = shutil.disk_usage(database.file)._replace(free=100_000)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda folder: full)
        assert "bytes free" in restart()
    assert_whole_and_clean(database, rewritten=False)
    restart()
    assert_whole_and_clean(database, rewritten=True)


def test_a_rewrite_that_fails_does_not_stop_the_start(restart, database, monkeypatch):
    def refuse_the_copy(conn, text):
        if text.startswith("auto_vacuum ="):
            conn.connection.driver_connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        return pragma(conn, text)

    pragma = shrink.pragma
    monkeypatch.setattr(shrink, "pragma", refuse_the_copy)
    assert "too many attached" in restart()
    assert_whole_and_clean(database, rewritten=False)


def test_after_a_kill_during_the_rewrite_the_next_start_does_without_it(restart, database):
    database.sql("INSERT INTO state VALUES ('rewriting the file', 1)")
    assert "interrupted" in restart()
    assert_whole_and_clean(database, rewritten=False)
    restart()
    assert_whole_and_clean(database, rewritten=True)
