"""Turns the body of a publish request into events, or into an error that names the field."""

import re

import msgspec

from hookwell.api import errors, reading, repeats
from hookwell.domain.errors import Invalid, Refusal, TooLarge, quoted
from hookwell.domain.events import MAX_BATCH_EVENTS, Event, Publication, accept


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
        publication = reading.decode(_ONE, body, "data")
        repeats.check_top_level(body)
        return [accept(publication, now)]
    except msgspec.ValidationError as error:
        raise _refusal(error) from None


def read_batch(body: bytes, now: int) -> list[Event]:
    try:
        items = reading.decode(_BATCH, body, "events").events
    except msgspec.ValidationError as error:
        raise _refusal(error) from None
    repeats.check_top_level(body)
    if len(items) > MAX_BATCH_EVENTS:
        message = f"A batch has at most {MAX_BATCH_EVENTS:,} events; this has {len(items):,}."
        raise TooLarge(message, "events")
    events = []
    for index, item in enumerate(items):
        try:
            publication = _ONE.decode(item)
            repeats.check_top_level(bytes(item))
            events.append(accept(publication, now))
        except (msgspec.ValidationError, Refusal) as error:
            refusal = error if isinstance(error, Refusal) else _refusal(error)
            refusal.index = index
            raise refusal from None
    return events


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
