"""No statement of a working server reads a whole table or sorts a whole backlog."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from hookwell.domain.times import DAY

pytestmark = pytest.mark.sqlite

GROWING = (
    "accounts|attempts|deliveries|events|history|lanes|notices|queue|tokens|webhooks|waiting|found"
)


def exercise(server, receiver):
    api = server.api
    receiver.answer = 500
    webhook = api.using("account", "acme").webhook(receiver.url())
    webhook.api = api
    delivery_id = webhook.publish(id="e1", data="x" * 20_000)
    server.run_out(delivery_id)
    api.publish_many(3)
    for status in ({}, {"status": "pending"}, {"status": "failed"}):
        for event_type in ({}, {"event": "invoice.paid"}):
            webhook.deliveries(limit=1, since="2020-01-01T00:00:00Z", **status, **event_type)
    api.post(f"/webhook-deliveries/{delivery_id}/replay")
    receiver.answer = 410
    webhook.do("test")
    webhook.wait_until(status="paused")
    api.every(f"{webhook.path}/history", limit=1)
    api.get("/accounts/acme/webhooks")
    api.publish(account="other")
    api.delete(webhook.path)
    server.advance(31 * DAY)
    server.advance(0)
    api.webhook(receiver.url()).publish()
    api.delete("/accounts/acme")
    server.turn("cleanup", rounds=5)
    server.stop()


def test_every_statement_enters_by_an_index(server, receiver, database):
    statements = {}

    def note(conn, cursor, statement, parameters, context, many):
        statements[statement] = parameters[0] if isinstance(parameters, list) else parameters

    for pool in (server.context.database.readers, server.context.database.writers):
        event.listen(pool.engine, "before_cursor_execute", note)
    exercise(server, receiver)
    assert len(statements) > 60

    with closing(sqlite3.connect(database.file)) as connection:
        plans = {
            statement: [
                row[3] for row in connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            ]
            for statement, values in statements.items()
        }
    small_indexes = "lanes_held|webhooks_halted"
    wholesale = rf"SCAN (TABLE )?({GROWING})\b(?!.*({small_indexes}))|AUTOMATIC"
    assert {
        statement: plan
        for statement, plan in plans.items()
        if any(re.search(wholesale, step) for step in plan)
    } == {}

    (taking,) = [plan for statement, plan in plans.items() if "AS waiting" in statement]
    assert any(
        "generation=? AND ticket=? AND line=? AND due_at>? AND due_at<?" in step for step in taking
    )
    assert not any("TEMP B-TREE" in step for step in taking)
    for statement, plan in plans.items():
        if "ORDER BY deliveries.created_at DESC" in statement:
            # Only the merged pages are sorted.
            assert sum("TEMP B-TREE" in step for step in plan) == 1, plan
            assert any("status=? AND created_at>?" in step for step in plan), plan
