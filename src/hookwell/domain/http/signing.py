"""Creates, checks and rotates signing secrets, and signs requests with them."""

import base64
import binascii
import re
import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from hookwell.domain.errors import Invalid
from hookwell.domain.http import key_pairs
from hookwell.domain.times import HOUR, SECOND

DEFAULT_GRACE = 24 * HOUR
MAX_SIGNING_SECRETS = 3

_PREFIX = "whsec_"
_SUPPLIED = re.compile(r"[ -~]{1,255}")
_BASE64 = re.compile(r"[A-Za-z0-9+/]+")
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/=]")
# Matches up to the first padding that completes a group of four characters, ignoring any earlier
# "=".
_UP_TO_PADDING = re.compile(r"(?:(?:=*[^=]){4})*?(?:=*[^=]){2}(?:==|=?[^=]=)")
_MIN_SECRET_LENGTH = 16
_BLOCK_BYTES = 64
_INNER_PAD = bytes(byte ^ 0x36 for byte in range(256))
_OUTER_PAD = bytes(byte ^ 0x5C for byte in range(256))


class Secret(NamedTuple):
    """A signing secret. After a rotation, the old secret keeps signing until `expires_at`."""

    text: str
    expires_at: int | None = None

    def is_live(self, now: int) -> bool:
        return self.expires_at is None or now < self.expires_at


def choose_secret(supplied: str | None, *, any_length: bool = False) -> str:
    """Returns the supplied secret after checking it, or a new one if none was supplied."""
    return new_secret() if supplied is None else check_secret(supplied, any_length=any_length)


def new_secret() -> str:
    return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def check_secret(supplied: str, *, any_length: bool) -> str:
    """Returns the supplied secret, or raises `Invalid`.

    `any_length` allows a short secret that a receiver already has from an earlier sender.
    """
    shortest = 1 if any_length else _MIN_SECRET_LENGTH
    if len(supplied) < shortest or not _SUPPLIED.fullmatch(supplied):
        raise Invalid(f"A secret must be {shortest} to 255 printable ASCII characters.", "secret")
    # These are copying mistakes, which would leave Hookwell and the receiver with different keys.
    if supplied != supplied.strip():
        raise Invalid("A secret cannot begin or end with white space.", "secret")
    if supplied.startswith(key_pairs.PRIVATE_PREFIX):
        raise Invalid("whsk_ marks a private Ed25519 key. Give a shared secret.", "secret")
    if supplied.startswith(key_pairs.PUBLIC_PREFIX):
        raise Invalid("whpk_ marks a public Ed25519 key. Give a shared secret.", "secret")
    if _PREFIX in supplied[1:]:
        raise Invalid(f"Leave out what comes before {_PREFIX} in the secret.", "secret")
    return supplied


def rotate(current_secrets: Sequence[Secret], new: str, grace: int, now: int) -> list[Secret]:
    """Returns the secrets that sign after a rotation, newest first."""
    current, *older = current_secrets
    retiring = [Secret(current.text, now + grace), *older] if grace else []
    kept = [secret for secret in retiring if secret.is_live(now) and secret.text != new]
    return [Secret(new), *kept][:MAX_SIGNING_SECRETS]


def decoded(secret: str) -> bytes | None:
    """Returns the bytes that the secret encodes after its prefix, or None if it is not base64."""
    return _from_base64(secret.removeprefix(_PREFIX).rstrip("="))


def _from_base64(unpadded: str) -> bytes | None:
    """Decodes only well-formed base64, because Python versions differ on malformed input."""
    if not _BASE64.fullmatch(unpadded) or len(unpadded) % 4 == 1:
        return None
    return base64.b64decode(unpadded + "=" * (-len(unpadded) % 4))


def _documented_key(secret: str) -> bytes:
    """Returns the decoded base64 of a whsec_ secret, or the bytes of any other secret."""
    return (decoded(secret) if secret.startswith(_PREFIX) else None) or secret.encode()


def standard_keys(secret: str) -> list[bytes]:
    """Returns every key that a Standard Webhooks library could derive from this secret.

    Those libraries decode any secret as base64, with or without the prefix. The most lenient ones
    skip characters that are not base64, and the others get the same key or reject the secret. Some
    stop at padding in the middle of a secret, and some continue. A request is signed with each key.
    """
    encoded = _NOT_BASE64.sub("", secret.removeprefix(_PREFIX))
    up_to_padding = _UP_TO_PADDING.match(encoded)
    readings = [up_to_padding[0], encoded] if up_to_padding else [encoded]
    keys = [_documented_key(secret), *(_from_base64(one.replace("=", "")) for one in readings)]
    return list(dict.fromkeys(filter(None, keys)))


class _Mac:
    """HMAC-SHA256 (RFC 2104) that hashes its key only once. Copying an `hmac` takes 50% longer."""

    def __init__(self, key: bytes) -> None:
        block = (sha256(key).digest() if len(key) > _BLOCK_BYTES else key).ljust(
            _BLOCK_BYTES, b"\0"
        )
        self._inner = sha256(block.translate(_INNER_PAD))
        self._outer = sha256(block.translate(_OUTER_PAD))

    def digest(self, head: bytes, body: bytes) -> bytes:
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(head)
        inner.update(body)
        outer.update(inner.digest())
        return outer.digest()


class Signer:
    def __init__(self, current_secrets: Sequence[Secret], signing_key: bytes | None = None) -> None:
        self._sign_with_key = key_pairs.signer(signing_key) if signing_key else None
        self._keyed = [
            (secret, _Mac(secret.text.encode()), [_Mac(key) for key in standard_keys(secret.text)])
            for secret in current_secrets
        ]

    def sign(self, delivery_id: str, body: bytes, now: int) -> tuple[str, str]:
        """Returns the values of X-<Brand>-Signature and of webhook-signature."""
        timestamp = f"{now // SECOND}"
        branded, branded_head = f"t={timestamp}", f"{timestamp}.".encode()
        standard, standard_head = "", f"{delivery_id}.{timestamp}.".encode()
        for secret, branded_mac, standard_macs in self._keyed:
            if secret.is_live(now):
                branded += f",v1={branded_mac.digest(branded_head, body).hex()}"
                for mac in standard_macs:
                    digest = binascii.b2a_base64(mac.digest(standard_head, body), newline=False)
                    standard += f" v1,{digest.decode()}"
        if self._sign_with_key:
            signature = self._sign_with_key(standard_head + body)
            standard += f" v1a,{base64.b64encode(signature).decode()}"
        return branded, standard.lstrip()
