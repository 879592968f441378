"""Publishing: events, and a pending delivery for each webhook that wants them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, LargeBinary, Text, case, cast, insert, literal_column, select

from hookwell.domain.events import Event, IdTaken, Receipt
from hookwell.domain.names import delivery_id
from hookwell.domain.subscriptions import Subscription
from hookwell.store import accounts, lanes
from hookwell.store.rows import NUMBER, TEXT, Rows, among, keys
from hookwell.store.schema import UUID, deliveries, events, queue, webhooks
from hookwell.store.sql import ZERO


class Recipient(NamedTuple):
    pk: int
    id: str
    generation: int


@dataclass(slots=True)
class Published:
    receipts: list[Receipt]
    woken: set[int]  # the pks of webhooks with new deliveries


class _Known(NamedTuple):
    type: str
    data: bytes | None  # not read unless its size is that of the data offered
    recipients: int


_Key = tuple[str, str]  # account and event id
_Addressed = tuple[Event, Sequence[Recipient]]

_SUBSCRIBERS = select(
    webhooks.c.account_pk,
    webhooks.c.pk,
    webhooks.c.id,
    webhooks.c.generation,
    cast(webhooks.c.events, Text),
).where(among(webhooks.c.account_pk), webhooks.c.status == literal_column("'active'"))

_asked = Rows("asked", account=TEXT, account_pk=NUMBER, id=TEXT, size=NUMBER)
_KNOWN = select(
    _asked.c.account,
    events.c.id,
    events.c.type,
    case((events.c.size == _asked.c.size, events.c.data)),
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
    size=NUMBER,
    data=LargeBinary(),
)
_ADD_EVENTS = insert(events).from_select(_new_events.c.keys(), select(_new_events.table))

_new = Rows("new", id=UUID, webhook_pk=NUMBER, generation=NUMBER, account_pk=NUMBER, event_id=TEXT)
_ADD_DELIVERIES = insert(deliveries).from_select(
    [
        "id",
        "webhook_pk",
        "generation",
        "event_pk",
        "event_type",
        "created_at",
        "status",
        "attempts",
    ],
    select(
        _new.c.id,
        _new.c.webhook_pk,
        _new.c.generation,
        events.c.pk,
        events.c.type,
        events.c.accepted_at,
        literal_column("'pending'"),
        ZERO,
    )
    .join_from(
        _new.table,
        events,
        (events.c.account_pk == _new.c.account_pk) & (events.c.id == _new.c.event_id),
    )
    .order_by(events.c.pk),
)
_ENQUEUE = insert(queue).from_select(
    ["delivery_pk", "webhook_pk", "generation", "due_at", "ticket", "line"],
    select(
        deliveries.c.pk,
        deliveries.c.webhook_pk,
        deliveries.c.generation,
        deliveries.c.created_at,
        ZERO.label("ticket"),
        ZERO.label("line"),
    ).join_from(_new.table, deliveries, deliveries.c.id == _new.c.id),
)


class _Subscribers:
    def __init__(self, conn: Connection, account_pks: dict[str, int]) -> None:
        ids = {pk: account for account, pk in account_pks.items()}
        self._webhooks: dict[str, list[tuple[Recipient, Subscription]]] = defaultdict(list)
        self._by_type: dict[tuple[str, str], list[Recipient]] = {}
        for account_pk, *webhook, patterns in conn.execute(_SUBSCRIBERS, keys(ids)).all():
            self._webhooks[ids[account_pk]].append((Recipient(*webhook), _subscription(patterns)))

    def of(self, event: Event) -> list[Recipient]:
        key = (event.account, event.type)
        if key not in self._by_type:
            candidates = self._webhooks[event.account]
            self._by_type[key] = [one for one, wishes in candidates if wishes.wants(event.type)]
        return self._by_type[key]


def publish(conn: Connection, requests: list[Sequence[Event]]) -> list[Published | IdTaken]:
    """Stores each request's events, all or none, whatever becomes of the other requests."""
    offered = [event for request in requests for event in request]
    account_pks = accounts.lock(conn, {event.account for event in offered})
    subscribers = _Subscribers(conn, account_pks)
    known = _known(conn, offered, account_pks)

    results: list[Published | IdTaken] = []
    fresh: list[_Addressed] = []
    for request in requests:
        try:
            published, addressed = _address(request, known, subscribers)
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


def add(conn: Connection, addressed: Sequence[_Addressed], account_pks: dict[str, int]) -> None:
    event_rows = []
    delivery_rows = []
    for event, recipients in addressed:
        account_pk = account_pks[event.account]
        event_rows.append(
            (
                account_pk,
                event.id,
                event.type,
                event.occurred_at,
                event.accepted_at,
                len(recipients),
                len(event.data),
                event.data.decode(),
            )
        )
        for pk, webhook_id, generation in recipients:
            delivery_rows.append(
                (delivery_id(webhook_id, event.id), pk, generation, account_pk, event.id)
            )
    conn.execute(_ADD_EVENTS, _new_events.of(event_rows))
    if delivery_rows:
        new = _new.of(delivery_rows)
        conn.execute(_ADD_DELIVERIES, new)
        conn.execute(_ENQUEUE, new)
        lanes.wake(conn, {row[1] for row in delivery_rows}, addressed[0][0].accepted_at)


def data_of(conn: Connection, event_pk: int) -> bytes | None:
    data: bytes | None = conn.scalar(select(events.c.data).where(events.c.pk == event_pk))
    return data


def _address(
    request: Sequence[Event],
    known: dict[_Key, _Known],
    subscribers: _Subscribers,
) -> tuple[Published, list[_Addressed]]:
    """Finds each new event's recipients. Adds the request's ids to `known` unless it raises."""
    published = Published([], set())
    addressed: list[_Addressed] = []
    claimed: dict[_Key, _Known] = {}
    for index, event in enumerate(request):
        key = (event.account, event.id)
        if earlier := known.get(key) or claimed.get(key):
            if (earlier.type, earlier.data) != (event.type, event.data):
                raise IdTaken(event, index)
            published.receipts.append(Receipt(event.id, earlier.recipients, duplicate=True))
            continue
        recipients = subscribers.of(event)
        if event.has_own_id:
            claimed[key] = _Known(event.type, event.data, len(recipients))
        addressed.append((event, recipients))
        published.receipts.append(Receipt(event.id, len(recipients), duplicate=False))
        published.woken.update([recipient.pk for recipient in recipients])
    known.update(claimed)
    return published, addressed


@lru_cache(maxsize=256)
def _subscription(patterns: str) -> Subscription:
    return Subscription(msgspec.json.decode(patterns))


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
