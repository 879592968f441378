"""Reads a webhook's delivery log, and puts a delivery back in the queue for a resend or replay."""

from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    and_,
    bindparam,
    func,
    select,
    update,
)

from hookwell.domain.delivery.generations import is_halted, shown_status
from hookwell.domain.delivery.lifecycle import Policy, attempts_left, waiting_for
from hookwell.domain.delivery.tiers import tier_for
from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.paging import Paging
from hookwell.domain.records import Delivery, DeliveryStatus, Page, Webhook
from hookwell.store.db.rows import among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import begins_with
from hookwell.store.queue import chains, holds, lanes, pending
from hookwell.store.queue.pending import Entry
from hookwell.store.schema import (
    BEHIND_EARLIER_EVENT,
    DELIVERED_AT,
    deliveries,
    events,
    queue,
    webhooks,
)


class ReadContext(NamedTuple):
    """What is needed besides its row to say what a delivery is waiting for."""

    policy: Policy
    now: int
    cannot_send: bool


@dataclass(frozen=True)
class LogFilter:
    status: DeliveryStatus | None = None
    event: str | None = None  # a type, or a prefix that ends in *
    since: int | None = None  # inclusive
    until: int | None = None  # exclusive

    def admits(self, delivery: Delivery) -> bool:
        return (
            self.status in (None, delivery.status)
            and (self.event is None or Subscription([self.event]).wants(delivery.event))
            and (self.since is None or delivery.created_at >= self.since)
            and (self.until is None or delivery.created_at < self.until)
        )


_MAX_TYPES_LISTED, _MAX_TYPES_MERGED = 64, 12
_SELECT = select(
    deliveries,
    events.c.id.label("event_id"),
    DELIVERED_AT.label("first_success_at"),
    pending.of_delivery(queue.c.due_at, deliveries.c.pk).label("due_at"),
    pending.of_delivery(queue.c.claim_token, deliveries.c.pk).label("claim_token"),
    lanes.backpressure_rate_of(deliveries.c.webhook_pk).label("backpressure_rate"),
).join(events, events.c.pk == deliveries.c.event_pk)
_NEWEST_FIRST = (deliveries.c.created_at.desc(), deliveries.c.pk.desc())


def webhook_id_of(conn: Connection, delivery_id: str) -> str | None:
    webhook_id: str | None = conn.scalar(
        select(webhooks.c.id)
        .join(deliveries, deliveries.c.webhook_pk == webhooks.c.pk)
        .where(deliveries.c.id == delivery_id)
    )
    return webhook_id


def find(
    conn: Connection,
    webhook: Webhook,
    delivery_id: str,
    context: ReadContext,
    *,
    for_update: bool = False,
) -> Delivery | None:
    query = _SELECT.where(deliveries.c.id == delivery_id)
    row = conn.execute(query.with_for_update(of=deliveries) if for_update else query).first()
    if row is None or row.webhook_pk != webhook.pk:
        return None
    return _as_delivery(row, webhook, context, holds.times_of(conn, webhook, context.now))


def list_page(
    conn: Connection,
    webhook: Webhook,
    wanted: LogFilter,
    paging: Paging,
    context: ReadContext,
    scan: Scan,
) -> Page[Delivery]:
    conditions = [deliveries.c.webhook_pk == webhook.pk]
    if wanted.since is not None:
        conditions.append(deliveries.c.created_at >= wanted.since)
    key, bound = (deliveries.c.created_at, deliveries.c.pk), paging.upper_bound(wanted.until)

    # The indexes are sorted by status first. So read one page of the newest rows for each status,
    # and merge those pages.
    newest = []
    for event_type, of_type in _by_type(conn, webhook.pk, wanted.event):
        typed = [deliveries.c.event_type == event_type] if event_type else []
        for status, of_status in _stored_as(wanted.status, webhook):
            tests = [test for test in (of_type, of_status) if test is not None]
            within = [*conditions, *typed, deliveries.c.status == status]
            rows = Range(key, within, and_(*tests) if tests else None, bound)
            newest += scan.first(conn, (event_type, status), rows, paging.size + 1)
    positions = paging.page(sorted(set(newest), reverse=True), tuple)
    pks = [pk for _, pk in positions.items]
    query = _SELECT.where(among(deliveries.c.pk)).order_by(*_NEWEST_FIRST)
    hold_times = holds.times_of(conn, webhook, context.now)
    found = [
        _as_delivery(row, webhook, context, hold_times) for row in conn.execute(query, keys(pks))
    ]
    return Page(found, positions.next_cursor)


def event_types(conn: Connection, webhook_pk: int, limit: int) -> list[str]:
    """Returns the event types in the webhook's log. It reads one index entry for each type."""
    found = [""]
    following = select(func.min(deliveries.c.event_type)).where(
        deliveries.c.webhook_pk == webhook_pk, deliveries.c.event_type > bindparam("last")
    )
    while len(found) <= limit and (event_type := conn.scalar(following, {"last": found[-1]})):
        found.append(event_type)
    return found[1:]


