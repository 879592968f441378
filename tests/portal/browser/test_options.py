"""The sections under More options in a webhook's form, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import control, link_to, press, unfold

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize("script", [True, False], ids=["js", "no-js"])
def test_a_filter_and_a_template_are_tried_and_saved(api, new_tab, receiver, viewport, script):
    api.put("/event-types/order.placed", example={"total": 5})
    api.publish("order.placed", {"total": 1500})
    tab = new_tab(viewport=viewport, java_script_enabled=script)
    source, template = (tab.get_by_label(name, exact=True) for name in ("Filter", "Template"))

    def look():
        if not script:
            press(tab, "Preview")
            expect(tab.locator("#trial")).to_be_in_viewport()

    tab.goto(link_to(api))
    press(tab, "Add webhook")
    tab.get_by_label("Endpoint URL").fill(receiver.url())
    expect(source).to_be_hidden()
    unfold(tab, "More options", "Filter and body", "Authentication")
    expect(template.or_(tab.get_by_label("Password")).filter(visible=True)).to_have_count(0)
    tab.get_by_label("Authentication type").select_option("basic")
    tab.get_by_label("Username").fill("acme")
    tab.get_by_label("Password").fill("secret")

    source.fill("\ndata.total > > 1000")
    look()
    expect(source).to_have_accessible_description(re.compile("line 2, column 14"))
    expect(tab.locator("#filter-feedback mark")).to_have_text(">")
    tab.get_by_label("Body", exact=True).select_option("template")
    template.fill('{"sum": {{ data.total }} }')
    source.fill("data.total > 1000")
    look()
    expect(tab.locator("#preview-result")).to_have_text("The filter matches.")
    expect(tab.locator("#sample-body")).to_contain_text('"sum": 1500')
    expect(tab.locator(".error, [aria-invalid]")).to_have_count(0)
    if script:
        expect(source).to_be_focused()
    tab.get_by_label("Preview with").select_option("type:order.placed")
    look()
    expect(tab.locator("#preview-result")).to_contain_text("does not match")
    assert api.get("/accounts/acme/webhooks") == []

    press(tab, "Add webhook")
    expect(tab.get_by_role("status")).to_contain_text("Webhook added")
    api.publish(data={"total": 2000})
    request = receiver.wait_for()
    assert (request.json, request.headers["authorization"]) == (
        {"sum": 2000},
        "Basic YWNtZTpzZWNyZXQ=",
    )


def test_a_chat_url_suggests_its_format_as_it_is_typed(api, new_tab):
    tab = new_tab()
    tab.goto(link_to(api))
    press(tab, "Add webhook")
    tab.get_by_label("Endpoint URL").fill("https://discord.com/api/webhooks/1/abc")
    press(tab, "Use the Discord message format")
    body = tab.get_by_label("Body", exact=True)
    expect(body).to_be_focused()
    expect(body).to_have_value("discord")
    expect(tab.locator("#sample-body")).to_contain_text("allowed_mentions")
    expect(control(tab, "Use the Discord")).to_have_count(0)


def test_a_preview_that_cannot_be_updated_says_so_and_shows_nothing_old(api, new_tab, receiver):
    webhook, tab = api.webhook(receiver.url(), filter="true"), new_tab()
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "Settings")
    expect(tab.locator("#preview-result")).to_have_text("The filter matches.")
    tab.context.set_offline(True)
    tab.get_by_label("Filter", exact=True).fill("false")
    expect(tab.locator("#trial")).to_have_text(re.compile(r"^\s*The preview could not[^{]*$"))
    tab.context.set_offline(False)
    press(tab, "Preview")
    expect(tab.locator("#preview-result")).to_contain_text("does not match")
