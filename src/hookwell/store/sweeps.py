"""Work that can be as large as a backlog, done a short transaction at a time.

Each sweep returns whether it found anything to do.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import Column, Connection, Row, delete, exists, select, tuple_, update

from hookwell.domain.lifecycle import Policy
from hookwell.domain.tallies import LONGEST_CHART
from hookwell.domain.times import DAY
from hookwell.store import accounts as account_store
from hookwell.store import queue as queue_store
from hookwell.store import webhooks as webhook_store
from hookwell.store.rows import among, keys
from hookwell.store.schema import (
    accounts,
    attempts,
    deliveries,
    events,
    history,
    lanes,
    notices,
    sign_ins,
    tallies,
    traffic,
    webhooks,
)
from hookwell.store.sql import ZERO, Exclusive, try_exclusive

Sweep = Callable[[Connection, Policy, int], bool]

ROWS_PER_SWEEP = 500
BYTES_PER_SWEEP = 8 * 1024 * 1024

_DELIVERIES = select(deliveries.c.pk, events.c.pk.label("event_pk"), events.c.size).join_from(
    deliveries, events, events.c.pk == deliveries.c.event_pk
)
_EVENTS = select(events.c.pk.label("event_pk"), events.c.size)
_DELETE_UNNEEDED_EVENTS = delete(events).where(
    among(events.c.pk), ~exists().where(deliveries.c.event_pk == events.c.pk)
)


def fail_halted_deliveries(conn: Connection, policy: Policy, now: int) -> bool:
    """Writes down what readers already see: that a pause or deletion failed these deliveries."""
    halted = select(webhooks.c.pk, webhooks.c.account_pk).where(webhooks.c.halted_at.is_not(None))
    found = conn.execute(halted.order_by(webhooks.c.halted_at).limit(1)).first()
    if found is None:
        return False
    # This waits out any publish that still saw the webhook as active.
    account_store.lock_by_pk(conn, [found.account_pk])
    webhook_store.lock(conn, [found.pk])
    this = webhooks.c.pk == found.pk
    state = conn.execute(select(webhooks.c.generation, webhooks.c.halted_at).where(this)).first()
    if state and state.halted_at is not None:
        pks = queue_store.halted(conn, found.pk, state.generation, ROWS_PER_SWEEP)
        queue_store.fail(conn, pks, policy.inactive_error, state.halted_at)
        if len(pks) < ROWS_PER_SWEEP:
            conn.execute(update(webhooks).where(this).values(halted_at=None))
    return True


def remove_erased_accounts(conn: Connection, policy: Policy, now: int) -> bool:
    account_pk = conn.scalar(select(accounts.c.pk).where(accounts.c.id.is_(None)).limit(1))
    if account_pk is None:
        return False
    webhook_pk = conn.scalar(
        select(webhooks.c.pk).where(webhooks.c.account_pk == account_pk).limit(1)
    )
    if webhook_pk is not None:
        webhook_store.lock(conn, [webhook_pk])
        owned = _DELIVERIES.where(deliveries.c.webhook_pk == webhook_pk)
        if not _remove_deliveries(conn, conn.execute(owned.limit(ROWS_PER_SWEEP)).all()):
            _remove_webhook(conn, webhook_pk)
        return True
    left = _EVENTS.where(events.c.account_pk == account_pk)
    if not _remove_events(conn, conn.execute(left.limit(ROWS_PER_SWEEP)).all()):
        conn.execute(delete(accounts).where(accounts.c.pk == account_pk))
    return True


def remove_old_deliveries(conn: Connection, policy: Policy, now: int) -> bool:
    old = (
        _DELIVERIES.where(deliveries.c.finished_at < now - policy.retention)
        .order_by(deliveries.c.finished_at)
        .limit(ROWS_PER_SWEEP)
        .with_for_update(of=deliveries, skip_locked=True)
    )
    return _remove_deliveries(conn, conn.execute(old).all())


def remove_old_unwanted_events(conn: Connection, policy: Policy, now: int) -> bool:
    old = _EVENTS.where(events.c.recipients == ZERO, events.c.accepted_at < now - policy.retention)
    oldest = old.order_by(events.c.accepted_at).limit(ROWS_PER_SWEEP)
    return _remove_events(conn, conn.execute(oldest).all())


def remove_old_webhooks(conn: Connection, policy: Policy, now: int) -> bool:
    webhook_pk = conn.scalar(
        select(webhooks.c.pk)
        .where(
            webhooks.c.deleted_at < now - policy.retention,
            ~exists().where(deliveries.c.webhook_pk == webhooks.c.pk),
        )
        .order_by(webhooks.c.deleted_at)
        .limit(1)
    )
    if webhook_pk is not None:
        webhook_store.lock(conn, [webhook_pk])
        _remove_webhook(conn, webhook_pk)
    return webhook_pk is not None


def remove_old_counts_and_sign_ins(conn: Connection, policy: Policy, now: int) -> bool:
    return any(
        [
            _remove_before(conn, tallies.c.period, now - LONGEST_CHART),
            _remove_before(conn, traffic.c.period, now - DAY),
            _remove_before(conn, sign_ins.c.expires_at, now),
        ]
    )


SWEEPS: tuple[Sweep, ...] = (
    fail_halted_deliveries,
    remove_erased_accounts,
    remove_old_deliveries,
    remove_old_unwanted_events,
    remove_old_webhooks,
    remove_old_counts_and_sign_ins,
)


def run(conn: Connection, sweep: Sweep, policy: Policy, now: int) -> bool:
    # Two at once could each keep an event for the sake of a delivery that the other removes.
    return try_exclusive(conn, Exclusive.SWEEP) and sweep(conn, policy, now)


def _remove_deliveries(conn: Connection, rows: Collection[Row[*tuple[Any, ...]]]) -> bool:
    chosen = _within_bytes(rows)
    if chosen:
        pks = [row.pk for row in chosen]
        conn.execute(delete(attempts).where(among(attempts.c.delivery_pk)), keys(pks))
        queue_store.remove(conn, pks)
        conn.execute(delete(deliveries).where(among(deliveries.c.pk)), keys(pks))
    return _remove_events(conn, chosen)


def _remove_events(conn: Connection, rows: Collection[Row[*tuple[Any, ...]]]) -> bool:
    if rows:
        conn.execute(_DELETE_UNNEEDED_EVENTS, keys({row.event_pk for row in _within_bytes(rows)}))
    return bool(rows)


def _remove_webhook(conn: Connection, pk: int) -> None:
    """Takes several sweeps if its history is long."""
    entries = select(history.c.pk).where(history.c.webhook_pk == pk).limit(ROWS_PER_SWEEP)
    if conn.execute(delete(history).where(history.c.pk.in_(entries))).rowcount < ROWS_PER_SWEEP:
        conn.execute(delete(notices).where(notices.c.webhook_pk == pk))
        conn.execute(delete(tallies).where(tallies.c.webhook_pk == pk))
        conn.execute(delete(lanes).where(lanes.c.webhook_pk == pk))
        conn.execute(delete(webhooks).where(webhooks.c.pk == pk))


def _remove_before(conn: Connection, time: Column[int], cutoff: int) -> bool:
    key = time.table.primary_key.columns
    oldest = select(*key).where(time < cutoff).order_by(time).limit(ROWS_PER_SWEEP)
    return conn.execute(delete(time.table).where(tuple_(*key).in_(oldest))).rowcount > 0


def _within_bytes(rows: Iterable[Row[*tuple[Any, ...]]]) -> list[Row[*tuple[Any, ...]]]:
    """The first rows, as far as their events' data stays a short job to remove."""
    chosen, counted, total = [], set(), 0
    for row in rows:
        if row.event_pk not in counted:
            counted.add(row.event_pk)
            total += row.size
        if total > BYTES_PER_SWEEP:
            break
        chosen.append(row)
    return chosen
