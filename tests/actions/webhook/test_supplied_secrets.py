"""Secrets that customers supply, and how each kind of receiver decodes them."""

import base64
import hmac
import uuid

import pytest
import standardwebhooks
from hypothesis import given
from hypothesis import strategies as st

import hookwell
from hookwell.domain.http.signing import Secret, Signer, choose_secret, standard_keys
from hookwell.domain.times import system_clock

pytestmark = pytest.mark.sqlite

HEX = "0f1e2d3c4b5a69788796a5b4c3d2e1f0abc"
ENCODED = base64.b64encode(bytes(range(224, 256))).decode()
SLIPS = [f" {HEX}", f"{HEX} ", f"whsk_{ENCODED}", f"v1,whsec_{ENCODED}", f"whsec_whsec_{ENCODED}"]


def signed_with(secret):
    timestamp = system_clock() // 1000
    _, signature = Signer([Secret(secret)]).sign("id", b"[1]", timestamp * 1000)
    return {"webhook-id": "id", "webhook-timestamp": str(timestamp), "webhook-signature": signature}


@pytest.mark.parametrize(
    "secret",
    [
        *(HEX[:length] for length in (32, 34, 35)),
        ENCODED,
        ENCODED.rstrip("="),
        base64.urlsafe_b64encode(bytes(range(224, 251))).decode() + "a",
        str(uuid.UUID(HEX[:32])),
    ],
)
def test_a_stock_verifier_and_one_that_takes_the_bytes_both_find_their_entry(api, receiver, secret):
    api.webhook(receiver.url(), secret=secret).publish()
    request = receiver.wait_for()
    for key in (secret, secret.encode()):
        assert standardwebhooks.Webhook(key).verify(request.body, request.headers) == request.json
    assert hookwell.verify(request.body, request.headers, secret) == request.json
    assert len(request.headers["webhook-signature"].split()) == 2
    assert request.headers["x-hookwell-signature"].count("v1=") == 1


@pytest.mark.parametrize(
    ("secret", "readings"),
    [
        ("QQ==QUJD", ["41", "41041424"]),
        ("whsec_QUI=QUJD", ["4142", "4142105090"]),
        ("QQ=!=QUJD", ["41", "41041424"]),
        ("QQ=A=QUJD", ["4100", "4100105090"]),
        ("QUI=QU", ["4142"]),
        ("QQ=QUJD", ["41041424"]),
        ("QUJD====QUJD", ["414243414243"]),
        ("QUJDQ", []),
    ],
)
def test_padding_inside_a_secret_gives_the_same_keys_on_any_python(secret, readings):
    """The readings are what `b64decode` gives in Python 3.11, and in 3.14.8 if that differs."""
    assert standard_keys(secret) == [secret.encode(), *map(bytes.fromhex, readings)]


def test_both_readings_last_through_a_rotation(api, receiver):
    webhook = api.webhook(receiver.url(), secret=HEX[:32])
    webhook.do("rotate-secret", secret=HEX)
    webhook.publish()
    request = receiver.wait_for()
    for key in (HEX, HEX.encode(), HEX[:32], HEX[:32].encode()):
        assert standardwebhooks.Webhook(key).verify(request.body, request.headers)


@given(st.sampled_from(["", "whsec_"]), st.text("aZ09+/=-_ !", min_size=16, max_size=24))
def test_any_secret_that_the_stock_verifier_takes_verifies(prefix, text):
    secret = prefix + text
    assert hookwell.verify(b"[1]", signed_with(secret), secret) == [1]
    try:
        stock = standardwebhooks.Webhook(secret)
    except (ValueError, standardwebhooks.webhooks.EmptyWebhookSecretError):
        return
    assert stock.verify(b"[1]", signed_with(secret)) == [1]


@pytest.mark.parametrize("secret", [choose_secret(None), HEX[:33]], ids=["generated", "33 digits"])
def test_a_secret_with_one_reading_has_one_entry(secret):
    assert len(signed_with(secret)["webhook-signature"].split()) == 1


def test_verify_does_not_trust_a_reading_of_a_few_bytes():
    secret = "!#$%&()*,.:;<>?@ab"
    headers = signed_with(secret)
    _, headers["webhook-signature"] = headers["webhook-signature"].split()
    with pytest.raises(hookwell.VerificationError):
        hookwell.verify(b"[1]", headers, secret)


def test_copy_and_paste_mistakes_are_rejected(api, receiver):
    webhook = api.webhook(receiver.url())
    for secret in SLIPS:
        for path, body in [
            ("/accounts/acme/webhooks", {"url": receiver.url()}),
            (f"{webhook.path}/rotate-secret", {}),
        ]:
            error = api.refusal(422, "POST", path, body | {"secret": secret})
            assert (error["field"], secret.strip() in error["message"]) == ("secret", False)


@pytest.mark.parametrize("secret", SLIPS)
def test_a_stored_secret_with_such_a_mistake_signs_with_its_own_bytes(secret):
    headers = signed_with(secret)
    digest = hmac.digest(
        secret.encode(), f"id.{headers['webhook-timestamp']}.[1]".encode(), "sha256"
    )
    assert headers["webhook-signature"].split()[0] == f"v1,{base64.b64encode(digest).decode()}"
