"""Recovering a selection over many webhooks."""

import pytest

from hookwell.domain.times import HOUR, format_instant
from hookwell.store.jobs import bulk_recoveries, job_table, recoveries
from tests.support.jobs import finished, fully_queued_recoveries
from tests.support.statements import on_statement
from tests.support.waiting import eventually

LONG_AGO = "2020-01-01T00:00:00Z"


def test_a_bulk_recovery_sends_every_webhook_its_undelivered_events(start, receiver, clock):
    api = start(pause_after=2).api
    receiver.answer = 500
    names = ("failed", "waiting", "dead", "gone", "resting")
    hooks = {name: api.webhook(receiver.url(f"/{name}"), account=name) for name in names}
    for name in ("failed", "dead"):
        hooks[name].edit(retry_schedule=[])
    too_early = hooks["failed"].attempt_once()["id"]
    receiver.answer = 200
    hooks["failed"].attempt_once()
    clock.now += HOUR
    since, receiver.answer = format_instant(clock.now), 500
    for name in ("failed", "waiting", "dead", "dead"):
        hooks[name].attempt_once()
    receiver.answer = 410
    hooks["gone"].attempt_once()
    hooks["resting"].do("pause")
    for name in ("dead", "gone", "resting"):
        hooks[name].publish()
    receiver.answer = 200
    receiver.requests.clear()

    counts = {"failed": 1, "missed": 0, "waiting": 1, "total": 2, "earlier": 1, "exact": True}
    assert api.post("/recover", since=since, dry_run=True).items() >= counts.items()
    counts |= {"failed": 3, "missed": 1, "total": 5}
    started = api.post("/recover", since=since, resume=True)
    assert started.items() >= counts.items()
    assert finished(api, started).items() >= (counts | {"done": 5, "delivered": 5}).items()
    assert sorted(one.path for one in receiver.requests) == ["/dead"] * 3 + ["/failed", "/waiting"]
    assert [hooks[name].read()["status"] for name in names[2:]] == ["active", "paused", "paused"]
    assert api.delivery(too_early)["status"] == "failed"
    api.refusal(422, "POST", "/recover", {"account": "failed"})


@pytest.mark.parametrize("route", ["one", "many"])
@pytest.mark.slow
def test_a_type_or_a_tag_narrows_a_recovery(api, receiver, database, route):
    webhook, receiver.answer = api.webhook(receiver.url(), retry_schedule=[]), 500
    for pausing in (False, True):
        if pausing:
            webhook.wait_until_idle()
            webhook.do("pause")
        for kind, tag in [("a.x", "t1"), ("a.y", "t2"), ("b", "t1")]:
            webhook.publish(kind, tags=[tag])
    webhook.do("resume")
    receiver.answer, path = 200, f"{webhook.path}/recover" if route == "one" else "/recover"

    for selection, sent in [({"event": "a.*", "tag": "t1"}, "a.x"), ({"event": "b"}, "b")]:
        receiver.requests.clear()
        started = api.post(path, since=LONG_AGO, **selection)
        assert (started["failed"], started["missed"], finished(api, started)["total"]) == (1, 1, 2)
        assert [one.json["event"] for one in receiver.requests] == [sent] * 2
    assert "t1" not in str(database.sql("SELECT * FROM background_jobs"))


def test_overlapping_recoveries_count_separately_and_drop_their_tags(api, receiver, database):
    webhook = api.webhook(receiver.url(), status="paused", ordered=True)
    ids = [webhook.publish(tags=[tag]) for tag in ("user:1", "user:2", "user:2")]
    hold, _ = api.post("/holds"), webhook.do("resume")
    started = []
    for tag in ("user:2", "user:1"):
        started.append(api.post("/recover", since=LONG_AGO, tag=tag))
        eventually(lambda: fully_queued_recoveries(database) == len(started))
    assert "user:" not in str(database.sql("SELECT * FROM background_jobs"))
    assert {api.get(f"/recoveries/{one['id']}")["status"] for one in started} == {"running"}

    api.delete(f"/holds/{hold['id']}")
    outcomes = [finished(api, one) for one in started]
    assert [(one["total"], one["done"], one["delivered"]) for one in outcomes] == [
        (2, 2, 2),
        (1, 1, 1),
    ]
    assert [request.id for request in receiver.requests] == ids


def test_an_account_recovers_only_its_own(api, receiver):
    for account in ("acme", "other"):
        api.webhook(receiver.url(), account=account)
    customer, since = api.using("account", "acme"), "2020-01-01T00:00:00Z"
    customer.refusal(403, "POST", "/recover", {"since": since})
    customer.refusal(404, "POST", "/recover", {"since": since, "account": "other"})
    assert finished(customer, customer.post("/recover", since=since, account="acme"))["total"] == 0
    for scope in ({}, {"account": "other"}):
        customer.refusal(
            404, "GET", f"/recoveries/{api.post('/recover', since=since, **scope)['id']}"
        )


