"""Lets a receiver verify that a request came from Hookwell."""

import base64
import hmac
import json
import re
import time
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from hookwell.client.errors import VerificationError, require_ed25519
from hookwell.domain.http import key_pairs
from hookwell.domain.http.signing import standard_keys

# The Standard Webhooks headers are used because their names do not depend on the server's brand.
_HEADER_NAMES = ("webhook-id", "webhook-timestamp", "webhook-signature")
_MIN_KEY_BYTES = 12  # The decoded length of the shortest allowed secret, if it is all base64.
_MAX_ED25519_SIGNATURES = (
    8  # Each check reads the whole body, and anyone can send a header with many signatures.
)


class _HasItems(Protocol):
    def items(self) -> Iterable[tuple[Any, Any]]: ...


Headers = _HasItems | Iterable[Sequence[str | bytes]]


def verify(
    body: bytes | str,
    headers: Headers,
    secret: str | Iterable[str],
    *,
    tolerance: float = 300,
    now: float | None = None,
) -> Any:
    """Verifies a request's signature, and returns its parsed JSON body.

    `body` must be the raw body, exactly as it arrived. `secret` is the webhook's secret, or several
    secrets during a rotation. To check an Ed25519 signature, pass the webhook's public key
    (`whpk_...`) instead.

    Raises VerificationError if no signature matches, or if the signature's time is more than
    `tolerance` seconds from now.
    """
    secrets = [secret] if isinstance(secret, str) else list(secret or ())
    if not secrets or not all(isinstance(one, str) and one for one in secrets):
        raise ValueError(
            "Pass the webhook's secret, or a list of secrets. A secret cannot be empty."
        )
    if not isinstance(body, str | bytes | bytearray | memoryview):
        raise TypeError("Pass the raw request body as bytes, not parsed JSON.")
    shared, public_keys = _split_secrets(secrets)
    if public_keys:
        require_ed25519()
    content = _as_bytes(body)
    delivery_id, timestamp, signatures = _signing_headers(headers)
    if not re.fullmatch(rb"[0-9]{1,12}", timestamp):
        raise VerificationError("The webhook-timestamp header is not a time in Unix seconds.")

    signed = b".".join((delivery_id, timestamp, content))
    entries = signatures.split()
    ed25519_signatures = [one.removeprefix(b"v1a,") for one in entries if one.startswith(b"v1a,")]
    expected = [
        b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
        for one in shared
        for key in _strong_keys(one)
    ]
    if not shared and not ed25519_signatures:
        raise VerificationError(
            "The request has no v1a signature. Set the webhook's signature option to ed25519."
        )
    if not (
        any(hmac.compare_digest(ours, theirs) for ours in expected for theirs in entries)
        or any(
            key_pairs.any_is_valid(key, ed25519_signatures[:_MAX_ED25519_SIGNATURES], signed)
            for key in public_keys
        )
    ):
        raise VerificationError("No signature matches. Check the secret, and pass the raw body.")
    age = (time.time() if now is None else now) - int(timestamp)
    if not abs(age) <= tolerance:  # Written this way so that NaN also fails.
        raise VerificationError(
            f"The request was signed {abs(age):,.0f} s {'ago' if age > 0 else 'from now'}; "
            f"the tolerance is {tolerance:,.0f} s."
        )
    try:
        return json.loads(content)
    except ValueError:
        raise VerificationError("The body is signed, but cannot be read as JSON.") from None


def _split_secrets(secrets: list[str]) -> tuple[list[str], list[bytes]]:
    """Returns the shared secrets and the public keys.

    Anyone could forge an HMAC whose key is a public key. A value that looks like a public key is
    therefore never used as a secret, even if it is in quotes or follows white space.
    """
    shared, public_keys = [], []
    for one in secrets:
        if (bare := one.strip().strip("\ufeff\"'")).startswith(key_pairs.PUBLIC_PREFIX):
            public_keys.append(key_pairs.read_public_key(bare))
        else:
            shared.append(one)
    return shared, public_keys


def _strong_keys(secret: str) -> list[bytes]:
    """Returns the keys that a secret may stand for, except those that are short enough to guess.

    A secret that is mostly punctuation decodes to only a few bytes as base64.
    """
    documented, *others = standard_keys(secret)
    return [documented, *(key for key in others if len(key) >= _MIN_KEY_BYTES)]


def _signing_headers(headers: Headers) -> list[bytes]:
    found = {}
    for name, value in headers.items() if hasattr(headers, "items") else headers:
        # WSGI and Django's META spell webhook-id as HTTP_WEBHOOK_ID.
        plain = _as_bytes(name).decode("latin-1").lower().replace("_", "-").removeprefix("http-")
        if plain in _HEADER_NAMES and value:
            found[plain] = _as_bytes(value).strip()
    for name in _HEADER_NAMES:
        if name not in found:
            raise VerificationError(f"The request has no {name} header.")
    return [found[name] for name in _HEADER_NAMES]


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode(errors="surrogatepass") if isinstance(text, str) else bytes(text)
