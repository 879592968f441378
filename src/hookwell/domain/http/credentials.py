"""A webhook's credentials: the secrets, headers and keys that are stored encrypted."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from hookwell.domain.http.signing import Secret

AuthType = Literal["basic", "oauth2"]


@dataclass(frozen=True, repr=False)
class Auth:
    """How requests authenticate to the endpoint. Each type uses only some of the members."""

    type: AuthType
    username: str | None = None
    password: str | None = None
    token_url: str | None = None
    client_id: str | None = None
    client_secret: str | None = None
    scope: str | None = None
    audience: str | None = None
    parameters: str | None = None


@dataclass(frozen=True, repr=False)
class Tls:
    """A webhook's client certificate, its key and a private CA, in PEM format."""

    client_certificate: str | None = None
    client_key: str | None = None
    ca: str | None = None


class CertificateExpiry(NamedTuple):
    at: int
    member: str  # the member of `Tls` that expires


@dataclass(frozen=True, repr=False)
class Credentials:
    secrets: list[Secret]  # newest first
    headers: dict[str, str]
    auth: dict[str, str] | None = None  # the members of an `Auth` that are set
    tls: dict[str, str] | None = None  # the members of a `Tls` that are set
    signing_key: bytes | None = None  # Ed25519
    # For each member that has been replaced, a digest of its original value.
    first_digests: dict[str, str] = field(default_factory=dict)

    def replacing(self, **members: Any) -> "Credentials":
        """Returns a copy with new values, which remembers a digest of the original values."""
        first = {name: _digest(self._current(name)) for name in members}
        return replace(self, **members, first_digests=first | self.first_digests)

    def began_with(self, member: str, value: object) -> bool:
        """Returns whether a member had this value when the webhook was created.

        For `secrets`, the value is the text of the newest secret.
        """
        return _digest(value) == self.first_digests.get(member, _digest(self._current(member)))

    def _current(self, member: str) -> object:
        return self.secrets[0].text if member == "secrets" else getattr(self, member)

    def as_of(self, now: int) -> "Credentials":
        """Returns a copy without the old secrets whose grace period has ended."""
        return replace(self, secrets=[one for one in self.secrets if one.is_live(now)])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
