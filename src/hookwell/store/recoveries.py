"""Recoveries: putting a span's failed and missed deliveries in the queue, a chunk at a time."""

import uuid
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, insert, select, tuple_, update

from hookwell.domain.records import Recovery, RecoverySpan, Webhook
from hookwell.domain.scheduling import RECOVERY_LINE
from hookwell.store import chains, lanes, outages
from hookwell.store import events as event_store
from hookwell.store import queue as queue_store
from hookwell.store import webhooks as webhook_store
from hookwell.store.queue import Entry
from hookwell.store.rows import among, keys
from hookwell.store.schema import HELD, deliveries, events, queue, recoveries, skips, webhooks

_CHUNK = 500
_SELECT: Select[*tuple[Any, ...]] = select(
    *(recoveries.c[field.name] for field in fields(Recovery))
)
_RUNNING = recoveries.c.finished_at.is_(None)


def count(
    conn: Connection, webhook: Webhook, span: RecoverySpan, limit: int | None = None
) -> tuple[int, int]:
    """How many deliveries of the span have failed, and how many of its events were missed."""

    def size(*conditions: ColumnElement[bool], of: ColumnElement[int]) -> int:
        rows = select(of).where(*conditions).limit(limit).subquery()
        return conn.execute(select(func.count()).select_from(rows)).scalar_one()

    failed = size(*_deliveries_in(webhook.pk, span, "failed"), of=deliveries.c.pk)
    if webhook.halted_at is not None:
        unswept = deliveries.c.generation < webhook.generation
        failed += size(*_deliveries_in(webhook.pk, span, "pending"), unswept, of=deliveries.c.pk)
    return failed, size(*_skips_in(webhook.pk, span), of=skips.c.event_pk) if span.missed else 0


def start(conn: Connection, webhook: Webhook, span: RecoverySpan, total: int, now: int) -> Recovery:
    recovery_id = str(uuid.uuid4())
    conn.execute(
        insert(recoveries).values(
            id=recovery_id,
            webhook_pk=webhook.pk,
            generation=webhook.generation,
            total=total,
            started_at=now,
            finished_at=None if total else now,
            **asdict(span),
        )
    )
    if total and webhook.ordered:
        webhook_store.change(conn, webhook.pk, gathering=True)
    return Recovery(*conn.execute(_SELECT.where(recoveries.c.id == recovery_id)).one())


def find(conn: Connection, recovery_id: str) -> Recovery | None:
    row = conn.execute(_SELECT.where(recoveries.c.id == recovery_id)).first()
    return Recovery(*row) if row else None


def latest(conn: Connection, webhook_pk: int) -> Recovery | None:
    query = _SELECT.where(recoveries.c.webhook_pk == webhook_pk).order_by(recoveries.c.pk.desc())
    row = conn.execute(query.limit(1)).first()
    return Recovery(*row) if row else None


def running(conn: Connection) -> list[str]:
    return list(conn.scalars(select(recoveries.c.id).where(_RUNNING)))


def advance(conn: Connection, recovery_id: str, now: int) -> int | None:
    """Does the next step. Returns the webhook's pk if it has new work, and more may follow."""
    recovery = find(conn, recovery_id)
    if recovery is None or recovery.finished_at is not None:
        return None
    webhook_store.lock(conn, [recovery.webhook_pk])
    webhook = webhook_store.load(conn, [recovery.webhook_pk]).get(recovery.webhook_pk)
    this = update(recoveries).where(recoveries.c.pk == recovery.pk)
    if webhook is None or webhook.generation != recovery.generation:
        outages.extend_back(conn, recovery.webhook_pk, recovery.since)  # the next one picks it up
        conn.execute(this.values(finished_at=now))
        return None
    if webhook.halted_at is not None:
        return None  # the deliveries that a pause failed are not all marked so yet

    progress: dict[str, Any] = {}
    if not recovery.all_queued:
        progress = _queue_failed(conn, recovery, webhook, now) or _queue_missed(
            conn, recovery, webhook, now
        )
        if not progress:
            progress = {"all_queued": True, "total": recovery.queued}
            conn.execute(
                update(webhooks).where(webhooks.c.pk == webhook.pk).values(gathering=False)
            )
        conn.execute(this.values(progress))
        lanes.wake(conn, [webhook.pk], now)
        if "queued" in progress:
            return webhook.pk
    waiting = _waiting(conn, webhook)
    conn.execute(this.values(done=recovery.queued - waiting, finished_at=None if waiting else now))
    return webhook.pk if progress else None


