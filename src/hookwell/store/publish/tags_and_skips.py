"""Stores an event's tags and skips.

A *skip* records that a webhook was paused when an event that it subscribes to was accepted. A
recovery creates the missing delivery from it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, TEXT, Rows
from hookwell.store.schema import events, skips, tags

PER_DELIVERY = 5  # this many tags or skips cost about as much to insert as one delivery
SKIP_COUNT = (
    select(func.count()).where(skips.c.event_pk == events.c.pk).correlate(events).scalar_subquery()
)

_skipped = Rows("skipped", event_pk=NUMBER, webhook_pk=NUMBER, accepted_at=NUMBER)
_ADD_SKIPS = insert(skips).from_select(_skipped.c.keys(), select(_skipped.table))
_tagged = Rows("tagged", event_pk=NUMBER, tag=TEXT, account_pk=NUMBER, accepted_at=NUMBER)
_ADD_TAGS = insert(tags).from_select(_tagged.c.keys(), select(_tagged.table))


class TagsAndSkips(NamedTuple):
    event_pk: int
    account_pk: int
    accepted_at: int
    paused: Sequence[int]  # the pks of the paused webhooks
    tags: Sequence[str]


def add(conn: Connection, events_rows: Iterable[TagsAndSkips]) -> None:
    skip_rows, tag_rows = [], []
    for pk, account_pk, at, paused, names in events_rows:
        skip_rows += [(pk, webhook_pk, at) for webhook_pk in paused]
        tag_rows += [(pk, tag, account_pk, at) for tag in names]
    if tag_rows:
        direct.execute(conn, _ADD_TAGS, _tagged.of(tag_rows))
    if skip_rows:
        direct.execute(conn, _ADD_SKIPS, _skipped.of(skip_rows))
