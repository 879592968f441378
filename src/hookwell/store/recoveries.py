"""Recoveries: putting a span's failed and missed deliveries in the queue, a chunk at a time."""

import uuid
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, insert, select, tuple_, update

from hookwell.domain.lifecycle import Policy
from hookwell.domain.records import Recovery, RecoverySpan, Webhook
from hookwell.domain.scheduling import RECOVERY_LINE
from hookwell.store import chains, lanes, new_deliveries, outages, sweeps
from hookwell.store import queue as queue_store
from hookwell.store import webhooks as webhook_store
from hookwell.store.queue import Entry
from hookwell.store.rows import among, keys
from hookwell.store.schema import HELD, deliveries, events, queue, recoveries, skips, webhooks
from hookwell.store.sql import Exclusive, wait_for_exclusive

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


def running(conn: Connection) -> list[Recovery]:
    return [Recovery(*row) for row in conn.execute(_SELECT.where(_RUNNING))]


def reopen(
    conn: Connection, recovery: Recovery, webhook: Webhook, span: RecoverySpan, more: int
) -> Recovery:
    """Gives a recovery that has queued all it had another span to go through."""
    anew = {"all_queued": False, "after_at": 0, "after_pk": 0, "total": recovery.queued + more}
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
    # What a pause failed must be marked so first, and the janitor may be busy with others.
    if recovery is None or sweeps.fail_halted_deliveries(conn, policy, now, recovery.webhook_pk):
        return
    recovery, webhook = _locked(conn, recovery, now)
    if webhook is None or recovery.all_queued or webhook.halted_at is not None:
        return
    progress = _queue_failed(conn, recovery, webhook, now) or _queue_missed(
        conn, recovery, webhook, now
    )
    if not progress:
        progress = {"all_queued": True, "total": recovery.queued}
        conn.execute(update(webhooks).where(webhooks.c.pk == webhook.pk).values(gathering=False))
    conn.execute(update(recoveries).where(recoveries.c.pk == recovery.pk).values(progress))
    lanes.wake(conn, [webhook.pk], now)


def note_progress(conn: Connection, counted: Recovery, still_waiting: int, now: int) -> None:
    """The counting is done beforehand, on a reader, as it takes longer the more there are."""
    recovery, webhook = _locked(conn, counted, now)
    if webhook is not None and recovery.all_queued and recovery.queued == counted.queued:
        values = {
            "done": recovery.queued - still_waiting,
            "finished_at": None if still_waiting else now,
        }
        conn.execute(update(recoveries).where(recoveries.c.pk == recovery.pk).values(values))


def waiting(conn: Connection, recovery: Recovery) -> int:
    """Those that have yet to have their first attempt."""
    in_line = select(func.count()).where(
        queue.c.webhook_pk == recovery.webhook_pk,
        queue.c.generation == recovery.generation,
        queue.c.line == RECOVERY_LINE,
    )
    # In one statement, or one that moves from state to state could be missed.
    states = (queue.c.ticket == HELD, queue.c.ticket == 0, queue.c.ticket > 0)
    return sum(
        conn.execute(select(*(in_line.where(one).scalar_subquery() for one in states))).one()
    )


def _locked(conn: Connection, seen: Recovery, now: int) -> tuple[Recovery, Webhook | None]:
    """The recovery as it is under its webhook's lock. No webhook if it is over, or is so now."""
    webhook_store.lock(conn, [seen.webhook_pk])
    recovery = find(conn, seen.id)
    if recovery is None or recovery.finished_at is not None:
        return seen, None
    webhook = webhook_store.load(conn, [recovery.webhook_pk]).get(recovery.webhook_pk)
    if webhook and webhook.generation == recovery.generation:
        return recovery, webhook
    if not recovery.all_queued:
        outages.extend_back(conn, recovery.webhook_pk, recovery.since)  # for the next one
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
        select(events.c.pk, events.c.ordering_key)
        .join_from(skips, events, events.c.pk == skips.c.event_pk)
        .where(*_skips_in(webhook.pk, recovery.span))
        .order_by(skips.c.accepted_at, skips.c.event_pk)
        .limit(_CHUNK)
    ).all()
    if not rows:
        return {}
    pks = new_deliveries.make_up_for_skips(conn, webhook, [pk for pk, _ in rows])
    _enqueue(conn, webhook, [(pks[pk], pk, key) for pk, key in rows], now)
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
