"""Recoveries: queueing, a chunk at a time, what a webhook has not received from a span of time."""

import uuid
from dataclasses import asdict, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, insert, select, tuple_, update

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.lines import RECOVERY_LINE
from hookwell.domain.records import Recovery, RecoveryCounts, RecoverySpan, Webhook
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.maintenance import sweeps
from hookwell.store.publish import fan_outs, new_deliveries
from hookwell.store.queue import chains, lanes, outages, pending
from hookwell.store.queue.pending import Entry
from hookwell.store.queue.recovery_progress import RUNNING
from hookwell.store.schema import deliveries, events, queue, recoveries, skips, webhooks

_CHUNK = 500
_SELECT: Select[*tuple[Any, ...]] = select(
    *(recoveries.c[field.name] for field in fields(Recovery))
)


class _Candidate(NamedTuple):
    created_at: int
    pk: int
    event_pk: int
    failed: bool  # or else pending


def start(
    conn: Connection,
    webhook: Webhook,
    span: RecoverySpan,
    counts: RecoveryCounts,
    earlier: int,
    now: int,
) -> Recovery:
    recovery_id = str(uuid.uuid4())
    conn.execute(
        insert(recoveries).values(
            id=recovery_id,
            webhook_pk=webhook.pk,
            generation=webhook.generation,
            earlier=earlier,
            delivered=0,
            failed_again=0,
            started_at=now,
            finished_at=None if counts.total else now,
            **_totals(counts),
            **asdict(span),
        )
    )
    if counts.total and webhook.ordered:
        webhook_store.change(conn, webhook.pk, gathering=True)
    return Recovery(*conn.execute(_SELECT.where(recoveries.c.id == recovery_id)).one())


def find(conn: Connection, recovery_id: str) -> Recovery | None:
    row = conn.execute(_SELECT.where(recoveries.c.id == recovery_id)).first()
    return Recovery(*row) if row else None


def latest(conn: Connection, webhook_pk: int) -> Recovery | None:
    query = _SELECT.where(recoveries.c.webhook_pk == webhook_pk).order_by(recoveries.c.pk.desc())
    row = conn.execute(query.limit(1)).first()
    return Recovery(*row) if row else None


def running(conn: Connection) -> list[Recovery]:
    return [Recovery(*row) for row in conn.execute(_SELECT.where(RUNNING))]


def reopen(
    conn: Connection,
    recovery: Recovery,
    webhook: Webhook,
    span: RecoverySpan,
    more: RecoveryCounts,
    earlier: int,
) -> Recovery:
    """Gives another span of time to a running recovery that has queued all of its first."""
    anew = {"all_queued": False, "after_at": 0, "after_pk": 0, "earlier": earlier}
    anew |= _totals(recovery.queued_counts.plus(more))
    conn.execute(
        update(recoveries).where(recoveries.c.pk == recovery.pk).values(anew | asdict(span))
    )
    if webhook.ordered:
        webhook_store.change(conn, webhook.pk, gathering=True)
    return Recovery(*conn.execute(_SELECT.where(recoveries.c.pk == recovery.pk)).one())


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
    progress = _queue_failed_and_waiting(conn, recovery, webhook, now)
    progress = progress or _queue_missed(conn, recovery, webhook, now)
    if not progress:
        progress = {"all_queued": True, **_totals(recovery.queued_counts)}
        conn.execute(update(webhooks).where(webhooks.c.pk == webhook.pk).values(gathering=False))
    conn.execute(update(recoveries).where(recoveries.c.pk == recovery.pk).values(progress))
    lanes.wake(conn, [webhook.pk], now)


def note_progress(conn: Connection, counted: Recovery, still_untried: int, now: int) -> None:
    """Stores a count from `recovery_progress.untried`, which is made on a reader."""
    recovery, webhook = _locked(conn, counted, now)
    if webhook is not None and recovery.all_queued and recovery.queued == counted.queued:
        values = {
            "done": recovery.queued - still_untried,
            "finished_at": None if still_untried else now,
        }
        conn.execute(update(recoveries).where(recoveries.c.pk == recovery.pk).values(values))


def _totals(counts: RecoveryCounts) -> dict[str, int]:
    return {"total": counts.total, "total_missed": counts.missed, "total_waiting": counts.waiting}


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
    conn.execute(update(recoveries).where(recoveries.c.pk == recovery.pk).values(finished_at=now))
    return recovery, None


