"""The types of value that a webhook's option can have, with the rules of each.

A value has two forms. It is *given* and shown as the API spells it, such as ["1m", "1h"], and it is
*stored* as the `Webhook` record holds it, such as [60000, 3600000]. No method here meets None.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import Enum, auto
from typing import Any, ClassVar

from hookwell.domain import names
from hookwell.domain.errors import Invalid
from hookwell.domain.event.subscriptions import check_patterns
from hookwell.domain.http.headers import check_headers
from hookwell.domain.http.wire import Wire, check_wire
from hookwell.domain.times import format_duration, parse_duration


class Syntax(Enum):
    """How a value is written where all is text: on the command line and in a CSV cell."""

    TEXT = auto()
    WHOLE_NUMBER = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    LIST = auto()
    HEADERS = auto()
    JSON = auto()


class OptionType:
    syntax: ClassVar[Syntax]
    given: ClassVar[Any]  # the Python type of a given value; for an object, a dataclass
    expected: ClassVar[str]  # completes "Give ..." when a value is of another type

    @property
    def imported(self) -> Any:
        """The Python type that a value in an imported file must have."""
        return self.given

    def check(self, given: Any, name: str, brand: str) -> Any:
        """Returns the value to store, or raises `Invalid` for the field `name`."""
        return given

    def show(self, stored: Any) -> Any:
        return stored

    def comparable(self, given: Any) -> object:
        """Returns equal results for two spellings of the same value."""
        return given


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


class Url(OptionType):
    """Its check needs a name lookup, and so is in `actions/url_check.py`."""

    syntax = Syntax.TEXT
    given = str
    expected = "text"

    def comparable(self, given: str) -> object:
        return given.strip()


@dataclass(frozen=True)
class Text(OptionType):
    longest: int

    syntax = Syntax.TEXT
    given = str
    expected = "text"

    def check(self, given: str, name: str, brand: str) -> str | None:
        return names.check_label(given, name, self.longest)

    def comparable(self, given: str) -> object:
        return given or None


class Boolean(OptionType):
    syntax = Syntax.BOOLEAN
    given = bool
    expected = "true or false"


@dataclass(frozen=True)
class WholeNumber(OptionType):
    least: int
    most: int

    syntax = Syntax.WHOLE_NUMBER
    given = int
    expected = "a whole number"

    def check(self, given: int, name: str, brand: str) -> int:
        if not self.least <= given <= self.most:
            raise Invalid(f"Give a whole number from {self.least:,} to {self.most:,}.", name)
        return given


@dataclass(frozen=True)
class Rate(OptionType):
    """A number per second, for an option that is null when there is no limit."""

    least: int
    most: int

    syntax = Syntax.NUMBER
    given = float
    expected = "a number"

    def check(self, given: float, name: str, brand: str) -> float:
        if not self.least <= given <= self.most:
            raise Invalid(f"Give a number from {self.least:,} to {self.most:,}, or none.", name)
        return given

    def show(self, stored: float) -> float:
        return stored if stored % 1 else int(stored)


@dataclass(frozen=True)
class Schedule(OptionType):
    most_waits: int

    syntax = Syntax.LIST
    given = list[str]
    expected = 'a list such as ["1m", "1h"]'

    def check(self, given: list[str], name: str, brand: str) -> list[int]:
        if len(given) > self.most_waits:
            raise Invalid(f"A schedule has at most {self.most_waits} waits.", name)
        return [parse_duration(wait, name) for wait in given]

    def show(self, stored: list[int]) -> list[str]:
        return list(map(format_duration, stored))

    def comparable(self, given: list[str]) -> object:
        return list(map(parse_duration, given))


class EventPatterns(OptionType):
    syntax = Syntax.LIST
    given = list[str]
    expected = "a list of event types"

    def check(self, given: list[str], name: str, brand: str) -> list[str]:
        return check_patterns(given)

    def comparable(self, given: list[str]) -> object:
        return set(given)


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


class WireFormat(OptionType):
    syntax = Syntax.JSON
    given = Wire
    imported = dict[str, str | dict[str, str]]
    expected = 'a JSON object such as {"algorithm": "sha256", "headers": {"X-Sig": "{signature}"}}'

    def check(self, given: Mapping[str, Any], name: str, brand: str) -> dict[str, Any]:
        return asdict(check_wire(Wire(**given), brand))

    def comparable(self, given: Mapping[str, Any]) -> object:
        wire = asdict(Wire()) | dict(given)
        if isinstance(headers := wire["headers"], dict):
            wire["headers"] = {name: value.strip() for name, value in headers.items()}
        return wire
