"""Forms in Chromium, at the widths of a desktop and a phone."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.api import ADMIN_KEY
from tests.support.browsing import control, link_to, press, sign_in_to_console
from tests.support.relay import Relay
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

WITH_AND_WITHOUT_SCRIPT = pytest.mark.parametrize("script", [True, False], ids=["js", "no-js"])


@pytest.fixture
def network(api, background):
    relay = Relay(background, urlsplit(api.url).port)
    relay.url = f"http://127.0.0.1:{relay.port}"
    yield relay
    relay.stop()


@WITH_AND_WITHOUT_SCRIPT
def test_a_button_that_is_clicked_again_on_a_slow_network_acts_once(
    api, new_tab, network, receiver, viewport, script
):
    tab = new_tab(viewport=viewport, java_script_enabled=script)

    def forms_sent():
        """The form's live preview is a POST too, which follows the typing after a pause."""
        return len(re.findall(rb"POST /(?!\S*/preview )", network.sent_while_held))

    def click_twice(name):
        button = tab.get_by_role("button", name=name)
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        with tab.expect_event("load"), network.holding_replies():
            for clicks in (1, 2):
                tab.mouse.click(box["x"] + 10, box["y"] + 10)
                eventually(lambda n=clicks: forms_sent() == n)

    tab.goto(link_to(api).replace(api.url, network.url))
    press(tab, "Add webhook")
    tab.get_by_label("Endpoint URL").fill(receiver.url())
    click_twice("Add webhook")
    expect(tab.get_by_role("status")).to_contain_text("Webhook added")
    (webhook,) = api.get("/accounts/acme/webhooks")

    press(tab, "Rotate the secret")
    click_twice("Create a new secret")
    expect(tab.get_by_text("also signed with 1 older secret")).to_be_visible()

    api.publish()
    delivery_id = api.wait_for(receiver.wait_for().id, status="delivered")["id"]
    tab.goto(f"{network.url}/portal/deliveries/{delivery_id}")
    click_twice("Resend delivery")
    expect(tab.get_by_role("status")).to_contain_text(re.compile("Resending|resend was delivered"))
    assert api.wait_for(delivery_id, status="delivered")["attempts"] == 2

    tab.goto(f"{network.url}/portal/webhooks/{webhook['id']}/delete")
    click_twice("Delete webhook")
    expect(tab.get_by_role("status")).to_contain_text("Webhook deleted")

    sign_in_to_console(tab, f"{network.url}/console/tokens")
    click_twice("Create token")
    type(api)(api.url, tab.locator("#token").inner_text()).publish()
    assert len(api.get("/tokens")) == 1


@WITH_AND_WITHOUT_SCRIPT
def test_errors_are_in_view_and_lead_to_their_fields(
    api, new_tab, receiver, names, viewport, script
):
    names.records |= {"gone.test": None, "inside.test": ["127.0.0.2"]}
    webhook = api.webhook(receiver.url())
    tab = new_tab(viewport=viewport, java_script_enabled=script)
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "Settings")
    tab.get_by_label("Header name").fill("Host")
    tab.get_by_label("Header value").fill("example.test")
    url, summary = tab.get_by_label("Endpoint URL"), tab.locator("#problems")

    for host, cause in {"gone": "no address.*DNS records", "inside": "Blocked.*public"}.items():
        url.fill(f"https://{host}.test/")
        press(tab, "Save changes")
        expect(summary).to_contain_text(re.compile(f"{host}.test.*'Host' is reserved", re.S))
        expect(summary).to_be_in_viewport(ratio=1)
        expect(url).to_have_accessible_description(re.compile(cause))
        expect(url).to_have_value(f"https://{host}.test/")
    summary.get_by_role("link", name="Custom headers").click()
    header = tab.get_by_label("Header name").first
    expect(header).to_be_in_viewport()
    expect(header).to_have_accessible_description("The header 'Host' is reserved.")


def test_leaving_unsaved_settings_asks_first_and_a_refresh_leaves_them_alone(
    api, new_tab, receiver
):
    webhook, tab, asked = api.webhook(receiver.url()), new_tab(), []
    tab.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.dismiss())
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "Settings")
    tab.get_by_label("Description").press_sequentially("Typed")
    webhook.do("pause")
    expect(tab.get_by_text("Paused manually")).to_be_visible()
    expect(tab.get_by_label("Description")).to_be_focused()

    control(tab, "History").click(no_wait_after=True)
    eventually(lambda: tab.title() and asked)
    press(tab, "Save changes")
    expect(tab.get_by_role("status")).to_have_text("Changes saved.")
    press(tab, "History")
    expect(tab.get_by_text("Description changed from none to Typed")).to_be_visible()
    assert asked == ["beforeunload"]

    press(tab, "Settings")
    tab.get_by_label("Description").fill("Unsaved")
    api.delete("/accounts/acme/portal-sessions")
    expect(tab.locator("#stale")).to_contain_text("Your sign-in has ended")
    expect(tab.get_by_label("Description")).to_have_value("Unsaved")


