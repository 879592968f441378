"""Refuses a name that is given twice, of which parsers would silently keep the last value."""

import codecs
import json
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.event.events import too_deep

_EVENT_DATA = ("data", "example")  # these are passed on as they were written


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


def check_all_levels(text: bytes) -> None:
    """Checks a JSON object, which must be valid, at every depth except inside event data."""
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


def check_top_level(text: bytes) -> None:
    """Checks the few outermost names of a valid JSON object, without building its values."""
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


def possible(text: bytes, decoded: object) -> bool:
    """Whether the text may have a name twice. This is cheap enough for every publish.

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
