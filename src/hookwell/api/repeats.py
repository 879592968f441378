"""Refuses a name that is given twice. Parsers keep the last value, and say nothing of the other."""

import codecs
import json
from collections.abc import Iterable

import msgspec

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.event.events import too_deep
from hookwell.domain.json_text import RAW_MEMBERS

_EVENT_DATA = ("data", "example")  # these are the publisher's own business


def check_given_once(names: Iterable[str], within: str | None = None) -> None:
    seen = set()
    for name in names:
        if name in seen:
            place = f" in {quoted(within)}" if within else ""
            raise Invalid(f"{quoted(name)} is given twice{place}.", (within or name)[:255])
        seen.add(name)


def check_all_levels(text: bytes) -> None:
    """For a JSON object that has been read without error."""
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
    """The same for the outermost names alone."""
    if possible(text, RAW_MEMBERS.decode(text.removeprefix(codecs.BOM_UTF8))):
        check_given_once(name for name, _ in _pairs(text))


def possible(text: bytes, decoded: object) -> bool:
    """Cheap enough for every publish. A repeat that was dropped took a comma with it."""
    again = msgspec.json.encode(decoded)
    return len(text) > len(again) and text.count(b",") > again.count(b",")


def _pairs(text: bytes) -> tuple[tuple[str, object], ...]:
    """Objects come as tuples of their pairs."""
    try:
        return tuple(json.loads(text, object_pairs_hook=tuple, parse_int=str))
    except RecursionError:
        raise too_deep() from None
