"""Times that are typed key by key in Chromium, which sends a half-typed one as empty."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import link_to, press, sign_in_to_console

pytestmark = pytest.mark.sqlite

DATE_ALONE = "10122036"
WITHOUT_AM_OR_PM = "10122036093015"
COMPLETE = "10122036093015P"


def type_time(tab, label, keys):
    tab.get_by_label(label, exact=True).focus()
    tab.keyboard.type(keys)


@pytest.fixture
def new_american_tab(new_tab, clock):
    clock.now = 2107382400000  # the start of 12 October 2036
    return lambda **options: new_tab(locale="en-US", timezone_id="UTC", **options)


@pytest.mark.parametrize("keys", [DATE_ALONE, WITHOUT_AM_OR_PM])
def test_a_half_typed_time_is_an_error_at_its_field_in_every_form(
    api, new_american_tab, receiver, keys
):
    webhook, tab = api.webhook(receiver.url()), new_american_tab()
    sign_in_to_console(tab, f"{api.url}/console")
    tab.goto(link_to(api))
    for path, button in [
        ("/console/holds", "Place hold"),
        ("/console/bulk", "Count what to cancel"),
        ("/console/audit", "Filter"),
        (f"/portal{webhook.path}/hold", "Hold deliveries"),
        (f"/portal{webhook.path}", "Filter"),
    ]:
        tab.goto(api.url + path)
        address, field = tab.url, tab.get_by_label("From", exact=True)
        type_time(tab, "From", keys)
        press(tab, button)
        expect(tab.locator("#since-error")).to_contain_text("From: Complete the date and the time")
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(field).to_be_focused()
        assert tab.url == address
    assert api.get("/holds") == []


def test_a_half_typed_time_is_not_sent_without_script(api, new_american_tab):
    tab = new_american_tab(java_script_enabled=False)
    sign_in_to_console(tab, f"{api.url}/console/holds")
    tab.get_by_label("What to hold").select_option("everything")
    type_time(tab, "From", WITHOUT_AM_OR_PM)
    press(tab, "Place hold")
    expect(tab.get_by_label("From", exact=True)).to_be_focused()
    expect(tab.get_by_role("heading", name="Place a hold")).to_be_visible()


def test_holding_everything_asks_first_and_keeps_the_seconds(api, new_american_tab):
    tab = new_american_tab()
    sign_in_to_console(tab, f"{api.url}/console/holds")
    tab.get_by_label("What to hold").select_option("everything")
    type_time(tab, "From", DATE_ALONE)
    press(tab, "Place hold")
    tab.get_by_label("From", exact=True).click(position={"x": 15, "y": 15})
    tab.keyboard.type(COMPLETE)
    expect(tab.locator("#since-error")).to_have_count(0)

    press(tab, "Place hold")
    expect(tab.get_by_text("from Oct 12, 9:30:15 PM until you lift the hold")).to_be_visible()
    assert api.get("/holds") == []
    press(tab, "Hold everything")
    expect(tab.get_by_text("Scheduled")).to_be_visible()
    assert [hold["from"] for hold in api.get("/holds")] == ["2036-10-12T21:30:15.000Z"]


def test_a_year_of_two_digits_does_not_select_every_event(api, new_american_tab):
    tab = new_american_tab()
    sign_in_to_console(tab, f"{api.url}/console/bulk")
    type_time(tab, "From", "101226")
    tab.keyboard.press("Tab")
    tab.keyboard.type("093015P")
    press(tab, "Count what to cancel")
    expect(tab.locator("#since-error")).to_have_text(
        "The year is 26. Type all four digits of the year."
    )


def test_a_confirmation_shows_the_year_of_a_distant_time(api, new_american_tab):
    tab = new_american_tab()
    sign_in_to_console(tab, f"{api.url}/console/bulk")
    type_time(tab, "From", "10122026093015P")
    press(tab, "Count what to cancel")
    expect(tab.get_by_text("Oct 12, 2026, 9:30 PM")).to_be_visible()


def test_a_hold_on_everything_with_errors_does_not_reach_the_confirmation(api, new_american_tab):
    tab = new_american_tab()
    sign_in_to_console(tab, f"{api.url}/console/holds")
    tab.get_by_label("What to hold").select_option("everything")
    type_time(tab, "Until", "10132035093015P")
    press(tab, "Place hold")
    expect(tab.get_by_label("Until", exact=True)).to_have_attribute("aria-invalid", "true")
