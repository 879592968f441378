"""A recovery's counts: its estimate, what it leaves out, and the results."""

import pytest

from hookwell.domain.times import DAY, HOUR, format_instant
from hookwell.store.jobs import recoveries
from tests.support.jobs import finished, fully_queued_recoveries
from tests.support.waiting import eventually

LONG_AGO = "2020-01-01T00:00:00Z"


def outcome(recovery):
    """Returns the results that are not 0, after checking that they add up to the total."""
    parts = {name: recovery[name] for name in ("delivered", "failed_again")} | recovery["untried"]
    assert sum(parts.values()) == recovery["total"]
    return {name: count for name, count in parts.items() if count}


@pytest.fixture(params=["one", "many"])
def recover(request, api):
    def start(webhook, **options):
        path = f"{webhook.path}/recover" if request.param == "one" else "/recover"
        return api.post(path, **{"since": LONG_AGO} | options)

    return start


@pytest.mark.parametrize(
    ("midway", "expected"),
    [
        ("pause", {"stopped": 3}),
        ("delete", {"stopped": 3}),
        ("cancel", {"delivered": 2, "cancelled": 1}),
        ("erase", {"delivered": 2, "erased": 1}),
    ],
)
def test_a_pause_deletion_cancellation_or_erasure_midway_is_counted(
    api, receiver, database, recover, midway, expected
):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    first, *_ = [webhook.attempt_once() for _ in range(3)]
    receiver.answer, hold = 200, api.post("/holds")
    started = recover(webhook)
    eventually(lambda: fully_queued_recoveries(database))

    if midway == "pause":
        webhook.do("pause")
    elif midway == "delete":
        api.delete(webhook.path)
    else:
        path = "/cancel" if midway == "cancel" else "/accounts/acme/erase"
        api.post(path, event_id=first["event_id"])
    api.delete(f"/holds/{hold['id']}")
    assert outcome(finished(api, started)) == expected


def test_missed_events_that_the_filter_leaves_out_are_accounted_for(api, receiver, recover):
    webhook = api.webhook(receiver.url(), status="paused")
    for number in range(3):
        webhook.publish(data={"n": number})
    webhook.edit(filter="data.n == 1")
    webhook.do("resume")
    assert outcome(finished(api, recover(webhook))) == {"delivered": 1, "filtered": 2}


def test_two_recoveries_of_one_webhook_each_report_their_own(api, receiver, database):
    async def only_good(request, writer):
        return 200 if request.json["event"] == "good" else 500

    receiver.answer = only_good
    webhook, hold = api.webhook(receiver.url(), status="paused"), api.post("/holds")
    for kind in ("good", "bad", "bad"):
        webhook.publish(kind)
    webhook.do("resume")
    started = [api.post("/recover", since=LONG_AGO, event=kind) for kind in ("bad", "good")]
    eventually(lambda: fully_queued_recoveries(database) == 2)
    api.delete(f"/holds/{hold['id']}")
    assert [outcome(finished(api, one)) for one in started] == [
        {"failed_again": 2},
        {"delivered": 1},
    ]


def test_deliveries_behind_an_earlier_event_are_counted_and_followed(api, receiver, recover):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), ordered=True)
    ids = [webhook.publish(ordering_key=key) for key in "ababa"]
    for leader in ids[:2]:
        api.wait_for(leader, waiting_for="retry")
    assert recover(webhook, dry_run=True).items() >= {"total": 5, "waiting": 5}.items()

    assert outcome(finished(api, recover(webhook))) == {"failed_again": 2, "held_behind": 3}
    receiver.answer = 200
    assert outcome(finished(api, recover(webhook))) == {"delivered": 5}
    assert [api.delivery(one)["attempts"] for one in ids] == [3, 3, 1, 1, 1]


def test_the_backlog_of_a_working_ordered_webhook_needs_no_recovery(api, receiver):
    receiver.gate()
    webhook = api.webhook(receiver.url(), ordered=True)
    api.publish_many(3)
    receiver.wait_for()
    assert webhook.do("recover", dry_run=True)["total"] == 0


