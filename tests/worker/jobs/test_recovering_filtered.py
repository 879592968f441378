"""A recovery with `filtered` sends what a filter left out, if it meets the filter now."""

import pytest

from hookwell.domain.times import DAY, HOUR, format_instant
from hookwell.store.jobs import recoveries
from tests.evaluator.test_filters import outcomes, totals, undecided  # noqa: F401
from tests.evaluator.test_late_filters import publish
from tests.support.waiting import eventually

MISTYPED, FIXED = "data.totl > 10", "data.total > 10"
EVER = "2020-01-01T00:00:00Z"


def finished(api, started):
    path = f"/recoveries/{started['id']}"
    return eventually(lambda: (now := api.get(path))["status"] == "done" and now)


def recover(webhook, **options):
    return finished(
        webhook.api, webhook.do("recover", **{"since": EVER, "filtered": True} | options)
    )


def count(webhook, **options):
    return webhook.do("recover", since=EVER, filtered=True, dry_run=True, **options)["filtered"]


@pytest.mark.parametrize("late", [False, True])
def test_a_mistyped_filter_loses_nothing(api, receiver, new_receiver, request, late):
    if late:
        request.getfixturevalue("undecided")
    webhook, bystander = api.webhook(receiver.url(), filter=MISTYPED), new_receiver()
    other = api.webhook(bystander.url(), filter="data.total == 5")
    ids = publish(api, [5, 50, 500])
    webhook.wait_until_idle()
    other.wait_until_idle()
    assert webhook.edit(filter=FIXED)["filtered_last_day"] == 3
    assert webhook.do("recover", since=EVER)["total"] == 0
    assert (count(webhook), receiver.requests) == (3, [])

    done = recover(webhook)
    assert [done[name] for name in ("total", "filtered", "failed", "delivered")] == [3, 3, 0, 2]
    assert (sorted(totals(receiver)), totals(bystander)) == ([50, 500], [5])
    assert [outcomes(api, one) for one in ids[:2]] == [
        ["filtered", "delivered"],
        ["delivered", "filtered"],
    ]
    assert [one.read()["filtered_last_day"] for one in (webhook, other)] == [1, 2]

    assert api.get("/audit?action=recovery.started")[0]["details"]["filtered"] is True

    assert recover(webhook)["delivered"] == 0  # each is sent once
    webhook.edit(filter=None)
    assert (recover(webhook)["delivered"], count(webhook)) == (1, 0)
    assert sorted(totals(receiver)) == [5, 50, 500]
    assert webhook.read()["filtered_last_day"] == 0


@pytest.mark.sqlite
def test_recovering_filtered_events_needs_a_start_time(api, receiver):
    path = f"{api.webhook(receiver.url()).path}/recover"
    for body in ({"filtered": True}, {"filtered": True, "dry_run": True}):
        assert api.refusal(422, "POST", path, body)["field"] == "since"


def test_only_selected_filtered_events_are_recovered(server, api, receiver, clock):
    webhook = api.webhook(receiver.url(), filter="false")
    publish(api, [1])
    server.advance(HOUR)
    since = format_instant(clock.now)
    publish(api, [2], tags=["a"])
    publish(api, [3], event="other.type")
    publish(api, [4], id="four")
    server.advance(HOUR)
    until = format_instant(clock.now)
    publish(api, [5])
    webhook.edit(filter='"a" in tags or data.total != 2')
    narrowed = [{"tag": "a"}, {"event": "other.*"}, {"event_id": "four"}, {"until": since}]
    assert [count(webhook, **one) for one in narrowed] == [1] * 4
    assert recover(webhook, tag="a")["delivered"] == 1
    assert recover(webhook, since=since, until=until)["earlier"] == 0
    assert sorted(totals(receiver)) == [2, 3, 4]


def test_erased_and_cancelled_events_are_not_recovered(api, receiver, new_receiver):
    second = new_receiver()
    webhook, other = (api.webhook(one.url(), filter="false") for one in (receiver, second))
    erased, for_all, for_one, _ = publish(api, range(4))
    api.post("/accounts/acme/erase", event_id=erased)
    for selection in ({"event_id": for_all}, {"event_id": for_one, "webhook": webhook.id}):
        path = f"/cancellations/{api.post('/cancel', **selection)['id']}"
        assert eventually(lambda path=path: api.get(path)["status"] == "done")
        assert api.get(path)["total"] == 0
    for one in (webhook, other):
        one.edit(filter=None)
    assert [count(one) for one in (webhook, other)] == [1, 2]
    assert [recover(one)["total"] for one in (webhook, other)] == [1, 2]
    assert (totals(receiver), sorted(totals(second))) == ([3], [2, 3])


def test_an_ordered_webhook_gets_filtered_and_failed_events_in_order(api, receiver, monkeypatch):
    monkeypatch.setattr(recoveries, "ROWS_PER_STEP", 3)
    webhook = api.webhook(receiver.url(), filter="data.total % 2 == 0", ordered=True)
    hold = api.post("/holds", webhook=webhook.id)
    publish(api, range(8), ordering_key="k")  # the even ones fail with the pause
    webhook.do("pause")
    api.delete(f"/holds/{hold['id']}")
    publish(api, range(8, 16), ordering_key="k")
    webhook.edit(filter="data.total not in [2, 3, 10]")
    started = webhook.do("recover", since=EVER, filtered=True, resume=True)
    publish(api, [16], ordering_key="k")
    done = finished(api, started)
    assert [done[name] for name in ("failed", "missed", "filtered", "total")] == [4, 4, 8, 16]
    webhook.wait_until_idle()
    assert totals(receiver) == [n for n in range(17) if n not in (3, 10)]


