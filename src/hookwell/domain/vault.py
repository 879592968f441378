"""Encrypts each webhook's credentials for storage in the database."""

import base64
from collections.abc import Sequence

import msgspec
from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from hookwell.domain.errors import Unavailable
from hookwell.domain.http.credentials import Credentials


class Vault:
    """Encrypts with the first key, and decrypts with any of the keys."""

    def __init__(self, keys: Sequence[str]) -> None:
        fernets = [Fernet(base64.urlsafe_b64encode(_derive(key, b"seal"))) for key in keys]
        self._first = fernets[0]
        self._all = MultiFernet(fernets)
        self.fingerprints = [_derive(key, b"fingerprint")[:8].hex() for key in keys]
        self.peppers = [_derive(key, b"pepper") for key in keys]  # mixed into hashes, never stored

    def seal(self, credentials: Credentials) -> str:
        return self._all.encrypt(msgspec.json.encode(credentials)).decode()

    def needs_an_old_key(self, sealed: str) -> bool:
        try:
            self._first.extract_timestamp(sealed)
        except InvalidToken:
            return True
        return False

    def open(self, sealed: str) -> Credentials:
        try:
            return msgspec.json.decode(self._all.decrypt(sealed), type=Credentials)
        except InvalidToken:
            raise Unavailable("This node lacks one of the encryption keys in use.") from None


def _derive(key: str, purpose: bytes) -> bytes:
    return HKDF(SHA256(), length=32, salt=b"hookwell", info=purpose).derive(key.encode())
