"""Publishing: events, and a pending delivery for each webhook that wants them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    FromClause,
    Insert,
    Join,
    LargeBinary,
    Table,
    case,
    delete,
    insert,
    literal_column,
    select,
    update,
)

from hookwell.domain.events import Event, IdTaken, Receipt
from hookwell.domain.names import delivery_id
from hookwell.domain.records import Webhook
from hookwell.store import accounts, chains, lanes, webhooks
from hookwell.store.audiences import Audience, Audiences
from hookwell.store.rows import NUMBER, TEXT, Rows, among, keys
from hookwell.store.schema import UUID, deliveries, events, queue, skips, tags
from hookwell.store.sql import ZERO


@dataclass(slots=True)
class Published:
    receipts: list[Receipt]
    woken: set[int]  # the pks of webhooks with new deliveries


class _Known(NamedTuple):
    type: str
    data: bytes | None  # not read unless its size is that of the data offered, or it is erased
    recipients: int


_Key = tuple[str, str]  # account and event id
_Addressed = tuple[Event, Audience]

_asked = Rows("asked", account=TEXT, account_pk=NUMBER, id=TEXT, size=NUMBER)
_KNOWN = select(
    _asked.c.account,
    events.c.id,
    events.c.type,
    case((events.c.size.in_([_asked.c.size, ZERO]), events.c.data)),
    events.c.recipients,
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
    size=NUMBER,
    data=LargeBinary(),
)
_ADD_EVENTS = insert(events).from_select(_new_events.c.keys(), select(_new_events.table))

_new = Rows(
    "new",
    id=UUID,
    webhook_pk=NUMBER,
    generation=NUMBER,
    account_pk=NUMBER,
    event_id=TEXT,
    chain=TEXT,
    bare_body=Boolean(),
    run=NUMBER,
)
_tagged = Rows("tagged", tag=TEXT, account_pk=NUMBER, event_id=TEXT)
_skipped = Rows("skipped", webhook_pk=NUMBER, account_pk=NUMBER, event_id=TEXT)


def _with_event(rows: Rows) -> Join:
    same = (events.c.account_pk == rows.c.account_pk) & (events.c.id == rows.c.event_id)
    return rows.table.join(events, same)


def _insert(table: Table, source: FromClause, **values: ColumnElement[Any]) -> Insert:
    rows = select(*(value.label(name) for name, value in values.items())).select_from(source)
    return insert(table).from_select(list(values), rows.order_by(values.get("event_pk")))


_ADD_DELIVERIES = _insert(
    deliveries,
    _with_event(_new),
    id=_new.c.id,
    webhook_pk=_new.c.webhook_pk,
    generation=_new.c.generation,
    bare_body=_new.c.bare_body,
    run=_new.c.run,
    event_pk=events.c.pk,
    event_type=events.c.type,
    created_at=events.c.accepted_at,
    status=literal_column("'pending'"),
    attempts=ZERO,
)
_ticket, _leads = chains.entering(_new.c.chain)
_ENQUEUE = _insert(
    queue,
    _new.table.join(deliveries, deliveries.c.id == _new.c.id),
    delivery_pk=deliveries.c.pk,
    webhook_pk=deliveries.c.webhook_pk,
    generation=deliveries.c.generation,
    due_at=deliveries.c.created_at,
    line=ZERO,
    ticket=_ticket,
    chain=_new.c.chain,
    leads=_leads,
    position=deliveries.c.event_pk,
)
_ADD_SKIPS = _insert(
    skips,
    _with_event(_skipped),
    event_pk=events.c.pk,
    webhook_pk=_skipped.c.webhook_pk,
    accepted_at=events.c.accepted_at,
)
_ADD_TAGS = _insert(
    tags,
    _with_event(_tagged),
    event_pk=events.c.pk,
    tag=_tagged.c.tag,
    account_pk=events.c.account_pk,
    accepted_at=events.c.accepted_at,
)


def publish(conn: Connection, requests: list[Sequence[Event]]) -> list[Published | IdTaken]:
    """Stores each request's events, all or none, whatever becomes of the other requests."""
    offered = [event for request in requests for event in request]
    account_pks = accounts.lock(conn, {event.account for event in offered})
    audiences = Audiences(conn, account_pks)
    known = _known(conn, offered, account_pks)

    results: list[Published | IdTaken] = []
    fresh: list[_Addressed] = []
    for request in requests:
        try:
            published, addressed = _address(request, known, audiences)
        except IdTaken as refusal:
            results.append(refusal)
        else:
            results.append(published)
            fresh += addressed
    if fresh:
        newcomers = {event.account for event, _ in fresh} - account_pks.keys()
        account_pks |= accounts.create(conn, newcomers, fresh[0][0].accepted_at)
        add(conn, fresh, account_pks)
    return results


