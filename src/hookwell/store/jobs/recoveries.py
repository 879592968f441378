"""The life of a recovery, which sends what a webhook has not received from a span of time."""

import uuid
from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, insert, select, text, update

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.jobs.recoveries import Recovery, RecoveryCounts, RecoverySpan
from hookwell.domain.records import Webhook
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.sql import ZERO, Exclusive, wait_for_exclusive
from hookwell.store.jobs import undelivered
from hookwell.store.jobs.recovery_queueing import queue_chunk
from hookwell.store.maintenance import sweeps
from hookwell.store.publish import fan_outs
from hookwell.store.queue import lanes, outages
from hookwell.store.queue.recovery_progress import RUNNING, Left
from hookwell.store.schema import recoveries, webhooks

_CURSORS = (
    "after_at",
    "after_pk",
    "skips_after_at",
    "skips_after_pk",
    "filtered_after_at",
    "filtered_after_pk",
)
_PERSONAL = {"tag": None, "event_id": None}  # no erasure would find them here
_SELECT: Select[*tuple[Any, ...]] = select(
    *(recoveries.c[field.name] for field in fields(Recovery))
)


class Begun(NamedTuple):
    recovery: Recovery
    is_left: bool  # the span was not added, as one that was running is still queueing


def count_roughly(
    conn: Connection, webhook: Webhook, span: RecoverySpan, counted: RecoveryCounts, now: int
) -> RecoveryCounts:
    """Each kind as it was counted earlier, unless all of it has come or gone since."""
    present = undelivered.glance(conn, webhook, span, now)
    counts = RecoveryCounts._make(
        0 if found is False else max(count, 1)
        for count, found in zip(counted, present, strict=True)
    )
    if span.missed and webhook.outage_at and fan_outs.accepted_before(conn, webhook.pk, span.until):
        return counts._replace(missed=max(counts.missed, 1))  # skips that are only noted yet
    return counts


def begin(
    conn: Connection,
    webhook: Webhook,
    span: RecoverySpan,
    counts: RecoveryCounts,
    earlier: int,
    expired_until: int | None,
    now: int,
) -> Begun:
    """Starts a recovery, or adds to the one that is running. Lock the account and the webhook."""
    last = latest(conn, webhook.pk)
    values = {"earlier": earlier, "expired_until": expired_until, **asdict(span)}
    if not last or last.finished_at is not None or last.generation != webhook.generation:
        pk = _add(conn, webhook, counts, values, now)
    elif last.all_queued and counts.total:
        values |= dict.fromkeys(_CURSORS, 0) | _totals(last.queued_counts.plus(counts))
        _change(conn, pk := last.pk, values | {"all_queued": False})
        _gather(conn, webhook)
    else:
        return Begun(last, counts.total > 0)
    return Begun(Recovery(*conn.execute(_SELECT.where(recoveries.c.pk == pk)).one()), False)


def begin_part(
    conn: Connection, webhook: Webhook, span: RecoverySpan, bulk_pk: int, now: int
) -> None:
    """For a recovery of many. It runs beside any that the webhook has, so that none waits."""
    counts = count_roughly(conn, webhook, span, RecoveryCounts(), now)
    if counts.total:
        _add(conn, webhook, counts, {"bulk_pk": bulk_pk, **asdict(span)}, now)


def find(conn: Connection, recovery_id: str) -> Recovery | None:
    row = conn.execute(_SELECT.where(recoveries.c.id == recovery_id)).first()
    return Recovery(*row) if row else None


def latest(conn: Connection, webhook_pk: int) -> Recovery | None:
    query = _SELECT.where(recoveries.c.webhook_pk == webhook_pk).order_by(recoveries.c.pk.desc())
    row = conn.execute(query.limit(1)).first()
    return Recovery(*row) if row else None


def of_single_webhooks(conn: Connection, below_pk: int, limit: int) -> list[Recovery]:
    """The newest that are neither part of a bulk action, nor only a retry of all that waits."""
    # The conditions are spelled as in the index, or SQLite would not use it.
    query = _SELECT.where(text("bulk_pk IS NULL AND with_failed"), recoveries.c.pk < below_pk)
    rows = conn.execute(query.order_by(recoveries.c.pk.desc()).limit(limit))
    return [Recovery(*row) for row in rows]


def running(conn: Connection, after_pk: int, limit: int, *, all_queued: bool) -> list[Recovery]:
    # The sum keeps a planner from going through all that have finished, in the order of their pks.
    pk = recoveries.c.pk + ZERO
    query = _SELECT.where(RUNNING, recoveries.c.all_queued == all_queued, pk > after_pk)
    return [Recovery(*row) for row in conn.execute(query.order_by(pk).limit(limit))]