def test_a_missed_event_need_meet_only_the_current_filter(api, receiver, undecided):  # noqa: F811
    webhook = api.webhook(receiver.url(), filter=MISTYPED)
    webhook.do("pause")
    publish(api, [5, 50])
    webhook.edit(filter=FIXED)
    assert recover(webhook, resume=True)["total"] == 2
    assert totals(receiver) == [50]


def test_a_bulk_recovery_can_include_filtered_events(api, new_receiver):
    receivers = [new_receiver() for _ in range(4)]
    accounts = ["acme", "acme", "globex", "initech"]
    webhooks = [
        api.webhook(one.url(), account, filter=MISTYPED)
        for one, account in zip(receivers, accounts, strict=True)
    ]
    api.webhook(new_receiver().url(), "globex")
    for account in set(accounts):
        publish(api, [5, 50], account=account, tags=["t"])
    for webhook in webhooks[1:]:
        webhook.edit(filter=None if webhook is webhooks[2] else FIXED)
    webhooks[3].do("pause")
    assert api.post("/recover", since=EVER, dry_run=True)["total"] == 0
    wish = {"since": EVER, "filtered": True}
    selections = [{}, {"tag": "t"}, {"account": "acme"}, {"webhook": webhooks[2].id}]
    counted = [api.post("/recover", **wish, **one, dry_run=True)["filtered"] for one in selections]
    assert counted == [6, 6, 4, 2]
    done = finished(api, api.post("/recover", **wish))
    assert [done[name] for name in ("total", "filtered", "failed", "delivered")] == [6, 6, 0, 3]
    assert [sorted(totals(one)) for one in receivers] == [[], [50], [5, 50], []]


def test_an_event_is_kept_while_it_is_recovered_and_goes_afterwards(
    server, api, receiver, database
):
    webhook = api.webhook(receiver.url(), filter=MISTYPED)
    publish(api, [5, 50])
    server.advance(29 * DAY)
    webhook.edit(filter=FIXED)
    hold = api.post("/holds", webhook=webhook.id)
    started = webhook.do("recover", since=EVER, filtered=True)
    eventually(lambda: len(webhook.deliveries()) == 2)
    server.advance(2 * DAY)
    api.delete(f"/holds/{hold['id']}")
    finished(api, started)
    assert (totals(receiver), webhook.read()["filtered_last_day"]) == ([50], 0)
    eventually(lambda: database.count("events") == 1)
    server.advance(31 * DAY)
    eventually(lambda: database.count("events") == 0)
    server.advance(2 * DAY)
    eventually(lambda: database.count("kept_filters") == database.count("filter_counts") == 0)


@pytest.mark.parametrize("fixed", ["data.total > 10", None])
@pytest.mark.parametrize("paused", [False, True])
def test_a_recovery_includes_deliveries_that_still_wait_for_the_old_filter(
    server, api, receiver, request, paused, fixed
):
    request.getfixturevalue("undecided")
    webhook = api.webhook(receiver.url(), filter="data.total == 1")
    hold = api.post("/holds", webhook=webhook.id)
    publish(api, [1, 5, 50])
    assert count(webhook) == 0
    webhook.edit(filter=fixed)
    if paused:
        webhook.do("pause")
    started = webhook.do("recover", since=EVER, filtered=True, resume=True)
    assert (started["total"], started["filtered"]) == (3, 0 if paused else 3)
    eventually(lambda: server.advance(0) or not webhook.deliveries(status="failed"))
    eventually(lambda: count(webhook) == 0)
    api.delete(f"/holds/{hold['id']}")
    done = finished(api, started)
    sent = [1, 50] if fixed else [1, 5, 50]  # the first met the filter of its time
    assert sorted(totals(receiver)) == sent
    assert (done["total"], done["delivered"] + done["untried"]["filtered"]) == (3, 3)


def test_a_second_recovery_replaces_the_filter_of_one_that_is_waiting(server, api, receiver):
    webhook = api.webhook(receiver.url(), filter=MISTYPED)
    publish(api, [5, 50], tags=["t"])
    hold = api.post("/holds", webhook=webhook.id)
    for source in ("data.total < 10", FIXED):
        webhook.edit(filter=source)
        wish = {"since": EVER, "filtered": True, "dry_run": True}
        assert [api.post("/recover", **wish, **one)["total"] for one in ({}, {"tag": "t"})] == [
            2,
            2,
        ]
        started = webhook.do("recover", since=EVER, filtered=True)
        eventually(lambda: count(webhook) == 0)
        server.run_loop("recoveries", rounds=3)
    api.delete(f"/holds/{hold['id']}")
    done = finished(api, started)
    assert totals(receiver) == [50]
    assert (done["total"], done["delivered"], done["untried"]["filtered"]) == (2, 1, 1)
