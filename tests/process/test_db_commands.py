import shutil
import ssl
import sys
import threading
from contextlib import closing

import pytest

from hookwell import verify
from hookwell.domain.errors import CannotStart
from hookwell.domain.times import DAY, MINUTE
from hookwell.store import migrate
from hookwell.store.db.postgres import open_postgres
from hookwell.store.db.sqlite import open_sqlite
from tests.support.certificates import client, server_context
from tests.support.databases import ENCRYPTION_KEY, Postgres, raw_copies

OLD_KEY, NEW_KEY = "o" * 32, "n" * 32


@pytest.fixture
def db(launch):
    """Runs `hookwell db ...`, checks its exit status, and returns all that it printed."""

    def run(*arguments, status=0, **settings):
        command = launch(
            {"command": [sys.executable, "-m", "hookwell", "db", *arguments]}, **settings
        )
        assert command.process.wait(60) == status, command.errors
        assert "Traceback" not in command.errors
        return command.output + command.errors

    return run


def snapshot(api, webhook):
    deliveries = api.every(f"{webhook.path}/deliveries")
    paths = [
        "/accounts",
        "/tokens",
        webhook.path,
        f"{webhook.path}/secret",
        f"{webhook.path}/history",
    ]
    return [*map(api.get, paths), deliveries, api.delivery(deliveries[0]["id"])]


@pytest.mark.sqlite
def test_copying_to_postgresql_keeps_everything_and_retries_go_on(start, db, target, receiver):
    old = start(encryption_key=ENCRYPTION_KEY)
    old.api.put("/accounts/acme", name='Жук\t"\\N', emails=["ops@example.com"])
    token = old.api.using("publish").http.headers["Authorization"]
    webhook = old.api.webhook(receiver.url(), headers={"X-Key": "k"})
    old.api.publish_many(1200)
    webhook.wait_until_idle()
    receiver.answer = b"HTTP/1.1 500 X\r\nContent-Length: 4\r\n\r\n\\\n\t\0"
    pending = old.api.wait_for(webhook.publish(id="e1", data={"s": "x\0y\\"}), attempts=1)
    before = snapshot(old.api, webhook)
    copy = ("copy", "--to", target.url)
    assert "Another Hookwell process" in db(*copy, status=1, encryption_key=ENCRYPTION_KEY)
    old.stop()

    report = db(*copy, encryption_key=ENCRYPTION_KEY)
    assert ("100%" in report, report.count("1,201"), "counts match" in report) == (True, 6, True)
    assert "already contains" in db(*copy, status=1, encryption_key=ENCRYPTION_KEY)

    receiver.answer, new = 200, start(**target.settings)
    assert snapshot(new.api, webhook) == before
    new.advance(MINUTE)
    new.api.wait_for(pending["id"], status="delivered", attempts=2)
    assert receiver.requests[-1].body == receiver.requests[-2].body
    new.api.http.headers["Authorization"] = token
    assert new.api.publish(id="e1", data={"s": "x\0y\\"})["duplicate"]
    assert new.api.publish()["deliveries"] == 1


@pytest.fixture
def target(postgres, tmp_path):
    return Postgres(postgres, tmp_path / "new")


@pytest.mark.sqlite
def test_a_feed_cursor_outlives_retention_and_a_copy(start, db, database, target):
    old = start(encryption_key=ENCRYPTION_KEY)
    old.api.publish_many(5)
    cursor = old.api.http.get("/accounts/acme/feed").json()["next_cursor"]
    old.advance(31 * DAY)
    assert database.count("events") == 0
    old.stop()
    db("copy", "--to", target.url, encryption_key=ENCRYPTION_KEY)

    api = start(**target.settings).api
    published = [receipt["id"] for receipt in api.publish_many(3)]
    page = api.http.get("/accounts/acme/feed", params={"after": cursor}).json()
    assert [event["id"] for event in page["data"]] == published


