"""No statement of a working server reads a whole table or sorts a whole backlog."""

import re
import sqlite3
from contextlib import closing

import pytest

from hookwell.domain.delivery.cycles import Cycle, LanePoll, LaneRequest, SavedLimits
from hookwell.domain.times import DAY
from hookwell.store.dispatch import cycles
from hookwell.store.schema import metadata
from tests.support.api import noise
from tests.support.lagging import fall_behind
from tests.support.pages import Pages
from tests.support.receivers import hang
from tests.support.statements import on_statement
from tests.support.waiting import eventually

GROWING = "|".join(
    {*metadata.tables, "waiting", "found", "chained"}
    - {"compatibility", "counters", "event_types", "encryption_keys", "nodes", "system_events"}
)


def hold_cancel_and_recover(server, receiver):
    api, since = server.api, "2020-01-01T00:00:00Z"

    def run(path, progress, **selection):
        action = api.post(path, **selection)
        eventually(lambda: api.get(f"{progress}/{action['id']}")["status"] == "done")

    receiver.answer = 500
    webhook = api.webhook(receiver.url(), account="wronged", ordered=True)
    api.webhook(receiver.url(), account="wronged").do("pause")
    retried = webhook.publish("wrong.a", id="w1", tags=["wrong"])
    api.wait_for(retried, attempts=1)
    api.post(f"/webhook-deliveries/{retried}/retry")
    api.wait_for(retried, attempts=2)
    for scope in ({}, {"account": "wronged"}, {"webhook": webhook.id}):
        hold = api.post("/holds", **scope)
        api.wait_for(webhook.publish("wrong.b"), waiting_for="hold")
        server.run_loop()
        api.every("/holds", **scope)
        api.delete(f"/holds/{hold['id']}")
    server.run_loop("holds")
    # A type is of one account here: without statistics, PostgreSQL may pass over the indexes by
    # type, and then reads all of the span.
    by_type = {"account": "wronged", "event": "wrong.b"}
    for narrowing in ({"tag": "wrong"}, {"event_id": "w1"}, by_type):
        api.post("/recover", since=since, dry_run=True, **narrowing)
        run("/cancel", "/cancellations", **narrowing)
    api.wait_for(webhook.publish("wrong.c"), attempts=1)
    receiver.answer = 200
    run("/recover", "/recoveries", since=since, account="wronged", event="wrong.c", resume=True)

    # A cancellation that has only begun, so that cycles must check their claims against it.
    server.background.run(server.parts.services.loops["bulk"].stop(5))
    hold = api.post("/holds", account="wronged")
    doomed = webhook.publish("wrong.d")
    api.post("/cancel", account="wronged", event="wrong.*")
    api.delete(f"/holds/{hold['id']}")
    api.wait_for(doomed, status="cancelled")
    api.delete("/accounts/wronged")


def exercise(server, receiver):
    api = server.api
    receiver.answer = 500
    webhook = api.using("account", "acme").webhook(receiver.url())
    webhook.api = api
    delivery_id = webhook.publish(id="e1", data=noise(20_000))
    server.run_out(delivery_id)
    api.publish_many(3)
    for _ in range(2):
        api.webhook(receiver.url(), account="wide", rate_limit=1)
    api.publish_many(110, account="wide")
    api.delete("/accounts/wide")
    for status in ({}, {"status": "pending"}, {"status": "failed"}):
        for event_type in ({}, {"event": "invoice.paid"}):
            webhook.deliveries(limit=1, since="2020-01-01T00:00:00Z", **status, **event_type)
    api.post(f"/webhook-deliveries/{delivery_id}/replay")
    api.wait_for(delivery_id, attempts=1)  # or that attempt could bring on the pause
    receiver.answer = 410
    webhook.do("test")
    webhook.wait_until(status="paused")
    api.every(f"{webhook.path}/history", limit=1)
    api.get("/accounts/acme/webhooks")
    api.publish(account="other")
    api.webhook(receiver.url(), account="_system", events=["webhook.paused", "delivery.failed"])
    api.publish(id="missed")
    api.publish(id="personal", tags=["user:1"])
    for path in ("/accounts/acme/events", "/events"):
        api.every(path, tag="user:1", event="invoice.paid", since="2020-01-01T00:00:00Z")
    # Avoid a type that no event has, for which the list would scan the whole span in steps.
    for query in ("", "id=e1&tag=a", "event=invoice.*&since=2020-01-01T00:00:00Z"):
        api.get(f"/events?{query}")
    for query in ("", "state=failing", "state=held", "state=paused&account=acme"):
        api.get(f"/webhooks?{query}")
    api.post("/accounts/acme/erase", tag="user:1")
    receiver.answer = 200
    webhook.edit(ordered=True)
    recovery = webhook.do("recover", missed=True, resume=True)
    eventually(lambda: api.get(f"/recoveries/{recovery['id']}")["status"] == "done")
    webhook.edit(ordered=False)
    webhook.do("pause")
    for path in ("feed", "feed?after=now", "events", "events?event=a", "events/missed"):
        api.get(f"/accounts/acme/{path}")
    pages = Pages.portal(api)
    log = f"/portal{webhook.path}"
    for path in ("/portal", log, f"{log}?event=inv*", f"{log}/settings", f"{log}/delete"):
        pages.get(path)
    pages.get("/portal/event", id=delivery_id)
    pages.post(f"{log}/secret/rotate", grace="1h", seen=0)
    server.advance(0)
    api.delete(webhook.path)
    server.advance(31 * DAY)
    server.advance(0)
    api.webhook(receiver.url()).publish()
    api.delete("/accounts/acme")
    server.run_loop("cleanup", rounds=5)


