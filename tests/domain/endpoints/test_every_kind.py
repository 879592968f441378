"""What every kind of endpoint must do. Each test runs once for each kind in the registry."""

import json
import re
import typing

import pytest
import standardwebhooks
from msgspec import structs

from hookwell.client import models
from hookwell.domain.endpoints import registry
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.request import Target
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.responses import Response
from hookwell.domain.http.signing import Secret, new_secret
from hookwell.domain.http.urls import parse_url
from hookwell.domain.times import SECOND, system_clock
from tests.support.pages import Pages

URL = "https://example.com/hooks/1?key=a"
SECRET_TEXT = "text-from-the-endpoint"
MESSAGE = Message(
    delivery_id="0b1f6c1e-7c0a-5a55-9d53-3f1a2b4c5d6e",
    event_type="invoice.paid",
    event_id="evt1",
    occurred_at=1_791_788_400_123,
    data=b'{"customer":"Ada","total":1.10}',
)
ODD_BODIES = [b"", b"null", b"[]", b'{"code":"x"}', b"\xff\x00", b"[" * 5000]


@pytest.fixture(params=registry.KINDS)
def kind(request):
    return registry.KINDS[request.param]


def read(kind, status, body=b"", headers=""):
    response = Response(status, f"HTTP/1.1 {status} X\r\n{headers}\r\n\r\n".encode(), body)
    return kind.read_response(response, parse_url(URL), 0)


def test_the_body_is_json_that_identifies_the_event_and_shows_its_data(kind):
    body = kind.build_body(MESSAGE, "acme", "Acme").decode()
    assert isinstance(json.loads(body), dict)
    for part in (MESSAGE.delivery_id, "invoice.paid", "evt1", "acme", "Ada", "1.10"):
        assert part in body


def test_a_later_attempt_has_the_same_body(kind):
    later = structs.replace(MESSAGE, attempt=7)
    assert kind.build_body(later, "acme", "Acme") == kind.build_body(MESSAGE, "acme", "Acme")


def test_the_body_marks_a_test_event(kind):
    test = structs.replace(MESSAGE, test=True)
    assert b"test" in kind.build_body(test, "acme", "Acme").lower()
    assert b"test" not in kind.build_body(MESSAGE, "acme", "Acme").lower()


@pytest.mark.parametrize("prebuilt", [None, b'{"from":"a template"}'])
def test_a_standard_webhooks_library_verifies_the_request(kind, prebuilt):
    secret = new_secret()
    credentials = Credentials([Secret(secret)], {"X-Team": "billing"})
    target = Target(
        webhook_id="w-1", account="acme", url=URL, credentials=credentials, format=kind.name
    )
    message = structs.replace(MESSAGE, body=prebuilt)

    headers, body = registry.request_builder(target, "Acme").build(message, system_clock())

    assert body == (prebuilt or kind.build_body(MESSAGE, "acme", "Acme"))
    assert standardwebhooks.Webhook(secret).verify(body, dict(headers)) == json.loads(body)
    assert re.fullmatch(r"application/(\w+\+)?json; charset=utf-8", dict(headers)["Content-Type"])
    assert dict(headers)["X-Team"] == "billing"


def test_requests_go_to_the_origin_that_was_saved_and_checked(kind):
    saved = parse_url(URL)
    used = kind.request_url(saved)
    assert (used.origin, used.address) == (saved.origin, saved.address)
    assert used.target.startswith(saved.target)


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (200, "success"),
        (204, "success"),
        (302, "failed"),
        (400, "failed"),
        (410, "permanent"),
        (429, "throttled"),
        (500, "failed"),
        (503, "failed"),
    ],
)
def test_a_response_is_a_success_or_one_sort_of_failure(kind, status, expected):
    for body in ODD_BODIES:
        outcome = read(kind, status, body)
        assert outcome.status_code == status
        assert (outcome.error is None, outcome.throttled, outcome.permanent) == (
            expected == "success",
            expected == "throttled",
            expected == "permanent",
        )


@pytest.mark.parametrize("status", [429, 503])
def test_a_throttled_outcome_has_the_wait_that_was_asked_for(kind, status):
    outcome = read(kind, status, headers="Retry-After: 7")
    assert (outcome.throttled, outcome.retry_after) == (True, 7 * SECOND)


@pytest.mark.parametrize("status", [200, 401, 403, 404, 410, 429, 500])
def test_an_error_never_quotes_the_response(kind, status):
    body = f"HTTP error 429: message delivery failed: {SECRET_TEXT}".encode()
    assert SECRET_TEXT not in (read(kind, status, body).error or "")


def test_a_kind_that_finds_errors_in_a_2xx_asks_for_its_body(kind):
    outcome = read(kind, 200, b"Webhook message delivery failed with HTTP error 500")
    assert kind.reports_errors_in_2xx or outcome.error is None


def test_url_patterns_suggest_formats_that_exist_and_leave_other_urls_alone(kind):
    assert set(kind.url_patterns.values()) <= set(registry.KINDS)
    assert registry.kind_at(URL, kind.name) is kind
    assert registry.suggest_format(URL) is None


def test_the_python_client_knows_the_format(kind):
    assert kind.name in typing.get_args(models.Format)


def test_a_webhook_of_this_kind_delivers_an_event_and_the_portal_offers_it(kind, api, receiver):
    webhook = api.webhook(receiver.url(), format=kind.name)
    api.publish(data={"customer": "Ada"})

    receiver.wait_for(1)
    (request,) = receiver.requests
    delivery = api.wait_for(request.id, status="delivered")

    assert b"Ada" in request.body
    assert delivery["payload"] == request.body.decode()
    assert kind.label in Pages.portal(api, "acme").get(f"/portal{webhook.path}/settings")
