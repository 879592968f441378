"""Creates deliveries of events that webhooks did not get when the events were published.

A recovery queues these deliveries, and a cancellation cancels them. Their filters are applied
before the first attempt. The webhooks must be locked.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import astuple
from sqlalchemy import Connection, delete, insert, literal_column, select, true, tuple_, update

from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.names import delivery_id
from hookwell.domain.records import Webhook
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys
from hookwell.store.db.sql import ZERO, NewPks
from hookwell.store.publish import filtered, kept_filters
from hookwell.store.publish.kept_filters import Recovered
from hookwell.store.publish.new_deliveries import FIRST_RECIPIENTS, lock_events
from hookwell.store.schema import UUID, deliveries, events, skips

EventsByWebhook = Mapping[int, Sequence[int]]  # event pks by webhook pk; no list is empty


class DeliveryKeys(NamedTuple):
    pk: int
    webhook_pk: int
    event_pk: int


_EVENTS = Packed(
    select(events.c.pk, events.c.id, events.c.type, events.c.accepted_at).where(among(events.c.pk)),
    tuple[int, str, str, int],
)
_gained = Rows("gained", pk=NUMBER, more=NUMBER)
_ADD_RECIPIENTS = (
    update(events)
    .where(events.c.pk == _gained.c.pk)
    .values(recipients=events.c.recipients + _gained.c.more, first_recipients=FIRST_RECIPIENTS)
)
_late = Rows(
    "late",
    pk=NUMBER,
    id=UUID,
    webhook_pk=NUMBER,
    event_pk=NUMBER,
    event_type=TEXT,
    created_at=NUMBER,
    generation=NUMBER,
    recovery_filter_pk=NUMBER,
    **{name: deliveries.c[name].type for name in Rendering.__struct_fields__},
)
_ADD = insert(deliveries).from_select(
    [*_late.c.keys(), "unfiltered", "status", "attempts", "run"],
    select(
        _late.table,
        _late.c.recovery_filter_pk.is_not(None),
        literal_column("'pending'"),
        ZERO,
        literal_column("1"),
    ),
)
_skipped = Rows("skipped", webhook_pk=NUMBER, event_pk=NUMBER)
# IS TRUE keeps PostgreSQL from making this a join, which would compare every pair of rows.
_REMOVE_SKIPS = delete(skips).where(
    among(skips.c.event_pk),
    tuple_(skips.c.webhook_pk, skips.c.event_pk).in_(select(_skipped.table)).is_(true()),
)


def create_for_skips(
    conn: Connection,
    webhooks: Mapping[int, Webhook],
    skipped: EventsByWebhook,
    now: int,
    kind: Recovered = "missed",
) -> list[DeliveryKeys]:
    """Replaces skips with their deliveries."""
    made = _create(conn, webhooks, skipped, kind, now)
    pairs = _skipped.of([(one.webhook_pk, one.event_pk) for one in made])
    direct.execute(conn, _REMOVE_SKIPS, pairs | keys({one.event_pk for one in made}))
    return made


def create_for_filtered(
    conn: Connection, webhooks: Mapping[int, Webhook], left_out: EventsByWebhook, now: int
) -> list[DeliveryKeys]:
    """Creates deliveries that try the filter again, for events that it left out."""
    made = _create(conn, webhooks, left_out, "filtered", now)
    filtered.unlist(conn, [(one.event_pk, one.webhook_pk) for one in made], now)
    return made


def _create(
    conn: Connection,
    webhooks: Mapping[int, Webhook],
    wanted: EventsByWebhook,
    kind: Recovered,
    now: int,
) -> list[DeliveryKeys]:
    gained = Counter(event_pk for event_pks in wanted.values() for event_pk in event_pks)
    lock_events.defer(conn, gained)
    found = {row[0]: row[1:] for row in _EVENTS.all(conn, keys(gained))}
    direct.execute(conn, _ADD_RECIPIENTS, _gained.of(list(gained.items())))
    filter_pks = kept_filters.keep_for_recoveries(conn, wanted, kind, now)
    pairs, rows = [], []
    for webhook_pk, event_pks in wanted.items():
        webhook = webhooks[webhook_pk]
        shared = (webhook.generation, filter_pks.get(webhook_pk), *astuple(webhook.rendering))
        for event_pk in sorted(filter(found.__contains__, event_pks)):
            event_id, event_type, accepted_at = found[event_pk]
            new_id = delivery_id(webhook.id, event_id)
            pairs.append((webhook_pk, event_pk))
            rows.append((new_id, webhook_pk, event_pk, event_type, accepted_at, *shared))
    pks = NewPks(conn, deliveries).insert(_ADD, _late, rows)
    return [DeliveryKeys(pk, *pair) for pk, pair in zip(pks, pairs, strict=True)]
