"""Queries for notices: the emails about paused, failing or lagging webhooks.

A notice is stored in the same transaction as its cause, and is deleted after it is sent.
"""

import uuid
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select, update

from hookwell.domain.delivery.lifecycle import Decision
from hookwell.domain.notices import Notice
from hookwell.store.db.rows import among, keys
from hookwell.store.schema import accounts, notices, webhooks

_SELECT: Select[*tuple[Any, ...]] = (
    select(
        notices.c.pk,
        notices.c.id,
        accounts.c.pk,
        accounts.c.id,
        func.coalesce(notices.c.recipients, accounts.c.emails),
        notices.c.recipients.is_not(None),
        webhooks.c.pk,
        webhooks.c.id,
        webhooks.c.url,
        webhooks.c.description,
        notices.c.reason,
        notices.c.failures,
        notices.c.last_error,
        notices.c.paused_at,
        notices.c.tries,
    )
    .join_from(notices, webhooks, webhooks.c.pk == notices.c.webhook_pk)
    .join(accounts, accounts.c.pk == webhooks.c.account_pk)
)


def add(conn: Connection, webhook_pk: int, decision: Decision, now: int) -> None:
    conn.execute(
        insert(notices).values(
            id=str(uuid.uuid4()),
            webhook_pk=webhook_pk,
            reason=decision.pause,
            failures=decision.health.consecutive_failures,
            last_error=decision.last_error,
            paused_at=now,
            tries=0,
            due_at=now,
        )
    )


def add_warnings(conn: Connection, webhook_pks: Collection[int], now: int) -> None:
    failing = select(webhooks.c.pk, webhooks.c.consecutive_failures, webhooks.c.last_error)
    found = conn.execute(failing.where(among(webhooks.c.pk)), keys(webhook_pks))
    rows = [
        {"id": str(uuid.uuid4()), "webhook_pk": pk, "failures": failures, "last_error": error or ""}
        for pk, failures, error in found
    ]
    if rows:
        conn.execute(
            insert(notices).values(reason="failing", paused_at=now, tries=0, due_at=now), rows
        )


def take_due(conn: Connection, now: int, until: int, busy: Collection[int]) -> Notice | None:
    """Returns the due notice with the fewest tries, and reserves it until `until`."""
    row = conn.execute(
        _SELECT.where(notices.c.due_at <= now, notices.c.pk.not_in(busy))
        .order_by(notices.c.tries, notices.c.due_at)
        .limit(1)
        .with_for_update(of=notices, skip_locked=True)
    ).first()
    if row is None:
        return None
    notice = Notice(*row)
    put_off(conn, notice, until)
    return notice


def is_stored(conn: Connection, notice: Notice) -> bool:
    return conn.scalar(select(notices.c.pk).where(_is(notice))) is not None


def put_off(conn: Connection, notice: Notice, until: int) -> None:
    """Postpones the notice without counting a try."""
    conn.execute(update(notices).where(_is(notice)).values(due_at=until))


def try_again(conn: Connection, notice: Notice, recipients: list[str], until: int) -> None:
    values: dict[str, object] = {"tries": notice.tries + 1, "due_at": until}
    if recipients != notice.emails:
        values["recipients"] = recipients
    conn.execute(update(notices).where(_is(notice)).values(values))


def remove(conn: Connection, notice: Notice) -> None:
    conn.execute(delete(notices).where(_is(notice)))


def _is(notice: Notice) -> ColumnElement[bool]:
    """Matches the id too, because after a failover another notice may have the same pk."""
    return (notices.c.pk == notice.pk) & (notices.c.id == notice.id)