def blocking_delivery_id(conn: Connection, delivery: Delivery) -> str | None:
    """Returns the id of the earlier delivery that this one waits for, on an ordered webhook."""
    leader = (
        chains.leader_of(conn, delivery.pk) if delivery.waiting_for == "earlier_event" else None
    )
    return (
        str(conn.scalar(select(deliveries.c.id).where(deliveries.c.pk == leader)))
        if leader
        else None
    )


def requeue(
    conn: Connection, webhook: Webhook, delivery: Delivery, now: int, *, from_the_start: bool
) -> None:
    """Makes the delivery pending and due now. `from_the_start` also restarts its retry schedule."""
    attempts, extra = (0, 0) if from_the_start else (delivery.attempts, delivery.extra_attempts)
    conn.execute(
        update(deliveries)
        .where(deliveries.c.pk == delivery.pk)
        .values(
            status="pending",
            generation=webhook.generation,
            run=deliveries.c.run + 1,
            attempts=attempts,
            extra_attempts=extra,
            scheduled_at=None,
            last_error=delivery.last_error,
            delivered_at=DELIVERED_AT,
            finished_at=None,
            streak=None,
        )
    )
    left = chains.of(conn, [delivery.pk])
    pending.remove(conn, [delivery.pk])
    key = conn.scalar(select(events.c.ordering_key).where(events.c.pk == delivery.event_pk))
    place = (tier_for(attempts - extra), now, chains.of_event(webhook, key), delivery.event_pk)
    pending.add(conn, [Entry(delivery.pk, webhook.pk, webhook.generation, *place)])
    chains.advance(conn, left)
    lanes.wake(conn, [webhook.pk], now)


def _by_type(
    conn: Connection, webhook_pk: int, pattern: str | None
) -> list[tuple[str | None, ColumnElement[bool] | None]]:
    """Returns the index ranges to read for a type or prefix, as pairs of a type and a condition.

    A prefix becomes one range for each matching type. If too many types may match, it becomes a
    single range without a type, and a condition that each row is checked against.
    """
    if pattern is None or not pattern.endswith("*"):
        return [(pattern, None)]
    logged = event_types(conn, webhook_pk, _MAX_TYPES_LISTED)
    matching = list(filter(Subscription([pattern]).wants, logged))
    if len(logged) < _MAX_TYPES_LISTED and len(matching) <= _MAX_TYPES_MERGED:
        return [(one, None) for one in matching]
    return [(None, begins_with(deliveries.c.event_type, pattern[:-1]))]


def _stored_as(
    status: DeliveryStatus | None, webhook: Webhook
) -> list[tuple[str, ColumnElement[bool] | None]]:
    """Returns the stored statuses that are shown as `status`, each with an optional condition.

    A pause fails a webhook's pending deliveries at once, but their rows say "pending" until the
    sweeper has updated them.
    """
    halted = is_halted(deliveries.c.generation, webhook.generation)
    if status is None:
        return [(one, None) for one in get_args(DeliveryStatus)]
    if webhook.halted_at is None or status in ("delivered", "cancelled"):
        return [(status, None)]
    return (
        [("pending", ~halted)] if status == "pending" else [("pending", halted), ("failed", None)]
    )


def _as_delivery(
    row: Row[*tuple[Any, ...]], webhook: Webhook, context: ReadContext, hold_times: list[range]
) -> Delivery:
    status = shown_status(row.status, row.generation, webhook.generation)
    halted = status != row.status
    is_queued = row.due_at is not None and not halted
    claimed = is_queued and row.claim_token > 0
    on_hold = (
        is_queued and not claimed and any(max(row.due_at, context.now) in one for one in hold_times)
    )
    policy = context.policy.with_schedule(webhook.retry_schedule)
    return Delivery(
        pk=row.pk,
        id=row.id,
        webhook_id=webhook.id,
        event_pk=row.event_pk,
        event_id=row.event_id,
        event=row.event_type,
        status=status,
        attempts=row.attempts,
        extra_attempts=row.extra_attempts,
        attempts_left=attempts_left(policy, row.attempts - row.extra_attempts) if is_queued else 0,
        last_status_code=row.last_status_code,
        last_error=context.policy.inactive_error if halted else row.last_error,
        next_attempt_at=None if halted else row.due_at,
        in_flight=claimed,
        waiting_for=waiting_for(
            webhook,
            row.due_at,
            claimed=claimed,
            behind=row.claim_token == BEHIND_EARLIER_EVENT,
            on_hold=on_hold,
            cannot_send=context.cannot_send,
            backpressure=row.backpressure_rate is not None,
            now=context.now,
        )
        if is_queued
        else None,
        on_hold=on_hold,
        delivered_at=row.first_success_at,
        rendering=Rendering.of(row),
        test=row.test,
        erased=row.erased,
        generation=row.generation,
        created_at=row.created_at,
    )
