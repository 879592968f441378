"""An erasure that cannot be completed in the SQLite file is reported."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from structlog.testing import capture_logs
from typer.testing import CliRunner

from hookwell.cli import app
from hookwell.domain.times import HOUR, MINUTE, SECOND, format_instant
from tests.api.test_metrics import scrape
from tests.support.api import ADMIN_KEY
from tests.support.databases import raw_copies
from tests.support.pages import Pages
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

MARKER = "personal-marker"


@contextmanager
def long_reader(database):
    with closing(sqlite3.connect(database.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM events").fetchall()
        yield


def erase_one(api):
    api.post("/accounts/acme/erase", event_id=api.publish(data=MARKER)["id"])


def overdue(api):
    """Returns the status's overdue erasure, and checks that health and metrics agree with it."""
    found, health = api.get("/status")["overdue_erasure"], api.health()
    assert health.status_code == 200
    assert health.json()["checks"]["scrub"] == ("failing" if found else "ok")
    assert scrape(api)["erasure_overdue"] == bool(found)
    return found


def test_an_erasure_is_overdue_while_another_program_reads(server, api, database, clock):
    variables, began = {"HOOKWELL_URL": api.url, "HOOKWELL_API_KEY": ADMIN_KEY}, clock.now
    with capture_logs() as log, long_reader(database):
        erase_one(api)
        server.advance(MINUTE)
        assert overdue(api) is None
        erase_one(api)  # a second erasure does not postpone the deadline
        server.advance(10 * SECOND)
        found = overdue(api)
        assert found["since"] == format_instant(began)
        assert "Another program" in found["reason"]
        assert raw_copies(database.file.parent, MARKER)
        command = CliRunner().invoke(app, ["status"], env=variables)
        assert (command.exit_code, found["reason"] in command.stdout) == (1, True)
        text = Pages.console(api).get("/console")
        assert "An erasure is overdue" in text
        assert found["reason"] in text
        server.run_loop("scrub")
        assert [one["event"] for one in log].count("an erasure is overdue") == 1
    eventually(lambda: api.get("/status")["overdue_erasure"] is None)
    assert (overdue(api), raw_copies(database.file.parent, MARKER)) == (None, 0)


@pytest.mark.slow
def test_a_reader_alone_is_not_reported_and_each_erasure_has_a_deadline(server, api, database):
    erase_one(api)
    eventually(lambda: not database.count("state", "name = 'erasures to scrub' AND value > 0"))
    with long_reader(database):
        server.advance(HOUR)
        assert overdue(api) is None
        erase_one(api)
        assert overdue(api) is None
