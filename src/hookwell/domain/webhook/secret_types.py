"""The types of the webhook options that contain secrets: `headers`, `auth` and `tls`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any, ClassVar

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.http import pem
from hookwell.domain.http.auth import SECRET_MEMBERS, check_auth, tidy_auth, token_url_of
from hookwell.domain.http.credentials import Auth, Tls
from hookwell.domain.http.headers import check_headers
from hookwell.domain.webhook.option_types import OptionType, Syntax

Members = Mapping[str, str | None]


class SecretType(OptionType, ABC):
    """A value that is stored encrypted, as a member of `Credentials`, and is never shown again.

    The record, the API and the history contain only its *public part*. Nobody can read a secret
    back, so an edit may leave a *blank* in its place (None, or a missing member) to keep the stored
    secret.
    """

    # These describe the public part, as `given`, `syntax` and `expected` describe the whole value.
    public: ClassVar[Any]
    public_syntax: ClassVar[Syntax]
    public_expected: ClassVar[str]
    noun: ClassVar[str]  # what messages call the secrets

    @abstractmethod
    def public_part(self, stored: Any) -> Any: ...

    @abstractmethod
    def with_blanks(self, public_part: Any) -> Any:
        """Returns the given value that has this public part and keeps every stored secret."""

    @abstractmethod
    def has_blanks(self, given: Any) -> bool: ...

    @abstractmethod
    def fill_blanks(self, given: Any, stored: Any) -> Any: ...

    @abstractmethod
    def replaced(self, given: Any, public_part: Any) -> list[str]:
        """Returns the names of the stored secrets that the given value replaces."""

    def keeps_all(self, given: Any, public_part: Any) -> bool:
        """Returns whether the given value changes nothing."""
        return bool(given == self.with_blanks(public_part))

    def has_same_secrets(self, given: Any, stored: Any) -> bool:
        """Returns whether the given secrets equal the stored ones. A blank counts as equal.

        The caller has already found that the public parts are equal.
        """
        return bool(self.fill_blanks(given, stored) == stored)

    def secret_member(self, given: Any) -> str | None:
        """Returns the name of the secret that this value needs, if it needs exactly one."""
        return None

    def serves_token_url(self, given: Any) -> bool:
        """Returns whether the secret is also used in requests for an OAuth2 token."""
        return False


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

    def has_same_secrets(self, given: Mapping[str, str | None], stored: Mapping[str, str]) -> bool:
        filled = self.fill_blanks(given, stored)
        return {name: value.strip() for name, value in filled.items()} == stored

    def replaced(self, given: Mapping[str, str | None], public_part: list[str]) -> list[str]:
        return [name for name in public_part if given.get(name) is not None]


class _SecretMembers(SecretType):
    """An object with one secret member, or None. An edit keeps the secret by leaving it out."""

    syntax = public_syntax = Syntax.JSON
    imported = dict[str, str | None]
    public = dict[str, str]
    secret_names: ClassVar[Collection[str]]

    @abstractmethod
    def tidy(self, given: Members) -> dict[str, str]:
        """Returns the members that are set, in a normalised form."""

    def comparable(self, given: Members) -> object:
        return self.public_part(self.tidy(given)) or None

    def public_part(self, stored: Mapping[str, str] | None) -> dict[str, str] | None:
        if stored is None:
            return None
        return {name: text for name, text in stored.items() if name not in self.secret_names}

    def with_blanks(self, public_part: dict[str, str] | None) -> dict[str, str] | None:
        return public_part

    def has_blanks(self, given: Members | None) -> bool:
        return self.secret_member(given) not in (None, *self.tidy(given or {}))

    def fill_blanks(
        self, given: Members | None, stored: Mapping[str, str] | None
    ) -> dict[str, str] | None:
        if given is None:
            return None
        secret = self.secret_member(given)
        kept = {name: text for name, text in (stored or {}).items() if name == secret}
        return kept | self.tidy(given)

    def replaced(self, given: Members | None, public_part: dict[str, str] | None) -> list[str]:
        secret = self.secret_member(public_part)
        return [secret] if secret and secret in self.tidy(given or {}) else []

    def keeps_all(self, given: Members | None, public_part: dict[str, str] | None) -> bool:
        if given is None or public_part is None:
            return given == public_part
        has_secret = any(name in self.secret_names for name in self.tidy(given))
        return not has_secret and self.comparable(given) == self.comparable(public_part)


class AuthType(_SecretMembers):
    given = Auth
    expected = public_expected = 'a JSON object such as {"type": "basic", "username": "acme"}'
    noun = "the credentials for authentication"
    secret_names = tuple(SECRET_MEMBERS.values())

    def tidy(self, given: Members) -> dict[str, str]:
        return tidy_auth(given)

    def check(self, given: Mapping[str, str], name: str, brand: str) -> dict[str, str]:
        return check_auth(given, name)

    def secret_member(self, given: Members | None) -> str | None:
        return SECRET_MEMBERS.get(self.tidy(given or {}).get("type", ""))

    def serves_token_url(self, given: Members | None) -> bool:
        return token_url_of(given) is not None


class TlsType(_SecretMembers):
    """The `tls` option. `certificates.py` checks the PEM texts, because that needs the time."""

    given = Tls
    expected = public_expected = "a JSON object of PEM texts"
    noun = "the client certificate and its key"
    secret_names = ("client_key",)

    def tidy(self, given: Members) -> dict[str, str]:
        return pem.tidy_tls(given)

    def check(self, given: Mapping[str, str], name: str, brand: str) -> dict[str, str] | None:
        known = [member.name for member in fields(Tls)]
        for member in given:
            if member not in known:
                message = f"There is no {quoted(member)}. Give any of {', '.join(known)}."
                raise Invalid(message, name, member)
        return dict(given) or None

    def comparable(self, given: Members) -> object:
        """Ignores the order of certificates, because a chain is reordered when it is stored."""
        public = self.public_part(self.tidy(given)) or {}
        blocks = {name: set(pem.read_blocks(text) or ()) or text for name, text in public.items()}
        return blocks or None

    def has_same_secrets(self, given: Members | None, stored: Mapping[str, str] | None) -> bool:
        return True  # a certificate matches only one key, however that key is encoded

    def secret_member(self, given: Members | None) -> str | None:
        return "client_key" if "client_certificate" in self.tidy(given or {}) else None

    def serves_token_url(self, given: Members | None) -> bool:
        return True
