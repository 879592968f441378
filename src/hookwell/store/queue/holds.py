"""Stores holds, and finds out whether a hold covers a webhook.

A hold is one row, however much it covers. An `account_pk` or `webhook_pk` of 0 means all. A hold on
everything does not cover the `_system` account.

A cycle claims nothing from a lane that is on hold, and releases it with the due time `NEVER`. Such
lanes therefore cost the workers nothing. A background loop wakes them when the hold has ended.

Four times a second, a worker also asks which of its lanes have been put on hold, and puts back
their claims. No request is written more than 0.9 seconds after such a check (see
`scheduler/permit.py`), so a hold takes effect within a second.
"""

import uuid
from collections.abc import Mapping
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    case,
    func,
    insert,
    or_,
    select,
    update,
)

from hookwell.domain.delivery.holds import NEVER, Hold
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, Webhook
from hookwell.store.db.paging import newest_first
from hookwell.store.db.rows import NUMBER, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.schema import accounts, holds, lanes, webhooks

_LANES_AT_ONCE = 500
_NOW = bindparam("now", type_=NUMBER)
_SYSTEM = select(accounts.c.pk).where(accounts.c.id == SYSTEM_ACCOUNT).correlate(None)
_ACCOUNT = select(accounts.c.id).where(accounts.c.pk == holds.c.account_pk).scalar_subquery()
_WEBHOOK = (
    select(webhooks.c.id)
    .where(webhooks.c.pk == holds.c.webhook_pk, webhooks.c.deleted_at.is_(None))
    .scalar_subquery()
)
_SELECT: Select[*tuple[Any, ...]] = select(
    holds.c.pk,
    holds.c.id,
    _ACCOUNT,
    _WEBHOOK,
    case((holds.c.starts_at == 0, holds.c.created_at), else_=holds.c.starts_at),
    func.nullif(holds.c.ends_at, NEVER),
    holds.c.reason,
    holds.c.actor,
    holds.c.by_operator,
    holds.c.created_at,
).where(
    holds.c.starts_at < holds.c.ends_at,
    (holds.c.account_pk == 0) | _ACCOUNT.is_not(None),
    (holds.c.webhook_pk == 0) | _WEBHOOK.is_not(None),
)


def on_hold(
    webhook_pk: ColumnElement[int], account_pk: ColumnElement[int], now: ColumnElement[int] | int
) -> ColumnElement[bool]:
    return _covered(webhook_pk, account_pk, holds.c.starts_at <= now, holds.c.ends_at > now)


def on_hold_since(
    webhook_pk: ColumnElement[int], account_pk: ColumnElement[int], since: int, now: int
) -> ColumnElement[bool]:
    """Returns a condition: was the webhook on hold at any time from `since` to `now`?

    Only the end of a lifted hold is known, because lifting overwrites its start.
    """
    return _covered(webhook_pk, account_pk, _has_begun(now), holds.c.ends_at > since)


def after_holds(conn: Connection, due: Mapping[int, int], now: int) -> dict[int, int]:
    """Moves each webhook's due time to the end of its latest hold, so a hold is not a delay.

    If a hold is in force, the returned time is in the future.
    """
    latest = select(func.max(holds.c.ends_at)).where(_has_begun(now))
    own = latest.where(*_placed_on(lanes.c.webhook_pk, lanes.c.account_pk)).scalar_subquery()
    general = latest.where(holds.c.account_pk == ZERO).scalar_subquery()
    ends = select(lanes.c.webhook_pk, own, case((_may_be_held(lanes.c.account_pk), general)))
    rows = conn.execute(ends.where(among(lanes.c.webhook_pk)), keys(due))
    return {pk: max(due[pk], own_end or 0, general_end or 0) for pk, own_end, general_end in rows}


def _has_begun(now: int) -> ColumnElement[bool]:
    return (holds.c.starts_at <= now) | (holds.c.ends_at <= now)


def _placed_on(
    webhook_pk: ColumnElement[int], account_pk: ColumnElement[int]
) -> list[ColumnElement[bool]]:
    either = or_(holds.c.webhook_pk == ZERO, holds.c.webhook_pk == webhook_pk)
    return [holds.c.account_pk == account_pk, either]


def _may_be_held(account_pk: ColumnElement[int]) -> ColumnElement[bool]:
    return account_pk.is_distinct_from(_SYSTEM.scalar_subquery())


