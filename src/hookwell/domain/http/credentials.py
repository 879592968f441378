"""The parts of a webhook's requests that are encrypted at rest."""

from dataclasses import dataclass

from hookwell.domain.http.signing import Secret


@dataclass(frozen=True, repr=False)
class Credentials:
    secrets: list[Secret]  # newest first
    headers: dict[str, str]