def test_a_form_with_a_thousand_event_types(api, new_tab, receiver, viewport):
    types = [
        f"resource_{number // 10}.{'long_' * 30}action_{number % 10}" for number in range(1000)
    ]
    for name in types:
        api.put(f"/event-types/{name}", description="Sent when it happens. " * 8)
    tab = new_tab(viewport=viewport)
    tab.goto(link_to(api))
    press(tab, "Add webhook")
    tab.get_by_label("Endpoint URL").fill(receiver.url())
    boxes = tab.locator("#types input")
    boxes.evaluate_all("boxes => boxes.forEach(box => box.checked = true)")
    press(tab, "Add webhook")
    expect(tab.locator("#problems")).to_contain_text("at most 500")
    expect(tab.locator("#types :checked")).to_have_count(1000)

    boxes.evaluate_all("boxes => boxes.forEach(box => box.checked = false)")
    tab.get_by_label("Find a type").fill("RESOURCE_73.")
    tab.keyboard.press("Enter")
    expect(tab.locator("#types input:visible")).to_have_count(10)
    tab.locator("#types input:visible").last.check()
    assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    press(tab, "Add webhook")
    press(tab, "Settings")
    expect(boxes.first).to_be_checked()
    assert api.get("/accounts/acme/webhooks")[0]["events"] == [types[739]]


def test_the_portal_works_with_only_a_keyboard(api, new_tab, receiver):
    for number in range(200):
        api.put(f"/event-types/type.{number}")
    tab = new_tab()

    def go_to(target):
        expect(target).to_be_attached()
        tab.wait_for_load_state()
        for _ in range(50):
            if target.evaluate("one => one === document.activeElement"):
                expect(target).to_be_in_viewport()
                assert target.evaluate("one => getComputedStyle(one).outlineStyle") != "none"
                return
            tab.keyboard.press("Tab")
        pytest.fail(f"50 times Tab did not reach {target}")

    def choose(name):
        go_to(control(tab, name))
        with tab.expect_navigation():
            tab.keyboard.press("Enter")

    def enter(label, text):
        go_to(tab.get_by_label(label))
        with tab.expect_navigation():
            tab.keyboard.type(f"{text}\n")

    tab.goto(f"{api.url}/console/accounts")
    api.publish()
    enter("Admin key", ADMIN_KEY)
    for name in ("Open portal", "Add webhook", "Skip the list of types", "Add webhook"):
        choose(name)
    expect(tab.locator("#problems")).to_be_focused()
    choose("URL")
    enter("Endpoint URL", receiver.url())
    for name in ("Send test event", "Pause sending", "Pause sending"):
        choose(name)
    api.publish()
    for name in ("Review and recover", "Resume and recover", "invoice.paid", "Resend delivery"):
        choose(name)
    expect(tab.get_by_role("status")).to_contain_text("The resend was delivered")
    choose("Back to the console")
    assert len(receiver.requests) == 3


@pytest.mark.sqlite
def test_back_after_a_corrected_form_shows_the_form(api, new_tab, receiver):
    webhook, tab = api.webhook(receiver.url()), new_tab()
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "Settings")
    tab.locator("#url").fill("not a URL")
    press(tab, "Save changes")
    expect(tab.locator("#problems")).to_be_visible()
    tab.locator("#url").fill(receiver.url("/new"))
    press(tab, "Save changes")
    expect(tab.get_by_text("Changes saved")).to_be_visible()

    tab.go_back()
    expect(tab.locator("#url")).to_have_value(receiver.url("/new"))


@pytest.mark.sqlite
def test_controls_on_a_phone_are_large_enough_to_tap(api, new_tab, receiver):
    webhook, tab = api.webhook(receiver.url()), new_tab(viewport={"width": 360, "height": 700})
    tab.goto(link_to(api, webhook=webhook.id))
    controls = tab.locator(":is(button, .button, input, select, .tabs a):visible").all()
    assert min(one.bounding_box()["height"] for one in controls) >= 44
