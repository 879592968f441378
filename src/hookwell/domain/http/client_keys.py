"""Validates the private key of a client certificate.

One process makes the TLS handshakes of every account, so only keys that sign quickly are accepted.
"""

import base64

from cryptography.exceptions import InternalError, InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, padding, rsa

from hookwell.domain.errors import Invalid
from hookwell.domain.http.pem import Block

Key = rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey | ed25519.Ed25519PrivateKey

KINDS = "RSA of 2048 to 4096 bits, ECDSA on P-256, P-384 or P-521, or Ed25519"

_LABELS = ("PRIVATE KEY", "RSA PRIVATE KEY", "EC PRIVATE KEY", "DSA PRIVATE KEY")
_RSA_BITS = range(2048, 4096 + 1)
_CURVES = (ec.SECP256R1, ec.SECP384R1, ec.SECP521R1)
_MAX_BASE64_LENGTH = 3300  # RSA of 4096 bits takes just under 3,200
_FINITE_FIELD_OIDS = [  # in DER: DSA, and the two for Diffie-Hellman
    bytes.fromhex(oid) for oid in ("2a8648ce380401", "2a8648ce3e0201", "2a864886f70d010301")
]
_DAMAGED = "is damaged. Copy it again, all of it."


def read(blocks: list[Block]) -> Key:
    """Returns the key that the PEM blocks contain, or raises `Invalid`."""
    block, *more = blocks
    if more:
        raise _invalid("has several PEM blocks in it. Give one private key.")
    if block.is_encrypted:
        raise _invalid("has a passphrase. Remove it with: openssl pkey -in key.pem -out new.pem")
    if block.label not in _LABELS:
        raise _invalid(f"has BEGIN {block.label} where BEGIN PRIVATE KEY belongs.")
    unsupported = _invalid(f"is of a kind or size that cannot be used. Use {KINDS}.")
    if len(block.content) > _MAX_BASE64_LENGTH or _is_finite_field(block):
        raise unsupported
    try:
        # The library's own check of an RSA key takes a third of a second, so `_is_consistent`
        # replaces it.
        key = serialization.load_pem_private_key(
            block.text.encode(), None, unsafe_skip_rsa_key_validation=True
        )
    except UnsupportedAlgorithm:
        raise unsupported from None
    except (ValueError, TypeError, InternalError):
        raise _invalid(_DAMAGED) from None
    if isinstance(key, rsa.RSAPrivateKey) and key.key_size in _RSA_BITS:
        if not _is_consistent(key):
            raise _invalid(_DAMAGED)
        return key
    if isinstance(key, ec.EllipticCurvePrivateKey) and isinstance(key.curve, _CURVES):
        return key
    if isinstance(key, ed25519.Ed25519PrivateKey):
        return key
    raise unsupported


def as_pem(key: Key) -> str:
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()


def _is_finite_field(block: Block) -> bool:
    """Returns whether the key is DSA or Diffie-Hellman. Even loading such a key is slow."""
    try:
        start = base64.b64decode(block.content[:40])
    except ValueError:
        return False
    return block.label.startswith("DSA") or any(oid in start for oid in _FINITE_FIELD_OIDS)


def _is_consistent(key: rsa.RSAPrivateKey) -> bool:
    """Returns whether the key's numbers agree and have the usual sizes, and it signs correctly."""
    try:
        numbers = key.private_numbers()
        p, q, d = numbers.p, numbers.q, numbers.d
        n, e = numbers.public_numbers.n, numbers.public_numbers.e
        if not (
            p * q == n
            and n % 2 == 1
            and abs(p.bit_length() - q.bit_length()) <= 256
            and 3 <= e < 2**33
            and 0 < d < n
            and (numbers.dmp1, numbers.dmq1) == (d % (p - 1), d % (q - 1))
            and e * numbers.dmp1 % (p - 1) == e * numbers.dmq1 % (q - 1) == 1
            and numbers.iqmp < p
            and numbers.iqmp * q % p == 1
        ):
            return False
        signature = key.sign(b"", padding.PKCS1v15(), hashes.SHA256())
        key.public_key().verify(signature, b"", padding.PKCS1v15(), hashes.SHA256())
    except (ValueError, InvalidSignature, InternalError):
        return False
    return True


def _invalid(problem: str) -> Invalid:
    return Invalid(f"The client key {problem}", "tls", "client_key")
