"""The records for outbox rows, and the conversion of a row to an event."""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from hookwell.domain import json_text, names
from hookwell.domain.errors import Invalid, RequestError, TooLarge
from hookwell.domain.event.events import MAX_SPACED_BYTES, Event, Publication, accept
from hookwell.domain.times import MINUTE

_BEHIND_AFTER = MINUTE
_DATA = msgspec.json.Decoder(msgspec.Raw)
_TAGS = msgspec.json.Decoder(list[str | int] | None)


class OutboxFault(Exception):
    """The outbox does not work correctly, although its database reports no error."""


class OutboxRow(NamedTuple):
    """A row of the outbox. Values are bytes, because a text column may contain invalid text."""

    seq: int
    size: int | None
    data: bytes | None  # None if it is too large
    account: bytes | None
    event: bytes | None
    id: bytes | None
    occurred_at: bytes | None
    ordering_key: bytes | None
    tags: bytes | None
    traceparent: bytes | None = None


@dataclass(slots=True)
class Rejection:
    pk: int
    id: str | None
    account: str | None
    event: str | None
    reason: str
    rejected_at: int | None  # None after the row is retried


class OutboxState(NamedTuple):
    reachable: bool = False  # whether its rows can be read and removed
    waiting: int = 0
    oldest_ms: int = 0
    rejected: int = 0
    fault: str | None = None  # the cause, if it is not reachable

    @property
    def is_stuck(self) -> bool:
        return not self.reachable or self.oldest_ms > _BEHIND_AFTER


def event_of(row: OutboxRow, now: int) -> Event:
    if (row.size or 0) > MAX_SPACED_BYTES:
        raise TooLarge(f"An event's data is at most 1 MiB; this is {row.size:,} bytes.", "data")
    publication = Publication(
        account=_required(row.account, "account"),
        event=_required(row.event, "event"),
        data=json_text.decode(_DATA, row.data or b"", "The data", "data"),
        id=_required(row.id, "id"),  # only the id prevents a row from being published twice
        # Many frameworks store an omitted string as an empty string.
        occurred_at=_text(row.occurred_at, "occurred_at") if row.occurred_at else None,
        ordering_key=_text(row.ordering_key, "ordering_key") if row.ordering_key else None,
        tags=_tags(row.tags) if row.tags else None,
        traceparent=row.traceparent.decode("latin-1") if row.traceparent else None,
    )
    return accept(publication, now)


def has_tag(tags: bytes, tag: str) -> bool:
    """Returns whether a row has the tag, even if its `tags` column is malformed."""
    try:
        return tag in [names.check_tag(one) for one in _tags(tags) or ()]
    except RequestError:
        spellings = "|".join(map(re.escape, {tag, json.dumps(tag)[1:-1]}))
        whole = rf"""(?<![^\s,;{{\["'])({spellings})(?![^\s,;}}\]"'])"""
        return re.search(whole, tags.decode(errors="replace")) is not None


def _tags(text: bytes) -> list[str | int] | None:
    try:
        return json_text.decode(_TAGS, text, "The tags column")
    except (RequestError, msgspec.ValidationError):
        raise Invalid('The tags must be a JSON array of texts, as in ["user:42"].') from None


def _required(value: bytes | None, column: str) -> str:
    if value is None:
        raise Invalid(f"The {column} is null.", column)
    return _text(value, column)


def _text(value: bytes, column: str) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError:
        raise Invalid(f"The {column} is not UTF-8 text.", column) from None
