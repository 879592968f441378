"""Large fan-outs, whose deliveries, skips and tags are created after the events are stored."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hookwell.domain.errors import Unavailable
from hookwell.domain.event.events import Event
from hookwell.domain.times import MINUTE
from hookwell.runtime.fan_out_expander import FanOutExpander
from hookwell.store.admin import system_events
from hookwell.store.publish import events
from tests.support.statements import on_statement
from tests.support.waiting import eventually

WEBHOOKS, EVENTS = 10, 60


def publish(api):
    body = {"account": "acme", "event": "a", "data": "marker"}
    return api.post("/events/batch", events=[body | {"id": n} for n in range(EVENTS)])


async def find_none(self):
    return False


@pytest.fixture
def cut_off(monkeypatch):
    """Stops deferred rows from being created, until the yielded function is called."""

    async def fail(*_):
        raise Unavailable("cut")

    with monkeypatch.context() as patch:
        patch.setattr(FanOutExpander, "expand", fail)
        patch.setattr(FanOutExpander, "expand_leftovers", find_none)
        yield patch.undo


def test_all_deliveries_exist_when_the_publish_responds_and_no_transaction_made_many(
    server, receiver, database
):
    webhooks, sizes = [server.api.webhook(receiver.url()) for _ in range(WEBHOOKS)], []

    def note(cursor, statement, parameters):
        if statement.startswith("INSERT INTO deliveries"):
            sizes.append(cursor.rowcount)

    on_statement(server.context.database.writers, note)
    assert {receipt["deliveries"] for receipt in publish(server.api)} == {WEBHOOKS}
    assert (database.count("deliveries"), database.count("fan_outs")) == (600, 0)
    assert sizes == [100] * 6
    for webhook in webhooks:
        webhook.wait_until_idle()
    assert len({request.id for request in receiver.requests}) == len(receiver.requests) == 600


@pytest.mark.slow
def test_deferred_deliveries_are_made_after_a_restart_for_the_webhooks_as_they_were(
    start, receiver, database, cut_off
):
    server = start()
    api = server.api
    plain, paused, deleted, *_ = (api.webhook(receiver.url()) for _ in range(WEBHOOKS - 1))
    ordered = api.webhook(receiver.url("/ordered"), ordered=True)
    publish(api)
    assert (database.count("fan_outs"), len(ordered.deliveries())) == (50, EVENTS)
    outcomes = api.get("/accounts/acme/events/59")["outcomes"]
    assert ["delivery_id" in outcome for outcome in outcomes] == [True] * WEBHOOKS

    paused.do("pause")
    paused.do("resume")
    api.delete(deleted.path)
    plain.edit(events=["other"], wire={"body": "data"})
    late = api.webhook(receiver.url())
    assert api.post("/accounts/acme/erase", event_id="58") == {"erased": 1}
    server.advance(0)
    server.stop()
    cut_off()
    plain.api = paused.api = late.api = start().api
    eventually(lambda: not database.count("fan_outs") + database.count("queue"))

    assert (database.count("deliveries"), late.deliveries()) == (600, [])
    assert [one["event_id"] for one in plain.deliveries(status="failed")] == ["58"]
    assert {one["event_id"] for one in paused.deliveries(status="failed")} >= set(
        map(str, range(10, 60))
    )
    assert {request.json["data"] for request in receiver.requests} == {"marker"}


def test_erasing_the_account_removes_its_deferred_rows(api, receiver, database, cut_off):
    for _ in range(WEBHOOKS):
        api.webhook(receiver.url())
    publish(api)
    api.delete("/accounts/acme")
    eventually(lambda: database.counts() == {})


def test_a_recovery_includes_deliveries_still_deferred_when_the_webhook_was_paused(
    server, receiver, cut_off, monkeypatch
):
    webhook, *_ = [server.api.webhook(receiver.url()) for _ in range(WEBHOOKS)]
    publish(server.api)
    webhook.wait_until_idle()
    server.advance(MINUTE)
    webhook.do("pause")
    cut_off()
    monkeypatch.setattr(FanOutExpander, "expand_leftovers", find_none)
    assert webhook.do("recover", resume=True)["total"] == 50
    eventually(lambda: len(webhook.deliveries(status="delivered")) == EVENTS)


@pytest.mark.sqlite
@pytest.mark.slow
def test_one_accounts_batches_delay_neither_anothers_nor_leftovers(
    api, receiver, database, cut_off
):
    for account in ("acme", "flood"):
        for _ in range(WEBHOOKS):
            api.webhook(receiver.url(), account, rate_limit=1)
    publish(api)
    cut_off()
    flood = [{"account": "flood", "event": "a", "data": 1}] * 1000
    with ThreadPoolExecutor(8) as pool:
        flooding = [pool.submit(api.post, "/events/batch", events=flood) for _ in range(8)]
        eventually(lambda: database.count("fan_outs") > 4000)
        api.publish_many(100)
        eventually(lambda: not database.count("fan_outs", "account_pk = 1"))
        assert sum(one.done() for one in flooding) < 6


PAUSED, TAGS = 20, [f"tag-{n}" for n in range(10)]


def publish_to_paused(api, receiver):
    """Publishes 100 events with 30 skips and tags each. Those of the last 67 are deferred."""
    webhooks = [api.webhook(receiver.url(), status="paused") for _ in range(PAUSED)]
    body = {"account": "acme", "event": "a", "data": 1, "tags": TAGS}
    api.post("/events/batch", events=[body | {"id": n} for n in range(100)])
    return webhooks


def test_skips_and_tags_are_made_and_erased_a_few_in_each_transaction(server, receiver, database):
    sizes = []

    def note(cursor, statement, parameters):
        if statement.startswith(("INSERT INTO skips", "INSERT INTO tags", "UPDATE skips")):
            sizes.append(cursor.rowcount)

    on_statement(server.context.database.writers, note)
    publish_to_paused(server.api, receiver)
    assert [database.count(table) for table in ("skips", "tags", "fan_outs")] == [2000, 1000, 0]
    assert max(sizes) == 33 * PAUSED

    server.api.post(
        "/events/batch", events=[{"account": "acme", "event": "a", "data": 1, "tags": TAGS}] * 50
    )
    assert server.api.post("/accounts/acme/erase", tag=TAGS[0]) == {"erased": 150}
    assert max(sizes) < 150 * PAUSED


def test_deferred_skips_and_tags_are_shown_and_erased(
    api, receiver, database, cut_off, monkeypatch
):
    publish_to_paused(api, receiver)
    assert database.count("fan_outs") == 67
    last = api.get("/accounts/acme/events/99")
    assert (last["tags"], [one["skipped"] for one in last["outcomes"]]) == (
        TAGS,
        ["paused"] * PAUSED,
    )
    cut_off()
    monkeypatch.setattr(FanOutExpander, "expand_leftovers", find_none)
    assert api.post("/accounts/acme/erase", event_id="98") == {"erased": 1}
    assert api.post("/accounts/acme/erase", tag=TAGS[0]) == {"erased": 99}
    assert (database.count("tags"), database.count("skips", "accepted_at IS NOT NULL")) == (0, 0)


def test_a_recovery_includes_skips_that_were_deferred_when_it_began(
    api, receiver, cut_off, monkeypatch
):
    async def nothing_yet(*_):
        pass

    body = {"account": "acme", "event": "other", "data": 1, "tags": TAGS}
    webhook = api.webhook(receiver.url(), status="paused", events=["a"])
    api.post("/events/batch", events=[body] * 100 + [body | {"event": "a"}] * 30)
    monkeypatch.setattr(FanOutExpander, "expand_all_of", nothing_yet)
    recovery = f"/recoveries/{webhook.do('recover', resume=True)['id']}"
    eventually(lambda: api.get(recovery)["status"] == "done")
    assert (api.get(recovery)["total"], len(webhook.deliveries(status="delivered"))) == (30, 30)


@pytest.mark.parametrize("path", ["/accounts/acme/events", "/events", "dry run"])
def test_searches_and_counts_include_deferred_rows(api, receiver, cut_off, monkeypatch, path):
    webhook, *_ = publish_to_paused(api, receiver)
    cut_off()
    monkeypatch.setattr(FanOutExpander, "expand_leftovers", find_none)
    if path == "dry run":
        assert webhook.do("recover", dry_run=True)["missed"] == 100
    else:
        assert len(api.every(path, tag=TAGS[0])) == 100


def test_erasing_an_account_erases_system_events_whose_tag_is_deferred(server, database, cut_off):
    server.api.put("/accounts/acme")
    now, tags = server.clock.now, (system_events.tag_about(1), *TAGS[1:])
    about_it = [Event("_system", str(n), "a", b"1", now, now, tags=tags) for n in range(110)]
    server.context.database.run_at_start(events.publish, [about_it])
    assert database.count("fan_outs")
    server.api.delete("/accounts/acme")
    eventually(lambda: not database.count("accounts", "pk = 1"))
    assert database.count("events", "size > 0") == 0
