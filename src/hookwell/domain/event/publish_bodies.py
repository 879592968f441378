"""Parses the body of a publish request into events, or raises an error that names the field."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

import msgspec

from hookwell.domain import errors, json_text
from hookwell.domain.errors import Invalid, RequestError, TooLarge, quoted
from hookwell.domain.event.events import (
    MAX_BATCH_EVENTS,
    MAX_SPACED_BYTES,
    Event,
    Publication,
    accept,
)

T = TypeVar("T")
R = TypeVar("R")

# The largest body of each route, and the error message for a larger one.
LIMIT_OF_ONE = (
    MAX_SPACED_BYTES,
    "An event's data is at most 1 MiB, and its request is at most 2 MiB including white space.",
)
LIMIT_OF_BATCH = (16 * 1024 * 1024, "A batch can be at most 16 MiB.")


class _Batch(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    events: msgspec.Raw


# msgspec builds a whole list, at 60 bytes an item, before its length can be checked. An array-like
# struct has a fixed length, so decoding stops at the first item too many. It is slower for a short
# list, and so is used only for large bodies.
_FixedLengthList = msgspec.defstruct(
    "_Places",
    [(f"item{index}", msgspec.Raw, None) for index in range(MAX_BATCH_EVENTS)],
    array_like=True,
    forbid_unknown_fields=True,
)

_ONE = msgspec.json.Decoder(Publication)
_BATCH = msgspec.json.Decoder(_Batch)
_SHORT_LIST = msgspec.json.Decoder(list[msgspec.Raw])
_LONG_LIST = msgspec.json.Decoder(_FixedLengthList)
_UNKNOWN = re.compile(r"Object contains unknown field `(.*?)`?", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(.*)`")
_MISTYPED = re.compile(r"(.*) - at `\$\.(\w+)(?:\[\d+\])?`")


def read_one(body: bytes, now: int) -> list[Event]:
    try:
        publication = json_text.decode_body(_ONE, body, "data")
        if json_text.may_repeat_names(body, publication):
            json_text.check_top_level_names(body)
        return [accept(publication, now)]
    except msgspec.ValidationError as error:
        raise _explain(error) from None


def read_batch(body: bytes, now: int) -> list[Event]:
    try:
        items = _items(json_text.decode_body(_BATCH, body, "events").events)
    except msgspec.ValidationError as error:
        raise _explain(error) from None
    publications: list[Publication] = []

    def read(item: msgspec.Raw) -> Event:
        if len(item) > MAX_SPACED_BYTES:
            raise TooLarge(LIMIT_OF_ONE[1], "data")
        publications.append(_ONE.decode(item))
        return accept(publications[-1], now)

    events = _each(read, items)
    if json_text.may_repeat_names(body, {"events": publications}):
        json_text.check_top_level_names(body)
        _each(json_text.check_top_level_names, map(bytes, items))
    return events


def _items(array: msgspec.Raw) -> list[msgspec.Raw]:
    """Splits the `events` array into undecoded items, and checks their number."""
    if memoryview(array)[0] != ord("["):
        raise Invalid("'events' must be an array.", "events")
    if len(array) <= json_text.MAX_BODY_BYTES:
        if len(items := _SHORT_LIST.decode(array)) <= MAX_BATCH_EVENTS:
            return items
    else:
        with suppress(msgspec.ValidationError):
            slots = msgspec.structs.astuple(_LONG_LIST.decode(array))
            return [item for item in slots if item is not None]
    raise TooLarge(f"A batch can have at most {MAX_BATCH_EVENTS:,} events.", "events")


def _each(read: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Calls `read` for each item. An error gets the index of the item that caused it."""
    results: list[R] = []
    try:
        for item in items:
            results.append(read(item))
    except (msgspec.ValidationError, RequestError) as error:
        rejection = error if isinstance(error, RequestError) else _explain(error)
        rejection.index = len(results)
        raise rejection from None
    return results


def _explain(error: msgspec.ValidationError) -> Invalid:
    """Turns msgspec's validation error into one that names the field."""
    text = str(error)[:400]  # the message can quote a field name of any length
    if match := _UNKNOWN.fullmatch(text):
        return errors.unknown_field(match[1])
    if match := _MISSING.fullmatch(text):
        return errors.missing_field(match[1])
    if match := _MISTYPED.fullmatch(text):
        return Invalid(f"{quoted(match[2])}: {match[1]}.", match[2])
    return errors.not_an_object()