def filter_and_template(server, receiver):
    api = server.api
    webhook = api.webhook(receiver.url(), "picky", template="[{{ data }}]")
    webhook.do("pause")
    unmet, met = (webhook.publish(data={"n": n}) for n in (0, "text"))
    webhook.edit(filter="data.n + 0")
    recovery = webhook.do("recover", resume=True)
    eventually(lambda: api.get(f"/recoveries/{recovery['id']}")["status"] == "done")
    event_id = api.wait_for(met, status="delivered")["event_id"]
    assert api.status("GET", f"/webhook-deliveries/{unmet}") == 404
    eventually(lambda: webhook.read()["filter_error"])
    webhook.do("preview", event_id=event_id)
    api.publish(account="picky", data={"n": 0}, id="cancelled", tags=["a"])
    cancelling = api.post("/cancel", webhook=webhook.id, event_id="cancelled")
    eventually(lambda: api.get(f"/cancellations/{cancelling['id']}")["status"] == "done")
    webhook.edit(filter='"a" not in tags')
    wish = {"since": "2020-01-01T00:00:00Z", "filtered": True, "account": "picky"}
    api.post("/recover", **wish, tag="a", dry_run=True)
    api.post("/recover", **wish)
    eventually(lambda: len(webhook.deliveries(status="delivered")) == 2)
    api.publish(account="picky", data={"n": 0}, tags=["a"])
    api.post("/holds", webhook=webhook.id)
    for source in ("data.n == 1", "data.n == 2"):  # the second replaces the first
        webhook.edit(filter=source)
        webhook.do("recover", since=wish["since"], filtered=True)
        server.run_loop("recoveries", rounds=5)
    server.advance(2 * DAY)
    api.post("/accounts/picky/erase", event_id=event_id)
    api.delete("/accounts/picky")


def lag_and_audit(server, receiver):
    api = server.api
    webhook = fall_behind(server, receiver, "late")
    assert webhook.id in [one["id"] for one in api.every("/webhooks", state="lagging")]
    server.advance(DAY)
    api.every("/audit", account="late", target=webhook.id)
    api.delete("/accounts/late")


def exercise_all(server, receiver):
    exercise(server, receiver)
    filter_and_template(server, receiver)
    hold_cancel_and_recover(server, receiver)
    lag_and_audit(server, receiver)
    server.run_loop("cleanup", rounds=5)


@pytest.mark.sqlite
@pytest.mark.parametrize("work", [exercise, pytest.param(exercise_all, marks=pytest.mark.slow)])
def test_every_statement_enters_by_an_index(server, receiver, database, work):
    statements = {}

    def note(cursor, statement, parameters):
        statements[statement] = parameters[0] if isinstance(parameters, list) else parameters

    for pool in (server.context.database.readers, server.context.database.writers):
        on_statement(pool, note)
    work(server, receiver)
    server.stop()
    assert len(statements) > 60

    with closing(sqlite3.connect(database.file)) as connection:
        plans = {
            statement: [
                row[3] for row in connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            ]
            for statement, values in statements.items()
        }
    small_indexes = "lanes_owned|lanes_blocked|webhooks_halted|webhooks_ailing"
    small_indexes += "|webhooks_warned|webhooks_lagging"
    wholesale = rf"SCAN (TABLE )?({GROWING})\b(?!.*({small_indexes}))|AUTOMATIC"
    assert {
        statement: plan
        for statement, plan in plans.items()
        if any(re.search(wholesale, step) for step in plan)
    } == {}

    # Going through a batch once for each of the worker's lanes would be quadratic.
    for statement, plan in plans.items():
        assert not (statement.startswith("UPDATE lanes") and "lanes_owned" in str(plan)), plan
    (taking,) = [plan for statement, plan in plans.items() if "ORDER BY waiting" in statement]
    assert any(
        "generation=? AND claim_token=? AND tier=? AND due_at>? AND due_at<?" in step
        for step in taking
    )
    assert not any("TEMP B-TREE" in step for step in taking)
    for statement, plan in plans.items():
        if "ORDER BY deliveries.created_at DESC" in statement and "LIMIT" in statement:
            assert any("status=?" in step for step in plan), plan
            # Nothing larger than a scan's window is sorted.
            assert sum("TEMP B-TREE" in step for step in plan) < statement.count("LIMIT"), plan


BULK = 20_000
ROWS_READ = """
    SELECT relname, seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes AS indexes
                                    WHERE indexes.relid = tables.relid)
    FROM pg_stat_user_tables AS tables
"""


