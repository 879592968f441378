"""One account's requests delay neither publishing nor another account's requests."""

import asyncio
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookwell.domain.event.events import Event
from hookwell.domain.json_schema.schema import Schema
from hookwell.domain.paging import Paging
from hookwell.fair_semaphore import FairSemaphore
from hookwell.runtime import feed_waiters
from hookwell.runtime.feed_waiters import FeedWaiters
from hookwell.schema_checker import client as schema_checkers
from hookwell.store.admin import accounts, tokens
from hookwell.store.db import scans
from hookwell.store.events import event_log, feeds
from hookwell.store.jobs import recoveries, selection_counts
from hookwell.store.maintenance import sweeps
from hookwell.store.publish import events
from tests.support.pages import Pages
from tests.support.receivers import hang
from tests.support.statements import on_statement
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

FLOOD = 8


@pytest.fixture
def acquisitions(monkeypatch):
    """Records the tenant each time that a fair semaphore is asked for."""
    tenants, acquire = [], FairSemaphore._acquire

    async def note(self, tenant):
        tenants.append(tenant)
        await acquire(self, tenant)

    monkeypatch.setattr(FairSemaphore, "_acquire", note)
    return tenants


def statements_of(pool):
    seen = []
    on_statement(pool, lambda cursor, statement, parameters: seen.append(statement))
    return seen


