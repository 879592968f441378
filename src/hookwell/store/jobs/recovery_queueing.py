"""Queueing what a recovery sends, a chunk at a time."""

from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, false, literal, select, true, tuple_, update

from hookwell.domain.delivery.tiers import RECOVERY_TIER
from hookwell.domain.jobs.recoveries import Recovery
from hookwell.domain.records import Webhook
from hookwell.store.db.rows import among, keys
from hookwell.store.jobs.selections import narrowing
from hookwell.store.jobs.undelivered import MAY_BE_RECOVERED, is_waiting, waits_for_a_retry
from hookwell.store.log.feeds import PUBLISHED
from hookwell.store.publish import kept_filters, new_deliveries
from hookwell.store.publish.kept_filters import AWAITS_A_FORMER_FILTER, Recovered
from hookwell.store.queue import chains, extra_attempts, filtered, pending, recovery_progress
from hookwell.store.queue.pending import Entry
from hookwell.store.schema import deliveries, events, queue, skips

_CHUNK = 400
_CHUNK_BYTES = 8 * 1024 * 1024  # SQLite reads past an event's data to get to its later columns


class _Candidate(NamedTuple):
    created_at: int
    pk: int
    event_pk: int
    is_selected: bool
    needs_current_filter: bool
    failed: bool  # or else pending


def queue_chunk(conn: Connection, recovery: Recovery, webhook: Webhook, now: int) -> dict[str, Any]:
    """Returns the recovery's changed columns, or none if nothing was left."""
    # Missed events come last, as those that the filter leaves out would otherwise be taken twice.
    return (
        _queue_failed_and_waiting(conn, recovery, webhook, now)
        or _queue_filtered(conn, recovery, webhook, now)
        or _queue_missed(conn, recovery, webhook, now)
    )


def _queue_failed_and_waiting(
    conn: Connection, recovery: Recovery, webhook: Webhook, now: int
) -> dict[str, Any]:
    """Both kinds share one cursor, so that none is taken again after its new attempt has failed."""
    candidates = _after_the_cursor(conn, recovery, "failed", now) if recovery.with_failed else []
    if recovery.total_waiting or recovery.filtered:
        candidates += _after_the_cursor(conn, recovery, "pending", now)
    chunk = sorted(candidates)[:_CHUNK]
    if not chunk:
        return {}
    failed = [one for one in chunk if one.failed and one.is_selected]
    _replay(conn, recovery, webhook, failed, now)
    waiting = [one.pk for one in chunk if one.is_selected and not one.failed]
    _take_up_waiting(conn, recovery, waiting, now)
    undecided = _take_up_undecided(conn, recovery, webhook, chunk, now)
    return {
        "after_at": chunk[-1].created_at,
        "after_pk": chunk[-1].pk,
        "queued": recovery.queued + len(failed) + len(waiting) + undecided,
        "queued_waiting": recovery.queued_waiting + len(waiting),
        "queued_filtered": recovery.queued_filtered + undecided,
    }


def _after_the_cursor(
    conn: Connection, recovery: Recovery, status: str, now: int
) -> list[_Candidate]:
    place = (deliveries.c.created_at, deliveries.c.pk)
    tests = narrowing(recovery.span, deliveries.c.event_pk, deliveries.c.event_type)
    waits = is_waiting(now, recovery.pk) if recovery.total_waiting else false()
    is_lacking = MAY_BE_RECOVERED if status == "failed" else waits
    is_undecided = AWAITS_A_FORMER_FILTER if recovery.filtered else false()
    rows = conn.execute(
        select(*place, deliveries.c.event_pk, and_(*tests, is_lacking), and_(*tests, is_undecided))
        .where(deliveries.c.webhook_pk == recovery.webhook_pk, deliveries.c.status == status)
        .where(place[0].between(max(recovery.since, recovery.after_at), recovery.until - 1))
        .where(tuple_(*place) > (recovery.after_at, recovery.after_pk))
        .order_by(*place)
        .limit(_CHUNK)
    )
    return [_Candidate(*row, status == "failed") for row in rows]


def _take_up_waiting(conn: Connection, recovery: Recovery, pks: list[int], now: int) -> None:
    """Those that wait for a retry get an extra attempt. The others follow when that succeeds."""
    tested = select(queue.c.delivery_pk, waits_for_a_retry(now)).where(among(queue.c.delivery_pk))
    retries = [pk for pk, passes in conn.execute(tested, keys(pks)) if passes]
    extra_attempts.grant(conn, retries, now)
    moved = update(queue).where(among(queue.c.delivery_pk)).values(tier=RECOVERY_TIER)
    conn.execute(moved, keys(retries))
    recovery_progress.follow(conn, recovery, pks)


