"""The types of value that a webhook option can have, with the rules of each.

A value has two forms. The *given* form is what the API accepts and shows, such as ["1m", "1h"]. The
*stored* form is what the `Webhook` record contains, such as [60000, 3600000]. `Option` handles
None, so `check` and `show` never receive it.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import Enum, auto
from typing import Any, ClassVar, Literal

from hookwell.domain import names
from hookwell.domain.endpoints.wire import Wire, check_wire
from hookwell.domain.errors import Invalid
from hookwell.domain.event.subscriptions import check_patterns
from hookwell.domain.times import SECOND, format_duration, parse_duration


class Syntax(Enum):
    """How a value is written as text, on the command line and in a CSV cell."""

    TEXT = auto()
    WHOLE_NUMBER = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    LIST = auto()
    HEADERS = auto()
    JSON = auto()


class OptionType:
    syntax: ClassVar[Syntax]
    given: Any  # the Python type of a given value; for an object, a dataclass
    expected: str  # completes the error "Give ..." for a value of the wrong type

    @property
    def imported(self) -> Any:
        """The Python type that a value in an imported file must have."""
        return self.given

    def check(self, given: Any, name: str, brand: str) -> Any:
        """Returns the value to store, or raises `Invalid` for the field `name`."""
        return given

    def show(self, stored: Any) -> Any:
        """Converts a stored value to its given form."""
        return stored

    def comparable(self, given: Any) -> object:
        """Returns equal results for two spellings of the same value."""
        return given


class Url(OptionType):
    """A URL. Checking one needs a DNS lookup, so `actions/webhook/checks.py` does that."""

    syntax = Syntax.TEXT
    given = str
    expected = "text"

    def comparable(self, given: str) -> object:
        return given.strip()


@dataclass(frozen=True)
class FreeText(OptionType):
    max_length: int

    syntax = Syntax.TEXT
    given = str
    expected = "text"

    def check(self, given: str, name: str, brand: str) -> str | None:
        return names.check_label(given, name, self.max_length)

    def comparable(self, given: str) -> object:
        return given or None


@dataclass(frozen=True)
class Jinja(OptionType):
    """A filter or template. Only the evaluator may parse one; see `actions/webhook/checks.py`."""

    syntax = Syntax.TEXT
    given = str
    expected = "text"
    MAX_BYTES: ClassVar[int] = 16 * 1024

    def check(self, given: str, name: str, brand: str) -> str | None:
        source = self.comparable(given)
        if source and len(source.encode()) > self.MAX_BYTES:
            raise Invalid(f"A {name} can be at most {self.MAX_BYTES // 1024} KiB.", name)
        return names.check_label(source, name, self.MAX_BYTES)

    def comparable(self, given: str) -> str | None:
        """Removes what editors and browsers add: a byte order mark, CRLF and trailing space."""
        return given.removeprefix("\ufeff").replace("\r\n", "\n").rstrip() or None


class Choice(OptionType):
    syntax = Syntax.TEXT

    def __init__(self, choices: tuple[str, ...]) -> None:
        self.choices = choices
        self.given = Literal[choices]
        self.expected = f"{', '.join(choices[:-1])} or {choices[-1]}"

    @property
    def imported(self) -> Any:
        return str

    def check(self, given: str, name: str, brand: str) -> str:
        if given not in self.choices:
            raise Invalid(f"Give {self.expected}.", name)
        return given


@dataclass(frozen=True)
class Duration(OptionType):
    least: int
    most: int

    syntax = Syntax.TEXT
    given = str
    expected = "a duration such as 30s"

    def check(self, given: str, name: str, brand: str) -> int:
        duration = parse_duration(given, name)
        if not self.least <= duration <= self.most:
            raise Invalid(
                f"Give a duration from {self.show(self.least)} to {self.show(self.most)}.", name
            )
        return duration

    def show(self, stored: int) -> str:
        return format_duration(stored) if stored % SECOND else f"{stored // SECOND}s"

    def comparable(self, given: str) -> object:
        return parse_duration(given)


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
    """A number of requests per second. The option is null if there is no limit."""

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
    max_waits: int

    syntax = Syntax.LIST
    given = list[str]
    expected = 'a list such as ["1m", "1h"]'

    def check(self, given: list[str], name: str, brand: str) -> list[int]:
        if len(given) > self.max_waits:
            raise Invalid(f"A schedule can have at most {self.max_waits} waits.", name)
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


class WireType(OptionType):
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
