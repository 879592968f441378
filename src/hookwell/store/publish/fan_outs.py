"""Who is to get an event, noted with it, where making all its deliveries at once would take long.

The note is as good a promise as the deliveries. They are made from it in short transactions.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, func, insert, select, update

from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys
from hookwell.store.publish import new_deliveries
from hookwell.store.publish.audiences import Recipient
from hookwell.store.publish.new_deliveries import Planned
from hookwell.store.queue import outages
from hookwell.store.schema import events, fan_outs, webhooks

DELIVERIES_AT_ONCE = 100


class Expanded(NamedTuple):
    webhook_pks: Collection[int] = ()
    more: bool = False


class Noted(NamedTuple):
    """A webhook as it was when the event was accepted."""

    pk: int
    generation: int
    bare_body: bool


_NOTED = msgspec.json.Decoder(list[Noted])
_new = Rows("notes", event_pk=NUMBER, account_pk=NUMBER, count=NUMBER, recipients=TEXT)
_ADD = insert(fan_outs).from_select(_new.c.keys(), select(_new.table))
_TAKE = (
    delete(fan_outs)
    .where(among(fan_outs.c.event_pk))
    .returning(fan_outs.c.event_pk, fan_outs.c.recipients)
)
_EVENTS = select(events.c.pk, events.c.id, events.c.type, events.c.accepted_at).where(
    among(events.c.pk)
)
_WEBHOOKS = Packed(
    select(webhooks.c.pk, webhooks.c.id, webhooks.c.generation).where(among(webhooks.c.pk)),
    tuple[int, str, int],
)


def add(conn: Connection, notes: Sequence[tuple[int, int, Sequence[Recipient]]]) -> None:
    """Takes the pks of each event and its account, and its recipients."""
    texts: dict[int, str] = {}  # events of one type share one list
    for _, _, recipients in notes:
        if id(recipients) not in texts:
            noted = [(one.pk, one.generation, one.bare_body) for one in recipients]
            texts[id(recipients)] = msgspec.json.encode(noted).decode()
    if notes:
        conn.execute(_ADD, _new.of([(*pks, len(to), texts[id(to)]) for *pks, to in notes]))


def noted_for(conn: Connection, event_pks: Collection[int]) -> list[Noted]:
    texts = conn.scalars(
        select(fan_outs.c.recipients).where(among(fan_outs.c.event_pk)), keys(event_pks)
    )
    return [one for text in texts for one in _NOTED.decode(text)]


def waiting(conn: Connection, account_pk: int | None = None) -> range:
    """From the first to the last pk of the events that lack their deliveries."""
    only = () if account_pk is None else (fan_outs.c.account_pk == account_pk,)
    ends = (
        select(end(fan_outs.c.event_pk)).where(*only, fan_outs.c.event_pk > 0).scalar_subquery()
        for end in (func.min, func.max)
    )
    first, last = conn.execute(select(*ends)).one()
    return range(0) if first is None else range(first, last + 1)


def expand_some(conn: Connection, first_pk: int, last_pk: int, now: int) -> Expanded:
    """Makes the deliveries of the oldest events in this range that lack theirs."""
    waiting = (
        select(fan_outs.c.event_pk, fan_outs.c.account_pk, fan_outs.c.count)
        .where(fan_outs.c.event_pk.between(first_pk, last_pk))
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
    """The events' accounts must be locked. Returns the webhooks with new work."""
    notes = {pk: _NOTED.decode(text) for pk, text in conn.execute(_TAKE, keys(event_pks)).all()}
    if not notes:
        return set()
    wanted = {one.pk for noted in notes.values() for one in noted}
    current = {
        pk: (one_id, generation) for pk, one_id, generation in _WEBHOOKS.all(conn, keys(wanted))
    }
    planned = []
    halted: dict[int, int] = {}  # by webhook, when the first of its events was accepted
    for event_pk, event_id, event_type, accepted_at in conn.execute(_EVENTS, keys(notes)).all():
        for pk, generation, bare_body in notes[event_pk]:
            if pk in current:
                to = Recipient(pk, current[pk][0], generation, False, bare_body)
                planned.append(Planned(to, event_pk, event_id, event_type, accepted_at))
                if generation < current[pk][1]:
                    halted[pk] = min(accepted_at, halted.get(pk, accepted_at))
    if halted:  # by a pause since, whose sweep may be over already
        marked = update(webhooks).values(halted_at=func.coalesce(webhooks.c.halted_at, now))
        conn.execute(marked.where(among(webhooks.c.pk)), keys(webhook_store.lock(conn, halted)))
        for pk, accepted_at in halted.items():
            outages.extend_back(conn, pk, accepted_at)
    return new_deliveries.queue_first(conn, planned, now)
