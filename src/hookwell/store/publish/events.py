"""The publishing transaction, which stores events and a pending delivery for each recipient.

One transaction serves all the requests of a group commit. It locks their accounts first, so each
account's events commit in the order of their pks. The feed, ordered delivery and kept filters
depend on that order.

An event's data is stored once, however many webhooks get the event.

On PostgreSQL the transaction usually takes two round trips. The first locks the accounts and does
all the reads, and the second does all the writes and commits. A new account needs more, and so does
an event with more recipients than the publisher expected.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, Integer, bindparam, case, cast, insert, select

from hookwell.domain.delivery.cycles import Claim, Handoff
from hookwell.domain.event import compression
from hookwell.domain.event.events import Event, IdTaken, Receipt
from hookwell.domain.event.feed import new_stamp
from hookwell.store.admin import accounts
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, TEXT, Blobs, Rows, among
from hookwell.store.db.sql import ZERO, NewPks
from hookwell.store.log import filter_counts
from hookwell.store.publish import fan_outs, handoffs, new_deliveries, tags_and_skips
from hookwell.store.publish.audiences import (
    Audience,
    Audiences,
    FilterResultsNeeded,
    FiltersByAccount,
    read_webhooks,
)
from hookwell.store.publish.new_deliveries import NewDelivery, QueuedDeliveries
from hookwell.store.publish.tags_and_skips import TagsAndSkips
from hookwell.store.schema import UUID, deliveries, events
from hookwell.store.schema import accounts as accounts_table


@dataclass(slots=True)
class RequestResult:
    """What publishing stored for one request."""

    receipts: list[Receipt]
    unexpanded: range = range(0)  # the pks of its events, if some of their rows were deferred
    paused: dict[str, int] = field(default_factory=dict)  # the count of paused webhooks, by account
    filters: FiltersByAccount = field(default_factory=dict)  # the accounts' current filters


class CommitResult(NamedTuple):
    """What publishing stored for all the requests of one transaction."""

    results: list[RequestResult | Exception]  # one for each request
    woken: set[int]  # the pks of webhooks with new work in the queue
    claims: list[Claim]  # the deliveries that were claimed for a handoff


class AddressedEvent(NamedTuple):
    """A new event with its audience."""

    event: Event
    audience: Audience
    defer_deliveries: bool = False  # whether its deliveries are created later; see `fan_outs.py`
    defer_tags_and_skips: bool = False


class _ExistingEvent(NamedTuple):
    type: str
    # Empty if the event was erased. None if its size shows that it differs from the new data.
    data: bytes | None
    recipients: int


_Key = tuple[str, str]  # account and event id

_asked = Rows("asked", account=TEXT, id=TEXT, size=NUMBER)
_ASKED_ACCOUNT = (
    select(accounts_table.c.pk)
    .where(accounts_table.c.id == _asked.c.account)
    .correlate(_asked.table)
    .scalar_subquery()
)
_EXISTING = select(
    _asked.c.account,
    events.c.id,
    events.c.type,
    case((events.c.size.in_([_asked.c.size, ZERO]), events.c.data)),
    new_deliveries.FIRST_RECIPIENTS,
).join_from(
    _asked.table,
    events,
    (events.c.account_pk == _ASKED_ACCOUNT) & (events.c.id == _asked.c.id),
)

_sending = Rows("sending", id=UUID)
_DATA = select(
    cast(deliveries.c.id, TEXT),
    select(events.c.data).where(events.c.pk == deliveries.c.event_pk).scalar_subquery(),
).where(among(deliveries.c.id, select(_sending.c.id)))

_new_events = Rows(
    "new_events",
    pk=NUMBER,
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
    length=NUMBER,
)
_data = Blobs("all_data", _new_events)
# The last two columns are not stored. They locate the event's data in `_data`.
_ADD_EVENTS = insert(events).from_select(
    [*_new_events.c.keys()[:-2], "data", "stamp"],
    select(*list(_new_events.c)[:-2], _data.column, bindparam("new_stamp", type_=Integer)),
)


class _Prepared(NamedTuple):
    """What `publish` reads for its inserts in its first round trip."""

    event_pks: NewPks
    delivery_pks: NewPks | None = None
    claimer: handoffs.Claimer | None = None


def publish(
    conn: Connection,
    requests: list[Sequence[Event]],
    handoff: Handoff | None = None,
    expected_deliveries: int = 0,
) -> CommitResult:
    """Stores each request's events, all or none. A rejected request does not affect the others."""
    offered = [event for request in requests for event in request]
    account_ids = {event.account for event in offered}
    locked = accounts.defer_lock(conn, account_ids)
    webhook_rows, found = read_webhooks(conn, account_ids), _find_existing(conn, offered)
    prepared = _Prepared(
        NewPks(conn, events, len(offered)),
        NewPks(conn, deliveries, expected_deliveries or len(offered)),
        handoffs.Claimer(conn, handoff, offered[0].accepted_at) if handoff else None,
    )
    account_pks, existing = locked(), found()
    audiences = Audiences(webhook_rows(), account_pks)

    results: list[RequestResult | Exception] = []
    new_events: list[AddressedEvent] = []
    # The requests that defer rows, each with the indexes of its first and last new event.
    to_expand: list[tuple[RequestResult, int, int]] = []
    for request in requests:
        try:
            published, addressed = _address(request, existing, audiences)
        except IdTaken as conflict:
            results.append(conflict)
            continue
        except FilterResultsNeeded as need:
            need.filters = audiences.filters_for(request)
            results.append(need)
            continue
        published.filters = audiences.filters_for(request)
        results.append(published)
        if any(one.defer_deliveries or one.defer_tags_and_skips for one in addressed):
            to_expand.append((published, len(new_events), len(new_events) + len(addressed) - 1))
        new_events += addressed
    if not new_events:
        return CommitResult(results, set(), [])
    new_accounts = {one.event.account for one in new_events} - account_pks.keys()
    account_pks |= accounts.create(conn, new_accounts, new_events[0].event.accepted_at)
    pks, queued = add(conn, new_events, account_pks, prepared)
    for published, first, last in to_expand:
        published.unexpanded = range(pks[first], pks[last] + 1)
    by_pk = dict(zip(pks, new_events, strict=True))
    claims = [handoffs.as_claim(one, by_pk[one.event_pk].event) for one in queued.claimed]
    return CommitResult(results, queued.woken, claims)


