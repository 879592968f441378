"""Signing secrets, their rotation, and the two signatures."""

import base64
import binascii
import hmac
import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from hookwell.domain.errors import Invalid
from hookwell.domain.times import HOUR, SECOND

DEFAULT_GRACE = 24 * HOUR
MAX_SIGNING_SECRETS = 3

_PREFIX = "whsec_"
_SUPPLIED = re.compile(r"[ -~]{16,255}")


class Secret(NamedTuple):
    text: str
    expires_at: int | None = None

    def is_live(self, now: int) -> bool:
        return self.expires_at is None or now < self.expires_at


def choose_secret(supplied: str | None) -> str:
    if supplied is None:
        return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    if not _SUPPLIED.fullmatch(supplied):
        raise Invalid("A secret is 16 to 255 printable ASCII characters.", "secret")
    # Each of these is a slip in copying, after which sender and receiver hold different keys.
    if supplied != supplied.strip():
        raise Invalid("A secret cannot begin or end with white space.", "secret")
    if supplied.startswith("whsk_"):
        raise Invalid("whsk_ marks a private Ed25519 key. Give a shared secret.", "secret")
    if _PREFIX in supplied[1:]:
        raise Invalid(f"Leave out what comes before {_PREFIX} in the secret.", "secret")
    return supplied


def rotate(held: Sequence[Secret], new: str, grace: int, now: int) -> list[Secret]:
    """The secrets that sign after a rotation, newest first."""
    current, *older = held
    retiring = [Secret(current.text, now + grace), *older] if grace else []
    kept = [secret for secret in retiring if secret.is_live(now) and secret.text != new]
    return [Secret(new), *kept][:MAX_SIGNING_SECRETS]


def _documented_key(secret: str) -> bytes:
    """What the base64 after the prefix stands for, or else the secret's own bytes."""
    if secret.startswith(_PREFIX):
        encoded = secret.removeprefix(_PREFIX).rstrip("=")
        try:
            key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except binascii.Error:
            return secret.encode()
        return key or secret.encode()
    return secret.encode()


def standard_keys(secret: str) -> list[bytes]:
    """Each key that a receiver may have made of this secret.

    Standard Webhooks libraries read any secret as base64, with the prefix or without. The most
    lenient pass over other characters; the others get the same key, or refuse the secret.
    """
    try:
        as_base64 = base64.b64decode(secret.removeprefix(_PREFIX).encode() + b"==")
    except binascii.Error:
        as_base64 = b""
    return list(dict.fromkeys(filter(None, (_documented_key(secret), as_base64))))


class Signatures(NamedTuple):
    timestamp: int
    branded: str
    standard: str


class Signer:
    def __init__(self, held: Sequence[Secret]) -> None:
        # Copying a keyed HMAC is cheaper than keying a new one for each request.
        self._keyed = [
            (
                secret,
                hmac.new(secret.text.encode(), digestmod="sha256"),
                [hmac.new(key, digestmod="sha256") for key in standard_keys(secret.text)],
            )
            for secret in held
        ]

    def sign(self, delivery_id: str, body: bytes, now: int) -> Signatures:
        timestamp = now // SECOND
        stamp = b"%d." % timestamp
        branded = [f"t={timestamp}"]
        standard = []
        for secret, branded_mac, standard_macs in self._keyed:
            if secret.is_live(now):
                branded.append("v1=" + _digest(branded_mac, stamp, body).hex())
                for mac in standard_macs:
                    digest = _digest(mac, b"%b.%b" % (delivery_id.encode(), stamp), body)
                    standard.append("v1," + base64.b64encode(digest).decode())
        return Signatures(timestamp, ",".join(branded), " ".join(standard))


def _digest(keyed: hmac.HMAC, head: bytes, body: bytes) -> bytes:
    mac = keyed.copy()
    mac.update(head)
    mac.update(body)
    return mac.digest()
