"""The production guide's advice for a SQLite outbox that two users share."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.project import code_blocks, program, run

pytestmark = [
    pytest.mark.sqlite,
    pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users"),
]

SHOP, HOOKWELL = 61001, 61002


def python_as(user):
    """Runs Python as a user in the shop's group.

    The user may read any file, because Python may be installed in root's home folder.
    """
    ids = (f"--reuid={user}", f"--regid={user}", f"--groups={SHOP}")
    reading = ("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search")
    return [program("setpriv"), *ids, *reading, sys.executable]


@pytest.fixture
def shared():
    """Returns a folder that other users can enter, unlike `tmp_path`."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def test_both_can_write_when_hookwell_has_opened_the_file_first(shared, launch, receiver):
    for name, owner in (("db", SHOP), ("state", HOOKWELL)):
        (shared / name).mkdir()
        shutil.chown(shared / name, owner, owner)
    file = shared / "db/shop.db"

    def application(sql):
        code = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
        run(*python_as(SHOP), "-c", code, file, sql, umask=0o022)

    schema = run(sys.executable, "-m", "hookwell", "outbox", "schema", "--dialect", "sqlite")
    application(f"PRAGMA journal_mode = WAL; {schema}")
    (advice,) = [one for one in code_blocks("docs/how-to/production.md", "sh") if "chgrp" in one]
    run("sh", "-ec", advice.replace("/srv/shop", str(shared)).replace(" shop ", f" {SHOP} "))

    settings = {"data_dir": shared / "state", "outbox_url": f"sqlite:///{file}"}
    as_in_the_unit = {"command": [*python_as(HOOKWELL), "-m", "hookwell", "serve"], "umask": 0o077}
    api = launch(as_in_the_unit, allow_http=True, **settings).ready().api
    api.webhook(receiver.url())
    assert api.get("/status")["outbox"]["reachable"]
    assert (shared / "db/shop.db-wal").stat().st_uid == HOOKWELL

    application("INSERT INTO hookwell_outbox (account, event, data) VALUES ('acme', 'a.b', '7')")
    assert receiver.wait_for().json["data"] == 7
