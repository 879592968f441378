"""A recovery sends one webhook the events that it has not received from a span of time.

A recovery has two phases. While it has a cursor, each step queues the next chunk of deliveries
(`recovery_queueing.py`). After that, it waits until each of those deliveries has had one attempt
or has ended in another way (`store/queue/recovery_progress.py`). A pause or a deletion of the
webhook ends the recovery in either phase.

An ordered webhook sends nothing while a recovery is queueing (`Webhook.queueing_recovery`), because
a newer event could otherwise be sent ahead of an older event that is not yet queued.
"""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select, update

from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import (
    RecoveryCounts,
    RecoverySpan,
    ResolvedSelection,
    SelectionCounts,
)
from hookwell.domain.records import Webhook
from hookwell.store.admin import follow_ups
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.jobs import job_table, undelivered
from hookwell.store.jobs.recovery_queueing import queue_chunk
from hookwell.store.publish import fan_outs
from hookwell.store.queue import chains, lanes, outages
from hookwell.store.schema import (
    BEHIND_EARLIER_EVENT,
    JOB_IS_RUNNING,
    background_jobs,
    queue,
    webhooks,
)


class StartedRecovery(NamedTuple):
    recovery: Job
    # True if the span was not added, because the webhook's running recovery is still queueing.
    span_was_ignored: bool


class Remaining(NamedTuple):
    """The deliveries that a recovery is still waiting for."""

    total: int
    is_blocked: bool  # every one of them is behind an earlier event that waits for a retry


def recheck_counts(
    conn: Connection, webhook: Webhook, span: RecoverySpan, counted: RecoveryCounts, now: int
) -> RecoveryCounts:
    """Corrects counts from a reader, quickly enough to run in a write transaction.

    A count becomes 0 if no such delivery exists any more, and at least 1 if one may exist.
    """
    present = undelivered.has_any(conn, webhook, span, now)
    counts = RecoveryCounts._make(
        0 if found is False else max(count, 1)
        for count, found in zip(counted, present, strict=True)
    )
    # A large publish may have stored its skips only as a fan-out note so far.
    if span.missed and webhook.outage_at and fan_outs.accepted_before(conn, webhook.pk, span.until):
        return counts._replace(missed=max(counts.missed, 1))
    return counts


def start(
    conn: Connection, webhook: Webhook, span: RecoverySpan, found: SelectionCounts, now: int
) -> StartedRecovery:
    """Starts a recovery, or adds the span to the webhook's running recovery.

    The caller must have locked the account and the webhook.
    """
    last = job_table.latest_recovery(conn, webhook.pk)
    if not last or last.finished_at is not None or last.generation != webhook.generation:
        return StartedRecovery(_add(conn, webhook, span, found, now), False)
    if last.cursor is not None or not found.counts.total:
        return StartedRecovery(last, found.counts.total > 0)
    selected = replace(last.selected, span=span)
    found = replace(found, counts=last.queued.plus(found.counts))
    _suspend_if_ordered(conn, webhook)
    return StartedRecovery(job_table.restart(conn, last, selected, found), False)


def start_part(conn: Connection, webhook: Webhook, parent: Job, now: int) -> None:
    """Starts a part of a bulk recovery. The part runs beside any other recovery of the webhook."""
    counts = recheck_counts(conn, webhook, parent.span, RecoveryCounts(), now)
    if counts.total:
        _add(conn, webhook, parent.span, SelectionCounts(counts), now, parent.pk)


def count_queueing(conn: Connection, *which: ColumnElement[bool]) -> int:
    """Counts the running recoveries that have not queued all their deliveries yet."""
    query = select(func.count()).where(JOB_IS_RUNNING, job_table.HAS_CURSOR, *which)
    return conn.execute(query).scalar_one()


def step(conn: Connection, seen: Job, policy: Policy, now: int) -> None:
    """Queues the next chunk of deliveries, or first does work that must come before that."""
    wait_for_exclusive(conn, Exclusive.SWEEP)
    # Deliveries that a pause halted must be stored as failed before the recovery can find them.
    # The sweeper also does this, but it may be busy with other webhooks.
    if follow_ups.fail_halted_deliveries(conn, policy, now, seen.webhook_pk):
        return
    # Likewise, the recovery would pass over skips that exist only as fan-out notes.
    if unexpanded := fan_outs.accepted_before(conn, seen.webhook_pk, seen.span.until):
        fan_outs.expand_some(conn, unexpanded, now)
        return
    recovery, webhook = _lock_and_reload(conn, seen, now)
    if webhook is None or recovery.cursor is None or webhook.halted_at is not None:
        return
    if recovery.span != seen.span:  # a request added a span, so repeat the checks above
        return
    if chunk := queue_chunk(conn, recovery, recovery.cursor, webhook, now):
        queued, counts = recovery.queued.plus(chunk.queued), recovery.found.counts
        # The total must never be below what is queued. The parts are corrected at the end.
        counts = counts._replace(failed=counts.failed + max(0, queued.total - counts.total))
        found = replace(recovery.found, counts=counts)
        job_table.change(conn, recovery, cursor=chunk.next_cursor, queued=queued, found=found)
    else:
        _end_queueing(conn, recovery, webhook)
    lanes.wake(conn, [webhook.pk], now)