def _deliveries_in(webhook_pk: int, span: RecoverySpan, status: str) -> list[ColumnElement[bool]]:
    return [
        deliveries.c.webhook_pk == webhook_pk,
        deliveries.c.status == status,
        deliveries.c.created_at >= span.since,
        deliveries.c.created_at < span.until,
    ]


def _skips_in(webhook_pk: int, span: RecoverySpan) -> list[ColumnElement[bool]]:
    at = skips.c.accepted_at
    return [skips.c.webhook_pk == webhook_pk, at >= span.since, at < span.until]


def _queue_failed(
    conn: Connection, recovery: Recovery, webhook: Webhook, now: int
) -> dict[str, Any]:
    # The cursor keeps it from taking a delivery again that has failed again.
    place = (deliveries.c.created_at, deliveries.c.pk)
    rest = RecoverySpan(max(recovery.since, recovery.after_at), recovery.until, recovery.missed)
    rows = conn.execute(
        select(*place, events.c.pk, events.c.ordering_key)
        .join_from(deliveries, events, events.c.pk == deliveries.c.event_pk)
        .where(*_deliveries_in(webhook.pk, rest, "failed"))
        .where(tuple_(*place) > (recovery.after_at, recovery.after_pk))
        .order_by(*place)
        .limit(_CHUNK)
    ).all()
    if not rows:
        return {}
    replayed = (
        update(deliveries)
        .where(among(deliveries.c.pk))
        .values(
            status="pending",
            generation=webhook.generation,
            run=deliveries.c.run + 1,
            attempts=0,
            finished_at=None,
        )
    )
    conn.execute(replayed, keys(row[1] for row in rows))
    _enqueue(conn, webhook, [row[1:] for row in rows], now)
    return {"after_at": rows[-1][0], "after_pk": rows[-1][1], "queued": recovery.queued + len(rows)}


def _queue_missed(
    conn: Connection, recovery: Recovery, webhook: Webhook, now: int
) -> dict[str, Any]:
    if not recovery.missed:
        return {}
    rows = conn.execute(
        select(events.c.pk, events.c.id, events.c.ordering_key)
        .join_from(skips, events, events.c.pk == skips.c.event_pk)
        .where(*_skips_in(webhook.pk, recovery.span))
        .order_by(skips.c.accepted_at, skips.c.event_pk)
        .limit(_CHUNK)
    ).all()
    if not rows:
        return {}
    pks = event_store.deliver_late(conn, webhook, {pk: event_id for pk, event_id, _ in rows})
    _enqueue(conn, webhook, [(pks[pk], pk, key) for pk, _, key in rows], now)
    # No failed ones are left, and these must not pass for some if they fail.
    return {"after_at": recovery.until, "queued": recovery.queued + len(rows)}


def _enqueue(conn: Connection, webhook: Webhook, rows: list[tuple[Any, ...]], now: int) -> None:
    entries = [
        Entry(
            pk,
            webhook.pk,
            webhook.generation,
            RECOVERY_LINE,
            now,
            chains.of_event(webhook, key),
            event_pk,
        )
        for pk, event_pk, key in rows
    ]
    queue_store.add(conn, entries)


def _waiting(conn: Connection, webhook: Webhook) -> int:
    """Those that have yet to have their first attempt."""
    in_line = select(func.count()).where(
        queue.c.webhook_pk == webhook.pk,
        queue.c.generation == webhook.generation,
        queue.c.line == RECOVERY_LINE,
    )
    states = (queue.c.ticket == HELD, queue.c.ticket == 0, queue.c.ticket > 0)
    return sum(conn.execute(in_line.where(state)).scalar_one() for state in states)
