"""Reading the audit log, and how long it is kept."""

import pytest

from hookwell.domain.times import HOUR, SECOND, format_instant
from hookwell.store.db import scans
from tests.support.pages import Pages
from tests.support.waiting import eventually


def actions(api, **query):
    return [entry["action"] for entry in api.every("/audit", **query)]


def test_filters_and_pages(api, receiver, clock, database, monkeypatch):
    monkeypatch.setattr(scans, "WINDOW_ROWS", 2)
    began, billing = clock.now, api.using("application", name="billing")
    webhook = billing.webhook(receiver.url())
    clock.now += SECOND
    api.webhook(receiver.url(), "other").do("pause")
    webhook.do("pause")
    api.delete("/accounts/acme")
    eventually(lambda: database.count("accounts") == 1)

    actor = f"token:{api.get('/tokens')[0]['id']}"
    assert api.every("/audit", actor=actor, action="webhook.created") == [
        {
            "at": format_instant(began),
            "actor": actor,
            "actor_name": "billing",
            "action": "webhook.created",
            "account": "acme",
            "target": webhook.id,
            "summary": "Created a webhook",
            "details": {},  # because its account was deleted
            "link": None,
        }
    ]
    of_acme = ["account.deleted", "webhook.paused", "webhook.created"]
    assert actions(api, account="acme", limit=1) == of_acme
    assert actions(api, target=webhook.id) == of_acme[1:]
    assert actions(api, account="acme", actor="admin") == of_acme[:1]
    assert actions(api, action="webhook.*", actor="billing", limit=1) == of_acme[1:]
    assert actions(api, until=format_instant(clock.now)) == ["webhook.created", "token.created"]
    assert len(actions(api, since=format_instant(clock.now), limit=3)) == 4
    for query in (
        "action=paused",
        "actor=%00",
        "account=a/b",
        "target=%00",
        "since=now",
        "cursor=x",
    ):
        assert api.refusal(422, "GET", f"/audit?{query}")["field"] == query.partition("=")[0]


def test_a_repeated_create_reads_the_secret(api, receiver):
    api.webhook(receiver.url(), dry_run=True)
    assert actions(api) == []
    webhook = api.webhook(receiver.url())
    for dry_run in (False, True):
        assert api.webhook(receiver.url(), id=webhook.id, dry_run=dry_run).secret == webhook.secret
    assert actions(api) == ["secret.read", "secret.read", "webhook.created"]


@pytest.mark.slow
def test_entries_are_kept_for_their_own_retention(start):
    server = start(audit_retention="2h", retention="1h")
    server.api.put("/accounts/acme")
    server.advance(2 * HOUR)
    assert actions(server.api) == ["account.saved"]
    server.advance(SECOND)
    assert actions(server.api) == []


@pytest.mark.slow
def test_erasing_from_the_outbox_is_audited(new_things):
    things = new_things()
    assert things.seq
    things.api.delete(f"/accounts/{things.account}")
    assert actions(things.api)[:2] == ["account.deleted", "outbox.erased"]


@pytest.mark.slow
def test_the_console_page(api):
    Pages.portal(api, actor="<b>eve</b>")
    pages = Pages.console(api)
    assert "portal:<b>eve</b>" in pages.get("/console/audit")
    assert "<b>eve" not in pages.source
    assert "console.signed_in" not in pages.follow("acme")
    assert "portal.link_created" not in pages.press("Filter", action="portal.signed_in")
    assert "No entry matches" in pages.press("Filter", actor="nobody")
    pages.press("Filter", action="nonsense")
    assert pages.controls.invalid == ["action"]
    assert "console.signed_in" in pages.follow("Clear")