def _covered(
    webhook_pk: ColumnElement[int], account_pk: ColumnElement[int], *when: ColumnElement[bool]
) -> ColumnElement[bool]:
    # This counts rows, because PostgreSQL may answer an EXISTS by reading all holds.
    some = select(func.count()).select_from(holds).where(*when)
    general = some.where(holds.c.account_pk == ZERO).scalar_subquery()
    own = some.where(*_placed_on(webhook_pk, account_pk)).scalar_subquery()
    return (own > ZERO) | ((general > ZERO) & _may_be_held(account_pk))


LANE_IS_ON_HOLD = on_hold(lanes.c.webhook_pk, lanes.c.account_pk, _NOW)
_ANY = select(holds.c.pk).where(holds.c.ends_at > _NOW, holds.c.starts_at <= _NOW).limit(1)
_OF_WORKER = select(lanes.c.webhook_pk).where(lanes.c.owner == bindparam("me"), LANE_IS_ON_HOLD)
_RELEASED = (
    select(lanes.c.webhook_pk)
    .where(lanes.c.owner.is_(None), lanes.c.due_at == NEVER, ~LANE_IS_ON_HOLD)
    .limit(_LANES_AT_ONCE)
)


def times_of(conn: Connection, webhook: Webhook, now: int) -> list[range]:
    """Returns the periods of the webhook's current and future holds."""
    if webhook.account == SYSTEM_ACCOUNT:
        return []
    query = select(holds.c.starts_at, holds.c.ends_at).where(
        holds.c.account_pk.in_([0, webhook.account_pk]),
        holds.c.webhook_pk.in_([0, webhook.pk]),
        holds.c.ends_at > now,
    )
    return [range(*row) for row in conn.execute(query)]


def lanes_of_worker(conn: Connection, owner: str, now: int) -> list[int]:
    """Returns the worker's lanes that are on hold."""
    if conn.scalar(_ANY, {"now": now}) is None:
        return []
    return list(conn.scalars(_OF_WORKER, {"me": owner, "now": now}))


def lanes_to_wake(conn: Connection, now: int) -> list[int]:
    """Returns a batch of the lanes that were released because of a hold that has ended."""
    return list(conn.scalars(_RELEASED, {"now": now}))


def one_ended_between(conn: Connection, webhook_pk: int, since: int, until: int) -> bool:
    ended = _covered(lanes.c.webhook_pk, lanes.c.account_pk, holds.c.ends_at.between(since, until))
    return bool(
        conn.scalar(select(ended).select_from(lanes).where(lanes.c.webhook_pk == webhook_pk))
    )


def add(conn: Connection, account_pk: int, webhook_pk: int, now: int, **terms: Any) -> Hold:
    hold_id, scope = str(uuid.uuid4()), {"account_pk": account_pk, "webhook_pk": webhook_pk}
    conn.execute(insert(holds).values(id=hold_id, created_at=now, **scope, **terms))
    return Hold(*conn.execute(_SELECT.where(holds.c.id == hold_id)).one())


def find(conn: Connection, hold_id: str, now: int) -> Hold | None:
    """Returns the hold, unless it has ended."""
    row = conn.execute(_SELECT.where(holds.c.id == hold_id, holds.c.ends_at > now)).first()
    return Hold(*row) if row else None


def lift(conn: Connection, pk: int, now: int) -> None:
    # A hold that never began gets the end 0, so that `after_holds` ignores it.
    ended = case((holds.c.starts_at > now, 0), else_=now)
    # The start is moved too. Otherwise a node whose clock is behind would find the hold in force.
    conn.execute(update(holds).where(holds.c.pk == pk).values(starts_at=NEVER, ends_at=ended))


def count_own(conn: Connection, account_pk: int, now: int) -> int:
    own = (holds.c.account_pk == account_pk, holds.c.ends_at > now, ~holds.c.by_operator)
    return conn.execute(select(func.count()).where(*own)).scalar_one()


def list_page(
    conn: Connection,
    paging: Paging,
    now: int,
    account_pk: int | None = None,
    webhook_pk: int | None = None,
    *,
    operators_only: bool = False,
) -> Page[Hold]:
    """Lists current and future holds: all, or those that affect an account or its webhook."""
    current = select(holds.c.pk).where(holds.c.ends_at > now).correlate(None)
    if account_pk is not None:
        exempt = account_pk == conn.scalar(_SYSTEM)
        current = current.where(holds.c.account_pk.in_([account_pk] if exempt else [0, account_pk]))
    # The subquery keeps the planner from going through all ended holds in order of their pks.
    query = _SELECT.where(holds.c.pk.in_(current))
    if webhook_pk is not None:
        query = query.where(holds.c.webhook_pk.in_([0, webhook_pk]))
    if operators_only:
        query = query.where(holds.c.by_operator)
    return newest_first(conn, query, holds.c.pk, paging, Hold)