def wait_for_reports(database):
    """A connection reports what it read when it ends."""
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    eventually(lambda: not database.count("pg_stat_activity", others))


@pytest.mark.postgresql
@pytest.mark.parametrize("statistics", ["none", "from when it was empty", "fresh"])
def test_rows_read_do_not_grow_with_the_tables_whatever_the_statistics(
    start, new_receiver, database, statistics
):
    server = start(retention="999d", timeout="5m")
    for table in metadata.tables:
        database.sql(f"ALTER TABLE {table} SET (autovacuum_enabled = false)")
    # With equal due times, each probe would count the dead rows that share the first index entry.
    database.sql("ALTER INDEX queue_by_lane SET (deduplicate_items = off)")
    server.api.webhook(new_receiver().url(), account="logged").attempt_once()
    if statistics == "from when it was empty":
        database.sql("VACUUM (ANALYZE, TRUNCATE false)")
    database.multiply_the_log(BULK)
    hanging = new_receiver(hang)
    server.api.webhook(hanging.url(), account="stuck")
    server.stop()
    wait_for_reports(database)
    database.sql("SELECT pg_stat_reset()")
    api_node = start(role="api")
    api_node.api.publish_many(BULK, account="stuck")
    api_node.stop()
    wait_for_reports(database)
    assert max(dict(database.sql(ROWS_READ)).values()) <= 2 * BULK
    if statistics == "fresh":
        database.sql("ANALYZE")
    wait_for_reports(database)
    database.sql("SELECT pg_stat_reset()")

    server = start(retention="999d", timeout="1s")
    exercise_all(server, new_receiver())
    server.stop()
    wait_for_reports(database)
    read = dict(database.sql(ROWS_READ))
    assert read["queue"] > 32
    assert {table: rows for table, rows in read.items() if rows > BULK / 2} == {}


@pytest.mark.postgresql
def test_ids_and_tags_are_found_by_index_though_they_are_not_sampled(start, receiver, database):
    server = start()
    webhook = server.api.webhook(receiver.url())
    server.api.wait_for(webhook.publish(id="first", tags=["rare"]), status="delivered")
    database.multiply_the_log(BULK)
    database.sql(
        "INSERT INTO tags (event_pk, tag, account_pk, accepted_at)"
        " SELECT pk, tag, account_pk, accepted_at FROM events,"
        " unnest(ARRAY['common', 'user:' || pk]) AS tag WHERE pk > 1"
    )
    server.api.publish(account="small", tags=["common"])
    server.stop()
    database.sql("ANALYZE")
    wait_for_reports(database)
    database.sql("SELECT pg_stat_reset()")

    server = start(role="api")
    api = server.api
    for path in ("/events?id=first", "/events?tag=rare", "/accounts/small/events?tag=common"):
        assert len(api.get(path)) == 1
    assert len(api.get("/accounts/acme/events?tag=rare&event=invoice.paid")) == 1
    assert api.get("/accounts/acme/events/first")["tags"] == ["rare"]
    assert api.publish(id="first")["duplicate"]
    for narrowing in ({"tag": "rare"}, {"event_id": "first"}):
        for scope in ({}, {"account": "acme"}, {"webhook": webhook.id}):
            api.post("/cancel", dry_run=True, **scope, **narrowing)
            api.post("/recover", since="2020-01-01T00:00:00Z", dry_run=True, **scope, **narrowing)
    api.post("/accounts/small/erase", tag="common")
    api.post("/accounts/acme/erase", tag="rare")
    api.post("/accounts/acme/erase", event_id="copy-7")
    server.stop()
    wait_for_reports(database)
    assert {table: rows for table, rows in database.sql(ROWS_READ) if rows > BULK / 10} == {}


@pytest.mark.postgresql
def test_a_cycle_reads_no_more_lanes_for_the_thousands_that_its_worker_owns(start, database):
    server = start(role="api")
    for table in metadata.tables:
        database.sql(f"ALTER TABLE {table} SET (autovacuum_enabled = false)")
    for _ in range(8):
        server.api.webhook("https://127.0.0.1/never-dialled")
    database.sql("ANALYZE")
    database.sql(
        "INSERT INTO lanes (webhook_pk, account_pk, owner, concurrency)"
        " SELECT n, 1, 'me', 1 FROM generate_series(100, 5000) AS n"
    )
    database.sql("UPDATE lanes SET owner = 'me' WHERE webhook_pk < 100")
    limits = SavedLimits(1, 0, None, True)
    polls = {pk: LanePoll(1, want=1, release=True, limits=limits) for pk in range(1, 9)}

    def lanes_read(conn):
        cycle = Cycle(
            "me",
            1,
            0,
            0,
            polls=polls,
            lane_request=LaneRequest(8, 1, first=[1]),
            check_changes=True,
        )
        cycles.run_cycle(conn, cycle, server.context.settings.policy)
        return conn.exec_driver_sql(
            "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables"
            " WHERE relname = 'lanes'"
        ).scalar_one()

    assert server.background.run(server.context.database.write(lanes_read)) < 200
    assert database.count("lanes", "owner IS NULL") == 8
