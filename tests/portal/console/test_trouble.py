"""The pages for lagging and held webhooks, bad outbox rows and the audit log."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.api import ADMIN_KEY
from tests.support.lagging import backlog, fall_behind
from tests.support.pages import Pages

pytestmark = pytest.mark.sqlite


def test_a_lagging_webhook_shows_with_its_reason(server, api, receiver):
    webhook = fall_behind(server, receiver)
    pages, console = Pages.portal(api), Pages.console(api)
    assert "Lagging More events than its rate limit allows" in pages.get("/portal")
    text = pages.get(f"/portal{webhook.path}")
    assert "over five minutes late" in text
    assert "Raise or remove it" in text
    assert "Lagging 1 webhook" in console.get("/console")
    assert "than its rate limit allows" in console.get("/console/webhooks", state="lagging")


@pytest.mark.parametrize("scope", ["everything", "account", "webhook"])
def test_a_hold_promises_nothing_for_a_paused_webhook(api, receiver, scope):
    webhook = api.webhook(receiver.url())
    delivery = webhook.attempt_once()["id"]
    webhook.do("pause")
    covered = {"everything": {}, "account": {"account": "acme"}, "webhook": {"webhook": webhook.id}}
    api.post("/holds", **covered[scope])
    pages = Pages.portal(api)
    for path in (webhook.path, f"{webhook.path}/settings", f"/deliveries/{delivery}"):
        text = pages.get(f"/portal{path}")
        assert "wait until the hold ends" not in text
        assert "The hold applies to this webhook only once it is resumed" in text
    assert "On hold" not in Pages.console(api).get("/console/webhooks", state="paused_by_hand")
    webhook.do("resume")
    assert "without using up retries" in pages.get(f"/portal{webhook.path}")


def test_the_lag_banner_appears_and_disappears_on_an_open_page(
    server, api, receiver, new_tab, viewport
):
    webhook = backlog(api, receiver, rate_limit=1)
    tab = new_tab(viewport=viewport)
    tab.goto(api.post("/accounts/acme/portal-links", webhook=webhook.id)["url"])
    expect(tab.locator("h1 .badge")).to_have_text("Active")
    server.advance(6 * 60_000)
    expect(tab.locator("h1 .badge")).to_have_text("Lagging")
    expect(tab.locator("#lagging")).to_contain_text("rate limit")
    assert Axe().run(tab).violations_count == 0
    webhook.edit(rate_limit=None)
    expect(tab.locator("#lagging")).to_have_count(0, timeout=40_000)


@pytest.mark.parametrize(
    "name",
    ["W" * 255, "\N{ARABIC LIGATURE BISMILLAH AR-RAHMAN AR-RAHEEM}" * 255],
    ids=["long", "wide"],
)
def test_a_very_long_account_name_takes_one_line(api, receiver, new_tab, viewport, name):
    account = "a" * 128
    api.put(f"/accounts/{account}", name=name)
    api.webhook(receiver.url(), account).do("pause")
    tab = new_tab(viewport=viewport)
    tab.goto(f"{api.url}/console")
    tab.get_by_label("Admin key").fill(ADMIN_KEY)
    tab.get_by_role("button", name="Sign in").click()
    for section in ("#paused_by_hand", "#unreachable"):
        assert tab.locator(f"{section} tbody .lead").first.bounding_box()["height"] < 100
    assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_an_open_page_follows_a_retried_outbox_row_until_it_is_discarded(
    start, application, new_tab
):
    api = start(outbox_url=application.url).api
    api.publish(id="e1", data={"first": True})
    application.insert({"id": "e1"})
    application.wait_until_relayed()
    tab = new_tab()
    tab.goto(f"{api.url}/console/outbox")
    tab.get_by_label("Admin key").fill(ADMIN_KEY)
    tab.get_by_role("button", name="Sign in").click()
    tab.get_by_role("button", name="Retry").click()
    expect(tab.locator("#retried")).to_contain_text("Row 1 was rejected again")
    api.delete("/outbox/rejected/1")
    expect(tab.locator("#retried")).to_contain_text("Row 1 was discarded")


def test_the_audit_page_is_accessible_and_fits(api, receiver, new_tab, viewport):
    api.post("/holds", webhook=api.webhook(receiver.url()).id, reason="<b>" + "W" * 900)
    tab = new_tab(viewport=viewport)
    tab.goto(f"{api.url}/console/audit")
    tab.get_by_label("Admin key").fill(ADMIN_KEY)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.locator("tbody")).to_contain_text("Reason <b>WWW")
    assert Axe().run(tab).response["violations"] == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    tab.get_by_role("link", name="Placed a hold on a webhook").click()
    expect(tab.locator("#all-holds")).to_contain_text("<b>WWW")
