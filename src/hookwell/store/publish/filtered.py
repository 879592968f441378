"""Handles events that a webhook's filter left out: removes their deliveries, or recovers them.

Such events can far outnumber deliveries, so they get no rows of their own. Instead, each event
lists the webhooks that filtered it out.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import (
    ColumnElement,
    Connection,
    Text,
    case,
    cast,
    delete,
    exists,
    func,
    literal,
    select,
    update,
)

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.store.db.rows import NUMBER, TEXT, Rows, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.log import attempts, filter_counts
from hookwell.store.publish import new_deliveries
from hookwell.store.publish.audiences import as_column, webhooks_in
from hookwell.store.queue import chains, pending, recovery_progress
from hookwell.store.schema import deliveries, events, fan_outs

_LISTS = select(events.c.pk, events.c.accepted_at, events.c.filtered).where(among(events.c.pk))
_relisted = Rows("relisted", pk=NUMBER, listed=TEXT)
_RELIST = update(events).where(events.c.pk == _relisted.c.pk)
_changed = Rows("changed", pk=NUMBER, fewer=NUMBER, filtered=TEXT)
# Retention removes an event together with its last delivery, or when it has no recipients. So an
# event that has no delivery left must get 0 recipients.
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


def may_be_recovered(webhook_pk: ColumnElement[int]) -> ColumnElement[bool]:
    """Returns a condition on `events`: this webhook filtered the event out, and may recover it."""
    is_wanted = (events.c.size > ZERO) & ~events.c.cancelled
    is_cancelled_for_it = _lists(events.c.cancelled_for, webhook_pk)
    return _lists(events.c.filtered, webhook_pk) & is_wanted & ~is_cancelled_for_it


def withdraw(conn: Connection, unmet: Sequence[Attempt], now: int) -> None:
    """Removes deliveries as if their publish had applied the filter. Lock the webhooks first."""
    if not unmet:
        return
    pks = [one.delivery_pk for one in unmet]
    recovery_progress.add(conn, pks, "untried_filtered")
    pending.remove(conn, pks)
    chains.advance(conn, [one.chain for one in unmet])
    # A worker that was declared dead may have logged an attempt, if the filter raised an error
    # there.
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


def unlist(conn: Connection, recovered: Sequence[tuple[int, int]], now: int) -> None:
    """Takes webhooks off events' lists. Each pair is an event's pk and a webhook's pk.

    The webhooks and the events must be locked.
    """
    by_event: dict[int, list[int]] = defaultdict(list)
    for event_pk, webhook_pk in recovered:
        by_event[event_pk].append(webhook_pk)
    before = conn.execute(_LISTS, keys(by_event)).all()
    rows = [
        (pk, as_column([one for one in webhooks_in(listed) if one not in by_event[pk]]))
        for pk, _, listed in before
    ]
    conn.execute(_RELIST.values(filtered=_relisted.c.listed), _relisted.of(rows))
    filter_counts.adjust(conn, [(at, by_event[pk]) for pk, at, _ in before], -1, now)


def cancel_for(conn: Connection, webhook_pk: int, event_pks: Sequence[int]) -> None:
    """Keeps this webhook's recoveries from sending any of these events that it filtered out."""
    query = select(events.c.pk, events.c.cancelled_for, may_be_recovered(literal(webhook_pk)))
    chosen = keys(new_deliveries.lock_events(conn, event_pks))
    rows = [
        (pk, as_column([*webhooks_in(listed), webhook_pk]))
        for pk, listed, is_left_out in conn.execute(query.where(among(events.c.pk)), chosen)
        if is_left_out
    ]
    if rows:
        conn.execute(_RELIST.values(cancelled_for=_relisted.c.listed), _relisted.of(rows))


def _lists(column: ColumnElement[str], webhook_pk: ColumnElement[int]) -> ColumnElement[bool]:
    """Returns a condition: does a JSON list such as [7,12] contain this number?"""
    commas = func.replace(func.replace(func.coalesce(column, ""), "[", ","), "]", ",", type_=Text)
    return commas.contains("," + cast(webhook_pk, Text) + ",")
