"""Publishing: events, and a pending delivery for each webhook that wants them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, Integer, bindparam, case, insert, select

from hookwell.domain.delivery.cycles import Claim, Handoff
from hookwell.domain.event.events import Event, IdTaken, Receipt
from hookwell.domain.event.feed import new_stamp
from hookwell.store.admin import accounts
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, TEXT, Blobs, Rows
from hookwell.store.db.sql import ZERO, insert_numbered
from hookwell.store.log import filter_counts
from hookwell.store.publish import fan_outs, handoffs, new_deliveries, tags_and_skips
from hookwell.store.publish.audiences import Audience, Audiences, Filters, VerdictsNeeded
from hookwell.store.publish.new_deliveries import Planned, Queued
from hookwell.store.publish.tags_and_skips import TagsAndSkips
from hookwell.store.schema import deliveries, events


@dataclass(slots=True)
class Published:
    receipts: list[Receipt]
    unexpanded: range = range(0)  # the pks of events, some of whose rows are yet to be made
    paused: dict[str, int] = field(default_factory=dict)  # webhooks skipped, by account
    filters: Filters = field(default_factory=dict)  # of the events' accounts


class Stored(NamedTuple):
    results: list[Published | Exception]  # one for each request
    woken: set[int]  # the pks of webhooks with new work in the queue
    claims: list[Claim]  # taken for a handoff


class Addressed(NamedTuple):
    event: Event
    audience: Audience
    later: bool = False  # whether its deliveries are only noted for now
    defer_tags_and_skips: bool = False  # the same for its tags and skips


class _Known(NamedTuple):
    type: str
    data: bytes | None  # not read unless its size is that of the data offered, or it is erased
    recipients: int


_Key = tuple[str, str]  # account and event id

_asked = Rows("asked", account=TEXT, account_pk=NUMBER, id=TEXT, size=NUMBER)
_KNOWN = select(
    _asked.c.account,
    events.c.id,
    events.c.type,
    case((events.c.size.in_([_asked.c.size, ZERO]), events.c.data)),
    new_deliveries.FIRST_RECIPIENTS,
).join_from(
    _asked.table,
    events,
    (events.c.account_pk == _asked.c.account_pk) & (events.c.id == _asked.c.id),
)

_new_events = Rows(
    "new_events",
    account_pk=NUMBER,
    id=TEXT,
    type=TEXT,
    occurred_at=NUMBER,
    accepted_at=NUMBER,
    recipients=NUMBER,
    newest_webhook_pk=NUMBER,
    ordering_key=TEXT,
    filtered=TEXT,
    traceparent=TEXT,
    size=NUMBER,
    start=NUMBER,
)
_data = Blobs("all_data", _new_events)
_ADD_EVENTS = insert(events).from_select(
    [*_new_events.c.keys()[:-1], "data", "stamp"],
    select(*list(_new_events.c)[:-1], _data.column, bindparam("new_stamp", type_=Integer)),
)


def publish(
    conn: Connection, requests: list[Sequence[Event]], handoff: Handoff | None = None
) -> Stored:
    """Stores each request's events, all or none, whatever becomes of the other requests."""
    offered = [event for request in requests for event in request]
    account_pks = accounts.lock(conn, {event.account for event in offered})
    audiences = Audiences(conn, account_pks)
    known = _known(conn, offered, account_pks)

    results: list[Published | Exception] = []
    fresh: list[Addressed] = []
    to_expand: list[tuple[Published, int, int]] = []  # with the places of its first and last event
    for request in requests:
        try:
            published, addressed = _address(request, known, audiences)
        except IdTaken as refusal:
            results.append(refusal)
            continue
        except VerdictsNeeded as need:
            need.filters = audiences.filters_for(request)
            results.append(need)
            continue
        published.filters = audiences.filters_for(request)
        results.append(published)
        if any(one.later or one.defer_tags_and_skips for one in addressed):
            to_expand.append((published, len(fresh), len(fresh) + len(addressed) - 1))
        fresh += addressed
    if not fresh:
        return Stored(results, set(), [])
    newcomers = {one.event.account for one in fresh} - account_pks.keys()
    account_pks |= accounts.create(conn, newcomers, fresh[0].event.accepted_at)
    pks, queued = add(conn, fresh, account_pks, handoff)
    for published, first, last in to_expand:
        published.unexpanded = range(pks[first], pks[last] + 1)
    by_pk = dict(zip(pks, fresh, strict=True))
    claims = [handoffs.as_claim(one, by_pk[one.event_pk].event) for one in queued.claimed]
    return Stored(results, queued.woken, claims)


def publish_own(conn: Connection, own: Sequence[Event]) -> set[int]:
    """For events with fresh ids, which cannot be refused. Returns the webhooks with new work."""
    stored = publish(conn, [own])
    assert isinstance(stored.results[0], Published)
    return stored.woken