def test_stuck_reads_of_one_account_use_one_reader(api, receiver, acquisitions, monkeypatch):
    go_on, reading, list_page = threading.Event(), [], event_log.list_page

    def stuck(*arguments):
        reading.append(1)
        assert go_on.wait(60)
        return list_page(*arguments)

    monkeypatch.setattr(event_log, "list_page", stuck)
    healthy, customer = api.webhook(receiver.url(), "healthy"), api.using("account", "acme")
    acquisitions.clear()
    with ThreadPoolExecutor(FLOOD) as threads:
        try:
            for client in [api, customer] * (FLOOD // 2):
                threads.submit(client.get, "/accounts/acme/events")
            eventually(lambda: acquisitions.count("acme") == FLOOD)
            api.using("publish").publish(account="healthy")
            receiver.wait_for(1)
            assert (healthy.read()["id"], api.health().status_code) == (healthy.id, 200)
            assert len(reading) == 1
        finally:
            go_on.set()
    assert len(reading) == FLOOD


@pytest.mark.sqlite
def test_a_write_goes_ahead_of_another_accounts_flood(api, acquisitions, monkeypatch):
    go_on, order, lock = threading.Event(), [], accounts.lock

    def noted(conn, ids):
        order.extend(ids)
        assert go_on.wait(60)
        return lock(conn, ids)

    monkeypatch.setattr(accounts, "lock", noted)
    with ThreadPoolExecutor(FLOOD + 1) as threads:
        try:
            for _ in range(FLOOD):
                threads.submit(api.put, "/accounts/acme")
            eventually(lambda: acquisitions.count("acme") == FLOOD)
            threads.submit(api.put, "/accounts/other")
            eventually(lambda: "other" in acquisitions)
        finally:
            go_on.set()
    assert order.index("other") == 1


@pytest.mark.sqlite
def test_a_request_is_charged_to_its_account_whoever_makes_it(api, receiver, acquisitions):
    webhook, pages = api.webhook(receiver.url()), Pages.portal(api)
    for read in (webhook.deliveries, lambda: pages.get("/portal")):
        acquisitions.clear()
        read()
        assert acquisitions[-1] == "acme"
    acquisitions.clear()
    api.publish()
    assert acquisitions == []


@pytest.mark.parametrize("method", ["GET", "PATCH"])
def test_a_request_is_refused_if_its_token_is_revoked_while_it_waits(server, receiver, method):
    api, database, go_on = server.api, server.context.database, asyncio.Event()
    webhook, customer = api.webhook(receiver.url()), api.using("account", "acme")
    semaphore = (database._reading if method == "GET" else database._writing).for_requests

    async def use_the_semaphore():
        async with semaphore.acquire("acme"):
            await go_on.wait()

    # On SQLite the capacity is 1, and the revocation needs the semaphore too.
    server.background.call(setattr, semaphore, "_free", 2)
    asyncio.run_coroutine_threadsafe(use_the_semaphore(), server.background.loop)
    with ThreadPoolExecutor(1) as threads:
        try:
            body = {"events": ["late"]} if method == "PATCH" else None
            waiting = threads.submit(customer.status, method, webhook.path, body)
            eventually(lambda: semaphore._waiting.get("acme"))
            api.delete(f"/tokens/{api.get('/tokens')[0]['id']}")
        finally:
            server.background.call(go_on.set)
    assert waiting.result() == 401
    assert webhook.read()["events"] != ["late"]


def test_long_searches_and_counts_use_several_transactions(
    start, clock, receiver, acquisitions, monkeypatch
):
    monkeypatch.setattr(scans, "WINDOW_ROWS", 3)
    monkeypatch.setattr(selection_counts, "_ROWS_AT_ONCE", 6)
    monkeypatch.setattr(sweeps, "FOLLOW_UPS", ())
    api = start().api
    webhook = api.webhook(receiver.url(), ordered=True)
    receiver.answer = 500

    def publish(first):
        for batch in (range(first, first + 20), range(first + 20, first + 40)):
            clock.now += 1
            events = [{"id": n, "event": "common" if n % 25 else "rare"} for n in batch]
            common = {"account": "acme", "data": 1, "tags": ["t"]}
            api.post("/events/batch", events=[common | one for one in events])

    def in_transactions(at_least, read):
        acquisitions.clear()
        found = read()
        assert len(acquisitions) >= at_least
        return found

    publish(0)
    webhook.do("pause")
    publish(40)
    counted = in_transactions(25, lambda: webhook.do("recover", dry_run=True))
    assert (counted["failed"], counted["missed"], counted["total"]) == (40, 40, 80)
    webhook.do("resume")
    publish(80)

    for path in ("/accounts/acme/events", "/events"):
        found = in_transactions(40, lambda path=path: api.get(f"{path}?tag=t&event=rare"))
        assert [one["id"] for one in found] == ["100", "75", "50", "25", "0"]
        assert api.every(path, tag="t", event="rare", limit=2) == found
    for status, ids in (("pending", range(80, 120)), ("failed", range(40))):
        found = in_transactions(25, lambda status=status: webhook.deliveries(status=status))
        assert [int(one["event_id"]) for one in found] == list(reversed(ids))
    backlog = in_transactions(4, lambda: api.get("/status"))["backlog"]
    assert backlog in (79, 80)  # the attempt that the pause overtook may have ended one

    for number in range(12):
        api.put(f"/accounts/other-{number}")
    console = Pages.console(api)
    assert "other" not in in_transactions(6, lambda: console.get("/console/accounts", q="acm"))
    assert 'value="acme"' in console.source


def test_a_list_goes_on_although_a_row_that_it_had_found_is_gone(server, receiver, monkeypatch):
    api, first = server.api, scans.Scan.first
    webhook = api.webhook(receiver.url())
    api.publish_many(3)
    webhook.wait_until_idle()
    for number in range(3):
        api.put(f"/accounts/other-{number}")

    def first_is_gone(*arguments):
        found = first(*arguments)
        return [(*found[0][:-1], 999), *found[1:]] if found else []

    monkeypatch.setattr(scans.Scan, "first", first_is_gone)
    assert api.http.get(f"{webhook.path}/deliveries?limit=2").json()["next_cursor"]
    search = server.context.database.read(accounts.list_page, Paging(limit=2), scans.Scan(), "oth")
    assert server.background.run(search).next_cursor


def test_a_repeated_recovery_is_not_refused_for_a_backlog_too_long_to_count_at_once(
    server, receiver, monkeypatch
):
    monkeypatch.setattr(scans, "WINDOW_ROWS", 3)
    monkeypatch.setattr(recoveries, "step", lambda *_: None)
    receiver.answer = hang
    webhook = server.api.webhook(receiver.url(), status="paused")
    webhook.publish()
    recovery = webhook.do("recover", resume=True)
    server.clock.now += 10
    server.api.publish_many(5)
    assert webhook.do("recover")["id"] == recovery["id"]


def test_a_late_commit_is_noticed_behind_more_events_than_a_poll_reads(
    server, database, monkeypatch
):
    monkeypatch.setattr(feeds, "_MAX_NEWS", 2)
    monkeypatch.setattr(feed_waiters, "_CHECK_ALL_SECONDS", 3600)
    changes = feed_waiters.FeedChanges(server.context.database)
    server.background.run(changes.since_last_time())
    server.api.publish(account="late")
    server.api.publish_many(3)
    database.sql("UPDATE events SET pk = -1 WHERE pk = 1")  # as if it were still being committed
    server.background.run(changes.since_last_time())
    database.sql("UPDATE events SET pk = 1 WHERE pk = -1")
    suspects = server.background.run(changes.since_last_time()).accounts
    assert suspects is None or "late" in suspects


class TestIdleFeeds:
    @pytest.fixture
    def polls(self, monkeypatch):
        done, poll = [], FeedWaiters._poll

        async def counted(self):
            await poll(self)
            done.append(1)

        monkeypatch.setattr(FeedWaiters, "_poll", counted)
        return done

    def wait(self, server, threads, clients):
        path = "/accounts/{}/feed?after=now&wait=30s"
        replies = [threads.submit(one.http.get, path.format(name)) for name, one in clients.items()]
        waiters = server.context.signals.feed_waiters._by_account

        def idle():
            return sum(bool(one.end) for some in waiters.values() for one in some)

        eventually(lambda: server.background.call(idle) == len(clients))
        return replies

    def test_idle_feeds_share_one_poll_which_notices_what_another_node_does(
        self, server, database, polls, monkeypatch
    ):
        monkeypatch.setattr(feed_waiters, "_CHECK_ALL_SECONDS", 3600)
        api, write = server.api, server.context.database.run_at_start
        clients = {f"a{number}": api.using("account", f"a{number}") for number in range(8)}
        clients["not-yet"] = api
        for _ in range(3):
            api.publish(account="elsewhere")
        database.sql("DELETE FROM events WHERE pk = 2")  # as if it were still being committed
        with ThreadPoolExecutor(len(clients)) as threads:
            try:
                published, revoked, late, *others = self.wait(server, threads, clients)
                polls.clear()
                eventually(lambda: len(polls) >= 2)
                polls.clear()
                statements = statements_of(server.context.database.readers)
                eventually(lambda: len(polls) >= 2)
                about_feeds = [one for one in statements if "events" in one or "tokens" in one]
                assert len(about_feeds) <= 3 * (len(polls) + 1)

                write(events.publish, [[Event("a0", "new", "a", b"1", 1, server.clock.now)]])
                write(tokens.revoke, api.every("/tokens")[-2]["id"])
                database.sql(
                    "UPDATE events SET pk = 2, account_pk = (SELECT pk FROM accounts"
                    " WHERE id = 'a2') WHERE pk = 1"
                )
                assert [one["id"] for one in published.result(10).json()["data"]] == ["new"]
                assert revoked.result(10).status_code == 401
                assert len(late.result(10).json()["data"]) == 1
                assert not any(one.done() for one in others)
            finally:
                server.background.call(server.context.signals.feed_waiters.dismiss)


@pytest.mark.sqlite
def test_large_data_is_checked_in_a_process_that_is_replaced_if_it_dies(server, monkeypatch):
    api, numbers = server.api, list(range(20_000))
    api.put("/event-types/a", schema={"items": {"type": "integer"}})
    monkeypatch.delattr(Schema, "accepts")
    monkeypatch.delattr(Schema, "error_for")
    api.publish("a", numbers)
    (checker,) = server.context.publisher.schemas.checkers._idle
    os.kill(checker.process.pid, signal.SIGKILL)
    eventually(checker.process.has_exited)

    events = [{"account": "acme", "event": "a", "data": one} for one in ([1], [*numbers, "x"])]
    error = api.refusal(422, "POST", "/events/batch", {"events": events})
    assert error["field"] == "events[1].data[20000]"
    (checker,) = server.context.publisher.schemas.checkers._idle
    process = checker.process
    server.stop()
    assert process.has_exited()


@pytest.mark.sqlite
def test_an_idle_checking_process_ends(server, monkeypatch):
    api, checkers = server.api, server.context.publisher.schemas.checkers
    api.put("/event-types/a", schema={"items": {"type": "integer"}})
    api.publish("a", list(range(20_000)))
    (checker,) = checkers._idle
    process = checker.process
    monkeypatch.setattr(schema_checkers, "_IDLE_SECONDS", 0)
    api.publish("a", list(range(20_000)))
    eventually(process.has_exited)
