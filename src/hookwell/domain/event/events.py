"""Events as they are accepted."""

import re
from dataclasses import dataclass
from itertools import accumulate

import msgspec

from hookwell.domain import names
from hookwell.domain.errors import Conflict, Invalid, TooLarge, quoted
from hookwell.domain.times import parse_instant

MAX_DATA_BYTES = 1024 * 1024
MAX_SPACED_BYTES = 2 * MAX_DATA_BYTES  # before its white space is dropped
MAX_DEPTH = 128
MAX_BATCH_EVENTS = 1000

TEST_EVENT = "webhook.test"
TEST_DATA = b'{"message":"This is a test event."}'

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
# W3C Trace Context. Versions after 00 may add members, which are dropped.
_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(?=-|\Z)"
)
_DEPTH_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


@dataclass(slots=True)
class Event:
    account: str
    id: str
    type: str
    data: bytes  # compact JSON
    occurred_at: int
    accepted_at: int
    has_own_id: bool = False  # only an id that the publisher chose can be taken already
    ordering_key: str | None = None
    tags: tuple[str, ...] = ()
    traceparent: str | None = None
    # Whether it meets each filter, by its source. None where that was not found out in time.
    verdicts: dict[str, bool | None] | None = None
    # If a verdict is missing, publishing refuses it, or else leaves that filter for later.
    needs_verdicts: bool = False


@dataclass(slots=True)
class Receipt:
    id: str
    deliveries: int
    duplicate: bool


class IdTaken(Conflict):
    def __init__(self, event: Event, index: int, *, erased: bool) -> None:
        other = "that was erased" if erased else "with another type or other data"
        super().__init__(f"The id {quoted(event.id)} belongs to an event {other}.", "id")
        self.index = index
        self.erased = erased


class Publication(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An event as a publisher writes it."""

    account: str | int
    event: str
    data: msgspec.Raw
    id: str | int | None = None
    occurred_at: str | None = None
    ordering_key: str | int | None = None
    tags: list[str | int] | None = None
    traceparent: str | None = None


def accept(publication: Publication, now: int) -> Event:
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
    """One that is malformed is dropped, as its standard asks: tracing must not cost an event."""
    match = _TRACEPARENT.match(text.strip())
    return match[0] if match else None


def too_deep(field: str | None = None) -> Invalid:
    return Invalid(f"JSON may be nested at most {MAX_DEPTH} levels deep.", field)


def compact(raw: bytes | msgspec.Raw) -> bytes:
    """Drops the white space between tokens, and changes nothing else."""
    data = msgspec.json.format(raw, indent=-1)
    if len(data) > MAX_DATA_BYTES:
        raise TooLarge(f"An event's data is at most 1 MiB; this is {len(data):,} bytes.", "data")
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH and depth_of(data) > MAX_DEPTH:
        raise too_deep("data")
    return data


def depth_of(data: bytes) -> int:
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = unescaped.translate(None, _NOT_STRUCTURE).split(b'"')[::2]
    return max(accumulate(map(_DEPTH_STEPS.__getitem__, b"".join(outside_strings))), default=0)
