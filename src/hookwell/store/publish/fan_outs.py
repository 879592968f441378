"""Defers the rows of a large fan-out, so that one request cannot occupy the writer for long.

A request creates its first `DELIVERIES_AT_ONCE` deliveries and its first `TAGS_AND_SKIPS_AT_ONCE`
tags and skips directly. Each further event gets one row in `fan_outs` instead. That row is a
*note*, which lists the event's recipients, paused webhooks and tags. It commits with the event, so
the deliveries are as safe as if they existed.

*Expanding* a note replaces it with the real rows. `runtime/fan_out_expander.py` does that in short
transactions while the request waits, and a worker expands the rest after a crash.

Code that reads an event must take its note into account. A recovery, its dry run, and a search or
an erasure by tag expand the notes first.
"""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Text, cast, delete, func, insert, select, update

from hookwell.domain.delivery.generations import is_halted
from hookwell.domain.endpoints.message import Rendering
from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys
from hookwell.store.publish import new_deliveries, tags_and_skips
from hookwell.store.publish.audiences import Recipient
from hookwell.store.publish.new_deliveries import NewDelivery
from hookwell.store.publish.tags_and_skips import TagsAndSkips
from hookwell.store.queue import outages
from hookwell.store.schema import events, fan_outs, webhooks

DELIVERIES_AT_ONCE = 100
TAGS_AND_SKIPS_AT_ONCE = 1000


class Expanded(NamedTuple):
    """The result of expanding some notes."""

    webhook_pks: Collection[int] = ()  # the webhooks with new work
    more: bool = False  # whether notes remain


class NotedRecipient(NamedTuple):
    """A recipient as it was when the event was accepted. It is stored as a JSON array."""

    pk: int
    generation: int
    rendering: Rendering
    unfiltered: bool


class FanOutNote(msgspec.Struct, omit_defaults=True):
    """The rows that an event still lacks. It is stored as JSON in `fan_outs.recipients`."""

    recipients: Sequence[NotedRecipient] = ()
    paused: Sequence[int] = ()
    tags: Sequence[str] = ()


class NewNote(NamedTuple):
    event_pk: int
    account_pk: int
    recipients: Sequence[Recipient]
    paused: Sequence[int]
    tags: Sequence[str]


_NOTE = msgspec.json.Decoder(FanOutNote)
_new = Rows("notes", event_pk=NUMBER, account_pk=NUMBER, count=NUMBER, recipients=TEXT)
_ADD = insert(fan_outs).from_select(_new.c.keys(), select(_new.table))
_NOTES = select(fan_outs.c.event_pk, fan_outs.c.recipients).where(among(fan_outs.c.event_pk))
_REMOVE_AND_READ = (
    delete(fan_outs)
    .where(among(fan_outs.c.event_pk))
    .returning(fan_outs.c.event_pk, fan_outs.c.recipients)
)
_EVENTS = select(
    events.c.pk, events.c.account_pk, events.c.id, events.c.type, events.c.accepted_at
).where(among(events.c.pk))
_WEBHOOKS = Packed(
    select(webhooks.c.pk, cast(webhooks.c.id, Text), webhooks.c.generation).where(
        among(webhooks.c.pk)
    ),
    tuple[int, str, int],
)


def add(conn: Connection, notes: Sequence[NewNote]) -> None:
    rows, shared_lists = [], {}
    for event_pk, account_pk, to, paused, tags in notes:
        if id(to) not in shared_lists:  # events with the same audience share one list
            shared_lists[id(to)] = [
                NotedRecipient(one.pk, one.generation, one.rendering, one.unfiltered) for one in to
            ]
        note = FanOutNote(shared_lists[id(to)], paused, tags)
        cost = len(to) + math.ceil((len(paused) + len(tags)) / tags_and_skips.PER_DELIVERY)
        rows.append((event_pk, account_pk, cost, msgspec.json.encode(note).decode()))
    if rows:
        conn.execute(_ADD, _new.of(rows))


def notes_of(conn: Connection, event_pks: Collection[int]) -> dict[int, FanOutNote]:
    return {pk: _NOTE.decode(text) for pk, text in conn.execute(_NOTES, keys(event_pks))}


