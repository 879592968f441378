import email
from datetime import UTC, datetime

import httpx
import pytest
import standardwebhooks
from starlette.datastructures import Headers

from hookwell import VerificationError, verify

SECRET, NOW, BODY = "whsec_c2lnbmVkIGJ5IGhhbmQ=", 1_800_000_000, '{"event":"Жук"}'.encode()
SIGNED = {
    "webhook-id": "msg_1",
    "webhook-timestamp": str(NOW),
    "webhook-signature": standardwebhooks.Webhook(SECRET).sign(
        "msg_1", datetime.fromtimestamp(NOW, UTC), BODY.decode()
    ),
}
PAIRS = [(name.encode(), value.encode()) for name, value in SIGNED.items()]


@pytest.mark.sqlite
def test_a_real_request_under_another_brand_during_a_rotation(start, receiver):
    webhook = start(brand="Acme Pay").api.webhook(receiver.url(), secret="a supplied secret")
    new = webhook.do("rotate-secret")["secret"]
    webhook.publish(data={"n": 1})
    request = receiver.wait_for()

    for secret in (new, "a supplied secret", ["a retired secret!", new]):
        assert verify(request.body, request.fields, secret)["data"] == {"n": 1}


@pytest.mark.parametrize(
    "headers",
    [
        {name.title(): value for name, value in SIGNED.items()},
        {"wsgi.input": object()}
        | {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in SIGNED.items()},
        PAIRS,
        Headers(raw=PAIRS),
        httpx.Headers(SIGNED),
        email.message_from_bytes(b"\n".join(map(b": ".join, PAIRS))),
    ],
)
def test_any_frameworks_headers(headers):
    assert verify(BODY, headers, SECRET, now=NOW) == {"event": "Жук"}
    assert verify(BODY.decode(), headers, SECRET, now=NOW) == {"event": "Жук"}


@pytest.mark.parametrize("name", SIGNED)
@pytest.mark.parametrize("junk", [None, "", "é\udcff", "v1,", "9" * 5000, str(NOW + 1)])
def test_a_changed_header_is_refused(name, junk):
    with pytest.raises(VerificationError):
        verify(BODY, SIGNED | {name: junk}, SECRET, now=NOW)


@pytest.mark.parametrize("secret", ["", None, [], [SECRET, ""]])
def test_a_secret_that_was_never_set_verifies_nothing(secret):
    with pytest.raises(ValueError, match="secret"):
        verify(BODY, SIGNED, secret, now=NOW)


def test_a_tolerance_of_nan_does_not_let_any_age_through():
    with pytest.raises(VerificationError):
        verify(BODY, SIGNED, SECRET, now=NOW + 10**6, tolerance=float("nan"))
