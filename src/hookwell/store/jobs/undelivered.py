"""What webhooks have not received: failed, missed in a pause, filtered out, or still waiting.

This says where each kind lies in an index, and counts it for one webhook.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, case, false, func, literal, select, true

from hookwell.domain.delivery.generations import is_halted
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import MAX_EXTRA_ATTEMPTS
from hookwell.domain.delivery.tiers import RETRY_TIERS
from hookwell.domain.jobs.recoveries import Recovery, RecoveryCounts, RecoverySpan
from hookwell.domain.records import Webhook
from hookwell.store.db.scans import Range, Scan, Unfinished
from hookwell.store.jobs.selections import narrowing
from hookwell.store.log.feeds import PUBLISHED
from hookwell.store.publish.kept_filters import AWAITS_A_FORMER_FILTER, EVER_FILTERED
from hookwell.store.queue import chains, filtered
from hookwell.store.queue.extra_attempts import BELOW_THE_LIMIT
from hookwell.store.queue.recovery_progress import RUNNING
from hookwell.store.schema import (
    BEHIND_EARLIER_EVENT,
    deliveries,
    events,
    queue,
    recoveries,
    skips,
    webhooks,
)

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
# An admin may have resent a cancelled one, which then failed. A resend raises `run`.
MAY_BE_RECOVERED = (
    ~deliveries.c.erased
    & deliveries.c.delivered_at.is_(None)
    & case((deliveries.c.run == 0, true()), else_=~_IS_CANCELLED)
)


class Kind(NamedTuple):
    counts_as: str  # a field of `RecoveryCounts`
    webhook_pk: ColumnElement[int] | None  # None for rows of `events`, which list their webhooks
    event_pk: ColumnElement[int]
    key: tuple[ColumnElement[int], ColumnElement[int]]  # the time of acceptance, and a number
    within: Sequence[ColumnElement[bool]]  # what the index answers, besides webhook and time
    tests: Sequence[ColumnElement[bool]]
    only_if_halted: bool = False  # only a webhook with `halted_at` has any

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

    def may_have_some(self, span: RecoverySpan) -> ColumnElement[bool]:
        """A test for rows of `webhooks`, which asks only the index."""
        if self.webhook_pk is None:
            own, required = events.c.account_pk == webhooks.c.account_pk, [EVER_FILTERED]
        else:
            own, required = self.webhook_pk == webhooks.c.pk, []
        in_span = self.key[0].between(span.since, span.until - 1)
        first = select(self.key[0]).where(own, *self.within, in_span).limit(1)
        return and_(*required, first.scalar_subquery().is_not(None))


def is_waiting(now: int, recovery_pk: int | None = None) -> ColumnElement[bool]:
    """A test for pending deliveries: whether it waits for a retry, or behind one that does.

    `recovery_pk` is the recovery that asks, which may have queued the earlier event already.
    """
    waits = case(
        (waits_for_a_retry(now), BELOW_THE_LIMIT),
        (queue.c.claim_token == BEHIND_EARLIER_EVENT, _is_stuck_behind(recovery_pk)),
        else_=false(),
    )
    queued = select(waits).where(queue.c.delivery_pk == deliveries.c.pk).correlate(deliveries)
    return case((queued.scalar_subquery(), ~_IS_HALTED & MAY_BE_RECOVERED), else_=false())


def waits_for_a_retry(now: int) -> ColumnElement[bool]:
    """A test for rows of `queue`."""
    return (
        queue.c.claim_token.in_([0, BEHIND_EARLIER_EVENT])
        & queue.c.tier.in_(RETRY_TIERS)
        & (queue.c.due_at > now)
    )


def _is_stuck_behind(recovery_pk: int | None = None) -> ColumnElement[bool]:
    """A test for held rows of `queue`. It leaves out those that a recovery is waiting for."""
    leader, earlier = chains.LEADER.c, deliveries.alias("earlier")
    may_go_early = select(
        (earlier.c.extra_attempts < MAX_EXTRA_ATTEMPTS) & earlier.c.delivered_at.is_(None)
    ).where(earlier.c.pk == leader.delivery_pk)
    has_failed = leader.tier.in_(RETRY_TIERS) & may_go_early.scalar_subquery()
    is_followed = select(func.count()).where(recoveries.c.pk == queue.c.recovery_pk, RUNNING)
    return chains.of_leader(has_failed | (leader.recovery_pk == (recovery_pk or 0))) & (
        is_followed.correlate(queue).scalar_subquery() == 0
    )


def to_recover(span: RecoverySpan, now: int) -> list[Kind]:
    kinds = [_stored_as("pending", "waiting", span, is_waiting(now))]
    if span.with_failed:
        halted = _stored_as("pending", "failed", span, _IS_HALTED, MAY_BE_RECOVERED)
        # In this order, none that a sweep stores as failed meanwhile is counted twice.
        kinds.append(_stored_as("failed", "failed", span, MAY_BE_RECOVERED))
        kinds.append(halted._replace(only_if_halted=True))
    if span.filtered:
        undecided = (AWAITS_A_FORMER_FILTER, ~_IS_HALTED, ~is_waiting(now))
        kinds += [_filtered_out(span), _stored_as("pending", "filtered", span, *undecided)]
    return [*kinds, _skipped(span)] if span.missed else kinds


def to_cancel(span: RecoverySpan) -> list[Kind]:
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
    """What a recovery of this span would send. `limit` bounds the count of each kind."""
    return _count(conn, webhook, span, to_recover(span, now), scan, limit)


def count_lost(conn: Connection, webhook: Webhook, scan: Scan, limit: int) -> RecoveryCounts:
    """All that will not be sent unless it is recovered, so without what waits for a retry."""
    return _count(conn, webhook, _ALL_TIME, _LOST, scan, limit)


def count_pending(conn: Connection, webhook: Webhook, scan: Scan, limit: int) -> int:
    """The deliveries that a pause or deletion would fail."""
    live = _stored_as(
        "pending", "waiting", _ALL_TIME, *([~_IS_HALTED] if webhook.halted_at else [])
    )
    return scan.count(conn, "pending", live.of_webhook(webhook.pk, _ALL_TIME), limit)


def has_caught_up_since(
    conn: Connection, webhook: Webhook, ended: Recovery, scan: Scan, limit: int
) -> bool:
    """Whether the webhook lacks less from the recovery's span than when the recovery ended."""
    span, untried = ended.span, ended.untried
    lacked = min(limit, (ended.failed_again or 0) + untried.held_behind + untried.stopped)
    # "Retry all now" is not about those that had failed for good before it.
    since = [] if span.with_failed else [deliveries.c.finished_at >= ended.started_at]
    kinds = [
        _stored_as("pending", "waiting", span, MAY_BE_RECOVERED),
        _stored_as("failed", "failed", span, MAY_BE_RECOVERED, *since),
        *([_skipped(span)] if span.missed else []),
    ]
    return lacked > 0 and _count(conn, webhook, span, kinds, scan, lacked).total < lacked


