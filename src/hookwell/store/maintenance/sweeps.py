"""The sweeps, which remove erased accounts and data that has passed its retention period.

No request does work that can be as large as a backlog. For example, erasing an account only clears
the account's id, which hides everything that it owns, and a sweep removes the rows later. Each call
of a sweep is one short transaction of up to 500 rows, and returns whether it found any work.
`worker/maintenance/sweeper.py` runs them.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Row,
    delete,
    exists,
    select,
    tuple_,
    update,
)

from hookwell.domain.delivery.counters import LONGEST_CHART
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.times import DAY
from hookwell.store.admin import accounts as account_store
from hookwell.store.admin import audit as audit_store
from hookwell.store.admin import follow_ups, system_events
from hookwell.store.admin import submissions as submission_store
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import NUMBER, Rows, among, keys
from hookwell.store.db.sql import ZERO, Exclusive, wait_for_exclusive
from hookwell.store.db.sqlite_file import deletions
from hookwell.store.events import erasures
from hookwell.store.jobs import expired_losses as expired_loss_store
from hookwell.store.log import attempts
from hookwell.store.log import filter_counts as filter_count_store
from hookwell.store.publish import fan_outs as fan_out_store
from hookwell.store.publish import kept_filters as kept_filter_store
from hookwell.store.publish import tags_and_skips
from hookwell.store.queue import pending
from hookwell.store.schema import (
    accounts,
    audit,
    background_jobs,
    deliveries,
    events,
    expired_losses,
    fan_outs,
    filter_counts,
    history,
    holds,
    hourly_counts,
    kept_filters,
    lanes,
    notices,
    sign_ins,
    skips,
    submissions,
    tags,
    traffic,
    webhooks,
)

Sweep = Callable[[Connection, Policy, int], bool]

ROWS_PER_SWEEP = 500
BYTES_PER_SWEEP = 8 * 1024 * 1024

# Removing a skip takes about as long as removing this much data.
_SIZE = (events.c.size + 2048 * tags_and_skips.SKIP_COUNT).label("size")
_DELIVERIES = select(
    deliveries.c.pk, events.c.pk.label("event_pk"), _SIZE, attempts.BODIES_SIZE.label("bodies")
).join_from(deliveries, events, events.c.pk == deliveries.c.event_pk)
_EVENTS = select(events.c.pk.label("event_pk"), _SIZE, ZERO.label("bodies"))
_DELETE_UNNEEDED_EVENTS = (
    delete(events)
    .where(among(events.c.pk), ~exists().where(deliveries.c.event_pk == events.c.pk))
    .returning(events.c.pk, events.c.account_pk, events.c.stamp, events.c.newest_webhook_pk)
)
_trimmed = Rows("trimmed", account_pk=NUMBER, event_pk=NUMBER, stamp=NUMBER)
_NOTE_TRIMMED = (
    update(accounts)
    .where(accounts.c.pk == _trimmed.c.account_pk, accounts.c.trimmed_pk < _trimmed.c.event_pk)
    .values(trimmed_pk=_trimmed.c.event_pk, trimmed_stamp=_trimmed.c.stamp)
)


def remove_erased_accounts(conn: Connection, policy: Policy, now: int) -> bool:
    """Removes the next part of an erased account. The account's own row is removed last."""
    account_pk = conn.scalar(select(accounts.c.pk).where(accounts.c.id.is_(None)).limit(1))
    if account_pk is None:
        return False
    deletions.note_erasure(conn, now)
    system_events.forget(conn, account_pk)
    if audit_store.erase_details(conn, account_pk, ROWS_PER_SWEEP):
        return True
    system = account_store.find(conn, SYSTEM_ACCOUNT)
    if system and (noted := fan_out_store.waiting(conn, system.pk)):  # notes may have the tag
        fan_out_store.expand_some(conn, noted, now)
        return True
    about_it = system_events.tag_about(account_pk)
    if erasures.erase_tagged(conn, SYSTEM_ACCOUNT, about_it, now).events:
        return True
    webhook_pk = conn.scalar(
        select(webhooks.c.pk).where(webhooks.c.account_pk == account_pk).limit(1)
    )
    if webhook_pk is not None:
        account_store.lock_by_pk(conn, [account_pk])
        webhook_store.lock(conn, [webhook_pk])
        owned = _DELIVERIES.where(deliveries.c.webhook_pk == webhook_pk)
        if not _remove_deliveries(conn, conn.execute(owned.limit(ROWS_PER_SWEEP)).all()):
            _remove_webhook(conn, webhook_pk)
        return True
    left = _EVENTS.where(events.c.account_pk == account_pk)
    if not _remove_events(conn, conn.execute(left.limit(ROWS_PER_SWEEP)).all()):
        conn.execute(delete(holds).where(holds.c.account_pk == account_pk))
        conn.execute(delete(background_jobs).where(background_jobs.c.account_pk == account_pk))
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
    """Removes old events that have no deliveries."""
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


