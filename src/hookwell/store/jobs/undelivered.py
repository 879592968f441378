"""Finds and counts the events that a webhook has not received.

Such an event has failed, was missed during a pause, was left out by the filter, or is waiting for
a retry. Each case is stored differently, and a `Source` describes the index range that contains it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    and_,
    case,
    cast,
    false,
    func,
    literal,
    literal_column,
    or_,
    select,
    true,
)

from hookwell.domain.delivery.generations import is_halted
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import MAX_EXTRA_ATTEMPTS
from hookwell.domain.delivery.tiers import RETRY_TIERS
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import RecoveryCounts, RecoverySpan
from hookwell.domain.records import Webhook
from hookwell.store.db.rows import NUMBER, Packed, among, keys
from hookwell.store.db.scans import WINDOW_ROWS, Range, Scan
from hookwell.store.jobs.selections import NOW, SINCE, UNTIL, criteria, parameters, shape_of
from hookwell.store.publish import filtered
from hookwell.store.publish.kept_filters import AWAITS_A_FORMER_FILTER, EVER_FILTERED
from hookwell.store.queue import chains, recovery_progress
from hookwell.store.queue.extra_attempts import BELOW_THE_LIMIT
from hookwell.store.schema import (
    BEHIND_EARLIER_EVENT,
    PUBLISHED,
    background_jobs,
    deliveries,
    events,
    queue,
    skips,
    webhooks,
)

Number = ColumnElement[int] | int

# `direct` cannot run a statement whose parameter is a list.
_UNCLAIMED = [literal_column(str(token), NUMBER) for token in (0, BEHIND_EARLIER_EVENT)]
_RETRY_TIERS = [literal_column(str(tier), NUMBER) for tier in RETRY_TIERS]
_ALL_TIME = RecoverySpan(0, NEVER, missed=True)
_owner = webhooks.alias("owner")
_GENERATION = (
    select(_owner.c.generation)
    .where(_owner.c.pk == deliveries.c.webhook_pk)
    .correlate(deliveries)
    .scalar_subquery()
)
_IS_HALTED = is_halted(deliveries.c.generation, _GENERATION)

_IS_CANCELLED = (
    select(events.c.cancelled).where(events.c.pk == deliveries.c.event_pk).scalar_subquery()
)
# The condition that a recovery may send a delivery. An admin may have resent the delivery of a
# cancelled event, which then failed. A resend raises `run`, so the event is read only in that case.
MAY_BE_RECOVERED = (
    ~deliveries.c.erased
    & deliveries.c.delivered_at.is_(None)
    & case((deliveries.c.run == 0, true()), else_=~_IS_CANCELLED)
)


class Source(NamedTuple):
    """The rows that record one sort of undelivered event."""

    counts_as: str  # a field of `RecoveryCounts`
    webhook_pk: ColumnElement[int] | None  # None for rows of `events`, which list their webhooks
    event_pk: ColumnElement[int]
    key: tuple[ColumnElement[int], ColumnElement[int]]  # the time of acceptance, and a pk
    within: Sequence[ColumnElement[bool]]  # further conditions that the index covers
    tests: Sequence[ColumnElement[bool]]  # conditions that must be checked on each row
    only_if_halted: bool = False  # only a webhook with `halted_at` set has such rows

    def of_webhook(self, webhook_pk: int, span: RecoverySpan) -> Range:
        tests = list(self.tests)
        if self.webhook_pk is None:
            owner = select(webhooks.c.account_pk).where(webhooks.c.pk == webhook_pk, EVER_FILTERED)
            own = events.c.account_pk == owner.scalar_subquery()
            tests.append(filtered.may_be_recovered(literal(webhook_pk)))
        else:
            own = self.webhook_pk == webhook_pk
        within = [own, *self.within, self.key[0] >= span.since]
        return Range(self.key, within, and_(*tests) if tests else None, (span.until, 0))

    def has_rows(self) -> ColumnElement[bool]:
        """Returns the condition that a row of `webhooks` has index entries in the span."""
        return self._if_possible(self.in_span().limit(1).scalar_subquery().is_not(None))

    def may_have_some(self) -> ColumnElement[bool]:
        """Returns the condition that a row of `webhooks` may have undelivered events in the span.

        It tests one window of rows, and is also true if that was not enough to decide.
        """
        tests = list(self.tests)
        if self.webhook_pk is None:
            tests.append(filtered.may_be_recovered(webhooks.c.pk))
        newest_first = self.in_span().order_by(*(column.desc() for column in self.key))
        window = newest_first.add_columns(and_(true(), *tests).label("passes")).limit(WINDOW_ROWS)
        time, passes = window.subquery().c
        passing = select(time).where(passes).limit(1).scalar_subquery()
        last = newest_first.offset(WINDOW_ROWS - 1).limit(1).scalar_subquery()
        return self._if_possible(func.coalesce(passing, last).is_not(None))

    def in_span(self) -> Select[int]:
        """Selects the times from `SINCE` to `UNTIL` of the index entries of a row of `webhooks`."""
        if self.webhook_pk is None:
            own = events.c.account_pk == webhooks.c.account_pk
        else:
            own = self.webhook_pk == webhooks.c.pk
        at = self.key[0]
        return select(at).where(own, *self.within, at >= SINCE, at < UNTIL).correlate(webhooks)

    def _if_possible(self, test: ColumnElement[bool]) -> ColumnElement[bool]:
        if self.webhook_pk is None:
            return case((EVER_FILTERED, test), else_=false())
        if self.only_if_halted:
            return case((webhooks.c.halted_at.is_not(None), test), else_=false())
        return test


def is_waiting(now: Number, recovery_pk: Number = 0) -> ColumnElement[bool]:
    """Returns the condition that a pending delivery waits for a retry, or behind one that does.

    `recovery_pk` is the calling recovery, which may already have queued the earlier delivery.
    """
    waits = case(
        (waits_for_a_retry(now), BELOW_THE_LIMIT),
        (queue.c.claim_token == BEHIND_EARLIER_EVENT, _is_stuck_behind(recovery_pk)),
        else_=false(),
    )
    queued = select(waits).where(queue.c.delivery_pk == deliveries.c.pk).correlate(deliveries)
    return case((queued.scalar_subquery(), ~_IS_HALTED & MAY_BE_RECOVERED), else_=false())


def waits_for_a_retry(now: Number) -> ColumnElement[bool]:
    """Returns the condition that a row of `queue` waits for a retry that is not yet due."""
    return (
        queue.c.claim_token.in_(_UNCLAIMED)
        & queue.c.tier.in_(_RETRY_TIERS)
        & (queue.c.due_at > now)
    )


def _is_stuck_behind(recovery_pk: Number = 0) -> ColumnElement[bool]:
    """Returns the condition that a row of `queue` is behind an earlier delivery that has failed.

    Rows that a running recovery is already waiting for do not match.
    """
    leader, earlier = chains.LEADER.c, deliveries.alias("earlier")
    may_go_early = select(
        (earlier.c.extra_attempts < MAX_EXTRA_ATTEMPTS) & earlier.c.delivered_at.is_(None)
    ).where(earlier.c.pk == leader.delivery_pk)
    has_failed = leader.tier.in_(_RETRY_TIERS) & may_go_early.scalar_subquery()
    is_followed = select(func.count()).where(
        background_jobs.c.pk == queue.c.recovery_pk, recovery_progress.IS_RUNNING
    )
    return chains.of_leader(has_failed | (leader.recovery_pk == recovery_pk)) & (
        is_followed.correlate(queue).scalar_subquery() == 0
    )


def to_recover(span: RecoverySpan, now: Number) -> list[Source]:
    sources = [_stored_as("pending", "waiting", span, is_waiting(now))]
    if span.with_failed:
        halted = _stored_as("pending", "failed", span, _IS_HALTED, MAY_BE_RECOVERED)
        # In this order, a delivery that a sweep stores as failed meanwhile is not counted twice.
        sources.append(_stored_as("failed", "failed", span, MAY_BE_RECOVERED))
        sources.append(halted._replace(only_if_halted=True))
    if span.filtered:
        undecided = (AWAITS_A_FORMER_FILTER, ~_IS_HALTED, ~is_waiting(now))
        sources += [_filtered_out(span), _stored_as("pending", "filtered", span, *undecided)]
    return [*sources, _skipped(span)] if span.missed else sources


def to_cancel(span: RecoverySpan) -> list[Source]:
    failed = _stored_as("failed", "failed", span, ~deliveries.c.erased)
    return [_stored_as("pending", "waiting", span), failed, _skipped(span)]


def count(
    conn: Connection,
    webhook: Webhook,
    span: RecoverySpan,
    now: int,
    scan: Scan,
    limit: int | None = None,
) -> RecoveryCounts:
    """Counts what a recovery of this span would send, up to `limit` from each source."""
    return _count(conn, webhook, span, to_recover(span, now), scan, limit)


def count_lost(conn: Connection, webhook: Webhook, scan: Scan, limit: int) -> RecoveryCounts:
    """Counts the events that only a recovery would send. Pending retries are not included."""
    return _count(conn, webhook, _ALL_TIME, _LOST, scan, limit)


def count_pending(conn: Connection, webhook: Webhook, scan: Scan, limit: int) -> int:
    """Counts the deliveries that a pause or deletion would fail."""
    live = _stored_as(
        "pending", "waiting", _ALL_TIME, *([~_IS_HALTED] if webhook.halted_at else [])
    )
    return scan.count(conn, "pending", live.of_webhook(webhook.pk, _ALL_TIME), limit)


def has_caught_up_since(
    conn: Connection, webhook: Webhook, ended: Job, scan: Scan, limit: int
) -> bool:
    """Returns whether fewer events of the span are undelivered than when the recovery ended."""
    span, untried = ended.span, ended.untried
    lacked = min(limit, (ended.failed_again or 0) + untried.held_behind + untried.stopped)
    # "Retry all now" ignores the deliveries that had already failed when it started.
    since = [] if span.with_failed else [deliveries.c.finished_at >= ended.started_at]
    sources = [
        _stored_as("pending", "waiting", span, MAY_BE_RECOVERED),
        _stored_as("failed", "failed", span, MAY_BE_RECOVERED, *since),
        *([_skipped(span)] if span.missed else []),
    ]
    return lacked > 0 and _count(conn, webhook, span, sources, scan, lacked).total < lacked


def count_retries(conn: Connection, webhook: Webhook, now: int, limit: int) -> int:
    """Counts the deliveries that wait for a retry and would get an extra attempt in a recovery."""
    may_have_one = select(BELOW_THE_LIMIT & MAY_BE_RECOVERED).where(
        deliveries.c.pk == queue.c.delivery_pk
    )
    later = select(queue.c.due_at).where(
        queue.c.webhook_pk == webhook.pk,
        queue.c.generation == webhook.generation,
        waits_for_a_retry(now),
        may_have_one.scalar_subquery(),
    )
    return conn.execute(
        select(func.count()).select_from(later.limit(limit).subquery())
    ).scalar_one()


def count_behind(conn: Connection, webhook: Webhook, limit: int) -> int:
    """Counts the deliveries behind an earlier one that has failed, looking at `limit` at most."""
    behind = (
        select(_is_stuck_behind().label("is_stuck"))
        .select_from(queue)
        .where(
            queue.c.webhook_pk == webhook.pk,
            queue.c.generation == webhook.generation,
            queue.c.claim_token == BEHIND_EARLIER_EVENT,
            queue.c.tier.not_in(RETRY_TIERS),
        )
    )
    window = behind.limit(limit).subquery()
    return conn.execute(select(func.count(case((window.c.is_stuck, 1))))).scalar_one()


def at_least(
    conn: Connection, webhook_pks: Iterable[int], span: RecoverySpan, now: int
) -> dict[int, RecoveryCounts]:
    """Returns, for each webhook and reason, 1 if the span may have such an event, and otherwise 0.

    This reads one window of rows for each, which is quick enough for a write transaction.
    """
    rows = _at_least(shape_of(span)).all(conn, parameters(span, now) | keys(webhook_pks))
    return {pk: RecoveryCounts(*counts) for pk, *counts in rows}


@cache
def _at_least(shape: RecoverySpan) -> Packed[tuple[int, ...]]:
    sources = to_recover(shape, NOW)
    found = (
        or_(false(), *(one.may_have_some() for one in sources if one.counts_as == name))
        for name in RecoveryCounts._fields
    )
    query = select(webhooks.c.pk, *(cast(one, Integer) for one in found))
    return Packed(query.where(among(webhooks.c.pk)), tuple[int, ...])


def _count(
    conn: Connection,
    webhook: Webhook,
    span: RecoverySpan,
    sources: Sequence[Source],
    scan: Scan,
    limit: int | None,
) -> RecoveryCounts:
    counts = dict.fromkeys(RecoveryCounts._fields, 0)
    for number, source in enumerate(sources):
        if webhook.halted_at is not None or not source.only_if_halted:
            rows = source.of_webhook(webhook.pk, span)
            counts[source.counts_as] += scan.count(conn, number, rows, limit)
    return RecoveryCounts(**counts)


def _stored_as(
    status: str, counts_as: str, span: RecoverySpan, *tests: ColumnElement[bool]
) -> Source:
    selecting = criteria(span, deliveries.c.event_pk, deliveries.c.event_type)
    within = [deliveries.c.status == status]
    if span.event is not None and not span.event.endswith("*"):
        within.append(selecting.pop(0))  # an index covers the exact event type
    key = (deliveries.c.created_at, deliveries.c.pk)
    webhook_pk, event_pk = deliveries.c.webhook_pk, deliveries.c.event_pk
    return Source(counts_as, webhook_pk, event_pk, key, within, [*selecting, *tests])


def _skipped(span: RecoverySpan) -> Source:
    key, tests = (skips.c.accepted_at, skips.c.event_pk), criteria(span, skips.c.event_pk)
    return Source("missed", skips.c.webhook_pk, skips.c.event_pk, key, (), tests)


def _filtered_out(span: RecoverySpan) -> Source:
    key, tests = (events.c.accepted_at, events.c.pk), criteria(span, events.c.pk, events.c.type)
    return Source("filtered", None, events.c.pk, key, [PUBLISHED], tests)


_LOST = [source for source in to_recover(_ALL_TIME, 0) if source.counts_as != "waiting"]
