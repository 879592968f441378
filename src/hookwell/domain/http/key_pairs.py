"""Creates and verifies Ed25519 signatures, which Standard Webhooks calls v1a.

`cryptography` is imported on first use, because the executor and receivers need it for nothing
else.
"""

import base64
import secrets
from collections.abc import Callable, Iterable

PUBLIC_PREFIX = "whpk_"
PRIVATE_PREFIX = "whsk_"

_KEY_BYTES = 32


def new_signing_key() -> bytes:
    return secrets.token_bytes(_KEY_BYTES)


def public_key_of(signing_key: bytes) -> str:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    public = Ed25519PrivateKey.from_private_bytes(signing_key).public_key()
    return PUBLIC_PREFIX + base64.b64encode(public.public_bytes_raw()).decode()


def format_signing_key(signing_key: bytes) -> str:
    return PRIVATE_PREFIX + base64.b64encode(signing_key).decode()


def read_signing_key(text: str) -> bytes:
    """Parses the output of `format_signing_key`. Raises ValueError for anything else."""
    key = _decoded(text, PRIVATE_PREFIX)
    if len(key) != _KEY_BYTES or not text.startswith(PRIVATE_PREFIX):
        raise ValueError(f"A signing key is {PRIVATE_PREFIX} and 44 characters of base64.")
    return key


def signer(signing_key: bytes) -> Callable[[bytes], bytes]:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(signing_key).sign


def read_public_key(text: str) -> bytes:
    """Parses the output of `public_key_of`. Raises ValueError for anything else."""
    key = _decoded(text, PUBLIC_PREFIX)
    if len(key) != _KEY_BYTES:
        raise ValueError(f"A public key is {PUBLIC_PREFIX} and 44 characters of base64.")
    return key


def _decoded(text: str, prefix: str) -> bytes:
    try:
        return base64.b64decode(text.removeprefix(prefix).rstrip("=") + "=", validate=True)
    except ValueError:
        return b""


def any_is_valid(public_key: bytes, signatures: Iterable[bytes], signed: bytes) -> bool:
    """Returns whether any of the signatures, which are in base64, is valid for `signed`."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    key = Ed25519PublicKey.from_public_bytes(public_key)
    for signature in signatures:
        try:
            key.verify(base64.b64decode(signature, validate=True), signed)
        except (InvalidSignature, ValueError):
            continue
        return True
    return False