def _take_up_undecided(
    conn: Connection, recovery: Recovery, webhook: Webhook, chunk: list[_Candidate], now: int
) -> int:
    """Keeps a former filter from withdrawing them. Returns how many are new to the recovery."""
    undecided = [one.pk for one in chunk if one.needs_current_filter]
    if not undecided:
        return 0
    kept_filters.apply_current(conn, webhook, undecided, now)
    queued = select(queue.c.delivery_pk, queue.c.recovery_pk).where(among(queue.c.delivery_pk))
    new = [pk for pk, followed in conn.execute(queued, keys(undecided)) if followed != recovery.pk]
    recovery_progress.follow(conn, recovery, new)
    return len(new)


def _replay(
    conn: Connection, recovery: Recovery, webhook: Webhook, failed: list[_Candidate], now: int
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
    conn: Connection, recovery: Recovery, webhook: Webhook, now: int
) -> dict[str, Any]:
    """Goes through the account's events, which say whose filters left them out."""
    if not recovery.filtered:
        return {}
    place = (events.c.accepted_at, events.c.pk)
    cursor = (recovery.filtered_after_at, recovery.filtered_after_pk)
    rows = conn.execute(
        select(*place, events.c.size)
        .where(events.c.account_pk == webhook.account_pk, PUBLISHED, tuple_(*place) > cursor)
        .where(place[0].between(max(recovery.since, cursor[0]), recovery.until - 1))
        .order_by(*place)
        .limit(_CHUNK)
    ).all()
    sizes = accumulate(row.size for row in rows)
    chunk = [row for row, size in zip(rows, sizes, strict=True) if size <= _CHUNK_BYTES]
    if not chunk:
        return {}
    tests = narrowing(recovery.span, events.c.pk, events.c.type)
    tested = select(events.c.pk, and_(filtered.may_be_recovered(literal(webhook.pk)), *tests))
    found = conn.execute(tested.where(among(events.c.pk)), keys(row.pk for row in chunk)).all()
    if event_pks := [pk for pk, is_selected in found if is_selected]:
        _enqueue(
            conn, recovery, webhook, filtered.make_deliveries(conn, webhook, event_pks, now), now
        )
    return {
        "after_at": recovery.until,  # or the first cursor would find these new deliveries
        "filtered_after_at": chunk[-1].accepted_at,
        "filtered_after_pk": chunk[-1].pk,
        "queued": recovery.queued + len(event_pks),
        "queued_filtered": recovery.queued_filtered + len(event_pks),
    }


def _queue_missed(
    conn: Connection, recovery: Recovery, webhook: Webhook, now: int
) -> dict[str, Any]:
    if not recovery.missed:
        return {}
    place, cursor = (
        (skips.c.accepted_at, skips.c.event_pk),
        (recovery.skips_after_at, recovery.skips_after_pk),
    )
    rows = conn.execute(
        select(*place, and_(true(), *narrowing(recovery.span, skips.c.event_pk)))
        .where(skips.c.webhook_pk == webhook.pk, tuple_(*place) > cursor)
        .where(place[0].between(max(recovery.since, cursor[0]), recovery.until - 1))
        .order_by(*place)
        .limit(_CHUNK)
    ).all()
    if not rows:
        return {}
    if event_pks := [event_pk for _, event_pk, is_selected in rows if is_selected]:
        judged_as: Recovered = "filtered" if recovery.filtered else "missed"
        made = new_deliveries.make_up_for_skips(conn, webhook, event_pks, now, judged_as)
        _enqueue(conn, recovery, webhook, made, now)
    return {
        "after_at": recovery.until,  # or the first cursor would find these new deliveries
        "skips_after_at": rows[-1].accepted_at,
        "skips_after_pk": rows[-1].event_pk,
        "queued": recovery.queued + len(event_pks),
        "queued_missed": recovery.queued_missed + len(event_pks),
    }


def _enqueue(
    conn: Connection, recovery: Recovery, webhook: Webhook, delivery_pks: dict[int, int], now: int
) -> None:
    """`delivery_pks` maps each event's pk to that of its delivery."""
    keyed = select(events.c.pk, events.c.ordering_key).where(among(events.c.pk))
    lane = (webhook.pk, webhook.generation, RECOVERY_TIER)
    entries = [
        Entry(delivery_pks[event_pk], *lane, now, chains.of_event(webhook, key), event_pk)
        for event_pk, key in conn.execute(keyed, keys(delivery_pks)).all()
    ]
    pending.add(conn, entries)
    recovery_progress.follow(conn, recovery, delivery_pks.values())