@pytest.mark.sqlite
def test_every_table_s_numbers_go_on_where_they_were(start, db, database, target):
    old = start()
    old.api.publish()
    old.stop()
    start(**target.settings).stop()
    numbered = "SELECT table_name FROM information_schema.columns WHERE column_name = 'pk'"
    last = {name: 2**40 + number for number, (name,) in enumerate(target.sql(numbered))}
    database.sql("DELETE FROM sqlite_sequence")
    for name, number in last.items():
        assert database.count("sqlite_master", f"name = '{name}' AND sql LIKE '%AUTOINCREMENT%'")
        database.sql(f"INSERT INTO sqlite_sequence VALUES ('{name}', {number})")
    db("copy", "--to", target.url)

    for name, number in last.items():
        assert target.sql(f"SELECT nextval(pg_get_serial_sequence('{name}', 'pk'))") == [
            (number + 1,)
        ]


@pytest.mark.sqlite
def test_a_copy_replaces_what_an_idle_node_left_in_the_target(start, db, database, target):
    start().stop()
    start(**target.settings).stop()
    for table in ("state", "counters"):
        database.sql(f"INSERT INTO {table} VALUES ('both', 1)")
        target.sql(f"INSERT INTO {table} VALUES ('both', 2), ('left over', 3)")
    db("copy", "--to", target.url)
    for table in ("state", "counters"):
        rows = f"SELECT * FROM {table} WHERE name IN ('both', 'left over')"
        assert target.sql(rows) == [("both", 1)]


@pytest.mark.sqlite
def test_an_older_schema_is_migrated_for_a_copy_and_a_newer_one_refused(db, database, target):
    database.file.parent.mkdir()
    database.file.touch()
    with closing(open_sqlite(database.file)) as opened:
        opened.run_at_start(migrate.upgrade, "0001")
    database.sql("INSERT INTO accounts (id, emails, created_at) VALUES ('acme', '[]', 0)")
    version, key = "SELECT * FROM hookwell_version", {"encryption_key": ENCRYPTION_KEY}

    db("copy", "--to", target.server.url("absent"), status=1, **key)
    assert database.sql(version) == [("0001",)]
    db("copy", "--to", target.url, **key)
    assert (target.sql(version), target.count("accounts")) == (database.sql(version), 1)
    database.sql("UPDATE hookwell_version SET version_num = '9999'")
    assert "A newer Hookwell" in db("copy", "--to", target.url, status=1, **key)


@pytest.mark.sqlite
def test_a_copy_changes_nothing_of_an_application_in_the_target(start, db, target):
    start().stop()
    target.sql("CREATE TABLE alembic_version AS SELECT '0006' AS version_num")
    target.sql("CREATE TABLE events (title text)")
    assert "did not create: events." in db("copy", "--to", target.url, status=1)
    assert target.count("pg_tables", "schemaname = 'public'") == 2

    target.sql("ALTER TABLE events RENAME TO concerts")
    db("copy", "--to", target.url)
    assert target.sql("SELECT * FROM alembic_version") == [("0006",)]


@pytest.mark.sqlite
def test_a_copy_does_not_migrate_the_database_of_an_earlier_version(start, db, target):
    start().stop()
    with closing(open_postgres(target.url)) as opened:
        opened.run_at_start(migrate.upgrade, "0007")
    assert "another version of Hookwell" in db("copy", "--to", target.url, status=1)
    assert target.sql("SELECT * FROM compatibility") == [("0006",)]


