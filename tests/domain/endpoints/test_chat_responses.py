"""How each chat service's responses are read."""

import pytest

from hookwell.domain.endpoints.registry import explain_permanent_failure, kind_at
from hookwell.domain.http.responses import Response
from hookwell.domain.http.urls import parse_url

ELSEWHERE = "https://example.com/api/webhooks/1/a"
DISCORD = "https://discord.com/api/webhooks/1/a"
VERSIONED = "https://discord.com/api/v10/webhooks/1/a"


def read(chat, status, body="", headers="", url=ELSEWHERE):
    response = Response(status, f"HTTP/1.1 {status} X\r\n{headers}\r\n\r\n".encode(), body.encode())
    return kind_at(url, chat).read_response(response, parse_url(url), 0)


@pytest.mark.parametrize(
    ("status", "body", "failed", "throttled"),
    [
        (200, "1", False, False),
        (202, "", False, False),
        (200, '{"status": "posted"}', False, False),
        (200, "Microsoft Teams endpoint returned HTTP error 429 with ContextId", True, True),
        (200, "Microsoft Teams endpoint returned HTTP error 413 with ContextId", True, False),
        (200, "Webhook message delivery failed with error: timeout", True, False),
        (200, "System.Net.Http.HttpRequestException: Error while copying", True, False),
        (429, "", True, True),
    ],
)
def test_teams(status, body, failed, throttled):
    outcome = read("teams", status, body)
    assert (bool(outcome.error), outcome.throttled, outcome.permanent) == (failed, throttled, False)


@pytest.mark.parametrize(
    ("url", "retry_after", "reset_after", "body", "wait"),
    [
        (DISCORD, "2000", "2", "", 2000),
        (DISCORD, "2", "1.25", "", 1250),
        (DISCORD, "", "0.4", "", 400),
        (DISCORD, "90000", "2", "", 90_000),  # a limit on the channel outlasts the webhook's
        (DISCORD, "1500", "", '{"retry_after": 1500, "global": true}', 1500),
        (DISCORD, "2", "", '{"retry_after": 1.5}', 1500),
        (DISCORD, "600", "", "error code: 1015", 600_000),  # from Cloudflare
        (DISCORD, "3", "nan", '{"retry_after": "soon"}', 3000),
        (DISCORD.replace("api", "api/v6"), "2000", "2", "", 2000),
        (VERSIONED, "90", "2", '{"retry_after": 89.5}', 89_500),
        (VERSIONED, "90", "2", "", 90_000),
        (VERSIONED, "2", "", '{"retry_after": 2}', 2000),
    ],
)
def test_the_wait_that_discord_asks_for(url, retry_after, reset_after, body, wait):
    headers = f"Retry-After: {retry_after}\r\nX-RateLimit-Reset-After: {reset_after}"
    outcome = read("discord", 429, body, headers, url)
    assert (outcome.throttled, outcome.retry_after) == (True, wait)


@pytest.mark.parametrize(
    ("chat", "status", "body", "gone"),
    [
        ("discord", 404, "", True),
        ("discord", 401, '{"message": "Invalid Webhook Token", "code": 50027}', True),
        ("discord", 401, "[]", False),
        ("discord", 400, '{"code": 50035}', False),
        ("slack", 404, "no_service", True),
        ("slack", 403, "invalid_token\n", True),
        ("slack", 410, "channel_is_archived", True),
        ("slack", 404, "<html>Not Found</html>", False),
        ("slack", 400, "invalid_payload", False),
        ("teams", 404, "", False),
    ],
)
def test_which_responses_mean_that_the_webhook_is_gone(chat, status, body, gone):
    assert read(chat, status, body).permanent is gone


@pytest.mark.parametrize(
    ("chat", "url", "target"),
    [
        ("discord", DISCORD, "/api/webhooks/1/a?wait=true"),
        ("discord", f"{DISCORD}?", "/api/webhooks/1/a?wait=true"),
        ("discord", f"{DISCORD}?wait=false&a=%2F+", "/api/webhooks/1/a?a=%2F+&wait=true"),
        ("envelope", DISCORD, "/api/webhooks/1/a?wait=true"),  # as with a template
        ("slack", f"{DISCORD}/slack", "/api/webhooks/1/a/slack?wait=true"),
        ("slack", ELSEWHERE, "/api/webhooks/1/a"),
    ],
)
def test_requests_to_discord_wait_for_the_message_to_be_saved(chat, url, target):
    assert kind_at(url, chat).request_url(parse_url(url)).target == target


@pytest.mark.parametrize(
    ("chat", "status", "body", "reason"),
    [
        ("discord", 404, "", "the chat service no longer accepts messages at this URL"),
        ("slack", 404, "no_service", "the chat service no longer accepts messages at this URL"),
        ("slack", 410, "channel_is_archived", "the endpoint answered 410 Gone"),
        ("envelope", 410, "", "the endpoint answered 410 Gone"),
    ],
)
def test_a_permanent_failure_is_explained(chat, status, body, reason):
    assert explain_permanent_failure(read(chat, status, body).error) == reason
