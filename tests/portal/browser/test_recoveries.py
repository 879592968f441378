"""The console's selection form and a recovery's outcome, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import control, press, sign_in_to_console

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize("script", [True, False], ids=["js", "no-js"])
def test_enter_does_not_choose_between_recovering_and_cancelling(api, new_tab, receiver, script):
    api.webhook(receiver.url(), status="paused")
    api.publish("wrong")
    tab = new_tab(java_script_enabled=script)
    sign_in_to_console(tab, f"{api.url}/console/bulk")

    def enter(event_type):
        tab.get_by_label("Event type").clear()
        tab.keyboard.type(f"{event_type}\n")

    enter("wrnog")
    expect(tab.locator("#choose")).to_contain_text("Choose whether to recover or to cancel")
    press(tab, "Count what to cancel")
    expect(tab.get_by_role("heading", level=1)).to_have_text("There is nothing to cancel")
    expect(control(tab, "Cancel them")).to_have_count(0)
    press(tab, "Go back")
    enter("wrong")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Cancel 1 delivery?")


def test_the_progress_page_follows_a_recovery_to_its_outcome(api, new_tab, receiver, viewport):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    gate, tab = receiver.gate(), new_tab(viewport=viewport)
    sign_in_to_console(tab, f"{api.url}/console/bulk")
    tab.get_by_label("Webhook id").press_sequentially(webhook.id)
    press(tab, "Count what to recover")
    press(tab, "Recover them")
    expect(tab.locator("#progress .badge")).to_have_text("Running")
    gate.open(500)
    expect(tab.locator("#progress .badge")).to_have_text("None delivered")
    expect(tab.locator("#progress")).to_contain_text("0 of 1 delivered, 1 failed again")
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
