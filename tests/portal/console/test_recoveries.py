"""Counting, confirming and following recoveries and cancellations in the pages."""

import pytest

from hookwell.domain.times import DAY, format_instant
from tests.support.pages import Pages
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

LONG_AGO = "2020-01-01T00:00:00Z"


def done(console):
    return eventually(lambda: "Done:" in (text := console.reload()) and text)


@pytest.mark.parametrize("cause", ["by hand", "by a 410", "for failures"])
def test_resume_includes_only_a_webhook_that_was_paused_for_failures(start, receiver, cause):
    api = start(pause_after=1).api
    webhook = api.webhook(receiver.url(), retry_schedule=["1h"] if cause == "by hand" else [])
    receiver.answer = 410 if cause == "by a 410" else 500
    webhook.attempt_once()
    if cause == "by hand":
        webhook.do("pause")
    receiver.answer, console = 200, Pages.console(api)
    text = console.get("/console/bulk/recover", webhook=webhook.id, resume=1)

    if cause == "for failures":
        assert "1 webhook that was paused because of failures will be resumed" in text
        console.press("Recover them")
        assert "1 of 1 delivered" in done(console)
    else:
        assert "Excluded: 1 delivery of 1 paused webhook" in text
        assert "Recover them" not in text
        console.get(
            "/console/bulk/cancel", webhook=webhook.id
        )  # this page has a form with a CSRF token
        console.post("/console/bulk/recover", webhook=webhook.id, resume=1)
        done(console)
    assert webhook.read()["status"] == ("active" if cause == "for failures" else "paused")


def test_a_recovery_of_an_account_that_is_still_down_is_not_shown_as_a_success(api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), ordered=True)
    webhook.attempt_once()
    api.publish_many(2)
    pages, console = Pages.portal(api), Pages.console(api)
    assert "2 more are waiting behind" in pages.get(f"/portal{webhook.path}")
    assert "Recover 3 deliveries?" in console.get("/console/bulk/recover", since=LONG_AGO)
    console.press("Recover them")

    outcome = "0 of 3 delivered, 1 failed again. 2 are waiting behind an earlier event."
    assert outcome in done(console)
    assert outcome in pages.reload()
    assert outcome in console.follow("Cancel and recover")
    assert ("badge failed" in console.source, "badge delivered" in console.source) == (True, False)


def test_recent_lists_recoveries_of_one_webhook_among_the_others(server, api, receiver):
    webhook, started = api.webhook(receiver.url()), []
    for number in range(60):
        server.clock.now += 1
        path, body = (
            ("/recover", {"since": LONG_AGO})
            if number % 7 == 0
            else (f"{webhook.path}/recover", {})
        )
        started.append(api.post(path, **body)["id"])

    console, listed = Pages.console(api), []
    console.follow("Cancel and recover")
    while True:
        listed += sorted(
            (one for one in started if one in console.source), key=console.source.index
        )
        if "Older" not in console.controls.links:
            break
        console.follow("Older")
    assert listed == started[::-1]
    text = console.get(f"/console/bulk/recover/{started[1]}")
    assert ("acme" in text, webhook.id in text) == (True, True)


@pytest.mark.parametrize("kind", ["cancel", "recover"])
def test_a_count_of_nothing_cannot_be_confirmed(api, kind):
    console = Pages.console(api)
    assert f"There is nothing to {kind}" in console.get(f"/console/bulk/{kind}", since=LONG_AGO)
    assert not [one for form in console.controls.forms for one in form.buttons if "them" in one]
    assert "Select events" in console.follow("Go back")


def test_the_pages_say_when_part_of_the_outage_is_past_retention(server, api, receiver):
    webhook = api.webhook(receiver.url(), status="paused")
    api.publish()
    gone = format_instant(server.clock.now)[:10]
    server.advance(20 * DAY)
    api.publish()
    webhook.do("resume")
    server.advance(11 * DAY)
    eventually(lambda: webhook.do("recover", dry_run=True)["total"] == 1)

    pages, console = Pages.portal(api), Pages.console(api)
    for text in (
        pages.get(f"/portal{webhook.path}/recover"),
        console.get("/console/bulk/recover", since=LONG_AGO),
        console.press("Recover them"),
    ):
        assert gone in text.partition("Part of the outage cannot be recovered")[2]
