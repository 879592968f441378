from datetime import UTC, datetime, timedelta

import pytest
import standardwebhooks

import hookwell
from hookwell.domain.times import as_datetime
from hookwell.testing import KeyPair, signed_request

SECRET = "whsec_c2lnbmVkIGJ5IGhhbmQ="


@pytest.mark.sqlite
def test_it_is_the_request_that_a_server_sends(start, receiver, clock):
    webhook = start(brand="Acme Pay").api.webhook(receiver.url(), account="7")
    options = {"id": "e-1", "occurred_at": "2026-10-12T09:00:00+02:00"}
    webhook.publish("invoice.paid", {"name": "Жук"}, **options)
    real = receiver.wait_for()

    options |= {"webhook_id": webhook.id, "brand": "Acme Pay", "signed_at": as_datetime(clock.now)}
    made = signed_request(webhook.secret, "invoice.paid", {"name": "Жук"}, account=7, **options)
    assert made.body == real.body
    assert made.headers == {
        name: value for name, value in real.fields if name not in ("Host", "Content-Length")
    }


def test_a_retry_has_the_same_delivery_id_and_another_event_has_not():
    first, retry, other = (
        signed_request(SECRET, "a", 1, **options)
        for options in ({"id": 7}, {"id": 7, "attempt": 2}, {})
    )
    assert standardwebhooks.Webhook(SECRET).verify(retry.body, retry.headers)["eventId"] == "7"
    assert first.headers["webhook-id"] == retry.headers["webhook-id"] != other.headers["webhook-id"]
    assert retry.headers["X-Hookwell-Attempt"] == "2"


def test_an_old_request_is_rejected():
    old = signed_request(SECRET, "a", 1, signed_at=datetime.now(UTC) - timedelta(minutes=6))
    with pytest.raises(hookwell.VerificationError, match="ago"):
        hookwell.verify(old.body, old.headers, SECRET)


def test_a_key_pair():
    keys = KeyPair()
    request = signed_request(keys, "a", 1)
    assert hookwell.verify(request.body, request.headers, keys.public_key)["data"] == 1
    with pytest.raises(hookwell.VerificationError, match="No signature matches"):
        hookwell.verify(request.body, request.headers, KeyPair().public_key)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"secret": SECRET + "\n"}, "printable"),
        ({"secret": "whpk_" + "A" * 43 + "="}, "public"),
        ({"event": "a b"}, "event type"),
        ({"account": None}, "None"),
        ({"webhook_id": "1"}, "UUID"),
    ],
)
def test_what_no_server_would_send_is_refused(changes, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        signed_request(**{"secret": SECRET, "event": "a", "data": 1} | changes)