def publish_own(conn: Connection, own: Sequence[Event]) -> set[int]:
    """Publishes Hookwell's own events, and returns the pks of the webhooks with new work.

    Their ids are new, so they cannot be rejected.
    """
    stored = publish(conn, [own])
    assert isinstance(stored.results[0], RequestResult)
    return stored.woken


def add(
    conn: Connection,
    addressed: Sequence[AddressedEvent],
    account_pks: dict[str, int],
    prepared: _Prepared | None = None,
) -> tuple[Sequence[int], QueuedDeliveries]:
    """Inserts events with their deliveries, tags and skips.

    A skip records that a paused webhook missed an event. If some of an event's rows are deferred,
    this inserts a fan-out note in their place (see `fan_outs.py`).

    Returns the events' pks and the deliveries that were queued. The accounts must be locked.
    """
    event_pks, delivery_pks, claimer = prepared or _Prepared(NewPks(conn, events))
    pks = _insert(event_pks, addressed, account_pks)
    planned, notes, tag_and_skip_rows, filtered = [], [], [], []
    for pk, (event, audience, defer_deliveries, defer_tags_and_skips) in zip(
        pks, addressed, strict=True
    ):
        at, account_pk = event.accepted_at, account_pks[event.account]
        if defer_deliveries or defer_tags_and_skips:
            notes.append(
                fan_outs.NewNote(
                    event_pk=pk,
                    account_pk=account_pk,
                    recipients=audience.unordered if defer_deliveries else (),
                    paused=audience.paused if defer_tags_and_skips else (),
                    tags=event.tags if defer_tags_and_skips else (),
                )
            )
        # Deliveries to ordered webhooks are never deferred, because an event must be queued before
        # any later event is.
        for to in audience.ordered if defer_deliveries else audience.recipients:
            planned.append(
                NewDelivery(
                    to=to,
                    event_pk=pk,
                    event_id=event.id,
                    event_type=event.type,
                    accepted_at=at,
                    ordering_key=event.ordering_key,
                )
            )
        if (audience.paused or event.tags) and not defer_tags_and_skips:
            tag_and_skip_rows.append(TagsAndSkips(pk, account_pk, at, audience.paused, event.tags))
        if audience.filtered_out:
            filtered.append((at, audience.filtered_out))
    filter_counts.add_published(conn, filtered)
    tags_and_skips.add(conn, tag_and_skip_rows)
    fan_outs.add(conn, notes)
    return pks, new_deliveries.create_and_queue(
        conn, planned, addressed[0].event.accepted_at, delivery_pks, claimer
    )