def publish_own(conn: Connection, own: Sequence[Event]) -> set[int]:
    """For events with fresh ids, which cannot be refused. Returns the webhooks with new work."""
    (published,) = publish(conn, [own])
    assert isinstance(published, Published)
    return published.woken


def add(conn: Connection, addressed: Sequence[_Addressed], account_pks: dict[str, int]) -> None:
    event_rows, delivery_rows, skip_rows, tag_rows = [], [], [], []
    for event, audience in addressed:
        account_pk = account_pks[event.account]
        event_rows.append(
            (
                account_pk,
                event.id,
                event.type,
                event.occurred_at,
                event.accepted_at,
                len(audience.recipients),
                audience.newest_webhook_pk,
                event.ordering_key,
                len(event.data),
                event.data.decode(),
            )
        )
        for pk, webhook_id, generation, ordered, bare in audience.recipients:
            chain = chains.name(pk, generation, event.ordering_key) if ordered else None
            delivery_rows.append(
                (
                    delivery_id(webhook_id, event.id),
                    pk,
                    generation,
                    account_pk,
                    event.id,
                    chain,
                    bare,
                    0,
                )
            )
        for pk in audience.paused:
            skip_rows.append((pk, account_pk, event.id))
        for tag in event.tags:
            tag_rows.append((tag, account_pk, event.id))
    conn.execute(_ADD_EVENTS, _new_events.of(event_rows))
    if tag_rows:
        conn.execute(_ADD_TAGS, _tagged.of(tag_rows))
    if skip_rows:
        conn.execute(_ADD_SKIPS, _skipped.of(skip_rows))
    if delivery_rows:
        new = _new.of(delivery_rows)
        conn.execute(_ADD_DELIVERIES, new)
        conn.execute(_ENQUEUE, new)
        webhooks.lock(conn, {row[1] for row in delivery_rows if row[5]})
        chains.advance(conn, [row[5] for row in delivery_rows])
        lanes.wake(conn, {row[1] for row in delivery_rows}, addressed[0][0].accepted_at)


def deliver_late(conn: Connection, webhook: Webhook, event_ids: dict[int, str]) -> dict[int, int]:
    """Makes the deliveries that a pause skipped. Takes and returns dicts by event pk."""
    lane = (webhook.pk, webhook.generation, webhook.account_pk)
    rows = [
        (delivery_id(webhook.id, one), *lane, one, None, webhook.bare_body, 1)
        for one in event_ids.values()
    ]
    added = _ADD_DELIVERIES.returning(deliveries.c.event_pk, deliveries.c.pk)
    delivery_pks: dict[int, int] = dict(conn.execute(added, _new.of(rows)).all())
    counted = update(events).where(among(events.c.pk)).values(recipients=events.c.recipients + 1)
    conn.execute(counted, keys(event_ids))
    made_up = delete(skips).where(among(skips.c.event_pk), skips.c.webhook_pk + ZERO == webhook.pk)
    conn.execute(made_up, keys(event_ids))
    return delivery_pks


def data_of(conn: Connection, event_pk: int) -> bytes | None:
    """None if the event is gone or erased."""
    data: bytes | None = conn.scalar(select(events.c.data).where(events.c.pk == event_pk))
    return data or None


def _address(
    request: Sequence[Event],
    known: dict[_Key, _Known],
    audiences: Audiences,
) -> tuple[Published, list[_Addressed]]:
    """Finds each new event's recipients. Adds the request's ids to `known` unless it raises."""
    published = Published([], set())
    addressed: list[_Addressed] = []
    claimed: dict[_Key, _Known] = {}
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
        addressed.append((event, audience))
        published.receipts.append(Receipt(event.id, len(recipients), duplicate=False))
        published.woken.update([recipient.pk for recipient in recipients])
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
    rows = conn.execute(_KNOWN, _asked.of(list(asked))).all() if asked else ()
    for account, event_id, event_type, data, recipients in rows:
        if data is not None or (account, event_id) not in known:
            known[account, event_id] = _Known(event_type, data, recipients)
    return known