@pytest.mark.sqlite
def test_a_backup_of_a_busy_server_is_consistent(start, db, database, receiver, tmp_path):
    server, done, acknowledged = start(), threading.Event(), []
    webhook = server.api.webhook(receiver.url())

    def publish():
        while not done.is_set() and len(acknowledged) < 20_000:
            acknowledged.extend(receipt["id"] for receipt in server.api.publish_many(5))

    publisher = threading.Thread(target=publish)
    publisher.start()
    receiver.wait_for(100)
    earlier = set(acknowledged)
    report = db("backup", "copy.db")
    done.set()
    publisher.join()
    server.stop()

    assert "encryption.key" in report
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0
    assert "already exists" in db("backup", "copy.db", status=1)
    (restored := tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy.db", restored / "hookwell.db")
    shutil.copy(database.file.with_name("encryption.key"), restored)
    webhook.api = start(data_dir=restored).api
    webhook.wait_until_idle()
    kept = webhook.deliveries(status="delivered")
    assert earlier <= {delivery["event_id"] for delivery in kept}
    assert len(kept) % 5 == 0


@pytest.mark.sqlite
def test_commands_that_need_a_database_do_not_make_one(db, database):
    for arguments in (["backup", "copy.db"], ["rekey"], ["copy", "--to", "postgres://unused"]):
        assert "no database" in db(*arguments, status=1)
    assert not database.file.parent.exists()


def test_after_a_rekey_the_old_key_can_go(start, db, receiver):
    server = start(encryption_key=OLD_KEY, max_webhooks=300)
    webhooks = [server.api.webhook(receiver.url(), headers={"X-Key": "k"}) for _ in range(205)]
    server.api.delete(webhooks.pop(0).path)
    both = {"encryption_key": f"{NEW_KEY},{OLD_KEY}"}
    refusal = db("rekey", status=1, **both)
    assert "another key" in refusal or "Another Hookwell process" in refusal
    server.stop()
    start(encryption_key=OLD_KEY).stop()  # the refusal has not tied the database to the new key

    assert "204" in db("rekey", **both)
    api = start(encryption_key=NEW_KEY).api
    assert [api.get(f"{one.path}/secret")["secret"] for one in webhooks] == [
        one.secret for one in webhooks
    ]
    assert api.post(f"{webhooks[0].path}/ping")["success"]
    assert receiver.requests[0].headers["x-key"] == "k"


@pytest.mark.postgresql
def test_a_node_that_a_rekey_overlooked_cannot_strand_a_secret(start, db, database, receiver):
    overlooked = start(encryption_key=f"{OLD_KEY},{NEW_KEY}")
    overlooked.background.run(overlooked.parts.services.loops["heartbeat"].stop(5))
    database.sql("DELETE FROM nodes")
    db("rekey", encryption_key=f"{NEW_KEY},{OLD_KEY}")
    overlooked.api.webhook(receiver.url())
    with pytest.raises(CannotStart, match="lacks a key"):
        start(encryption_key=NEW_KEY)


@pytest.mark.postgresql
def test_an_unusable_database_is_named_without_its_password(start, postgres):
    latin = postgres.create_database("TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    for url, cause in {
        postgres.url(latin): "UTF8",
        postgres.url("absent"): "does not exist",
        postgres.url("postgres?colour=red"): "not valid",
        postgres.url().replace("hookwell@", "hookwell:hunter2 x@"): "not valid",
    }.items():
        with pytest.raises(CannotStart, match=cause) as refusal:
            start(database_url=url.replace("hookwell@", "hookwell:hunter2@"))
        assert "hunter2" not in str(refusal.value)


@pytest.mark.sqlite
def test_roles_and_workers_need_postgresql(launch):
    server = launch({"arguments": ["--workers", "2"]})
    assert (server.process.wait(60), "need PostgreSQL" in server.errors) == (1, True)


@pytest.mark.sqlite
def test_a_rekey_keeps_the_password_the_client_key_and_the_key_pair(start, db, new_receiver):
    receiver = new_receiver(tls=server_context(mode=ssl.CERT_REQUIRED))
    server, auth = (
        start(encryption_key=OLD_KEY),
        {"type": "basic", "username": "a", "password": "b"},
    )
    webhook = server.api.webhook(receiver.url(), auth=auth, tls=client(), signature="ed25519")
    server.stop()
    db("rekey", encryption_key=f"{NEW_KEY},{OLD_KEY}")

    start(encryption_key=NEW_KEY).api.publish(data=[1])
    request = receiver.wait_for()
    assert request.headers["authorization"] == "Basic YTpi"
    assert verify(request.body, request.headers, webhook.created["public_key"])["data"] == [1]


@pytest.mark.sqlite
def test_a_rekey_leaves_nothing_that_the_old_key_opens(start, db, database, receiver):
    server = start(encryption_key=OLD_KEY)
    server.api.webhook(receiver.url())
    server.stop()
    [(sealed,)] = database.sql("SELECT credentials FROM webhooks")
    database.plant_copy("webhooks", sealed)
    db("rekey", encryption_key=f"{NEW_KEY},{OLD_KEY}")
    assert raw_copies(database.file.parent, sealed) == 0