def accepted_before(conn: Connection, webhook_pk: int, until: int) -> range:
    """Returns the pks of the account's next events with notes, for a recovery of this webhook.

    The range is empty unless one of those events was accepted before `until`.
    """
    owner = select(webhooks.c.account_pk).where(webhooks.c.pk == webhook_pk).scalar_subquery()
    at = select(events.c.accepted_at).where(events.c.pk == fan_outs.c.event_pk).scalar_subquery()
    owned = select(fan_outs.c.event_pk, at).where(
        fan_outs.c.account_pk == owner, fan_outs.c.event_pk > 0
    )
    rows = conn.execute(owned.order_by(fan_outs.c.event_pk).limit(DELIVERIES_AT_ONCE)).all()
    return range(rows[0][0], rows[-1][0] + 1) if any(at < until for _, at in rows) else range(0)


def waiting(conn: Connection, account_pk: int | None = None) -> range:
    """Returns the range from the first to the last pk of the events that have a note."""
    only = () if account_pk is None else (fan_outs.c.account_pk == account_pk,)
    ends = (
        select(end(fan_outs.c.event_pk)).where(*only, fan_outs.c.event_pk > 0).scalar_subquery()
        for end in (func.min, func.max)
    )
    first, last = conn.execute(select(*ends)).one()
    return range(0) if first is None else range(first, last + 1)


def expand_some(conn: Connection, event_pks: range, now: int) -> Expanded:
    """Expands the oldest notes in this range, up to the cost of `DELIVERIES_AT_ONCE` deliveries."""
    waiting = (
        select(fan_outs.c.event_pk, fan_outs.c.account_pk, fan_outs.c.count)
        .where(fan_outs.c.event_pk.between(event_pks[0], event_pks[-1]))
        .order_by(fan_outs.c.event_pk)
    )
    chosen, room, more = {}, DELIVERIES_AT_ONCE, False
    with conn.execute(waiting.limit(DELIVERIES_AT_ONCE + 1)) as rows:
        for event_pk, account_pk, count in rows:
            if more := room <= 0:
                break
            chosen[event_pk], room = account_pk, room - count
    accounts.lock_by_pk(conn, chosen.values())
    return Expanded(expand(conn, chosen, now), more)


def expand(conn: Connection, event_pks: Collection[int], now: int) -> set[int]:
    """Expands these events' notes, and returns the pks of the webhooks with new work.

    The events' accounts must be locked.
    """
    notes = {
        pk: _NOTE.decode(text) for pk, text in conn.execute(_REMOVE_AND_READ, keys(event_pks)).all()
    }
    if not notes:
        return set()
    wanted = {one.pk for note in notes.values() for one in note.recipients}
    current = {
        pk: (one_id, generation) for pk, one_id, generation in _WEBHOOKS.all(conn, keys(wanted))
    }
    planned, tags_and_skips_to_add = [], []
    # For each webhook that was paused or deleted after it was noted: its earliest event's time.
    halted: dict[int, int] = {}
    for row in conn.execute(_EVENTS, keys(notes)).all():
        event_pk, account_pk, event_id, event_type, accepted_at = row
        note = notes[event_pk]
        tags_and_skips_to_add.append(
            TagsAndSkips(event_pk, account_pk, accepted_at, note.paused, note.tags)
        )
        for pk, generation, rendering, unfiltered in note.recipients:
            if pk in current:
                to = Recipient(
                    pk=pk,
                    id=current[pk][0],
                    generation=generation,
                    ordered=False,
                    rendering=rendering,
                    unfiltered=unfiltered,
                )
                planned.append(
                    NewDelivery(
                        to=to,
                        event_pk=event_pk,
                        event_id=event_id,
                        event_type=event_type,
                        accepted_at=accepted_at,
                    )
                )
                if is_halted(generation, current[pk][1]):
                    halted[pk] = min(accepted_at, halted.get(pk, accepted_at))
    tags_and_skips.add(conn, tags_and_skips_to_add)
    # The sweep after the pause may have finished already, so these deliveries need another.
    if halted:
        marked = update(webhooks).values(halted_at=func.coalesce(webhooks.c.halted_at, now))
        conn.execute(marked.where(among(webhooks.c.pk)), keys(webhook_store.lock(conn, halted)))
        for pk, accepted_at in halted.items():
            outages.extend_back(conn, pk, accepted_at)
    return new_deliveries.create_and_queue(conn, planned, now).woken
