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
    return supplied


def rotate(held: Sequence[Secret], new: str, grace: int, now: int) -> list[Secret]:
    """The secrets that sign after a rotation, newest first."""
    current, *older = held
    retiring = [Secret(current.text, now + grace), *older] if grace else []
    kept = [secret for secret in retiring if secret.is_live(now) and secret.text != new]
    return [Secret(new), *kept][:MAX_SIGNING_SECRETS]


def standard_key(secret: str) -> bytes:
    """The key that a Standard Webhooks library derives from this secret."""
    if secret.startswith(_PREFIX):
        encoded = secret.removeprefix(_PREFIX).rstrip("=")
        try:
            key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except binascii.Error:
            return secret.encode()
        return key or secret.encode()
    return secret.encode()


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
                hmac.new(standard_key(secret.text), digestmod="sha256"),
            )
            for secret in held
        ]

    def sign(self, delivery_id: str, body: bytes, now: int) -> Signatures:
        timestamp = now // SECOND
        stamp = b"%d." % timestamp
        branded = [f"t={timestamp}"]
        standard = []
        for secret, branded_mac, standard_mac in self._keyed:
            if secret.is_live(now):
                branded.append("v1=" + _digest(branded_mac, stamp, body).hex())
                digest = _digest(standard_mac, b"%b.%b" % (delivery_id.encode(), stamp), body)
                standard.append("v1," + base64.b64encode(digest).decode())
        return Signatures(timestamp, ",".join(branded), " ".join(standard))


def _digest(keyed: hmac.HMAC, head: bytes, body: bytes) -> bytes:
    mac = keyed.copy()
    mac.update(head)
    mac.update(body)
    return mac.digest()
