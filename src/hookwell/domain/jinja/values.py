"""The values that filters and templates work with, and how each is written as text and as JSON.

A value is a JSON value, as one of Python's own types, or `MISSING`. No attribute of a value is ever
read for a customer, so a source cannot reach Python's internals through it.
"""

import re
from collections.abc import Collection
from decimal import Decimal, InvalidOperation
from typing import Any

import msgspec

from hookwell.domain.jinja.errors import SourceError

Number = int | Decimal

# An exponent must have a sign. Otherwise an id such as 12e45 would count as a number.
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+][0-9]{1,9})?")
_LARGE_BYTES = 512
_PLAIN_MAGNITUDES = range(-30, 100)  # powers of ten that are written without an exponent


class _Missing:
    """The value of a field that does not exist. Jinja calls it undefined."""

    def __bool__(self) -> bool:
        return False


MISSING = _Missing()


class Written(Decimal):
    """A number from an event, with a fraction or an exponent. Its output keeps its spelling."""

    __slots__ = ("text",)
    text: str


class Computed(Decimal):
    """Any other number that is not an integer."""

    __slots__ = ()


class Json(str):
    """The result of `tojson`. Values are output as JSON anyway, so this is not encoded again."""

    __slots__ = ()


def is_absent(value: object) -> bool:
    return value is None or value is MISSING


def number_in(value: object) -> Number | None:
    """Returns a number itself, the decimal number that a text contains, or None."""
    if type(value) is int or isinstance(value, Decimal):
        return value
    return Computed(value) if isinstance(value, str) and _DECIMAL.fullmatch(value) else None


def kind_of(value: object) -> str:
    """Names the kind of a value for an error message, which must not quote the value."""
    if is_absent(value):
        return "null" if value is None else "a missing value"
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, Number):
        return "a number"
    return "text" if isinstance(value, str) else "a list" if type(value) is list else "an object"


def element_of(value: Any, key: Any) -> Any:
    """Returns a field of an object, an element of a list or a character of a text."""
    if type(value) is dict:
        return MISSING if type(key) in (list, dict) else value.get(key, MISSING)
    if isinstance(value, (list, str)) and isinstance(key, Number):
        return value[int(key)] if -len(value) <= key < len(value) and key == int(key) else MISSING
    return MISSING


def elements_of(value: Any) -> list[Any]:
    """Returns what a loop iterates over: elements, an object's names or a text's characters."""
    if type(value) is list:
        return value
    if is_absent(value):
        return []
    if not isinstance(value, (dict, str)):
        raise SourceError(f"a list is needed here, not {kind_of(value)}")
    return list(value)


def as_text(value: object) -> str:
    """Converts a value to text. Every use of a value as text goes through this function."""
    if isinstance(value, str):
        return value
    if is_absent(value):
        return ""
    if isinstance(value, int):
        return str(value)
    text = as_json(value).decode()
    return f"{text}.0" if isinstance(value, Computed) and text.lstrip("-").isdigit() else text


def as_json(value: object) -> bytes:
    try:
        return _encode(value)
    except TypeError:  # an object that the source has built can have a name that is not text
        return _encode(_with_names_as_text(value))


def from_json(text: bytes, members: Collection[str] | None = None) -> Any:
    """Decodes data. With `members`, skips the other fields of a large object to save time."""
    if members is None or len(text) < _LARGE_BYTES or not text.startswith(b"{"):
        return _decode(text)
    return {name: _decode(raw) for name, raw in _split(text).items() if name in members}


def _read_number(text: str) -> Written:
    try:
        number = Written(text)
    except InvalidOperation:  # the exponent has over 18 digits, so it is infinite or zero
        number = Written(float(text))
    number.text = text
    return number


def _for_json(value: object) -> object:
    if isinstance(value, Written):
        return msgspec.Raw(value.text)
    if isinstance(value, Decimal):
        text = format(value, "f" if value.adjusted() in _PLAIN_MAGNITUDES else "e")
        is_padded = "." in text and "e" not in text
        return msgspec.Raw((text.rstrip("0").rstrip(".") if is_padded else text) if value else "0")
    return None if value is MISSING else str(as_text(value))  # `Json`, or null as a name


def _with_names_as_text(value: object) -> object:
    if isinstance(value, dict):
        return {str(as_text(name)): _with_names_as_text(one) for name, one in value.items()}
    return list(map(_with_names_as_text, value)) if isinstance(value, list) else value


_split = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode = msgspec.json.Decoder(float_hook=_read_number).decode
_encode = msgspec.json.Encoder(enc_hook=_for_json).encode
