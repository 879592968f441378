"""Queues the deliveries of a recovery, one chunk in each step.

A recovery goes through three stages in order, and `JobCursor.group` is the current stage:

0. Failed deliveries, and pending deliveries that wait for a retry or for a former filter.
1. Events that the webhook's filter left out, if the caller asked for them.
2. Events that a pause skipped.

The order keeps an event from being queued twice. Stages 1 and 2 create deliveries, which stage 0
would find once they had failed. And the filter may leave out an event of stage 2, which stage 1
would then find.
"""

from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, and_, false, literal, select, true, tuple_, update

from hookwell.domain.delivery.tiers import RECOVERY_TIER
from hookwell.domain.jobs.job import Job, JobCursor
from hookwell.domain.jobs.selection import RecoveryCounts, RecoverySpan
from hookwell.domain.records import Webhook
from hookwell.store.db.rows import among, keys
from hookwell.store.jobs import late_deliveries
from hookwell.store.jobs.selections import criteria
from hookwell.store.jobs.undelivered import MAY_BE_RECOVERED, is_waiting, waits_for_a_retry
from hookwell.store.publish import filtered, kept_filters
from hookwell.store.publish.kept_filters import AWAITS_A_FORMER_FILTER, Recovered
from hookwell.store.queue import chains, extra_attempts, pending, recovery_progress
from hookwell.store.queue.pending import Entry
from hookwell.store.schema import PUBLISHED, deliveries, events, queue, skips

_CHUNK = 400
_CHUNK_BYTES = 8 * 1024 * 1024  # SQLite must read an event's data to reach its later columns


class _Candidate(NamedTuple):
    created_at: int
    pk: int
    event_pk: int
    is_selected: bool
    needs_current_filter: bool
    failed: bool  # false if the delivery is pending


class QueuedChunk(NamedTuple):
    queued: RecoveryCounts
    next_cursor: JobCursor


def queue_chunk(
    conn: Connection, recovery: Job, cursor: JobCursor, webhook: Webhook, now: int
) -> QueuedChunk | None:
    """Queues the next chunk after the cursor. Returns None if nothing was left to look at."""
    for queue_stage in (_queue_failed_and_waiting, _queue_filtered, _queue_missed)[cursor.group :]:
        if chunk := queue_stage(conn, recovery, cursor, webhook, now):
            return chunk
        cursor = JobCursor(cursor.group + 1)
    return None


def _next_rows(
    query: Select[*tuple[Any, ...]], span: RecoverySpan, cursor: JobCursor
) -> Select[*tuple[Any, ...]]:
    """Limits a query to the next chunk in the span. Its first columns must be a time and a pk."""
    at, pk = query.selected_columns[:2]
    return (
        query.where(at.between(max(span.since, cursor.at), span.until - 1))
        .where(tuple_(at, pk) > (cursor.at, cursor.pk))
        .order_by(at, pk)
        .limit(_CHUNK)
    )


def _queue_failed_and_waiting(
    conn: Connection, recovery: Job, cursor: JobCursor, webhook: Webhook, now: int
) -> QueuedChunk | None:
    # Both statuses share one cursor. Otherwise a pending delivery whose new attempt fails would
    # be queued again as a failed delivery.
    span = recovery.span
    candidates = _candidates(conn, recovery, cursor, "failed", now) if span.with_failed else []
    if recovery.found.counts.waiting or span.filtered:
        candidates += _candidates(conn, recovery, cursor, "pending", now)
    chunk = sorted(candidates)[:_CHUNK]
    if not chunk:
        return None
    failed = [one for one in chunk if one.failed and one.is_selected]
    _replay(conn, recovery, webhook, failed, now)
    waiting = [one.pk for one in chunk if one.is_selected and not one.failed]
    _retry_waiting(conn, recovery, waiting, now)
    refiltered = _apply_current_filter(conn, recovery, webhook, chunk, now)
    return QueuedChunk(
        RecoveryCounts(failed=len(failed), waiting=len(waiting), filtered=refiltered),
        JobCursor(cursor.group, chunk[-1].created_at, chunk[-1].pk),
    )


def _candidates(
    conn: Connection, recovery: Job, cursor: JobCursor, status: str, now: int
) -> list[_Candidate]:
    tests = criteria(recovery.span, deliveries.c.event_pk, deliveries.c.event_type)
    waits = is_waiting(now, recovery.pk) if recovery.found.counts.waiting else false()
    is_undelivered = MAY_BE_RECOVERED if status == "failed" else waits
    is_undecided = AWAITS_A_FORMER_FILTER if recovery.span.filtered else false()
    query = select(
        deliveries.c.created_at,
        deliveries.c.pk,
        deliveries.c.event_pk,
        and_(*tests, is_undelivered),
        and_(*tests, is_undecided),
    ).where(deliveries.c.webhook_pk == recovery.webhook_pk, deliveries.c.status == status)
    rows = conn.execute(_next_rows(query, recovery.span, cursor))
    return [_Candidate._make((*row, status == "failed")) for row in rows]


