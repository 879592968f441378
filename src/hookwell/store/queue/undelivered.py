"""Counting what a webhook has not received: failed, missed in a pause, or still waiting."""

from sqlalchemy import ColumnElement, Connection, select

from hookwell.domain.delivery.generations import is_halted
from hookwell.domain.delivery.lines import RETRY_LINES
from hookwell.domain.records import RecoveryCounts, RecoverySpan, Webhook
from hookwell.store.db.scans import Range, Scan, Unfinished
from hookwell.store.schema import HELD, deliveries, queue, skips

_ALL_TIME = RecoverySpan(0, 2**62, missed=True)


def count(
    conn: Connection,
    webhook: Webhook,
    span: RecoverySpan,
    now: int,
    scan: Scan,
    limit: int | None = None,
) -> RecoveryCounts:
    """What a recovery of this span would send. `limit` bounds the count of each kind."""
    kinds = _ranges(webhook, span, now)
    return RecoveryCounts._make(_count(conn, ranges, scan, limit) for ranges in kinds)


def count_lost(conn: Connection, webhook: Webhook, scan: Scan, limit: int) -> RecoveryCounts:
    """All that will not be sent unless it is recovered, so without what waits for a retry."""
    failed, missed, _ = _ranges(webhook, _ALL_TIME, 0)
    return RecoveryCounts(_count(conn, failed, scan, limit), _count(conn, missed, scan, limit))


def count_pending(conn: Connection, webhook: Webhook, scan: Scan, limit: int) -> int:
    """The deliveries that a pause or deletion would fail."""
    within = [deliveries.c.webhook_pk == webhook.pk, deliveries.c.status == "pending"]
    live = ~is_halted(deliveries.c.generation, webhook.generation) if webhook.halted_at else None
    rows = Range((deliveries.c.created_at, deliveries.c.pk), within, live)
    return scan.count(conn, "pending", rows, limit)


def glance(
    conn: Connection, webhook: Webhook, span: RecoverySpan, now: int
) -> tuple[bool | None, ...]:
    """Quick enough for a writer: whether there is any of each kind, or None if it cannot tell."""

    def any_in(ranges: dict[str, Range]) -> bool | None:
        found: bool | None = False
        for name, rows in ranges.items():
            try:
                if Scan().count(conn, name, rows, limit=1):
                    return True
            except Unfinished:
                found = None
        return found

    return tuple(map(any_in, _ranges(webhook, span, now)))


def _count(conn: Connection, ranges: dict[str, Range], scan: Scan, limit: int | None) -> int:
    return sum(scan.count(conn, name, rows, limit) for name, rows in ranges.items())


def _ranges(webhook: Webhook, span: RecoverySpan, now: int) -> list[dict[str, Range]]:
    """Returns the index ranges that hold the failed, the missed and the waiting deliveries."""

    def stored_as(status: str, test: ColumnElement[bool]) -> Range:
        at = deliveries.c.created_at
        within = [deliveries.c.webhook_pk == webhook.pk, deliveries.c.status == status]
        return Range((at, deliveries.c.pk), [*within, at >= span.since], test, (span.until, 0))

    failed = {"failed": stored_as("failed", ~deliveries.c.erased)}
    if webhook.halted_at is not None:
        halted = is_halted(deliveries.c.generation, webhook.generation)
        failed["halted"] = stored_as("pending", halted & ~deliveries.c.erased)
    skipped = [skips.c.webhook_pk == webhook.pk, skips.c.accepted_at >= span.since]
    missed = Range((skips.c.accepted_at, skips.c.event_pk), skipped, below=(span.until, 0))
    awaits_a_retry = select(
        (queue.c.generation == webhook.generation)
        & queue.c.ticket.in_([0, HELD])
        & queue.c.line.in_(RETRY_LINES)
        & (queue.c.due_at > now)
    ).where(queue.c.delivery_pk == deliveries.c.pk)
    waiting = stored_as("pending", awaits_a_retry.scalar_subquery())
    return [failed, {"missed": missed} if span.missed else {}, {"waiting": waiting}]
