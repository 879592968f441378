"""Withdrawing deliveries whose events turn out not to meet their webhook's filter."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, case, delete, exists, select, update

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.store.db.rows import NUMBER, TEXT, Rows, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.log import attempts, filter_counts
from hookwell.store.publish import new_deliveries
from hookwell.store.publish.audiences import as_column, webhooks_in
from hookwell.store.queue import chains, pending
from hookwell.store.schema import deliveries, events, fan_outs

_LISTS = select(events.c.pk, events.c.accepted_at, events.c.filtered).where(among(events.c.pk))
_changed = Rows("changed", pk=NUMBER, fewer=NUMBER, filtered=TEXT)
# Retention removes an event with its last delivery, or else if it has no recipients.
_HAS_DELIVERIES = exists().where(deliveries.c.event_pk == events.c.pk) | exists().where(
    fan_outs.c.event_pk == events.c.pk
)
_CHANGE = (
    update(events)
    .where(events.c.pk == _changed.c.pk)
    .values(
        filtered=_changed.c.filtered,
        first_recipients=new_deliveries.FIRST_RECIPIENTS,
        recipients=case((_HAS_DELIVERIES, events.c.recipients - _changed.c.fewer), else_=ZERO),
    )
)


def withdraw(conn: Connection, unmet: Sequence[Attempt], now: int) -> None:
    """Leaves their events as if publishing had applied the filter. Lock the webhooks."""
    if not unmet:
        return
    pks = [one.delivery_pk for one in unmet]
    pending.remove(conn, pks)
    chains.advance(conn, [one.chain for one in unmet])
    # A worker that was given up for dead may have logged an attempt, as the filter failed there.
    attempts.remove(conn, pks)
    removed = delete(deliveries).where(among(deliveries.c.pk))
    by_event: dict[int, list[int]] = defaultdict(list)
    for event_pk, webhook_pk in conn.execute(
        removed.returning(deliveries.c.event_pk, deliveries.c.webhook_pk), keys(pks)
    ):
        by_event[event_pk].append(webhook_pk)
    new_deliveries.lock_events(conn, by_event)
    before = conn.execute(_LISTS, keys(by_event)).all()
    rows = [
        (pk, len(by_event[pk]), as_column(webhooks_in(listed) + by_event[pk]))
        for pk, _, listed in before
    ]
    conn.execute(_CHANGE, _changed.of(rows))
    filter_counts.adjust(conn, [(at, by_event[pk]) for pk, at, _ in before], 1, now)
