"""Ed25519 signatures, checked with PyNaCl, `hookwell.verify` and HMAC-only verifiers."""

import base64
import hmac
import sys

import pytest
import standardwebhooks
import svix

from hookwell import VerificationError, verify
from tests.support.project import code_blocks, run

pytestmark = pytest.mark.sqlite


@pytest.fixture
def webhook(api, receiver):
    webhook = api.webhook(receiver.url(), signature="ed25519")
    webhook.public_key = webhook.created["public_key"]
    webhook.publish(data={"name": "Жук"})
    return webhook


def test_the_documented_verifier_and_those_that_know_only_hmac(api, webhook, receiver):
    namespace = {}
    exec(code_blocks("docs/how-to/receivers.md", "python")[1], namespace)
    with_nacl, key = namespace["verify"], webhook.public_key
    receiver.wait_for()
    webhook.do("rotate-secret")
    webhook.do("ping")
    other_key = api.webhook(receiver.url(), signature="ed25519").created["public_key"]

    for request in receiver.requests:
        body, headers = request.body, request.headers
        assert with_nacl(body, headers, key)
        assert not with_nacl(body + b" ", headers, key)
        assert not with_nacl(body, headers, other_key)
        assert not with_nacl(body, headers | {"webhook-signature": "v1a,é v1a, v1a,AAAA"}, key)
        assert standardwebhooks.Webhook(webhook.secret).verify(body, headers) == request.json
        svix.Webhook(webhook.secret).verify(body, headers)

    webhook.edit(signature="hmac")
    webhook.do("ping")
    last = receiver.requests[-1]
    with pytest.raises(VerificationError, match="no v1a signature"):
        verify(last.body, last.headers, key)


def test_verify_takes_a_public_key(webhook, receiver):
    body, headers, key = receiver.wait_for().body, receiver.requests[0].headers, webhook.public_key
    for given in (key, f' "{key}"\r\n', key.rstrip("="), ["another secret", key], webhook.secret):
        assert verify(body, headers, given)["data"] == {"name": "Жук"}

    def keyed_with(raw):
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        return "v1," + base64.b64encode(hmac.digest(raw, signed, "sha256")).decode()

    forged = [keyed_with(key.encode()), keyed_with(base64.b64decode(key.removeprefix("whpk_")))]
    for change in [
        {"webhook-id": "another"},
        {"webhook-signature": " ".join([*forged, "v1a,", "v1a,é", "v1a,AAAA"])},
    ]:
        with pytest.raises(VerificationError, match="No signature matches"):
            verify(body, headers | change, key)
    with pytest.raises(VerificationError, match="tolerance"):
        verify(body, headers, key, now=0)
    with pytest.raises(ValueError, match="44 characters"):
        verify(body, headers, key[:-5])


@pytest.mark.slow
def test_neither_the_executor_nor_a_receiver_loads_cryptography_before_it_is_needed():
    code = "import sys, hookwell.executor.service; hookwell.verify; print(*sys.modules)"
    assert "cryptography" not in run(sys.executable, "-c", code).split()
