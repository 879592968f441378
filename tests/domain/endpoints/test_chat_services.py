"""Deliveries to Teams, Discord and Slack, whose responses differ from ordinary HTTP."""

import asyncio

import pytest

from hookwell.domain.times import SECOND
from tests.support.pages import Pages
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite

TEAMS_ERROR = (
    b"Webhook message delivery failed with error: Microsoft Teams endpoint returned "
    b"HTTP error %d with ContextId tcid=0"
)
UNKNOWN_WEBHOOK = b'{"message": "Unknown Webhook", "code": 10015}'


def test_a_teams_error_in_a_200_is_a_failure_and_is_retried(server, api, receiver):
    async def body_after_status(request, writer):
        whole = response(200, TEAMS_ERROR % 429)
        writer.write(whole[:-50])
        await asyncio.sleep(0.05)
        return whole[-50:]

    receiver.answer = body_after_status
    webhook = api.webhook(receiver.url(), format="teams")
    delivery = webhook.attempt_once()
    assert (delivery["status"], delivery["last_status_code"]) == ("pending", 200)
    assert delivery["last_error"] == (
        "Teams answered 200, but did not post the message: it reported HTTP error 429."
    )
    assert delivery["attempt_log"][0]["response"] == (TEAMS_ERROR % 429).decode()
    assert not webhook.do("ping")["success"]
    advice = Pages.portal(api).get(f"/portal/deliveries/{delivery['id']}")
    assert "What to do: Teams is limiting messages" in advice

    receiver.answer = response(200, b"1")
    server.advance(60 * SECOND)
    log = api.wait_for(delivery["id"], status="delivered", logged=2)["attempt_log"]
    assert log[1]["response"] is None


@pytest.mark.parametrize("hangs_up", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_teams_200_whose_body_never_arrives_is_not_a_delivery(api, receiver, hangs_up):
    async def head_alone(request, writer):
        writer.write(response(200, TEAMS_ERROR % 429).partition(b"Webhook")[0])
        if hangs_up:
            writer.close()

    receiver.answer = head_alone
    webhook = api.webhook(receiver.url(), format="teams", timeout="9s" if hangs_up else "2s")
    delivery = webhook.attempt_once()
    assert (delivery["status"], delivery["last_status_code"]) == ("pending", 200)
    assert "the rest of its answer did not arrive" in delivery["last_error"]


def test_the_same_text_from_an_ordinary_endpoint_is_a_success(api, receiver):
    receiver.answer = response(200, TEAMS_ERROR % 429)
    assert api.webhook(receiver.url()).attempt_once()["status"] == "delivered"


def test_discord_is_asked_to_confirm_each_message(api, receiver):
    webhook = api.webhook(receiver.url("/api/webhooks/1/a?thread_id=7"), format="discord")
    assert webhook.attempt_once()["status"] == "delivered"
    webhook.do("ping")
    assert [one.path for one in receiver.requests] == [
        "/api/webhooks/1/a?thread_id=7&wait=true"
    ] * 2
    assert webhook.read()["url"].endswith("?thread_id=7")


def test_discords_wait_is_read_in_milliseconds(server, receiver):
    receiver.answer = response(429, headers="Retry-After: 2000\r\nX-RateLimit-Reset-After: 2\r\n")
    webhook = server.api.webhook(receiver.url(), format="discord", retry_schedule=["1s"])
    delivery = webhook.attempt_once()
    receiver.answer = 200
    server.advance(2 * SECOND)
    assert server.api.wait_for(delivery["id"], status="delivered")["attempts"] == 2


@pytest.mark.parametrize(
    ("chat", "answer"),
    [("discord", response(404, UNKNOWN_WEBHOOK)), ("slack", response(404, b"no_service"))],
)
def test_a_webhook_that_was_deleted_at_the_service_is_paused(
    start, mailbox, receiver, chat, answer
):
    api, receiver.answer = start(**mailbox.settings()).api, answer
    api.put("/accounts/acme", emails=["ops@example.com"])
    webhook = api.webhook(receiver.url(), format=chat)

    assert webhook.attempt_once()["status"] == "failed"
    assert webhook.wait_until(status="paused")["pause_reason"] == "gone"
    assert len(receiver.requests) == 1
    email = mailbox.wait_for().get_body(["plain"]).get_content()
    for text in (email, Pages.portal(api).get(f"/portal{webhook.path}")):
        assert f"{chat.title()} no longer accepts messages at this URL" in text
        assert "410 Gone" not in text


def test_a_404_pauses_nothing_when_pause_on_gone_is_off(start, receiver):
    receiver.answer = response(404, UNKNOWN_WEBHOOK)
    webhook = start(pause_on_gone=False).api.webhook(receiver.url(), format="discord")
    assert webhook.attempt_once()["status"] == "pending"
