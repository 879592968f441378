"""Mistakes in a webhook's form, typed key by key in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import link_to, press, unfold
from tests.support.project import ROOT

pytestmark = pytest.mark.sqlite

ORDER = {"number": 7, "customer": {"name": "Zoë"}, "total": 1250, "lines": [{"sku": "a"}] * 2}
BASIC = {"type": "basic", "username": "acme", "password": "secret"}


@pytest.fixture
def settings_of(api, new_tab):
    api.put("/event-types/customer.created", example={"name": "Zoë"})
    api.put("/event-types/invoice.paid", example=ORDER)

    def open_settings(webhook, *parts, **options):
        tab = new_tab(**options)
        tab.goto(link_to(api, webhook=webhook.id))
        press(tab, "Settings")
        unfold(tab, *parts)
        return tab

    return open_settings


def type_in(tab, label, text):
    field = tab.get_by_label(label, exact=True)
    field.clear()
    field.press_sequentially(text)
    return field


def test_a_misspelled_field_gets_a_warning_while_typing_and_after_saving(
    api, settings_of, receiver
):
    webhook = api.webhook(receiver.url())
    tab = settings_of(webhook, "More options", "Filter and body")
    warning = "No example or recent event has the field data.totl. Did you mean data.total?"
    source = type_in(tab, "Filter", "(data.totl > 1000")
    expect(source).to_have_accessible_description(re.compile(r"this \( is never closed"))
    source.press_sequentially(") AND data.number")
    expect(source).to_have_accessible_description(re.compile("write 'and' in lower case"))
    expect(tab.locator("#filter-feedback mark")).to_have_text("AND")
    type_in(tab, "Filter", "data.totl > 1000")
    expect(tab.locator("#filter-feedback")).to_have_text(warning)
    press(tab, "Save changes")
    expect(tab.get_by_role("status")).to_contain_text(warning)
    assert webhook.read()["filter"] == "data.totl > 1000"

    type_in(tab, "Filter", "data.total > 1000")
    press(tab, "Save changes")
    expect(tab.get_by_role("status")).to_have_text("Changes saved.")
    expect(tab.locator("#filter-feedback")).to_be_empty()


def test_a_template_without_a_comma_gets_an_error_or_a_warning(api, settings_of, receiver):
    webhook = api.webhook(receiver.url(), events=["invoice.paid"], template="1")
    tab = settings_of(webhook)
    type_in(tab, "Template", '{ "a": {{ data.total }} "b": 1 }')
    press(tab, "Save changes")
    expect(tab.locator("#problems")).to_contain_text(
        "line 1, column 25: it can never produce valid JSON"
    )
    expect(tab.locator("#template-feedback mark")).to_have_text('"')
    assert webhook.read()["template"] == "1"

    type_in(tab, "Template", "[{% for a in data.lines %}{{ a.sku }}{% endfor %}]")
    press(tab, "Save changes")
    expect(tab.get_by_role("status")).to_contain_text(
        re.compile(
            r"type invoice\.paid: The template did not produce valid JSON.*line 1, column 30"
        )
    )


def test_the_documented_template_is_tested_with_an_example(api, settings_of, receiver):
    page = (ROOT / "docs/reference/filters.md").read_text()
    tab = settings_of(api.webhook(receiver.url(), template="1"))
    tab.get_by_label("Template", exact=True).fill(page.split("```jinja")[1].split("```")[0])
    press(tab, "Save and send test event")
    expect(tab.get_by_text("The test event was delivered")).to_be_visible()
    press(tab, "Deliveries")
    press(tab, "Send test event")
    assert [receiver.wait_for(n).json["title"] for n in (1, 2)] == ["Order 7 of Zoë"] * 2


@pytest.mark.parametrize("script", [True, False], ids=["js", "no-js"])
def test_the_preview_follows_the_ticked_types_until_a_sample_is_chosen(
    api, settings_of, receiver, script
):
    api.publish("customer.created", {"name": "Ann"})
    webhook = api.webhook(receiver.url())
    tab = settings_of(webhook, "More options", "Filter and body", java_script_enabled=script)
    sample = tab.get_by_label("Preview with")

    def expect_preview(chosen, result):
        if not script:
            press(tab, "Preview")
        expect(tab.locator("#preview-result")).to_contain_text(result)
        expect(sample).to_have_value(chosen)

    tab.get_by_role("checkbox", name="invoice.paid").check()
    type_in(tab, "Filter", "data.total > 1000")
    expect_preview("type:invoice.paid", "The filter matches")
    sample.select_option("type:customer.created")
    type_in(tab, "Filter", "data.total > 100")
    expect_preview("type:customer.created", "does not match")


def test_choosing_a_format_warns_that_the_template_will_be_removed(api, settings_of, receiver):
    tab = settings_of(api.webhook(receiver.url(), template="[1]"))
    warning = tab.get_by_text("Saving this choice removes your template")
    expect(warning).to_be_hidden()
    tab.get_by_label("Body", exact=True).select_option("slack")
    expect(warning).to_be_visible()
    press(tab, "Save changes")
    expect(tab.get_by_text("The template was removed")).to_be_visible()


def test_after_a_change_of_origin_nothing_says_that_a_secret_is_kept(
    api, settings_of, receiver, new_receiver
):
    tab = settings_of(api.webhook(receiver.url(), auth=BASIC, headers={"X-Key": "k"}))
    password, keeping = (
        tab.get_by_label("Password"),
        tab.get_by_text(re.compile("empty to keep it")),
    )
    expect(keeping).to_have_count(2)
    type_in(tab, "Endpoint URL", new_receiver().url())
    for _ in ("while typing", "after the refusal"):
        expect(password).to_have_accessible_description(
            re.compile("a new origin .*, so enter this secret")
        )
        expect(keeping.or_(tab.get_by_placeholder("keep it"))).to_have_count(0)
        with tab.expect_navigation():
            press(tab, "Save changes")
    type_in(tab, "Endpoint URL", receiver.url("/elsewhere"))
    expect(keeping).to_have_count(2)


@pytest.mark.parametrize("is_new", [True, False], ids=["new", "saved"])
def test_all_header_and_authentication_errors_are_shown_together(
    api, settings_of, receiver, is_new
):
    tab = settings_of(api.webhook(receiver.url()))
    if is_new:
        press(tab, "Webhooks")
        press(tab, "Add webhook")
    unfold(tab, "More options", "Authentication")
    type_in(tab, "Endpoint URL", receiver.url("/{{data.id}}"))
    type_in(tab, "Header name", "Authorization")
    tab.get_by_label("Authentication type").select_option("basic")
    type_in(tab, "Username", "acme")
    type_in(tab, "Password", " secret ").press("Enter")
    for error in (
        "The URL has a placeholder in braces",
        "Enter a value for the header 'Authorization'",
        "Authentication sets the Authorization header",
        "The password cannot begin or end with white space",
    ):
        expect(tab.locator("#problems")).to_contain_text(error)
