"""The types of value for a webhook's options that hold secrets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from hookwell.domain.http.credentials import Auth, Tls
from hookwell.domain.http.headers import check_headers
from hookwell.domain.webhook.option_types import OptionType, Syntax


class SecretType(OptionType, ABC):
    """A value that is encrypted, as a member of `Credentials`, and is never shown again.

    The record, the API and the history have only its *public part*. As nobody can read the rest
    back, a change may give None in place of a secret to keep the one that is stored.
    """

    # For the public part, what `given`, `syntax` and `expected` are for the whole value.
    public: ClassVar[Any]
    public_syntax: ClassVar[Syntax]
    public_expected: ClassVar[str]
    noun: ClassVar[str]  # what messages call the secrets

    @abstractmethod
    def public_part(self, stored: Any) -> Any: ...

    @abstractmethod
    def with_blanks(self, public_part: Any) -> Any:
        """Returns the given value that keeps every secret."""

    @abstractmethod
    def has_blanks(self, given: Any) -> bool: ...

    @abstractmethod
    def fill_blanks(self, given: Any, stored: Any) -> Any: ...

    @abstractmethod
    def replaced(self, given: Any, public_part: Any) -> list[str]:
        """Names the stored secrets that the given value has new ones for."""


class CustomHeaders(SecretType):
    syntax = Syntax.HEADERS
    given = dict[str, str]
    imported = dict[str, str | None]
    expected = "a JSON object of names and texts"
    public = list[str]
    public_syntax = Syntax.LIST
    public_expected = "a list of names"
    noun = "the custom headers' values"

    def check(self, given: Mapping[str, str], name: str, brand: str) -> dict[str, str]:
        return check_headers(given, brand, name)

    def comparable(self, given: Mapping[str, str | None]) -> object:
        return set(given)  # the values cannot be read back

    def public_part(self, stored: Mapping[str, str]) -> list[str]:
        return list(stored)

    def with_blanks(self, public_part: list[str]) -> dict[str, None]:
        return dict.fromkeys(public_part)

    def has_blanks(self, given: Mapping[str, str | None]) -> bool:
        return None in given.values()

    def fill_blanks(
        self, given: Mapping[str, str | None], stored: Mapping[str, str]
    ) -> dict[str, str]:
        return {
            name: stored.get(name, "") if value is None else value for name, value in given.items()
        }

    def replaced(self, given: Mapping[str, str | None], public_part: list[str]) -> list[str]:
        return [name for name in public_part if given.get(name) is not None]


class _SecretMembers(SecretType):
    """An object, or None, of whose members some are secret. Leaving one out keeps it."""

    syntax = public_syntax = Syntax.JSON
    imported = dict[str, str | None]
    public = dict[str, str]

    @abstractmethod
    def secret_member(self, value: Mapping[str, str | None]) -> str | None:
        """The name of the secret that this value needs."""

    def comparable(self, given: Mapping[str, str | None]) -> object:
        return self.public_part(given)

    def public_part(self, stored: Mapping[str, str | None] | None) -> dict[str, str] | None:
        if stored is None:
            return None
        secret = self.secret_member(stored)
        return {name: text for name, text in stored.items() if text is not None and name != secret}

    def with_blanks(self, public_part: dict[str, str] | None) -> dict[str, str] | None:
        return public_part

    def has_blanks(self, given: Mapping[str, str | None] | None) -> bool:
        secret = given and self.secret_member(given)
        return bool(given and secret and given.get(secret) is None)

    def fill_blanks(
        self, given: Mapping[str, str | None] | None, stored: Mapping[str, str] | None
    ) -> dict[str, str] | None:
        if given is None:
            return None
        secret = self.secret_member(given)
        kept = {name: text for name, text in (stored or {}).items() if name == secret}
        return kept | {name: text for name, text in given.items() if text is not None}

    def replaced(
        self, given: Mapping[str, str | None] | None, public_part: dict[str, str] | None
    ) -> list[str]:
        secret = public_part and self.secret_member(public_part)
        return [secret] if given and secret and given.get(secret) is not None else []


class Authentication(_SecretMembers):
    given = Auth
    expected = public_expected = 'a JSON object such as {"type": "basic", "username": "acme"}'
    noun = "the password or client secret"

    def secret_member(self, value: Mapping[str, str | None]) -> str:
        return "client_secret" if value.get("type") == "oauth2" else "password"


class Certificates(_SecretMembers):
    given = Tls
    expected = public_expected = "a JSON object of PEM texts"
    noun = "the client certificate's key"

    def secret_member(self, value: Mapping[str, str | None]) -> str | None:
        return "client_key" if value.get("client_certificate") else None