def _insert(
    new_pks: NewPks, addressed: Sequence[AddressedEvent], account_pks: dict[str, int]
) -> Sequence[int]:
    rows, data = [], [one.event.compressed or one.event.data for one in addressed]
    for (event, audience, _, _), place in zip(addressed, Blobs.places(data), strict=True):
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
                audience.filtered_out_column,
                event.traceparent,
                len(event.data),
                *place,
            )
        )
    return new_pks.insert(_ADD_EVENTS, _new_events, rows, **_data.of(data), new_stamp=new_stamp())


def was_accepted(conn: Connection, event: Event) -> bool:
    """Returns whether the same event is already stored, or its id belongs to an erased event."""
    existing = _find_existing(conn, [event])()
    same = (event.type, event.data)
    return any(one.data == b"" or (one.type, one.data) == same for one in existing.values())


def data_of(conn: Connection, delivery_ids: Sequence[str]) -> dict[str, bytes]:
    """Returns the stored data of each delivery's event, unless it was removed or erased."""
    rows = direct.rows(conn, _DATA, _sending.of([(one,) for one in delivery_ids]))
    return {delivery_id: data for delivery_id, data in rows if data}


def _address(
    request: Sequence[Event],
    existing: dict[_Key, _ExistingEvent],
    audiences: Audiences,
) -> tuple[RequestResult, list[AddressedEvent]]:
    """Finds the audience of each new event in a request, and decides which rows to defer.

    Adds the request's ids to `existing`, unless it rejects the request by raising.
    """
    published = RequestResult([])
    addressed: list[AddressedEvent] = []
    used_ids: dict[_Key, _ExistingEvent] = {}
    room, tag_and_skip_room = fan_outs.DELIVERIES_AT_ONCE, fan_outs.TAGS_AND_SKIPS_AT_ONCE
    for index, event in enumerate(request):
        key = (event.account, event.id)
        if earlier := existing.get(key) or used_ids.get(key):
            if (earlier.type, earlier.data) != (event.type, event.data):
                raise IdTaken(event, index, erased=earlier.data == b"")
            published.receipts.append(Receipt(event.id, earlier.recipients, duplicate=True))
            continue
        audience = audiences.of(event)
        recipients = audience.recipients
        if event.has_own_id:
            used_ids[key] = _ExistingEvent(event.type, event.data, len(recipients))
        room -= len(recipients)
        defer_deliveries = room < 0 and len(audience.unordered) > 1
        tag_and_skip_count = len(audience.paused) + len(event.tags)
        tag_and_skip_room -= tag_and_skip_count
        # Up to two rows cost no more than the note that would replace them.
        defer_tags_and_skips = tag_and_skip_room < 0 and tag_and_skip_count > 2
        addressed.append(AddressedEvent(event, audience, defer_deliveries, defer_tags_and_skips))
        if audience.paused:
            published.paused[event.account] = len(audience.paused)
        published.receipts.append(Receipt(event.id, len(recipients), duplicate=False))
    existing.update(used_ids)
    return published, addressed


def _find_existing(
    conn: Connection, offered: Sequence[Event]
) -> Callable[[], dict[_Key, _ExistingEvent]]:
    """Reads the stored events that have the same account and id as an offered event."""
    asked = {(event.account, event.id, len(event.data)) for event in offered if event.has_own_id}
    if not asked:
        return dict
    rows = direct.defer(conn, _EXISTING, _asked.of(list(asked)))

    def by_key() -> dict[_Key, _ExistingEvent]:
        existing: dict[_Key, _ExistingEvent] = {}
        for account, event_id, event_type, stored, recipients in rows():
            if stored is not None or (account, event_id) not in existing:
                data = stored and compression.decompress(stored)
                existing[account, event_id] = _ExistingEvent(event_type, data, recipients)
        return existing

    return by_key
