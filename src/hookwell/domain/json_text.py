"""Parses JSON from users, with errors that name the cause.

It also rejects an object that has the same name twice, because parsers would silently keep only the
last value.
"""

import codecs
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

import msgspec

from hookwell.domain.errors import Invalid, Malformed, quoted
from hookwell.domain.event.events import too_deep

T = TypeVar("T")

MAX_BODY_BYTES = 64 * 1024  # for a route that sets no other limit
BODY_TOO_LARGE = "The body of this request can be at most 64 KiB."

# Parses an object's names, and leaves each value as unparsed JSON.
RAW_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])

_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89abAB][0-9a-fA-F]{2}(?!\\u[dD][c-fC-F])")
_BYTE_OFFSET = re.compile(r"\(byte (\d+)\)")


def decode(
    decoder: msgspec.json.Decoder[T], text: bytes, subject: str, deep_field: str | None = None
) -> T:
    """Decodes JSON. Valid JSON of the wrong shape raises msgspec's `ValidationError`."""
    text = text.removeprefix(codecs.BOM_UTF8)
    try:
        text.decode()  # msgspec does not check the encoding of values that it keeps raw
        return decoder.decode(text)
    except UnicodeDecodeError as error:
        raise Malformed(f"{subject} is not UTF-8 text (byte {error.start}).") from None
    except RecursionError:
        raise too_deep(deep_field) from None
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        raise Malformed(f"{subject} is not JSON: {_cause(str(error), text)}.") from None


def decode_body(decoder: msgspec.json.Decoder[T], body: bytes, deep_field: str | None = None) -> T:
    """Decodes a request's body. An empty body counts as an empty object."""
    text = body.removeprefix(codecs.BOM_UTF8)
    return decode(decoder, b"{}" if not text or text.isspace() else body, "The body", deep_field)


def _cause(message: str, text: bytes) -> str:
    offset = _BYTE_OFFSET.search(message)
    if offset and text[int(offset[1]) :].startswith((b"NaN", b"Infinity")):
        return f"JSON has no NaN or Infinity {offset[0]}"
    if not offset and _SURROGATE_ESCAPE.search(text):
        return "a \\u escape is half of a surrogate pair"
    return message.removeprefix("JSON is malformed: ").replace("Input data", "it")


_EVENT_DATA = ("data", "example")  # these fields are passed on unchanged


class _Name:
    """A type that msgspec does not know, so that it calls a hook for each name."""


class _Repeat(Exception):
    pass


def check_given_once(names: Iterable[str], within: str | None = None) -> None:
    seen = set()
    for name in names:
        if name in seen:
            place = f" in {quoted(within)}" if within else ""
            raise Invalid(f"{quoted(name)} is given twice{place}.", (within or name)[:255])
        seen.add(name)


def check_no_repeated_names(text: bytes) -> None:
    """Checks a valid JSON object at every depth, except inside event data."""
    fields = _pairs(text)
    check_given_once(name for name, _ in fields)
    pending = [(field, value) for field, value in fields if field not in _EVENT_DATA]
    while pending:
        field, value = pending.pop()
        if isinstance(value, tuple):
            check_given_once((name for name, _ in value), field)
            pending += [(field, inner) for _, inner in value]
        elif isinstance(value, list):
            pending += [(field, inner) for inner in value]


def check_top_level_names(text: bytes) -> None:
    """Checks only the outermost names of a valid JSON object, without parsing its values."""
    names: list[str] = []

    def note(_: type, name: str) -> _Name:
        names.append(name)
        if name in names[:-1]:
            raise _Repeat
        return _Name()

    with suppress(_Repeat):
        members = text.removeprefix(codecs.BOM_UTF8)
        msgspec.json.decode(members, type=dict[_Name, msgspec.Raw], dec_hook=note)
    check_given_once(names)


def may_repeat_names(text: bytes, decoded: object) -> bool:
    """Returns whether the text may have a name twice. This is fast enough for every publish.

    Decoding drops a repeated member, so the text then has more commas than `decoded` does.
    """
    again = msgspec.json.encode(decoded)
    return len(text) > len(again) and text.count(b",") > again.count(b",")


def _pairs(text: bytes) -> tuple[tuple[str, object], ...]:
    """Parses JSON with each object as a tuple of its (name, value) pairs, which keeps repeats."""
    try:
        return tuple(json.loads(text, object_pairs_hook=tuple, parse_int=str))
    except RecursionError:
        raise too_deep() from None
