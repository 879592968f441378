"""Checks an event that an application publishes, and defines the records for it."""

import re
from dataclasses import dataclass
from itertools import accumulate

import msgspec

from hookwell.domain import names
from hookwell.domain.errors import Conflict, Invalid, TooLarge, quoted
from hookwell.domain.times import parse_instant

MAX_DATA_BYTES = 1024 * 1024
MAX_SPACED_BYTES = 2 * MAX_DATA_BYTES  # the limit before white space is removed
MAX_DEPTH = 128
MAX_BATCH_EVENTS = 1000

TEST_EVENT = "webhook.test"
TEST_DATA = b'{"message":"This is a test event."}'

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
# The `traceparent` of W3C Trace Context. Versions after 00 may add fields, which are dropped.
_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(?=-|\Z)"
)
_DEPTH_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


@dataclass(slots=True)
class Event:
    """An event that has passed its checks and is ready to be stored."""

    account: str
    id: str
    type: str
    data: bytes  # compact JSON
    occurred_at: int
    accepted_at: int
    has_own_id: bool = False  # the publisher chose the id, so the event may be a duplicate
    ordering_key: str | None = None
    tags: tuple[str, ...] = ()
    traceparent: str | None = None
    # Whether the event matches each filter, by the filter's source. None means undecided.
    filter_results: dict[str, bool | None] | None = None
    # If a filter has no entry above, True makes the transaction reject the request so that it can
    # be tried again. False defers that filter until the first attempt.
    needs_filter_results: bool = False
    compressed: bytes | None = None  # if set, this is stored in place of `data`


@dataclass(slots=True)
class Receipt:
    id: str
    deliveries: int
    duplicate: bool


class IdTaken(Conflict):
    """The event's id already belongs to a different event, or to an erased one."""

    def __init__(self, event: Event, index: int, *, erased: bool) -> None:
        other = "that was erased" if erased else "with another type or other data"
        super().__init__(f"The id {quoted(event.id)} belongs to an event {other}.", "id")
        self.index = index
        self.erased = erased


class Publication(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An event in the JSON form that an application publishes."""

    account: str | int
    event: str
    data: msgspec.Raw
    id: str | int | None = None
    occurred_at: str | None = None
    ordering_key: str | int | None = None
    tags: list[str | int] | None = None
    traceparent: str | None = None


def accept(publication: Publication, now: int) -> Event:
    """Checks a publication and fills in its defaults, or raises an error that names the field."""
    own_id, occurred_at, key = publication.id, publication.occurred_at, publication.ordering_key
    return Event(
        account=names.check_customer_account(publication.account),
        id=names.new_event_id(now) if own_id is None else names.check_id(own_id, "id"),
        type=names.check_event_type(publication.event),
        data=compact(publication.data),
        occurred_at=now if occurred_at is None else parse_instant(occurred_at, "occurred_at"),
        accepted_at=now,
        has_own_id=own_id is not None,
        ordering_key=None if key is None else names.check_ordering_key(key),
        tags=names.check_tags(publication.tags) if publication.tags else (),
        traceparent=valid_traceparent(trace) if (trace := publication.traceparent) else None,
    )


def valid_traceparent(text: str) -> str | None:
    """Returns the traceparent, or None if it is malformed.

    The standard says to ignore a malformed value, and a tracing mistake must not reject an event.
    """
    match = _TRACEPARENT.match(text.strip())
    return match[0] if match else None


def too_deep(field: str | None = None) -> Invalid:
    return Invalid(f"JSON may be nested at most {MAX_DEPTH} levels deep.", field)


def compact(raw: bytes | msgspec.Raw) -> bytes:
    """Removes the white space between JSON tokens, and checks the data's size and depth."""
    data = msgspec.json.format(raw, indent=-1)
    if len(data) > MAX_DATA_BYTES:
        raise TooLarge(f"An event's data is at most 1 MiB; this is {len(data):,} bytes.", "data")
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH and depth_of(data) > MAX_DEPTH:
        raise too_deep("data")
    return data


def depth_of(data: bytes) -> int:
    """Returns how deeply the JSON is nested, without parsing it."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = unescaped.translate(None, _NOT_STRUCTURE).split(b'"')[::2]
    return max(accumulate(map(_DEPTH_STEPS.__getitem__, b"".join(outside_strings))), default=0)