def _deliveries_in(webhook_pk: int, span: RecoverySpan, status: str) -> list[ColumnElement[bool]]:
    return [
        deliveries.c.webhook_pk == webhook_pk,
        deliveries.c.status == status,
        deliveries.c.created_at >= span.since,
        deliveries.c.created_at < span.until,
        ~deliveries.c.erased,
    ]


def _skips_in(webhook_pk: int, span: RecoverySpan) -> list[ColumnElement[bool]]:
    at = skips.c.accepted_at
    return [skips.c.webhook_pk == webhook_pk, at >= span.since, at < span.until]


def _queue_failed_and_waiting(
    conn: Connection, recovery: Recovery, webhook: Webhook, now: int
) -> dict[str, Any]:
    """Queues a chunk, and returns the recovery's changed columns, or none if nothing was left.

    Both kinds share one cursor, so that no delivery is taken again after its new attempt has
    failed.
    """
    candidates = _after_the_cursor(conn, recovery, "failed")
    if recovery.total_waiting:
        candidates += _after_the_cursor(conn, recovery, "pending")
    chunk = sorted(candidates)[:_CHUNK]
    if not chunk:
        return {}
    failed = [one for one in chunk if one.failed]
    _replay(conn, webhook, failed, now)
    brought_forward = conn.execute(
        update(queue)
        .where(among(queue.c.delivery_pk), queue.c.ticket <= 0, queue.c.due_at > now)
        .values(line=RECOVERY_LINE, due_at=now),
        keys(one.pk for one in chunk if not one.failed),
    ).rowcount
    return {
        "after_at": chunk[-1].created_at,
        "after_pk": chunk[-1].pk,
        "queued": recovery.queued + len(failed) + brought_forward,
        "queued_waiting": recovery.queued_waiting + brought_forward,
    }


def _after_the_cursor(conn: Connection, recovery: Recovery, status: str) -> list[_Candidate]:
    place = (deliveries.c.created_at, deliveries.c.pk)
    rest = replace(recovery.span, since=max(recovery.since, recovery.after_at))
    rows = conn.execute(
        select(*place, deliveries.c.event_pk)
        .where(*_deliveries_in(recovery.webhook_pk, rest, status))
        .where(tuple_(*place) > (recovery.after_at, recovery.after_pk))
        .order_by(*place)
        .limit(_CHUNK)
    )
    return [_Candidate(*row, status == "failed") for row in rows]


def _replay(conn: Connection, webhook: Webhook, failed: list[_Candidate], now: int) -> None:
    replayed = (
        update(deliveries)
        .where(among(deliveries.c.pk))
        .values(
            status="pending",
            generation=webhook.generation,
            run=deliveries.c.run + 1,
            attempts=0,
            finished_at=None,
            streak=None,
        )
    )
    conn.execute(replayed, keys(one.pk for one in failed))
    _enqueue(conn, webhook, {one.event_pk: one.pk for one in failed}, now)


def _queue_missed(
    conn: Connection, recovery: Recovery, webhook: Webhook, now: int
) -> dict[str, Any]:
    if not recovery.missed:
        return {}
    event_pks = conn.scalars(
        select(skips.c.event_pk)
        .where(*_skips_in(webhook.pk, recovery.span))
        .order_by(skips.c.accepted_at, skips.c.event_pk)
        .limit(_CHUNK)
    ).all()
    if not event_pks:
        return {}
    _enqueue(conn, webhook, new_deliveries.make_up_for_skips(conn, webhook, event_pks), now)
    return {
        "after_at": recovery.until,  # or the cursor would find these new deliveries
        "queued": recovery.queued + len(event_pks),
        "queued_missed": recovery.queued_missed + len(event_pks),
    }


def _enqueue(conn: Connection, webhook: Webhook, delivery_pks: dict[int, int], now: int) -> None:
    """`delivery_pks` maps each event's pk to that of its delivery."""
    keyed = select(events.c.pk, events.c.ordering_key).where(among(events.c.pk))
    lane = (webhook.pk, webhook.generation, RECOVERY_LINE)
    entries = [
        Entry(delivery_pks[event_pk], *lane, now, chains.of_event(webhook, key), event_pk)
        for event_pk, key in conn.execute(keyed, keys(delivery_pks)).all()
    ]
    pending.add(conn, entries)
