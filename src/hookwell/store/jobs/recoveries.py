"""A recovery sends one webhook the events that it has not received from a span of time.

A recovery has two phases. While it has a cursor, each step queues the next chunk of deliveries
(`recovery_queueing.py`). After that, it waits until each of those deliveries has had one attempt
or has ended in another way (`store/queue/recovery_progress.py`). A pause or a deletion of the
webhook ends the recovery in either phase.

A step takes a list of recoveries, and runs the same number of statements however long the list is.

An ordered webhook sends nothing while a recovery is queueing (`Webhook.queueing_recovery`), because
a newer event could otherwise be sent ahead of an older event that is not yet queued.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, case, false, func, select, true, update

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
from hookwell.store import schema
from hookwell.store.admin import follow_ups
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db import direct
from hookwell.store.db.rows import Packed, among, keys
from hookwell.store.db.sql import ZERO, Exclusive, wait_for_exclusive
from hookwell.store.jobs import job_table, undelivered
from hookwell.store.jobs.recovery_queueing import queue_chunks
from hookwell.store.jobs.selections import NOW
from hookwell.store.publish import fan_outs
from hookwell.store.queue import chains, lanes, outages, recovery_progress
from hookwell.store.schema import BEHIND_EARLIER_EVENT, background_jobs, queue, webhooks

ROWS_PER_STEP = 400  # the recoveries of a step share these equally

_job = background_jobs.c
_WITH_NOTES = select(schema.fan_outs.c.account_pk).where(schema.fan_outs.c.event_pk > ZERO)
_HAS_NOTES = Packed(
    select(_WITH_NOTES.where(among(schema.fan_outs.c.account_pk)).distinct().subquery()), tuple[int]
)
_SUSPEND = (
    update(webhooks)
    .where(among(webhooks.c.pk))
    .values(queueing_recovery=true(), revision=webhooks.c.revision + 1)
)
_STILL_QUEUEING = select(func.count()).where(
    _job.webhook_pk == webhooks.c.pk,
    _job.generation == webhooks.c.generation,
    recovery_progress.IS_RUNNING,
    job_table.HAS_CURSOR,
)
_LET_SEND = (
    update(webhooks)
    .where(among(webhooks.c.pk), _STILL_QUEUEING.scalar_subquery() == ZERO)
    .values(queueing_recovery=false())
)
_GENERATION = select(webhooks.c.generation).where(webhooks.c.pk == _job.webhook_pk)
_IS_STOPPED = _GENERATION.scalar_subquery().is_distinct_from(_job.generation)
_STOPPED = Packed(select(_job.pk).where(among(_job.pk), _IS_STOPPED), tuple[int])

_followed = select(func.count()).select_from(queue).where(queue.c.recovery_pk == _job.pk)
_leader = chains.LEADER.c
_IS_STUCK = chains.of_leader((_leader.claim_token == ZERO) & (_leader.due_at > NOW))
# The stuck deliveries are counted only if all remaining ones are behind an earlier event.
# Both counts are in one statement, because deliveries keep changing state.
_STUCK = case(
    (_followed.where(queue.c.claim_token > BEHIND_EARLIER_EVENT).scalar_subquery() > ZERO, ZERO),
    else_=_followed.where(_IS_STUCK).scalar_subquery(),
)
_REMAINING = Packed(
    select(_job.pk, _followed.scalar_subquery(), _STUCK, _IS_STOPPED).where(among(_job.pk)),
    tuple[int, int, int, bool],
)


class StartedRecovery(NamedTuple):
    recovery: Job
    # True if the span was not added, because the webhook's running recovery is still queueing.
    span_was_ignored: bool


class Remaining(NamedTuple):
    """The deliveries that a recovery is still waiting for."""

    recovery: Job
    total: int
    # True if the recovery can finish: its webhook was paused or deleted, or every remaining
    # delivery is behind an earlier event that waits for a retry, which could take a whole schedule.
    is_over: bool

    @property
    def done(self) -> int:
        return max(0, self.recovery.queued.total - self.total)

    @property
    def is_news(self) -> bool:
        return self.is_over or self.done != self.recovery.done


def recheck_counts(
    conn: Connection, webhook: Webhook, span: RecoverySpan, counted: RecoveryCounts, now: int
) -> RecoveryCounts:
    """Corrects counts from a reader, quickly enough to run in a write transaction.

    A count becomes 0 if no such delivery exists any more, and at least 1 if one may exist.
    """
    least = _at_least(conn, [webhook], span, now)[webhook.pk]
    return RecoveryCounts._make(
        one and max(one, count) for one, count in zip(least, counted, strict=True)
    )


def start(
    conn: Connection, webhook: Webhook, span: RecoverySpan, found: SelectionCounts, now: int
) -> StartedRecovery:
    """Starts a recovery, or adds the span to the webhook's running recovery.

    The caller must have locked the account and the webhook.
    """
    last = job_table.latest_recovery(conn, webhook.pk)
    if not last or last.finished_at is not None or last.generation != webhook.generation:
        new = _new(webhook, span, found, now)
        if found.counts.total:
            _suspend_ordered(conn, [webhook])
        else:
            new = replace(new, selected=new.selected.without_personal_data(None), finished_at=now)
        return StartedRecovery(job_table.add(conn, new), False)
    if last.cursor is not None or not found.counts.total:
        return StartedRecovery(last, found.counts.total > 0)
    selected = replace(last.selected, span=span)
    found = replace(found, counts=last.queued.plus(found.counts))
    _suspend_ordered(conn, [webhook])
    return StartedRecovery(job_table.restart(conn, last, selected, found), False)


def start_parts(
    conn: Connection, parent: Job, owners: Mapping[int, Webhook], each: int, now: int
) -> None:
    """Starts parts of a bulk recovery, and lets each go through its first `each` rows.

    A part runs beside any other recovery of its webhook. The caller must have locked the accounts
    and the webhooks, and must wake the lanes.
    """
    least = _at_least(conn, owners.values(), parent.span, now)
    new = [
        _new(owners[pk], parent.span, SelectionCounts(counts), now)
        for pk, counts in sorted(least.items())
        if counts.total
    ]
    if new:
        _suspend_ordered(conn, (owners[one.webhook_pk] for one in new))
        parts = job_table.add_all(conn, new, parent.pk)
        if each:
            _queue_next(conn, parts, owners, each, now)


def step(conn: Connection, seen: Sequence[Job], now: int) -> list[Job]:
    """Queues the next chunk of each recovery. They must have the same span and different webhooks.

    Returns the recoveries that cannot continue until `prepare` has been called.
    """
    wait_for_exclusive(conn, Exclusive.SWEEP)
    # A request may have added another span. Such a recovery continues in a later step.
    queueing = [
        one for one in _lock_and_reload(conn, seen, now) if one.cursor and one.span == seen[0].span
    ]
    if not queueing:
        return []
    owners = webhook_store.load(conn, [one.webhook_pk for one in queueing])
    unready = _queue_next(conn, queueing, owners, max(1, ROWS_PER_STEP // len(queueing)), now)
    lanes.wake(conn, owners, now)
    return unready


def prepare(conn: Connection, recovery: Job, policy: Policy, now: int) -> None:
    """Does some of the work that must come before a recovery can find its deliveries."""
    wait_for_exclusive(conn, Exclusive.SWEEP)
    # Deliveries that a pause halted must be stored as failed. The sweeper also does this, but it
    # may be busy with other webhooks.
    if follow_ups.fail_halted_deliveries(conn, policy, now, recovery.webhook_pk):
        return
    # Likewise, the recovery would pass over skips that exist only as fan-out notes.
    if unexpanded := fan_outs.accepted_before(conn, recovery.webhook_pk, recovery.span.until):
        fan_outs.expand_some(conn, unexpanded, now)


def count_remaining(conn: Connection, recoveries: Sequence[Job], now: int) -> list[Remaining]:
    by_pk = {one.pk: one for one in recoveries}
    return [
        Remaining(by_pk[pk], total, is_stopped or total == stuck)
        for pk, total, stuck, is_stopped in _REMAINING.all(conn, keys(by_pk) | {"now": now})
    ]


def store_progress(conn: Connection, counted: Sequence[Remaining], now: int) -> None:
    """Stores the result of `count_remaining`, which ran on a reader, and finishes recoveries."""
    by_pk = {one.recovery.pk: one for one in counted}
    changed = []
    for recovery in _lock_and_reload(conn, [one.recovery for one in counted], now):
        remaining = by_pk[recovery.pk]
        if recovery.cursor is not None or recovery.queued != remaining.recovery.queued:
            continue
        if remaining.is_over:
            blocked = min(remaining.total, recovery.without_result)
            untried = recovery.counted_untried._replace(held_behind=blocked)
            changed.append(
                replace(recovery, done=remaining.done, counted_untried=untried, finished_at=now)
            )
        else:
            changed.append(replace(recovery, done=remaining.done))
    job_table.save(conn, changed)


def _new(webhook: Webhook, span: RecoverySpan, found: SelectionCounts, now: int) -> Job:
    return Job(
        kind="recovery",
        selected=ResolvedSelection(webhook.account_pk, webhook.pk, span, NEVER),
        found=found,
        generation=webhook.generation,
        started_at=now,
    )


def _at_least(
    conn: Connection, owners: Collection[Webhook], span: RecoverySpan, now: int
) -> dict[int, RecoveryCounts]:
    least = undelivered.at_least(conn, (one.pk for one in owners), span, now)
    # A large publish may have stored its skips only as a fan-out note so far.
    for pk in _with_notes(conn, [one for one in owners if span.missed and one.outage_at], span):
        least[pk] = least[pk]._replace(missed=1)
    return least


def _with_notes(conn: Connection, owners: Collection[Webhook], span: RecoverySpan) -> set[int]:
    """Returns the webhooks whose accounts have fan-out notes from before the end of the span."""
    one_of = {one.account_pk: one.pk for one in owners}
    noted = {
        account_pk
        for (account_pk,) in (_HAS_NOTES.all(conn, keys(one_of)) if owners else ())
        if fan_outs.accepted_before(conn, one_of[account_pk], span.until)
    }
    return {one.pk for one in owners if one.account_pk in noted}


def _suspend_ordered(conn: Connection, owners: Iterable[Webhook]) -> None:
    if ordered := [one.pk for one in owners if one.ordered]:
        direct.execute(conn, _SUSPEND, keys(ordered))


def _queue_next(
    conn: Connection, recoveries: Sequence[Job], owners: Mapping[int, Webhook], each: int, now: int
) -> list[Job]:
    """Queues and saves a chunk of each recovery, except those that it returns for `prepare`."""
    unready = _with_notes(conn, owners.values(), recoveries[0].span)
    unready |= {pk for pk, one in owners.items() if one.halted_at is not None}
    if ready := [one for one in recoveries if one.webhook_pk not in unready]:
        advanced = [_with_totals(one) for one in queue_chunks(conn, ready, owners, each, now)]
        job_table.save(conn, advanced)
        ended = (owners[one.webhook_pk] for one in advanced if one.cursor is None)
        # Sending resumes when no other recovery of the webhook is still queueing.
        if suspended := [one.pk for one in ended if one.ordered or one.queueing_recovery]:
            direct.execute(conn, _LET_SEND, keys(suspended))
    return [one for one in recoveries if one.webhook_pk in unready]


def _with_totals(recovery: Job) -> Job:
    """Corrects the estimated totals after a chunk, and after the last chunk replaces them."""
    if recovery.cursor is None:
        found = replace(recovery.found, counts=recovery.queued)
        return replace(
            recovery, found=found, selected=recovery.selected.without_personal_data(None)
        )
    # The total must never be below what is queued.
    counts = recovery.found.counts
    counts = counts.plus(RecoveryCounts(failed=max(0, recovery.queued.total - counts.total)))
    return replace(recovery, found=replace(recovery.found, counts=counts))


def _lock_and_reload(conn: Connection, seen: Sequence[Job], now: int) -> list[Job]:
    """Locks the webhooks, and returns the current state of the recoveries that continue.

    This finishes a recovery whose webhook was paused or deleted since the recovery started.
    """
    pks = [one.pk for one in seen]
    webhook_store.lock.defer(conn, [one.webhook_pk for one in seen])
    read_stopped = _STOPPED.defer(conn, keys(pks))
    running = job_table.load(conn, pks)
    stopped = {pk for (pk,) in read_stopped()}
    job_table.save(conn, [_stop(conn, one, now) for one in running if one.pk in stopped])
    return [one for one in running if one.pk not in stopped]


def _stop(conn: Connection, recovery: Job, now: int) -> Job:
    if recovery.cursor is not None:
        # By default the next recovery starts where the outage does, so it covers what is left.
        outages.extend_back(conn, recovery.webhook_pk, recovery.span.since)
    with_result = recovery.found.counts.total - recovery.without_result
    return replace(
        recovery.stopped(),
        done=recovery.done if recovery.delivered is None else with_result,
        selected=recovery.selected.without_personal_data(None),
        finished_at=now,
    )