@pytest.mark.slow
def test_two_hundred_customers_in_one_call(api, receiver):
    receiver.answer = 500
    accounts = [api.webhook(receiver.url(), account=f"a{number}").account for number in range(200)]
    api.post(
        "/events/batch", events=[{"account": one, "event": "a", "data": 1} for one in accounts] * 3
    )
    selection = {"since": "2020-01-01T00:00:00Z"}
    eventually(lambda: api.post("/recover", dry_run=True, **selection)["waiting"] == 600)
    receiver.answer = 200
    assert finished(api, api.post("/recover", **selection))["delivered"] == 600
    assert len(receiver.requests) == 1200


def with_every_sort_of_loss(api, receiver, account, count):
    """Returns an account's webhooks. Each has events 1 to 5 undelivered, for four reasons."""
    receiver.answer = 500
    webhooks = [
        api.webhook(receiver.url(f"/{account}/{n}"), account, filter="data != 3", ordered=n == 0)
        for n in range(count)
    ]

    def publish(*numbers):
        for number in numbers:
            api.publish(account=account, data=number, id=f"e{number}", ordering_key="k")

    hold = api.post("/holds", account=account)
    publish(1, 2, 3)  # the pause fails the first two, and the filter leaves out the third
    for webhook in webhooks:
        webhook.do("pause")
    api.delete(f"/holds/{hold['id']}")
    publish(4)
    for webhook in webhooks:
        webhook.do("resume")
    publish(5)
    for webhook in webhooks:
        eventually(lambda one=webhook: one.deliveries()[0]["attempts"] == 1)
        webhook.edit(filter="data != 9")
    return webhooks


@pytest.mark.parametrize("rows_at_once", [1, 100])
def test_webhooks_that_share_steps_and_events_each_get_their_own(
    api, receiver, database, monkeypatch, rows_at_once
):
    monkeypatch.setattr(bulk_recoveries, "_FIRST_ROWS", rows_at_once)
    monkeypatch.setattr(recoveries, "ROWS_PER_STEP", 4 * rows_at_once)
    webhooks = [one for name in "ab" for one in with_every_sort_of_loss(api, receiver, name, 2)]
    receiver.answer = 200
    receiver.requests.clear()

    done = finished(api, api.post("/recover", since=LONG_AGO, filtered=True))
    counts = {"failed": 8, "filtered": 4, "missed": 4, "waiting": 4, "delivered": 20}
    assert done.items() >= counts.items()
    for webhook, path in zip(webhooks, ("/a/0", "/a/1", "/b/0", "/b/1"), strict=True):
        arrived = [one.json["data"] for one in receiver.requests if one.path == path]
        assert (arrived if path.endswith("0") else sorted(arrived)) == [1, 2, 3, 4, 5]
        assert len(webhook.deliveries(status="delivered")) == 5
    parts = database.sql("SELECT delivered FROM background_jobs WHERE parent_pk IS NOT NULL")
    assert [delivered for (delivered,) in parts] == [5] * 4
    assert database.count("events", "recipients = 2") == 10
    assert api.post("/recover", since=LONG_AGO, filtered=True, dry_run=True)["total"] == 0


def test_each_part_follows_the_deliveries_behind_what_it_queued_in_an_earlier_step(
    api, receiver, monkeypatch
):
    monkeypatch.setattr(bulk_recoveries, "_FIRST_ROWS", 1)
    receiver.answer = 500
    for account in ("a", "b"):
        webhook = api.webhook(receiver.url(), account, ordered=True)
        leader, *_ = [webhook.publish(ordering_key="k") for _ in range(3)]
        api.wait_for(leader, waiting_for="retry")
    receiver.answer = 200
    done = finished(api, api.post("/recover", since=LONG_AGO))
    assert (done["waiting"], done["delivered"]) == (6, 6)


def test_a_step_runs_as_many_statements_for_many_webhooks_as_for_one(server, api, receiver):
    for account, count in (("one", 1), ("many", 6)):
        with_every_sort_of_loss(api, receiver, account, count)
    server.advance(0)
    for loop in server.parts.services.loops.values():
        server.background.run(loop.stop(5))
    database, run, statements = server.context.database, server.background.run, []
    on_statement(database.writers, lambda cursor, text, values: statements.append(text))

    def count_statements(conn, job_id):
        job, now = job_table.find(conn, job_id), server.clock.now
        chunk = bulk_recoveries.next_chunk(conn, job, job.cursor, now)
        statements.clear()
        bulk_recoveries.step(conn, job, chunk, now)
        parts = job_table.running(conn, "recovery")[-len(chunk.webhooks) :]
        assert {(one.cursor, one.queued.total) for one in parts} == {(None, 5)}
        recoveries.store_progress(conn, recoveries.count_remaining(conn, parts, now), now)
        return len(statements)

    one, many = (
        api.post("/recover", since=LONG_AGO, account=account, filtered=True)["id"]
        for account in ("one", "many")
    )
    assert run(database.write(count_statements, one)) == run(database.write(count_statements, many))