def count_retries(conn: Connection, webhook: Webhook, now: int, limit: int) -> int:
    """The deliveries that wait for a retry, and that a recovery would give an extra attempt."""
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
    """The deliveries that are held behind one that has failed, of the first `limit` held."""
    held = (
        select(_is_stuck_behind().label("is_stuck"))
        .select_from(queue)
        .where(
            queue.c.webhook_pk == webhook.pk,
            queue.c.generation == webhook.generation,
            queue.c.claim_token == BEHIND_EARLIER_EVENT,
            queue.c.tier.not_in(RETRY_TIERS),
        )
    )
    window = held.limit(limit).subquery()
    return conn.execute(select(func.count(case((window.c.is_stuck, 1))))).scalar_one()


def glance(
    conn: Connection, webhook: Webhook, span: RecoverySpan, now: int
) -> tuple[bool | None, ...]:
    """Quick enough for a writer: whether there is any of each kind, or None if it cannot tell."""

    def has_any(name: str) -> bool | None:
        kinds = [kind for kind in to_recover(span, now) if kind.counts_as == name]
        try:
            return _count(conn, webhook, span, kinds, Scan(), limit=1).total > 0
        except Unfinished:
            return None

    return tuple(map(has_any, RecoveryCounts._fields))


def _count(
    conn: Connection,
    webhook: Webhook,
    span: RecoverySpan,
    kinds: Sequence[Kind],
    scan: Scan,
    limit: int | None,
) -> RecoveryCounts:
    counts = dict.fromkeys(RecoveryCounts._fields, 0)
    for number, kind in enumerate(kinds):
        if webhook.halted_at is not None or not kind.only_if_halted:
            rows = kind.of_webhook(webhook.pk, span)
            counts[kind.counts_as] += scan.count(conn, number, rows, limit)
    return RecoveryCounts(**counts)


def _stored_as(
    status: str, counts_as: str, span: RecoverySpan, *tests: ColumnElement[bool]
) -> Kind:
    narrowed = narrowing(span, deliveries.c.event_pk, deliveries.c.event_type)
    within = [deliveries.c.status == status]
    if span.event is not None and not span.event.endswith("*"):
        within.append(narrowed.pop(0))  # there is an index by type
    key = (deliveries.c.created_at, deliveries.c.pk)
    webhook_pk, event_pk = deliveries.c.webhook_pk, deliveries.c.event_pk
    return Kind(counts_as, webhook_pk, event_pk, key, within, [*narrowed, *tests])


def _skipped(span: RecoverySpan) -> Kind:
    key, tests = (skips.c.accepted_at, skips.c.event_pk), narrowing(span, skips.c.event_pk)
    return Kind("missed", skips.c.webhook_pk, skips.c.event_pk, key, (), tests)


def _filtered_out(span: RecoverySpan) -> Kind:
    key, tests = (events.c.accepted_at, events.c.pk), narrowing(span, events.c.pk, events.c.type)
    return Kind("filtered", None, events.c.pk, key, [PUBLISHED], tests)


_LOST = [kind for kind in to_recover(_ALL_TIME, 0) if kind.counts_as != "waiting"]