def count_remaining(conn: Connection, recovery: Job, now: int) -> Remaining:
    count = select(func.count()).select_from(queue).where(queue.c.recovery_pk == recovery.pk)
    leader = chains.LEADER.c
    is_stuck = chains.of_leader((leader.claim_token == 0) & (leader.due_at > now))
    # The stuck deliveries are counted only if all remaining ones are behind an earlier event.
    # Both counts are in one statement, because deliveries keep changing state.
    blocked = case(
        (count.where(queue.c.claim_token > BEHIND_EARLIER_EVENT).scalar_subquery() > 0, 0),
        else_=count.where(is_stuck).scalar_subquery(),
    )
    total, stuck = conn.execute(select(count.scalar_subquery(), blocked)).one()
    return Remaining(total, 0 < total == stuck)


def store_progress(conn: Connection, counted: Job, remaining: Remaining, now: int) -> None:
    """Stores the result of `count_remaining`, which ran on a reader, and may finish the recovery.

    A recovery does not wait for blocked deliveries, since that could take a whole retry schedule.
    """
    recovery, webhook = _lock_and_reload(conn, counted, now)
    if webhook is None or recovery.cursor is not None or recovery.queued != counted.queued:
        return
    done = max(0, recovery.queued.total - remaining.total)
    if remaining.is_blocked or not remaining.total:
        blocked = min(remaining.total, recovery.without_result)
        untried = recovery.counted_untried._replace(held_behind=blocked)
        job_table.change(conn, recovery, done=done, counted_untried=untried, finished_at=now)
    else:
        job_table.change(conn, recovery, done=done)


def _add(
    conn: Connection,
    webhook: Webhook,
    span: RecoverySpan,
    found: SelectionCounts,
    now: int,
    parent_pk: int | None = None,
) -> Job:
    selected = ResolvedSelection(webhook.account_pk, webhook.pk, span, NEVER)
    recovery = Job(
        kind="recovery",
        selected=selected,
        found=found,
        generation=webhook.generation,
        started_at=now,
    )
    if found.counts.total:
        _suspend_if_ordered(conn, webhook)
    else:
        recovery = replace(recovery, selected=selected.without_personal_data(None), finished_at=now)
    return job_table.add(conn, recovery, parent_pk)


def _suspend_if_ordered(conn: Connection, webhook: Webhook) -> None:
    if webhook.ordered:
        webhook_store.change(conn, webhook.pk, queueing_recovery=True)


def _end_queueing(conn: Connection, recovery: Job, webhook: Webhook) -> None:
    """Replaces the estimated totals with what was queued, and lets an ordered webhook send."""
    same_webhook = (
        background_jobs.c.webhook_pk == webhook.pk,
        background_jobs.c.generation == webhook.generation,
    )
    # Sending resumes when no other recovery is still queueing.
    if webhook.queueing_recovery and count_queueing(conn, *same_webhook) == 1:
        conn.execute(
            update(webhooks).where(webhooks.c.pk == webhook.pk).values(queueing_recovery=False)
        )
    job_table.change(
        conn,
        recovery,
        cursor=None,
        found=replace(recovery.found, counts=recovery.queued),
        selected=recovery.selected.without_personal_data(None),
    )


def _lock_and_reload(conn: Connection, seen: Job, now: int) -> tuple[Job, Webhook | None]:
    """Locks the webhook, and returns the current state of the recovery and the webhook.

    The webhook is None if the recovery has finished. If the webhook was paused or deleted since
    the recovery started, this function finishes the recovery.
    """
    webhook_store.lock(conn, [seen.webhook_pk])
    recovery = job_table.find(conn, seen.id)
    if recovery is None or recovery.finished_at is not None:
        return seen, None
    webhook = webhook_store.load(conn, [recovery.webhook_pk]).get(recovery.webhook_pk)
    if webhook and webhook.generation == recovery.generation:
        return recovery, webhook
    if recovery.cursor is not None:
        # By default the next recovery starts where the outage does, so it covers what is left.
        outages.extend_back(conn, recovery.webhook_pk, recovery.span.since)
    with_result = recovery.found.counts.total - recovery.without_result
    job_table.change(
        conn,
        recovery,
        done=recovery.done if recovery.delivered is None else with_result,
        counted_untried=recovery.stopped().counted_untried,
        selected=recovery.selected.without_personal_data(None),
        finished_at=now,
    )
    return recovery, None
