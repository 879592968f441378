"""Collects the events that Hookwell publishes to the `_system` account, such as `webhook.paused`.

Each event is first stored in `system_events`, in the transaction that makes the change it reports.
A background loop publishes it later. Publishing locks the account, and doing that under a dispatch
cycle's locks would break the lock order.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, insert, literal, select

from hookwell.domain.event.events import Event
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.names import SYSTEM_ACCOUNT, new_event_id
from hookwell.domain.times import format_instant
from hookwell.store.db.rows import among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.schema import accounts, deliveries, events, system_events, webhooks

WEBHOOK_PAUSED = "webhook.paused"
WEBHOOK_FAILING = "webhook.failing"
WEBHOOK_LAGGING = "webhook.lagging"
WEBHOOK_RECOVERED = "webhook.recovered"
DELIVERY_FAILED = "delivery.failed"

_TAKEN_AT_ONCE = 500
_OF_ACCOUNT = webhooks.join(accounts, accounts.c.pk == webhooks.c.account_pk)
_SUBSCRIPTIONS = (
    select(webhooks.c.events)
    .select_from(_OF_ACCOUNT)
    .where(accounts.c.id == SYSTEM_ACCOUNT, webhooks.c.status != "deleted")
)
# No event reports on the webhooks of `_system` itself, or their failures would cause an endless
# loop.
_AFFECTED_WEBHOOKS = (
    select(webhooks.c.account_pk, accounts.c.id.label("account"), webhooks.c.id.label("webhook_id"))
    .select_from(_OF_ACCOUNT)
    .where(accounts.c.id != SYSTEM_ACCOUNT)
)


def note_pause(conn: Connection, webhook_pk: int, reason: str, now: int) -> None:
    if _is_wanted(conn, WEBHOOK_PAUSED):
        about = _AFFECTED_WEBHOOKS.add_columns(literal(reason).label("reason")).where(
            webhooks.c.pk == webhook_pk
        )
        _note(conn, WEBHOOK_PAUSED, conn.execute(about).mappings().all(), now)


def note_failing(conn: Connection, webhook_pks: Sequence[int], now: int) -> None:
    _note_trouble(
        conn, WEBHOOK_FAILING, webhook_pks, now, webhooks.c.failing_since, webhooks.c.last_error
    )


def note_lagging(conn: Connection, webhook_pks: Sequence[int], now: int) -> None:
    reason = webhooks.c.lag_reason.label("reason")
    _note_trouble(conn, WEBHOOK_LAGGING, webhook_pks, now, webhooks.c.lagging_since, reason)


def note_recovered(conn: Connection, webhook_pks: Sequence[int], now: int) -> None:
    began = webhooks.c.warned_at.label("failing_since")
    _note_trouble(conn, WEBHOOK_RECOVERED, webhook_pks, now, began, webhooks.c.last_error)


def note_failures(conn: Connection, delivery_pks: Sequence[int], now: int) -> None:
    if delivery_pks and _is_wanted(conn, DELIVERY_FAILED):
        about = (
            _AFFECTED_WEBHOOKS.add_columns(
                deliveries.c.id.label("delivery_id"),
                events.c.id.label("event_id"),
                deliveries.c.event_type.label("event"),
                deliveries.c.attempts,
                deliveries.c.last_status_code,
                deliveries.c.last_error,
            )
            # Adding zero forces the query planner to find the deliveries by their pks.
            .join(deliveries, deliveries.c.webhook_pk + ZERO == webhooks.c.pk)
            .join(events, events.c.pk == deliveries.c.event_pk + ZERO)
            .where(among(deliveries.c.pk))
        )
        _note(conn, DELIVERY_FAILED, conn.execute(about, keys(delivery_pks)).mappings().all(), now)


def take_some(conn: Connection, now: int) -> list[Event]:
    """Removes the oldest stored events, and returns them for this transaction to publish."""
    oldest = select(system_events).order_by(system_events.c.pk).limit(_TAKEN_AT_ONCE)
    rows = conn.execute(oldest.with_for_update(skip_locked=True)).all()
    if rows:
        conn.execute(
            delete(system_events).where(among(system_events.c.pk)), keys(row.pk for row in rows)
        )
    return [
        Event(
            account=SYSTEM_ACCOUNT,
            id=new_event_id(now),
            type=row.type,
            data=row.data.encode(),
            occurred_at=row.at,
            accepted_at=now,
            tags=(tag_about(row.account_pk),),
        )
        for row in rows
    ]


def tag_about(account_pk: int) -> str:
    """Returns the tag that marks events about an account, so that erasing the account finds them.

    It uses the pk, because a new account can reuse the id of an erased one.
    """
    return f"about:{account_pk}"


def forget(conn: Connection, account_pk: int) -> None:
    """Removes the unpublished events about an account that is being erased."""
    conn.execute(delete(system_events).where(system_events.c.account_pk == account_pk))


def _note_trouble(
    conn: Connection,
    event_type: str,
    webhook_pks: Sequence[int],
    now: int,
    began: ColumnElement[int],
    cause: ColumnElement[str],
) -> None:
    if webhook_pks and _is_wanted(conn, event_type):
        about = _AFFECTED_WEBHOOKS.add_columns(began, cause)
        rows = conn.execute(about.where(among(webhooks.c.pk)), keys(webhook_pks)).mappings()
        facts = [{**row, began.name: format_instant(row[began.name])} for row in rows]
        _note(conn, event_type, facts, now)


def _is_wanted(conn: Connection, event_type: str) -> bool:
    """Returns whether any webhook of `_system` subscribes to the type."""
    return any(
        Subscription(patterns).wants(event_type) for patterns in conn.scalars(_SUBSCRIPTIONS)
    )


def _note(conn: Connection, event_type: str, facts: Sequence[Any], now: int) -> None:
    rows = [
        {
            "account_pk": one["account_pk"],
            "type": event_type,
            "data": msgspec.json.encode(
                {str(name): one[name] for name in one if name != "account_pk"}
            ).decode(),
            "at": now,
        }
        for one in facts
    ]
    if rows:
        conn.execute(insert(system_events), rows)