def add(
    conn: Connection,
    addressed: Sequence[Addressed],
    account_pks: dict[str, int],
    handoff: Handoff | None = None,
) -> tuple[Sequence[int], Queued]:
    """Returns the events' pks, and what became of their deliveries."""
    pks = _insert(conn, addressed, account_pks)
    planned, notes, narrow, left_out = [], [], [], []
    for pk, (event, audience, later, defer_tags_and_skips) in zip(pks, addressed, strict=True):
        at, account_pk = event.accepted_at, account_pks[event.account]
        if later or defer_tags_and_skips:
            left = (audience.paused, event.tags) if defer_tags_and_skips else ((), ())
            notes.append(fan_outs.New(pk, account_pk, audience.unordered if later else (), *left))
        # Order rests on an event being queued before any later one is.
        for to in audience.ordered if later else audience.recipients:
            planned.append(Planned(to, pk, event.id, event.type, at, event.ordering_key))
        if (audience.paused or event.tags) and not defer_tags_and_skips:
            narrow.append(TagsAndSkips(pk, account_pk, at, audience.paused, event.tags))
        if audience.unmet:
            left_out.append((at, audience.unmet))
    filter_counts.add_published(conn, left_out)
    tags_and_skips.add(conn, narrow)
    fan_outs.add(conn, notes)
    return pks, new_deliveries.queue_first(conn, planned, addressed[0].event.accepted_at, handoff)


def _insert(
    conn: Connection, addressed: Sequence[Addressed], account_pks: dict[str, int]
) -> Sequence[int]:
    rows, data = [], [one.event.data for one in addressed]
    for (event, audience, _, _), start in zip(addressed, Blobs.starts(data), strict=False):
        rows.append(
            (
                account_pks[event.account],
                event.id,
                event.type,
                event.occurred_at,
                event.accepted_at,
                len(audience.recipients),
                audience.newest_webhook_pk,
                event.ordering_key,
                audience.filtered,
                event.traceparent,
                len(event.data),
                start,
            )
        )
    shared = _data.of(data) | {"new_stamp": new_stamp()}
    return insert_numbered(conn, _ADD_EVENTS, _new_events.of(rows) | shared)


def was_accepted(conn: Connection, event: Event) -> bool:
    """Whether it is stored already, or its id is of an event that was erased."""
    account = accounts.find(conn, event.account)
    known = _known(conn, [event], {event.account: account.pk} if account else {})
    same = (event.type, event.data)
    return any(one.data == b"" or (one.type, one.data) == same for one in known.values())


def data_of(conn: Connection, delivery_id: str) -> bytes | None:
    """Of the delivery's event. None if that is gone or erased."""
    event_pk = select(deliveries.c.event_pk).where(deliveries.c.id == delivery_id).scalar_subquery()
    data: bytes | None = conn.scalar(select(events.c.data).where(events.c.pk == event_pk))
    return data or None


def _address(
    request: Sequence[Event],
    known: dict[_Key, _Known],
    audiences: Audiences,
) -> tuple[Published, list[Addressed]]:
    """Finds each new event's recipients. Adds the request's ids to `known` unless it raises."""
    published = Published([])
    addressed: list[Addressed] = []
    claimed: dict[_Key, _Known] = {}
    room, narrow_room = fan_outs.DELIVERIES_AT_ONCE, fan_outs.TAGS_AND_SKIPS_AT_ONCE
    for index, event in enumerate(request):
        key = (event.account, event.id)
        if earlier := known.get(key) or claimed.get(key):
            if (earlier.type, earlier.data) != (event.type, event.data):
                raise IdTaken(event, index, erased=earlier.data == b"")
            published.receipts.append(Receipt(event.id, earlier.recipients, duplicate=True))
            continue
        audience = audiences.of(event)
        recipients = audience.recipients
        if event.has_own_id:
            claimed[key] = _Known(event.type, event.data, len(recipients))
        room -= len(recipients)
        later = room < 0 and len(audience.unordered) > 1
        narrow = len(audience.paused) + len(event.tags)
        narrow_room -= narrow
        defer_tags_and_skips = narrow_room < 0 and narrow > 2  # fewer cost no more than a note
        addressed.append(Addressed(event, audience, later, defer_tags_and_skips))
        if audience.paused:
            published.paused[event.account] = len(audience.paused)
        published.receipts.append(Receipt(event.id, len(recipients), duplicate=False))
    known.update(claimed)
    return published, addressed


def _known(
    conn: Connection, offered: Sequence[Event], account_pks: dict[str, int]
) -> dict[_Key, _Known]:
    asked = {
        (event.account, account_pks[event.account], event.id, len(event.data))
        for event in offered
        if event.has_own_id and event.account in account_pks
    }
    known: dict[_Key, _Known] = {}
    rows = direct.rows(conn, _KNOWN, _asked.of(list(asked))) if asked else ()
    for account, event_id, event_type, data, recipients in rows:
        if data is not None or (account, event_id) not in known:
            known[account, event_id] = _Known(event_type, data, recipients)
    return known