@pytest.mark.parametrize(("resume", "expected"), [(False, (1, 5, 2)), (True, (4, 2, 1))])
@pytest.mark.parametrize("narrowing", [{}, {"event": "invoice.*"}])
def test_a_bulk_recovery_reports_what_paused_webhooks_did_not_receive(
    start, receiver, resume, expected, narrowing
):
    api, receiver.answer = start(pause_after=1).api, 500
    api.webhook(receiver.url(), "active").attempt_once()
    api.webhook(receiver.url(), "dead", retry_schedule=[]).attempt_once()
    api.webhook(receiver.url(), "resting", status="paused")
    for account in ("dead", "resting"):
        api.publish_many(2, account)

    wish = {"since": LONG_AGO, "resume": resume, **narrowing}
    for reply in (
        api.post("/recover", dry_run=True, **wish),
        finished(api, api.post("/recover", **wish)),
    ):
        assert (reply["total"], reply["left_out"], reply["left_out_webhooks"]) == expected
        assert reply["others_exact"]


@pytest.mark.parametrize("lost", ["missed", "failed"])
def test_a_recovery_reports_that_part_of_the_outage_is_past_retention(
    api, server, receiver, recover, lost
):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    if lost == "missed":
        webhook.do("pause")
    lose = webhook.publish if lost == "missed" else webhook.attempt_once
    lose()
    gone = format_instant(server.clock.now)
    server.advance(20 * DAY)
    lose()
    webhook.do("resume")
    assert recover(webhook, dry_run=True)["expired_until"] is None

    server.advance(11 * DAY)
    eventually(lambda: recover(webhook, dry_run=True)["total"] == 1)
    lately = format_instant(server.clock.now - 12 * DAY)
    for since in (LONG_AGO, lately):
        assert recover(webhook, dry_run=True, since=since)["expired_until"] == gone
    receiver.answer = 200
    assert (
        finished(api, recover(webhook)).items() >= {"delivered": 1, "expired_until": gone}.items()
    )
    assert recover(webhook, dry_run=True, since=lately)["expired_until"] is None


def test_what_was_delivered_or_erased_is_not_reported_as_past_retention(
    server, api, receiver, database
):
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    webhook.do("pause")
    for event_id in ("recovered", "erased"):
        webhook.publish(id=event_id)
    api.post("/accounts/acme/erase", event_id="erased")
    finished(api, webhook.do("recover", resume=True))
    server.advance(30 * DAY + HOUR)
    eventually(lambda: not database.count("events"))
    assert webhook.do("recover", since=LONG_AGO, dry_run=True)["expired_until"] is None


def test_resuming_by_a_recovery_is_in_the_audit_log(start, receiver):
    api, receiver.answer = start(pause_after=1).api, 500
    webhooks = [api.webhook(receiver.url(), name, retry_schedule=[]) for name in ("one", "many")]
    for webhook in webhooks:
        webhook.attempt_once()
    receiver.answer, operator = 200, api.using("admin", name="On call")
    operator.post(f"{webhooks[0].path}/recover", resume=True)
    finished(api, operator.post("/recover", since=LONG_AGO, resume=True))

    entries = api.every("/audit", action="webhook.resumed")
    assert [(one["account"], one["target"], one["actor_name"]) for one in reversed(entries)] == [
        (one.account, one.id, "On call") for one in webhooks
    ]


def test_a_pause_during_queueing_keeps_the_full_total(api, receiver, recover, monkeypatch):
    def only_the_first_row(conn, some, owners, each, now, queue=recoveries.queue_chunks):
        return queue(conn, some, owners, 0 if some[0].queued.total else 1, now)

    monkeypatch.setattr(recoveries, "queue_chunks", only_the_first_row)
    receiver.answer, webhook = 410, api.webhook(receiver.url(), status="paused")
    api.publish_many(5)
    webhook.do("resume")
    assert outcome(finished(api, recover(webhook))) == {"failed_again": 1, "stopped": 4}
