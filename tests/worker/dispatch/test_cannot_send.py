"""Where users can see that Hookwell cannot send."""

import asyncio

import pytest

import hookwell
from hookwell.domain.times import format_instant
from hookwell.portal.routes import PAGES
from tests.support.api import ADMIN_KEY
from tests.support.faults import REASON, cannot_send, due_delivery
from tests.support.pages import Pages

pytestmark = pytest.mark.sqlite

CONSOLE = [
    page.path
    for page in PAGES
    if page.method == "GET" and page.path.startswith("/console") and "{id}" not in page.path
]


def test_the_status_and_the_metrics(server, api):
    def shown():
        [line] = [
            line
            for line in api.health("/metrics").text.splitlines()
            if line.startswith("hookwell_cannot_send ")
        ]
        return api.get("/status")["cannot_send"], float(line.split()[1])

    assert shown() == (None, 0)
    with cannot_send(server) as fault:
        assert shown() == ({"since": format_instant(fault.since), "reason": REASON}, 1)
    assert shown() == (None, 0)


def test_both_clients(server, api):
    async def ask():
        async with hookwell.AsyncClient(api.url, ADMIN_KEY) as client:
            return await client.status()

    with hookwell.Client(api.url, ADMIN_KEY) as client:
        assert client.status().cannot_send is None
        with cannot_send(server) as fault:
            for status in (client.status(), asyncio.run(ask())):
                assert status.cannot_send.reason == REASON
                assert round(status.cannot_send.since.timestamp() * 1000) == fault.since


def test_every_page_of_the_console_says_so_once_signed_in(server, api):
    console = Pages.console(api)
    with cannot_send(server):
        for path in CONSOLE:
            assert "Hookwell cannot send" in console.get(path), path
            assert REASON in console.get(path), path
        assert REASON not in Pages(api.url).get("/console", 401)
    for path in CONSOLE:
        assert "cannot send" not in console.get(path), path


def test_only_due_deliveries_wait_for_hookwell(server, api, new_receiver):
    failing = api.webhook(new_receiver(500).url(), account="other")
    retry = failing.attempt_once()["id"]
    webhook, due = due_delivery(api, new_receiver())
    with cannot_send(server):
        assert api.delivery(due)["waiting_for"] == "hookwell"
        assert webhook.deliveries()[0]["waiting_for"] == "hookwell"
        assert api.delivery(retry)["waiting_for"] == "retry"
    assert api.delivery(due)["waiting_for"] != "hookwell"


def test_the_portal_tells_of_the_delay_but_not_the_reason(server, api, receiver):
    webhook, due = due_delivery(api, receiver)
    portal = Pages.portal(api)
    with cannot_send(server):
        for path in (f"/portal/webhooks/{webhook.id}", f"/portal/deliveries/{due}"):
            text = portal.get(path)
            assert "Delayed by a problem on our side" in text
            assert REASON not in text
        assert REASON not in portal.get("/portal")
