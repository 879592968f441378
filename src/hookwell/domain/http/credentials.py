"""The parts of a webhook's requests that are encrypted at rest."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from hookwell.domain.http.signing import Secret

AuthType = Literal["basic", "oauth2"]


@dataclass(frozen=True, repr=False)
class Auth:
    """How requests sign in at the endpoint. Each type has its own members."""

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
    """PEM texts."""

    client_certificate: str | None = None
    client_key: str | None = None
    ca: str | None = None


class Expiry(NamedTuple):
    at: int
    member: str  # of `Tls`


@dataclass(frozen=True, repr=False)
class Credentials:
    secrets: list[Secret]  # newest first
    headers: dict[str, str]
    auth: dict[str, str] | None = None  # the members of an `Auth` that are set
    tls: dict[str, str] | None = None  # and of a `Tls`
    signing_key: bytes | None = None  # Ed25519
    # A digest of what each member that has been replaced was at first.
    first_digests: dict[str, str] = field(default_factory=dict)

    def replacing(self, **members: Any) -> "Credentials":
        first = {name: _digest(self._current(name)) for name in members}
        return replace(self, **members, first_digests=first | self.first_digests)

    def began_with(self, member: str, value: object) -> bool:
        """For `secrets`, the value is the text of the newest."""
        return _digest(value) == self.first_digests.get(member, _digest(self._current(member)))

    def _current(self, member: str) -> object:
        return self.secrets[0].text if member == "secrets" else getattr(self, member)

    def as_of(self, now: int) -> "Credentials":
        """Without the older secrets whose grace is over."""
        return replace(self, secrets=[one for one in self.secrets if one.is_live(now)])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