def count_queueing(conn: Connection, *which: ColumnElement[bool]) -> int:
    query = select(func.count()).where(RUNNING, ~recoveries.c.all_queued, *which)
    return conn.execute(query).scalar_one()


def queue_more(conn: Connection, recovery_id: str, policy: Policy, now: int) -> None:
    # Retention must not remove what is being queued.
    wait_for_exclusive(conn, Exclusive.SWEEP)
    recovery = find(conn, recovery_id)
    # Halted deliveries must be stored as failed first, and the sweeper may be busy elsewhere.
    if recovery is None or sweeps.fail_halted_deliveries(conn, policy, now, recovery.webhook_pk):
        return
    # So must what a large publish has only noted, or its skips would be passed over.
    if unexpanded := fan_outs.accepted_before(conn, recovery.webhook_pk, recovery.until):
        fan_outs.expand_some(conn, unexpanded, now)
        return
    recovery, webhook = _locked(conn, recovery, now)
    if webhook is None or recovery.all_queued or webhook.halted_at is not None:
        return
    if progress := queue_chunk(conn, recovery, webhook, now):
        progress["total"] = max(recovery.total, progress["queued"])
    else:
        progress = {"all_queued": True, **_totals(recovery.queued_counts), **_PERSONAL}
        beside = (
            recoveries.c.webhook_pk == webhook.pk,
            recoveries.c.generation == webhook.generation,
        )
        if webhook.gathering and count_queueing(conn, *beside) == 1:  # this is the last
            conn.execute(
                update(webhooks).where(webhooks.c.pk == webhook.pk).values(gathering=False)
            )
    _change(conn, recovery.pk, progress)
    lanes.wake(conn, [webhook.pk], now)


def note_progress(conn: Connection, counted: Recovery, left: Left, now: int) -> None:
    """Stores a count from `recovery_progress.left`, which is made on a reader.

    It does not wait for a chain that is blocked, which could take the whole retry schedule.
    """
    recovery, webhook = _locked(conn, counted, now)
    if webhook is not None and recovery.all_queued and recovery.queued == counted.queued:
        values: dict[str, int] = {"done": max(0, recovery.queued - left.total)}
        if left.is_blocked or not left.total:
            values |= {"finished_at": now, "untried_held_behind": min(left.total, recovery.open)}
        _change(conn, recovery.pk, values)


def _add(
    conn: Connection, webhook: Webhook, counts: RecoveryCounts, values: dict[str, Any], now: int
) -> int:
    new = insert(recoveries).values(
        id=str(uuid.uuid4()),
        webhook_pk=webhook.pk,
        generation=webhook.generation,
        delivered=0,
        failed_again=0,
        started_at=now,
        **_totals(counts),
        **values | ({} if counts.total else {"finished_at": now, **_PERSONAL}),
    )
    pk: int = conn.execute(new.returning(recoveries.c.pk)).scalar_one()
    if counts.total:
        _gather(conn, webhook)
    return pk


def _gather(conn: Connection, webhook: Webhook) -> None:
    if webhook.ordered:
        webhook_store.change(conn, webhook.pk, gathering=True)


def _change(conn: Connection, pk: int, values: Mapping[str, Any]) -> None:
    conn.execute(update(recoveries).where(recoveries.c.pk == pk).values(dict(values)))


def _totals(counts: RecoveryCounts) -> dict[str, int]:
    return {
        "total": counts.total,
        "total_missed": counts.missed,
        "total_waiting": counts.waiting,
        "total_filtered": counts.filtered,
    }


def _locked(conn: Connection, seen: Recovery, now: int) -> tuple[Recovery, Webhook | None]:
    """Locks the webhook, and returns the recovery as it then is, with the webhook.

    The webhook is None if the recovery is over. One that a pause has halted is ended here.
    """
    webhook_store.lock(conn, [seen.webhook_pk])
    recovery = find(conn, seen.id)
    if recovery is None or recovery.finished_at is not None:
        return seen, None
    webhook = webhook_store.load(conn, [recovery.webhook_pk]).get(recovery.webhook_pk)
    if webhook and webhook.generation == recovery.generation:
        return recovery, webhook
    if not recovery.all_queued:
        outages.extend_back(conn, recovery.webhook_pk, recovery.since)  # the next one starts there
    stopped = {"untried_stopped": recovery.open}
    if recovery.delivered is not None:
        stopped["done"] = recovery.total - recovery.open
    _change(conn, recovery.pk, {"finished_at": now, **stopped, **_PERSONAL})
    return recovery, None