def remove_old_small_records(conn: Connection, policy: Policy, now: int) -> bool:
    return any(
        [
            _remove_before(conn, hourly_counts.c.period, now - LONGEST_CHART),
            _remove_before(conn, traffic.c.period, now - DAY),
            _remove_before(conn, background_jobs.c.finished_at, now - policy.retention),
            _remove_before(conn, holds.c.ends_at, now - policy.retention),
            _remove_before(conn, audit.c.at, now - policy.audit_retention),
            _remove_before(conn, history.c.at, now - policy.audit_retention),
            kept_filter_store.remove_unneeded(conn, now),
            _remove_before(conn, filter_counts.c.period, now - filter_count_store.KEPT_FOR),
            _remove_before(conn, sign_ins.c.expires_at, now),
            _remove_before(conn, submissions.c.at, now - submission_store.KEPT_FOR),
        ]
    )


# These sweeps finish work that a request or a pause began.
FOLLOW_UPS: tuple[Sweep, ...] = (
    follow_ups.fail_halted_deliveries,
    follow_ups.unchain_waiting_deliveries,
    remove_erased_accounts,
)
# These sweeps get their time from the retention clock, which ignores jumps of the system time.
RETENTION: tuple[Sweep, ...] = (
    remove_old_deliveries,
    remove_old_unwanted_events,
    remove_old_webhooks,
    remove_old_small_records,
)


def run(conn: Connection, sweep: Sweep, policy: Policy, now: int) -> bool:
    # If two sweeps ran at once, each could keep an event because of a delivery that the other is
    # removing, and the event would never be removed.
    wait_for_exclusive(conn, Exclusive.SWEEP)
    if found := sweep(conn, policy, now):
        deletions.note_removal(conn)
    return found


def _remove_deliveries(conn: Connection, rows: Collection[Row[*tuple[Any, ...]]]) -> bool:
    chosen = _within_bytes(rows)
    if chosen:
        pks = [row.pk for row in chosen]
        expired_loss_store.note_deliveries(conn, pks)
        attempts.remove(conn, pks)
        pending.remove(conn, pks)
        conn.execute(delete(deliveries).where(among(deliveries.c.pk)), keys(pks))
    return _remove_events(conn, chosen)


def _remove_events(conn: Connection, rows: Collection[Row[*tuple[Any, ...]]]) -> bool:
    """Removes those of the rows' events that have no deliveries left."""
    if not rows:
        return False
    chosen = keys({row.event_pk for row in _within_bytes(rows)})
    removed = sorted(conn.execute(_DELETE_UNNEEDED_EVENTS, chosen).all())
    # Each account records its newest removed event, so that its feed can detect a cursor that would
    # miss events. Test events are not in the feed.
    newest = {row.account_pk: row for row in removed if row.newest_webhook_pk is not None}
    account_store.lock_by_pk(conn, newest)
    places = [(row.account_pk, row.pk, row.stamp) for row in newest.values()]
    conn.execute(_NOTE_TRIMMED, _trimmed.of(places))
    expired_loss_store.note_skips(conn, [row.pk for row in removed])
    for table in (fan_outs, skips, tags):
        conn.execute(delete(table).where(among(table.c.event_pk)), keys(row.pk for row in removed))
    return True


def _remove_webhook(conn: Connection, pk: int) -> None:
    for table in (
        history,
        kept_filters,
        notices,
        hourly_counts,
        filter_counts,
        background_jobs,
        expired_losses,
    ):
        conn.execute(delete(table).where(table.c.webhook_pk == pk))
    owner = select(webhooks.c.account_pk).where(webhooks.c.pk == pk).scalar_subquery()
    conn.execute(delete(holds).where(holds.c.account_pk == owner, holds.c.webhook_pk == pk))
    conn.execute(delete(lanes).where(lanes.c.webhook_pk == pk))
    conn.execute(delete(webhooks).where(webhooks.c.pk == pk))


def _remove_before(conn: Connection, time: Column[int], cutoff: int) -> bool:
    key = time.table.primary_key.columns
    oldest = select(*key).where(time < cutoff).order_by(time).limit(ROWS_PER_SWEEP)
    return conn.execute(delete(time.table).where(tuple_(*key).in_(oldest))).rowcount > 0


def _within_bytes(rows: Iterable[Row[*tuple[Any, ...]]]) -> list[Row[*tuple[Any, ...]]]:
    """Returns the first rows, as many as can be removed quickly given their sizes."""
    chosen: list[Row[*tuple[Any, ...]]] = []
    counted, total = set(), 0
    for row in rows:
        total += row.bodies
        if row.event_pk not in counted:
            counted.add(row.event_pk)
            total += row.size
        if chosen and total > BYTES_PER_SWEEP:
            break
        chosen.append(row)
    return chosen