def _retry_waiting(conn: Connection, recovery: Job, pks: list[int], now: int) -> None:
    """Gives each retry an extra attempt. Deliveries behind a retry follow when it succeeds."""
    tested = select(queue.c.delivery_pk, waits_for_a_retry(now)).where(among(queue.c.delivery_pk))
    retries = [pk for pk, passes in conn.execute(tested, keys(pks)) if passes]
    extra_attempts.grant(conn, retries, now)
    moved = update(queue).where(among(queue.c.delivery_pk)).values(tier=RECOVERY_TIER)
    conn.execute(moved, keys(retries))
    recovery_progress.follow(conn, recovery.pk, pks)


def _apply_current_filter(
    conn: Connection, recovery: Job, webhook: Webhook, chunk: list[_Candidate], now: int
) -> int:
    """Lets pending deliveries that wait for a former filter also be sent if they meet the new one.

    Returns how many of them the recovery was not yet waiting for.
    """
    undecided = [one.pk for one in chunk if one.needs_current_filter]
    if not undecided:
        return 0
    kept_filters.apply_current(conn, undecided, now)
    queued = select(queue.c.delivery_pk, queue.c.recovery_pk).where(among(queue.c.delivery_pk))
    new = [pk for pk, followed in conn.execute(queued, keys(undecided)) if followed != recovery.pk]
    recovery_progress.follow(conn, recovery.pk, new)
    return len(new)


def _replay(
    conn: Connection, recovery: Job, webhook: Webhook, failed: list[_Candidate], now: int
) -> None:
    replayed = (
        update(deliveries)
        .where(among(deliveries.c.pk))
        .values(
            status="pending",
            generation=webhook.generation,
            run=deliveries.c.run + 1,
            attempts=0,
            extra_attempts=0,
            scheduled_at=None,
            finished_at=None,
            streak=None,
        )
    )
    conn.execute(replayed, keys(one.pk for one in failed))
    _enqueue(conn, recovery, webhook, {one.event_pk: one.pk for one in failed}, now)


def _queue_filtered(
    conn: Connection, recovery: Job, cursor: JobCursor, webhook: Webhook, now: int
) -> QueuedChunk | None:
    """Goes through the account's events, since each event lists the filters that left it out."""
    if not recovery.span.filtered:
        return None
    query = select(events.c.accepted_at, events.c.pk, events.c.size).where(
        events.c.account_pk == webhook.account_pk, PUBLISHED
    )
    rows = conn.execute(_next_rows(query, recovery.span, cursor)).all()
    sizes = accumulate(row.size for row in rows)
    chunk = [row for row, size in zip(rows, sizes, strict=True) if size <= _CHUNK_BYTES]
    if not chunk:
        return None
    tests = criteria(recovery.span, events.c.pk, events.c.type)
    tested = select(events.c.pk, and_(filtered.may_be_recovered(literal(webhook.pk)), *tests))
    found = conn.execute(tested.where(among(events.c.pk)), keys(row.pk for row in chunk)).all()
    if event_pks := [pk for pk, is_selected in found if is_selected]:
        created = late_deliveries.create_for_filtered(
            conn, {webhook.pk: webhook}, {webhook.pk: event_pks}, now
        )
        _enqueue(conn, recovery, webhook, {one.event_pk: one.pk for one in created}, now)
    return QueuedChunk(
        RecoveryCounts(filtered=len(event_pks)),
        JobCursor(cursor.group, chunk[-1].accepted_at, chunk[-1].pk),
    )


def _queue_missed(
    conn: Connection, recovery: Job, cursor: JobCursor, webhook: Webhook, now: int
) -> QueuedChunk | None:
    if not recovery.span.missed:
        return None
    is_selected = and_(true(), *criteria(recovery.span, skips.c.event_pk))
    query = select(skips.c.accepted_at, skips.c.event_pk, is_selected).where(
        skips.c.webhook_pk == webhook.pk
    )
    rows = conn.execute(_next_rows(query, recovery.span, cursor)).all()
    if not rows:
        return None
    if event_pks := [event_pk for _, event_pk, passes in rows if passes]:
        filter_kind: Recovered = "filtered" if recovery.span.filtered else "missed"
        created = late_deliveries.create_for_skips(
            conn, {webhook.pk: webhook}, {webhook.pk: event_pks}, now, filter_kind
        )
        _enqueue(conn, recovery, webhook, {one.event_pk: one.pk for one in created}, now)
    return QueuedChunk(
        RecoveryCounts(missed=len(event_pks)),
        JobCursor(cursor.group, rows[-1].accepted_at, rows[-1].event_pk),
    )


def _enqueue(
    conn: Connection, recovery: Job, webhook: Webhook, delivery_pks: dict[int, int], now: int
) -> None:
    """Adds deliveries to the queue. `delivery_pks` maps each event's pk to its delivery's pk."""
    keyed = select(events.c.pk, events.c.ordering_key).where(among(events.c.pk))
    lane = (webhook.pk, webhook.generation, RECOVERY_TIER)
    entries = [
        Entry(delivery_pks[event_pk], *lane, now, chains.of_event(webhook, key), event_pk)
        for event_pk, key in conn.execute(keyed, keys(delivery_pks)).all()
    ]
    pending.add(conn, entries)
    recovery_progress.follow(conn, recovery.pk, delivery_pks.values())
