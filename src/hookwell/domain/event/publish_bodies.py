"""Turns the body of a publish request into events, or into an error that names the field."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

import msgspec

from hookwell.domain import errors, json_text, repeated_names
from hookwell.domain.errors import Invalid, Refusal, TooLarge, quoted
from hookwell.domain.event.events import (
    MAX_BATCH_EVENTS,
    MAX_SPACED_BYTES,
    Event,
    Publication,
    accept,
)

T = TypeVar("T")
R = TypeVar("R")

# The most bytes that a body may have, and the refusal of a longer one.
LIMIT_OF_ONE = (
    MAX_SPACED_BYTES,
    "An event's data is at most 1 MiB, and its request 2 MiB with white space.",
)
LIMIT_OF_BATCH = (16 * 1024 * 1024, "A batch is at most 16 MiB.")


class _Batch(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    # Left raw until counted, so that an overlong batch is refused cheaply.
    events: list[msgspec.Raw]


_ONE = msgspec.json.Decoder(Publication)
_BATCH = msgspec.json.Decoder(_Batch)
_UNKNOWN = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(.*)`")
_MISTYPED = re.compile(r"(.*) - at `\$\.(\w+)(?:\[\d+\])?`")


def read_one(body: bytes, now: int) -> list[Event]:
    try:
        publication = json_text.decode_body(_ONE, body, "data")
        if repeated_names.possible(body, publication):
            repeated_names.check_top_level(body)
        return [accept(publication, now)]
    except msgspec.ValidationError as error:
        raise _refusal(error) from None


def read_batch(body: bytes, now: int) -> list[Event]:
    try:
        items = json_text.decode_body(_BATCH, body, "events").events
    except msgspec.ValidationError as error:
        raise _refusal(error) from None
    if len(items) > MAX_BATCH_EVENTS:
        message = f"A batch has at most {MAX_BATCH_EVENTS:,} events; this has {len(items):,}."
        raise TooLarge(message, "events")
    publications = _each(_ONE.decode, items)
    if repeated_names.possible(body, {"events": publications}):
        repeated_names.check_top_level(body)
        _each(repeated_names.check_top_level, map(bytes, items))
    return _each(lambda publication: accept(publication, now), publications)


def _each(read: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """A refusal is given the index of the item that caused it."""
    results: list[R] = []
    try:
        for item in items:
            results.append(read(item))
    except (msgspec.ValidationError, Refusal) as error:
        refusal = error if isinstance(error, Refusal) else _refusal(error)
        refusal.index = len(results)
        raise refusal from None
    return results


def name_the_event(refusal: Refusal) -> None:
    place = f"events[{refusal.index}]"
    refusal.message = f"{place}: {refusal.message}"
    refusal.field = f"{place}.{refusal.field}" if refusal.field else place


def _refusal(error: msgspec.ValidationError) -> Invalid:
    complaint = str(error)
    if match := _UNKNOWN.fullmatch(complaint):
        return errors.unknown_field(match[1])
    if match := _MISSING.fullmatch(complaint):
        return errors.missing_field(match[1])
    if match := _MISTYPED.fullmatch(complaint):
        return Invalid(f"{quoted(match[2])}: {match[1]}.", match[2])
    return errors.not_an_object()
