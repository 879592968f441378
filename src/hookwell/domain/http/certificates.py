"""Validates and describes the certificates and the key in a webhook's `tls`."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.x509.oid import NameOID, PublicKeyAlgorithmOID

from hookwell.domain.errors import ErrorList, Invalid, quoted
from hookwell.domain.http import client_keys, pem
from hookwell.domain.http.credentials import CertificateExpiry
from hookwell.domain.times import MINUTE, SECOND, format_instant

# These are limited because libcurl parses all of them again for each new connection.
_MAX_CERTIFICATES = {"client_certificate": 10, "ca": 20}
_NOUNS = {
    "client_certificate": "The client certificate",
    "client_key": "The client key",
    "ca": "The CA certificate",
}
_CLOCK_SKEW = 5 * MINUTE  # a new certificate may come from a machine whose clock is ahead
_UNREADABLE = (ValueError, TypeError, KeyError, x509.InvalidVersion, UnsupportedAlgorithm)


class CertificateSummary(NamedTuple):
    subject: str  # the common name, or the full name if there is none
    expires_at: int
    fingerprint: str  # SHA-256, in hex


def describe(text: str) -> list[CertificateSummary]:
    """Describes each certificate in a stored `client_certificate` or `ca`, in order."""
    return list(map(_describe, x509.load_pem_x509_certificates(text.encode())))


def summarize(tls: Mapping[str, str]) -> dict[str, str]:
    """Returns the public members of a stored `tls`, each as one line of text instead of PEM."""
    return {
        member: "; ".join(
            f"{one.subject} (until {_day(one.expires_at)}, SHA-256 {one.fingerprint[:16]})"
            for one in _relevant_certificates(member, text)
        )
        for member, text in tls.items()
    }


def first_expiry(tls: Mapping[str, str]) -> CertificateExpiry:
    """Returns the earlier of two expiries: the client certificate's, and the last CA's."""
    return min(
        CertificateExpiry(
            max(one.expires_at for one in _relevant_certificates(member, tls[member])), member
        )
        for member in _MAX_CERTIFICATES
        if member in tls
    )


def check_tls(tls: Mapping[str, str], now: int | None) -> dict[str, str]:
    """Validates the result of `pem.tidy_tls`, and returns what to store.

    If `now` is None, the dates of the certificates are not checked.
    """
    errors, checked = ErrorList(), dict[str, str]()
    if tls.keys() - {"ca"}:
        with errors.collect():
            checked |= _check_client(tls, now)
    if "ca" in tls:
        with errors.collect():
            ca_certificates = _read_certificates(tls, "ca")
            _check_dates(ca_certificates, "ca", now)
            checked["ca"] = _as_pem(ca_certificates)
    errors.raise_any()
    return checked


def _check_client(tls: Mapping[str, str], now: int | None) -> dict[str, str]:
    errors, chain, key = ErrorList(), [], None
    with errors.collect():
        chain = _read_certificates(tls, "client_certificate")
    with errors.collect():
        key = client_keys.read(_read_blocks(tls, "client_key"))
    own = next((one for one in chain if key and _matches(one, key)), None)
    if chain and key and own is None:
        message = (
            f"The client key does not match the certificate of {quoted(_subject(chain[0]))}. "
            "Give the key that this certificate was issued for."
        )
        errors.append(Invalid(message, "tls", "client_key"))
    if chain:
        chain.sort(key=lambda one: one is not own)
        with errors.collect():
            _check_dates(chain[:1], "client_certificate", now)
            _check_signatures(chain)
    errors.raise_any()
    assert key is not None, "otherwise an error was raised"
    return {"client_certificate": _as_pem(chain), "client_key": client_keys.as_pem(key)}


def _read_blocks(tls: Mapping[str, str], member: str) -> list[pem.Block]:
    if member not in tls:
        raise _invalid(member, "is missing. Give both the certificate and its key.")
    if pem.is_too_long(tls[member]):
        limits = f"{pem.MAX_LENGTH // 1024} KiB or {pem.MAX_BLOCKS} PEM blocks"
        raise _invalid(member, f"is over {limits}. Give only what this endpoint needs.")
    blocks = pem.read_blocks(tls[member])
    if blocks is None:
        raise _invalid(member, "is cut off. Give all of it, with the BEGIN and END lines.")
    if not blocks:
        raise _invalid(
            member,
            "is not PEM, which starts with -----BEGIN. Give the file's contents, not its name. "
            "Convert a .p12, .pfx or .der file with openssl first.",
        )
    return blocks


def _read_certificates(tls: Mapping[str, str], member: str) -> list[x509.Certificate]:
    blocks, limit = _read_blocks(tls, member), _MAX_CERTIFICATES[member]
    for block in blocks:
        if block.is_key:
            raise _invalid(
                member, "contains a private key. Remove the key, because this field is not secret."
            )
        if block.label.endswith("REQUEST"):
            raise _invalid(
                member, "is a signing request (CSR). Give the certificate that was issued for it."
            )
        if block.label != pem.CERTIFICATE:
            raise _invalid(member, f"has BEGIN {block.label} where BEGIN CERTIFICATE belongs.")
    if len(blocks) > limit:
        raise _invalid(member, f"has {len(blocks)} certificates in it. Give at most {limit}.")
    try:
        certificates = x509.load_pem_x509_certificates(pem.joined(blocks).encode())
        for one in certificates:  # some parts are parsed only when they are read
            _describe(one), one.issuer, one.not_valid_before_utc, one.public_key()
    except _UNREADABLE:
        raise _invalid(member, "is damaged, or of an unknown kind. Copy it again.") from None
    return certificates


def _check_dates(certificates: list[x509.Certificate], member: str, now: int | None) -> None:
    """Raises `Invalid` unless at least one of the certificates is currently valid."""
    if now is None:
        return
    unexpired = [one for one in certificates if now < _instant(one.not_valid_after_utc)]
    if not unexpired:
        end = max(_instant(one.not_valid_after_utc) for one in certificates)
        raise _invalid(member, f"expired on {_day(end)}. Give a valid certificate.")
    start = min(_instant(one.not_valid_before_utc) for one in unexpired)
    if start > now + _CLOCK_SKEW:
        raise _invalid(member, f"is not valid until {format_instant(start)}. Save it then.")


def _check_signatures(chain: list[x509.Certificate]) -> None:
    """Rejects the certificates that OpenSSL would refuse to present."""
    for one in chain:
        try:
            is_weak = isinstance(one.signature_hash_algorithm, hashes.SHA1 | hashes.MD5)
        except _UNREADABLE:
            continue
        if is_weak and one.issuer != one.subject:
            raise _invalid(
                "client_certificate", "is signed with SHA-1 or MD5. Have it issued with SHA-256."
            )
    if chain[0].public_key_algorithm_oid == PublicKeyAlgorithmOID.RSASSA_PSS:
        raise _invalid("client_certificate", f"has an RSA-PSS key. Use {client_keys.KINDS}.")


def _matches(certificate: x509.Certificate, key: client_keys.Key) -> bool:
    return certificate.public_key() == key.public_key()


def _relevant_certificates(member: str, text: str) -> list[CertificateSummary]:
    """Returns all CA certificates, or the client's certificate without its intermediates."""
    return describe(text) if member == "ca" else describe(text)[:1]


def _describe(certificate: x509.Certificate) -> CertificateSummary:
    fingerprint = certificate.fingerprint(hashes.SHA256()).hex()
    return CertificateSummary(
        _subject(certificate), _instant(certificate.not_valid_after_utc), fingerprint
    )


def _subject(certificate: x509.Certificate) -> str:
    common = certificate.subject.get_attributes_for_oid(NameOID.COMMON_NAME)
    name = str(common[-1].value) if common else certificate.subject.rfc4514_string()
    return "".join(filter(str.isprintable, name[:200])) or "(no name)"


def _as_pem(certificates: list[x509.Certificate]) -> str:
    return b"".join(one.public_bytes(Encoding.PEM) for one in certificates).decode()


def _instant(moment: datetime) -> int:
    return int(moment.timestamp()) * SECOND


def _day(instant: int) -> str:
    return format_instant(instant)[:10]


def _invalid(member: str, problem: str) -> Invalid:
    return Invalid(f"{_NOUNS[member]} {problem}", "tls", member)
