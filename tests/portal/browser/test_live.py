"""Pages in Chromium that refresh themselves, and the log keeping its place."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browsing import after_a_refresh, link_to, press, sign_in_to_console
from tests.support.receivers import response
from tests.support.relay import Relay


def rows(tab):
    return tab.locator("#log tbody tr").evaluate_all("rows => rows.map(row => row.id)")


@pytest.mark.sqlite
def test_the_log_keeps_filter_page_and_scroll(api, new_tab, receiver, viewport):
    webhook, tab = api.webhook(receiver.url()), new_tab(viewport=viewport)
    api.publish_many(60)
    webhook.wait_until_idle()
    tab.goto(link_to(api, webhook=webhook.id))
    status = tab.get_by_label("Status")
    for wanted in ("delivered", "failed"):
        status.select_option(wanted)
        press(tab, "Filter")
        expect(tab.locator("#log")).to_be_in_viewport()
    tab.go_back()
    expect(status).to_have_value("delivered")
    press(tab, "Older")
    expect(tab.locator("#log tbody tr").first).to_be_in_viewport()

    listed, row = rows(tab), tab.locator("#log tbody tr").nth(17)
    row.scroll_into_view_if_needed()
    top = row.bounding_box()["y"]

    def is_as_it_was():
        expect(status).to_have_value("delivered")
        tab.wait_for_load_state()
        assert rows(tab) == listed
        assert row.bounding_box()["y"] == pytest.approx(top, abs=2)

    for come_back in (tab.go_back, tab.locator(".back").click):
        row.get_by_role("link").click()
        expect(tab.get_by_role("heading", name="Attempts")).to_be_visible()
        come_back()
        is_as_it_was()
    tab.reload()
    is_as_it_was()
    after_a_refresh(tab)
    is_as_it_was()


@pytest.mark.sqlite
@pytest.mark.parametrize("way_back", ["button", "link"])
def test_the_first_page_of_a_busy_log_has_the_same_rows_after_a_visit_to_one(
    api, new_tab, receiver, way_back
):
    webhook, tab = api.webhook(receiver.url()), new_tab()
    api.publish_many(30)
    webhook.wait_until_idle()
    tab.goto(link_to(api, webhook=webhook.id))
    listed, row = rows(tab), tab.locator("#log tbody tr").nth(20)
    row.scroll_into_view_if_needed()
    top = row.bounding_box()["y"]

    row.get_by_role("link").click()
    expect(tab.get_by_role("heading", name="Attempts")).to_be_visible()
    api.publish_many(40)
    tab.go_back() if way_back == "button" else tab.locator(".back").click()

    expect(tab.get_by_text("There are newer deliveries")).to_be_visible()
    after_a_refresh(tab)
    assert rows(tab) == listed
    assert row.bounding_box()["y"] == pytest.approx(top, abs=2)
    press(tab, "Show the newest")
    expect(tab.locator(f"#{listed[0]}")).to_have_count(0)


@pytest.mark.sqlite
def test_new_rows_leave_the_keyboard_where_it_was(api, new_tab, receiver):
    webhook, tab = api.webhook(receiver.url()), new_tab()
    api.wait_for(webhook.publish("first"), status="delivered")
    tab.goto(link_to(api, webhook=webhook.id))
    tab.get_by_role("button", name="Filter").focus()
    tab.keyboard.press("Tab")
    webhook.publish("second")

    expect(tab.locator("tbody tr")).to_have_count(2)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", level=1)).to_contain_text("first")


@pytest.mark.sqlite
def test_times_are_in_each_viewers_zone_also_in_an_address_from_another(
    start, new_tab, receiver, clock
):
    clock.now = 1791788400000  # 07:00 UTC
    api, tab = start().api, new_tab(timezone_id="Asia/Tokyo")
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    tab.goto(link_to(api, webhook=webhook.id))
    expect(tab.locator("tbody time")).to_have_text("12 Oct, 16:00:00")
    for since, count in [("2026-10-12T16:01", 0), ("2026-10-12T15:59", 1)]:
        tab.get_by_label("From").fill(since)
        press(tab, "Filter")
        expect(tab.locator("tbody tr")).to_have_count(count)

    address = re.sub(r"/s/\w+", "", tab.url)
    for script, zone, shown in [(True, "America/New_York", "02:59"), (False, "UTC", "06:59")]:
        other = new_tab(timezone_id="America/New_York", java_script_enabled=script)
        other.goto(link_to(api))
        other.goto(address)
        for _ in range(2):
            expect(other.get_by_label("From")).to_have_value(f"2026-10-12T{shown}")
            expect(other.get_by_text(f"Times are in {zone}")).to_be_visible()
            expect(other.locator("tbody tr")).to_have_count(1)
            press(other, "Filter")


@pytest.mark.sqlite
def test_a_resend_and_a_recovery_end_with_their_results_and_a_response_keeps_its_scroll(
    api, new_tab, receiver, viewport
):
    receiver.answer = response(500, b"line\n" * 100)
    webhook, tab = api.webhook(receiver.url(), retry_schedule=[]), new_tab(viewport=viewport)
    webhook.attempt_once()
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "invoice.paid")
    gate = receiver.gate()
    press(tab, "Resend delivery")
    expect(tab.get_by_role("status")).to_contain_text("Resending")
    tab.locator("#answer-1").evaluate("answer => answer.scrollTop = 300")
    gate.open(502)
    expect(tab.get_by_role("status")).to_contain_text(
        "The resend failed. The endpoint answered 502"
    )
    expect(tab.locator("#answer-1")).to_have_js_property("scrollTop", 300)

    tab.locator(".back").click()
    press(tab, "Review and recover")
    gate = receiver.gate()
    press(tab, "Recover deliveries")
    expect(tab.get_by_text("Recovering: 0 of 1 delivered")).to_be_in_viewport()
    gate.open()
    expect(tab.get_by_text("has ended: 1 of 1 delivered")).to_be_in_viewport()
    expect(tab.get_by_text(re.compile("Recovering|Undelivered"))).to_have_count(0)


@pytest.mark.postgresql
def test_a_page_says_since_when_it_cannot_refresh(
    start, new_tab, receiver, database, background, viewport
):
    url = database.settings["database_url"]
    to_database = Relay(background, urlsplit(url).port)
    api = start(database_url=url.replace(f":{urlsplit(url).port}/", f":{to_database.port}/")).api
    to_server = Relay(background, urlsplit(api.url).port)
    site, webhook = f"http://127.0.0.1:{to_server.port}", api.webhook(receiver.url())
    console, log = new_tab(viewport=viewport), new_tab(viewport=viewport)
    sign_in_to_console(console, f"{site}/console")
    log.goto(link_to(api, webhook=webhook.id).replace(api.url, site))
    log.get_by_text("Deliveries are kept").scroll_into_view_if_needed()
    notices = [tab.locator("#stale") for tab in (console, log)]

    for relay, cause in [
        (to_server, "cannot be reached"),
        (to_database, "database is unavailable"),
    ]:
        relay.stop()
        for notice in notices:
            expect(notice).to_contain_text(re.compile(rf"last updated .*\d:\d\d:\d\d.*{cause}"))
            expect(notice).to_be_in_viewport()
        relay.start()
        for notice in notices:
            expect(notice).to_be_empty()

    with to_server.holding_replies():
        expect(notices[0]).to_contain_text("cannot be reached")
    api.delete("/accounts/acme/portal-sessions")
    expect(log.get_by_role("heading", level=1)).to_have_text("This sign-in has ended.")


@pytest.mark.sqlite
def test_a_very_large_payload_is_cut_on_the_page_and_whole_in_its_download(
    api, new_tab, receiver, viewport
):
    data = [{"name": "é<b>" + "x" * 30, "n": number} for number in range(17_000)]
    webhook, tab = api.webhook(receiver.url()), new_tab(viewport=viewport)
    delivery_id = api.wait_for(webhook.publish(data=data), status="delivered")["id"]
    tab.goto(link_to(api))

    def downloaded_from(path):
        assert len(tab.goto(api.url + path).body()) < 500_000
        expect(tab.get_by_text("These are the first 100,000 of").first).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        assert len(tab.wait_for_event("response", lambda one: one.url == tab.url).body()) < 10_000
        with tab.expect_download() as download:
            press(tab, "Download all")
        return Path(download.value.path()).read_bytes()

    assert downloaded_from(f"/portal/deliveries/{delivery_id}") == receiver.requests[0].body
    assert json.loads(downloaded_from(f"/portal/event?id={delivery_id}")) == data
