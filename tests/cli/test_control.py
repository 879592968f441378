"""Tests the `hold`, `holds`, `cancel` and `recover` commands."""

from datetime import datetime, timedelta

import pytest

from hookwell.actions import selections
from hookwell.cli.commands import cancel_recover as commands
from hookwell.domain.jobs.selection import RecoveryCounts, SelectionCounts
from hookwell.domain.times import DAY
from tests.support.receivers import hang_up
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(commands, "_POLL_SECONDS", 0.01)


def test_an_empty_option_does_not_widen_the_selection(cli, api):
    api.publish()
    for empty in ("", " "):
        for option in ("--account", "--webhook", "--from", "--until", "--for"):
            cli("hold", "--yes", option, empty, status=2)
        for option in ("account", "webhook", "event", "event-id", "tag", "since", "until"):
            cli("cancel", "--yes", "-a", "acme", "--since", "1h", f"--{option}", empty, status=2)
    cli("hold", "--yes", "--reason", "--account=acme", status=2)
    cli("hold", "--account", "--yes", status=3)
    cli("hold", status=1)
    cli("cancel", "--yes", status=2)
    cli("recover", "--yes", status=2)
    cli("recover", "", "--since", "1h", "--yes", status=1)
    cli("recover", "--account", "", "--since", "1h", "--yes", status=2)
    assert api.get("/holds") == []
    assert not api.get("/accounts/acme/events")[0]["cancelled"]


def test_a_window_is_listed_and_only_holds_in_force_are_in_the_status(cli, api, receiver):
    webhook = api.webhook(receiver.url())
    window = cli.json("hold", "--webhook", webhook.id, "--from", "1d", "--for", "2h")
    start, end = (datetime.fromisoformat(window[name]) for name in ("from", "until"))
    assert end - start == timedelta(hours=2)
    assert "scheduled" in cli("holds", "list").stdout
    assert cli.json("status")["holds"] == []
    cli("hold", "-a", "acme", "--for", "1h", "--until", "2h", status=2)
    cli("hold", "-a", "acme", "--from", "9999-12-31T00:00:00Z", "--for", "2d", status=2)

    placed = cli("hold", "-a", "acme", "--until", "1h", "--reason", "[/red]\u202e").stdout
    for text in (placed, cli("status").stdout, cli("holds", "list", "-a", "acme").stdout):
        assert "the account acme" in text
        assert r"[/red]\u202e" in text
    assert "holds list" in cli("deliveries", "show", webhook.publish()).stdout
    ids = [one["id"] for one in cli.json("holds", "list")]
    assert cli.json("holds", "lift", *ids) == {"lifted": ids}
    webhook.wait_until_idle()


def test_lifting_without_an_id_takes_only_the_one_hold_on_everything(cli, api):
    api.publish()
    own = cli.json("hold", "-a", "acme")["id"]
    scheduled = cli.json("hold", "--from", "1d", "--yes")["id"]
    assert own in cli("holds", "lift", "--yes", status=3).stderr
    first, second = (cli.json("hold", stdin="y\n")["id"] for _ in range(2))
    assert "everything is on hold" in cli("status").stdout
    assert first in cli("holds", "lift", "--yes", status=1).stderr
    cli("holds", "lift", second)
    cli("holds", "lift", status=1)
    cli("holds", "lift", "", status=1)
    assert own in cli("holds", "lift", stdin="y\n").stderr
    assert [one["id"] for one in api.get("/holds")] == [scheduled, own]


def test_cancelling_counts_and_asks_first(cli, api, receiver):
    webhook, hold = api.webhook(receiver.url()), api.post("/holds")
    wrong, _ = webhook.publish("wrong"), webhook.publish("good")
    assert cli("cancel", "--event", "wrong", "--dry-run").stdout == "Would cancel 1 delivery.\n"
    declined = cli("cancel", "--event", "wrong", stdin="n\n", status=1).stderr
    assert declined.startswith("Selected: all accounts, event wrong.\nWould cancel 1 delivery.\n")
    assert webhook.deliveries(status="cancelled") == []

    done = cli("cancel", "--event", "wrong", stdin="y\n")
    assert done.stdout == "Cancelled 1 delivery.\n"
    assert hold["id"] in done.stderr
    listed = cli.json("deliveries", "list", webhook.id, "--status", "cancelled")
    assert [one["id"] for one in listed] == [wrong]


@pytest.mark.slow
def test_recovering_many_counts_and_asks_first(cli, api, receiver):
    receiver.answer = 500
    hooks = [api.webhook(receiver.url(), account=name) for name in ("acme", "other", "third")]
    waiting = [hook.attempt_once()["id"] for hook in hooks]
    receiver.answer = 200
    assert "Would send 3" in cli("recover", "--since", "1h", status=1).stderr
    assert "nothing to recover" in cli("recover", "--since", "1h", "--tag", "none").stdout
    assert cli.json("recover", hooks[0].id, "--event", "none", "--dry-run")["total"] == 0
    cli("recover", hooks[0].id, "-a", "other", status=2)
    assert len(receiver.requests) == 3

    cli("retry", waiting[0])
    api.wait_for(waiting[0], status="delivered")
    assert "not waiting" in cli("retry", waiting[0], status=1).stderr
    assert cli.json("recover", "--since", "1h", "-a", "other", "--yes")["delivered"] == 1
    hold = api.post("/holds")
    held = cli("recover", "--since", "1h", "--no-wait", stdin="y\n")
    assert held.stdout.startswith("Sending 1 delivery")
    assert hold["id"] in held.stderr


@pytest.mark.slow
def test_a_count_that_timed_out_is_shown_as_a_minimum(cli, api, receiver, monkeypatch):
    async def cut_short(*_):
        return SelectionCounts(RecoveryCounts(), exact=False)

    monkeypatch.setattr(selections, "_count", cut_short)
    webhook, receiver.answer = api.webhook(receiver.url()), 500
    webhook.attempt_once()
    recovered = cli("recover", "--since", "1h", "--yes")
    assert "Would send at least 0 deliveries" in recovered.stderr
    assert recovered.stdout.startswith("Tried 1 of 1 delivery")
    cancelled = cli("cancel", "--since", "1h", "--yes")
    assert "Would cancel at least 0 deliveries" in cancelled.stderr
    assert cancelled.stdout == "Cancelled 1 delivery.\n"


def test_a_lost_response_warns_that_the_hold_may_exist(cli, new_receiver):
    way = new_receiver(hang_up, tls=False)
    said = cli("hold", "--yes", status=5, HOOKWELL_URL=way.url("")).stderr
    assert "may have been placed" in said
    assert len(way.requests) == 1


def test_recover_says_what_it_leaves_out_and_what_became_of_the_rest(cli, server, api, receiver):
    ordered = api.webhook(receiver.url(), ordered=True, status="paused")
    api.webhook(receiver.url(), status="paused")
    api.publish()
    server.advance(20 * DAY)
    api.publish_many(2)
    ordered.do("resume")
    server.advance(11 * DAY)
    eventually(lambda: ordered.do("recover", dry_run=True)["expired_until"])

    receiver.answer = 500
    said = " ".join(cli("recover", "--since", "2020-01-01T00:00:00Z", "--yes").stdout.split())
    assert "Not included: 2 for 1 paused webhook. Part of the outage cannot be recovered" in said
    assert "0 delivered, 1 failed again. 1 is waiting behind an earlier event." in said
