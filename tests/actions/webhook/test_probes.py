"""Pings and test events."""

import asyncio

import pytest

from hookwell.domain.times import MINUTE
from tests.support.pages import Pages
from tests.support.receivers import response


def test_a_ping_returns_the_response_and_is_not_logged(api, receiver):
    webhook = api.webhook(receiver.url(), events=["other"])
    good = webhook.do("ping")
    receiver.answer = response(410, b"moved out")
    bad = webhook.do("ping")

    assert good.pop("duration_ms") >= 0
    assert good == {"success": True, "status_code": 200, "error": None, "response": ""}
    assert (bad["success"], bad["status_code"], bad["response"]) == (False, 410, "moved out")
    first, second = receiver.requests
    assert (first.json["event"], first.json["id"], first.attempt) == ("webhook.test", first.id, 1)
    assert first.id != second.id
    assert webhook.deliveries() == []
    assert webhook.read().items() >= {"status": "active", "failing_since": None}.items()


def test_a_ping_returns_the_start_of_a_success_too_but_the_log_keeps_none(api, receiver):
    receiver.answer = response(200, b"rules not satisfied" + b"." * 100_000)
    webhook = api.webhook(receiver.url())

    ping = webhook.do("ping")
    assert (ping["success"], ping["response"]) == (True, "rules not satisfied".ljust(1024, "."))
    assert webhook.attempt_once()["attempt_log"][0]["response"] is None


@pytest.mark.sqlite
@pytest.mark.parametrize("status", [200, 400])
@pytest.mark.slow
def test_a_ping_waits_for_a_body_that_lags_but_not_for_its_end(start, receiver, status):
    async def lagging(request, writer):
        writer.write(f"HTTP/1.1 {status} X\r\nContent-Length: 100\r\n\r\n".encode())
        await asyncio.sleep(1)
        writer.write(b"late")

    receiver.answer = lagging
    ping = start(timeout="60s").api.webhook(receiver.url()).do("ping")
    assert (ping["status_code"], ping["response"]) == (status, "late")
    assert ping["duration_ms"] < 20_000


@pytest.mark.sqlite
def test_the_portal_shows_the_response_to_a_successful_ping(api, receiver):
    receiver.answer = response(200, b"<b>rules</b> not satisfied")
    page = Pages.portal(api).post(f"/portal{api.webhook(receiver.url()).path}/test")
    assert "was delivered" in page
    assert "<b>rules</b> not satisfied" in page


def test_while_paused_a_ping_works_and_a_test_does_not(api, receiver):
    webhook = api.webhook(receiver.url())
    webhook.do("pause")
    assert webhook.do("ping")["success"] is True
    api.refusal(409, "POST", f"{webhook.path}/test")


def test_a_test_is_an_ordinary_delivery_to_this_webhook_alone(server, api, receiver):
    receiver.answer = 500
    webhook, sibling = api.webhook(receiver.url(), events=["other"]), api.webhook(receiver.url())
    reply = api.http.post(f"{webhook.path}/test")
    queued = reply.json()["data"]

    assert (reply.status_code, queued["event"], queued["status"]) == (
        202,
        "webhook.test",
        "pending",
    )
    assert server.run_out(queued["id"])["attempts"] == 7
    assert sibling.deliveries() == []


@pytest.mark.slow
def test_an_account_has_120_pings_and_tests_a_minute(server, api, receiver):
    first, second = api.webhook(receiver.url()), api.webhook(receiver.url())
    for _ in range(60):
        first.do("ping")
        second.do("test")
    server.advance(MINUTE - 1500)

    for action in ("ping", "test"):
        reply = api.http.post(f"{first.path}/{action}")
        assert (reply.status_code, reply.headers["Retry-After"]) == (429, "2")
        assert "120" in reply.json()["error"]["message"]
    assert api.webhook(receiver.url(), account="other").do("ping")["success"]
    server.advance(1500)
    assert first.do("ping")["success"]
