"""The `wire` option, which imitates an earlier sender's body and signature headers.

It lets an application move to Hookwell while its customers keep their verification code.
"""

import base64
import hmac
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from hookwell.domain.endpoints.message import Message
from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.http.headers import check_headers
from hookwell.domain.http.signing import Secret, decoded
from hookwell.domain.times import format_instant

BodyKind = Literal["envelope", "data"]
Algorithm = Literal["sha1", "sha256", "sha512"]
Encoding = Literal["hex", "base64"]
Key = Literal["text", "base64"]

MAX_SIGNED_LENGTH = 1000
FREED_HEADERS = ("content-type", "user-agent")  # reserved, except in a wire format

_PLACEHOLDERS = ("id", "event", "event_id", "timestamp", "attempt", "account", "occurred_at", "url")
_BRACES = re.compile(rb"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_SIGNABLE = re.compile(r"[ -~\t\r\n]+")


@dataclass(frozen=True)
class Wire:
    body: BodyKind = "envelope"
    signed: str = "{body}"
    algorithm: Algorithm = "sha256"
    encoding: Encoding = "hex"
    headers: dict[str, str] = field(default_factory=dict)
    key: Key = "text"

    def headers_for(
        self, facts: Mapping[bytes, bytes], body: bytes, secrets: Sequence[Secret], now: int
    ) -> list[tuple[str, str]]:
        """Returns the wire format's headers, with their placeholders filled in."""
        # A wire format has only one signature. It uses the oldest valid secret, because the
        # receiver may not know the new one until the rotation's grace period ends.
        secret = next(secret for secret in reversed(secrets) if secret.is_live(now))
        signed = _fill(self.signed, {**facts, b"body": body})
        key = decoded(secret.text) if self.key == "base64" else None
        digest = hmac.digest(key or secret.text.encode(), signed, self.algorithm)
        signature = digest.hex().encode() if self.encoding == "hex" else base64.b64encode(digest)
        values = {**facts, b"signature": signature}
        return [(name, _fill(template, values).decode()) for name, template in self.headers.items()]


def facts_of(message: Message, timestamp: int, account: str, url: str) -> dict[bytes, bytes]:
    """Returns the value of each placeholder, except for {body} and {signature}."""
    ids = (message.delivery_id, message.event_type, message.event_id)
    values = (*ids, timestamp, message.attempt, account, format_instant(message.occurred_at), url)
    return {
        name.encode(): str(one).encode() for name, one in zip(_PLACEHOLDERS, values, strict=True)
    }


def check_wire(wire: Wire, brand: str) -> Wire:
    headers = check_headers(wire.headers, brand, "wire", FREED_HEADERS)
    if len(wire.signed) > MAX_SIGNED_LENGTH or not _SIGNABLE.fullmatch(wire.signed):
        raise Invalid(f"`signed` must be 1 to {MAX_SIGNED_LENGTH:,} ASCII characters.", "wire")
    _check_template(wire.signed, "`signed`", (*_PLACEHOLDERS, "body"))
    for name, template in headers.items():
        _check_template(template, f"The header {quoted(name)}", (*_PLACEHOLDERS, "signature"))
    if wire.signed.count("{body}") > 1:
        raise Invalid("`signed` can contain {body} only once.", "wire")
    return replace(wire, headers=headers)


def check_key(wire: Mapping[str, object] | None, secret: str, field: str) -> None:
    """Raises `Invalid` if the wire format needs a base64 secret, and this secret is not one."""
    if wire and wire.get("key") == "base64" and decoded(secret) is None:
        raise Invalid(
            "The wire format's key is base64, so the secret must be whsec_ followed by base64.",
            field,
        )


def _check_template(template: str, what: str, known: Collection[str]) -> None:
    for braces in _BRACES.finditer(template.encode()):
        if braces[0] not in (b"{{", b"}}") and (braces[1] or b"").decode() not in known:
            choices = ", ".join(f"{{{name}}}" for name in known)
            raise Invalid(
                f"{what} has {quoted(braces[0].decode())}, which is not one of its placeholders: "
                f"{choices}. "
                "Write a literal brace as {{ or }}.",
                "wire",
            )


def _fill(template: str, values: Mapping[bytes, bytes]) -> bytes:
    """Fills in the placeholders in one pass, so that braces inside a value are left alone."""
    return _BRACES.sub(
        lambda braces: values[braces[1]] if braces[1] else braces[0][:1], template.encode()
    )
