"""A message disappears from an open page once it is no longer true."""

import pytest
from playwright.sync_api import expect

from hookwell.domain.times import HOUR
from tests.support.browsing import after_a_refresh, link_to, press, sign_in_to_console

pytestmark = pytest.mark.sqlite


def test_a_failed_retry_is_not_reported_after_a_later_success(server, api, new_tab, receiver):
    receiver.answer = 500
    webhook, tab = api.webhook(receiver.url()), new_tab()
    delivery_id = webhook.attempt_once()["id"]
    tab.goto(link_to(api))
    tab.goto(f"{api.url}/portal/deliveries/{delivery_id}")
    press(tab, "Retry now")
    expect(tab.get_by_text("The retry failed")).to_be_visible()

    receiver.answer = 200
    server.advance(HOUR)
    api.wait_for(delivery_id, status="delivered")
    expect(tab.get_by_text("The retry failed")).to_have_count(0)


@pytest.mark.parametrize(("status", "change"), [(401, "edit"), (500, "delivery")])
def test_a_failed_test_disappears_when_its_cause_is_fixed(api, new_tab, receiver, status, change):
    receiver.answer = status
    webhook, tab = api.webhook(receiver.url()), new_tab()
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "Send test event")
    message = tab.get_by_text("The test event failed")
    after_a_refresh(tab)
    expect(message).to_be_visible()

    receiver.answer = 200
    webhook.edit(headers={"X-Key": "right"}) if change == "edit" else webhook.attempt_once()
    expect(message).to_have_count(0)


def test_a_rejected_test_stays_while_other_events_are_delivered(api, new_tab, receiver):
    webhook, tab = api.webhook(receiver.url()), new_tab()
    webhook.attempt_once()
    tab.goto(link_to(api, webhook=webhook.id))
    receiver.answer = 422
    press(tab, "Send test event")
    expect(tab.get_by_text("The test event failed")).to_be_visible()

    receiver.answer = 200
    webhook.attempt_once()
    expect(tab.locator("#log .badge.delivered")).to_have_count(2)
    expect(tab.get_by_text("The test event failed")).to_be_visible()


def test_a_secret_is_hidden_again_once_a_colleague_has_replaced_it(api, new_tab, receiver):
    webhook, tab = api.webhook(receiver.url()), new_tab()
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "Signing")
    press(tab, "Reveal secret")
    after_a_refresh(tab)
    expect(tab.locator("#secret")).to_have_text(webhook.secret)

    newer = api.post(f"{webhook.path}/rotate-secret", grace="0s")["secret"]
    expect(tab.locator("#secret")).to_have_count(0)
    press(tab, "Reveal secret")
    expect(tab.locator("#secret")).to_have_text(newer)


def test_a_new_token_disappears_once_it_is_revoked(api, new_tab):
    tab = new_tab()
    sign_in_to_console(tab, f"{api.url}/console/tokens")
    press(tab, "Create token")
    after_a_refresh(tab)
    expect(tab.locator("#token")).to_be_visible()

    api.delete(f"/tokens/{api.get('/tokens')[0]['id']}")
    expect(tab.locator("#token")).to_have_count(0)


def test_the_resumed_message_disappears_once_the_webhook_is_paused_again(api, new_tab, receiver):
    webhook, tab = api.webhook(receiver.url()), new_tab()
    webhook.do("pause")
    tab.goto(link_to(api, webhook=webhook.id))
    press(tab, "Resume sending")
    expect(tab.get_by_text("You resumed sending")).to_be_visible()

    webhook.do("pause")
    expect(tab.get_by_text("You resumed sending")).to_have_count(0)
