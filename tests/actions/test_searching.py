"""Searching the events and webhooks of all accounts."""

import time

import pytest

import hookwell
from hookwell.actions.webhook import cross_account
from hookwell.domain.access import Caller
from hookwell.domain.paging import Paging
from hookwell.domain.times import DAY, HOUR, MINUTE, format_instant
from hookwell.store.db import scans
from tests.support.api import ADMIN_KEY
from tests.support.statements import on_statement


@pytest.fixture
def small_windows(monkeypatch):
    monkeypatch.setattr(scans, "WINDOW_ROWS", 2)


def found(api, **query):
    return [f"{one['account']}:{one['id']}" for one in api.every("/events", limit=1, **query)]


def test_events_of_all_accounts_are_listed_and_found_by_id(server, api, clock, small_windows):
    api.publish("a.x", account="one", id="1", tags=["t"])
    clock.now += HOUR
    then = format_instant(clock.now)
    api.publish("a.y", account="two", id="1")
    api.publish("b", account="one", id="2")
    api.publish("a.x", account="erased", id="1")
    api.delete("/accounts/erased")

    assert found(api) == ["one:2", "two:1", "one:1"]
    assert found(api, event="a.*") == found(api, id="1") == ["two:1", "one:1"]
    assert found(api, since=then) == ["one:2", "two:1"]
    assert found(api, until=then) == found(api, event="a.x") == ["one:1"]
    assert found(api, id="1", tag="t") == found(api, id="1", until=then) == ["one:1"]
    assert found(api, id="3") == []
    assert [one["account"] for one in api.get("/accounts/two/events?id=1")] == ["two"]
    for field, value in [("id", "a%20b"), ("tag", ""), ("cursor", "x")]:
        assert api.refusal(422, "GET", f"/events?{field}={value}")["field"] == field


@pytest.mark.slow
def test_since_ends_the_scan_but_not_at_events_slightly_out_of_order(
    server, api, database, clock, small_windows
):
    api.publish_many(200)
    since = clock.now + DAY
    database.sql(f"UPDATE events SET accepted_at = {since - MINUTE} WHERE pk > 190")
    database.sql(f"UPDATE events SET accepted_at = {since} WHERE pk IN (190, 200)")
    reads = []
    on_statement(server.context.database.readers, lambda _, statement, __: reads.append(statement))
    assert len(api.every("/events", since=format_instant(since))) == 2
    assert len([one for one in reads if "FROM events" in one]) < 40


def test_webhooks_are_found_by_state(server, api, new_receiver, clock, small_windows):
    url = new_receiver(500).url("/path-token")
    failing, paused, held, deleted = (api.webhook(url, account=name) for name in "abcd")
    for one in (failing, paused, deleted):
        one.attempt_once()
    paused.do("pause")
    api.delete(deleted.path)
    api.post("/holds", account="c")
    api.call("POST", "/holds", {"from": format_instant(clock.now + HOUR)})

    def ids(**query):
        return [one["id"] for one in api.every("/webhooks", limit=1, **query)]

    assert ids() == [held.id, paused.id, failing.id]
    assert ids(state="failing") == ids(account="a") == [failing.id]
    assert ids(state="paused") == ids(state="paused", account="b") == [paused.id]
    assert ids(state="held") == [held.id]
    assert ids(state="held", account="a") == ids(account="nobody") == []
    assert api.refusal(422, "GET", "/webhooks?state=sad")["field"] == "state"
    with hookwell.Client(api.url, ADMIN_KEY) as client:
        assert "500" in next(iter(client.find_webhooks(state="failing"))).last_error

    support = Caller("support", "token:1", read_only=True)
    page = server.background.run(cross_account.search(server.context, support, Paging()))
    assert len(page.items) == 3
    assert not any("path-token" in one.url for one in page.items)


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_million_events_in_ten_thousand_accounts(start, database, clock):
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
    database.sql(
        f"{numbers.format(10_000)} INSERT INTO accounts (id, emails, created_at)"
        " SELECT 'a' || i, '[]', 0 FROM n"
    )
    database.sql(
        f"{numbers.format(1_000_000)} INSERT INTO events"
        " (account_pk, id, type, occurred_at, accepted_at, recipients, newest_webhook_pk, size,"
        f" data) SELECT 1 + (i - 1) / 100, 'e' || i, 't', 0, {clock.now} - 1000 * (1000000 - i),"
        f" 1, 0, 1, CAST('1' AS {database.bytes_type}) FROM n"
    )
    api = start().api
    lately = format_instant(clock.now - HOUR)
    for query, count, seconds in [
        ("", 50, 1),
        ("id=e7", 1, 1),
        (f"event=none&since={lately}", 0, 1),
        ("event=none", 0, 30),
    ]:
        began = time.monotonic()
        assert len(api.get(f"/events?{query}")) == count
        assert time.monotonic() - began < seconds
