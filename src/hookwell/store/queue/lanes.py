"""The `lanes` table: one row for each webhook, with when it has work and which worker owns it.

In a free lane, `due_at` is when its first delivery is due. In an owned lane, `due_at` is a wake-up
flag: it is set when there is new work or a change, and the owner clears it.

Publishing to a lane and releasing it lock the same row, so no wake-up is lost.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    Double,
    Executable,
    ScalarSelect,
    bindparam,
    case,
    func,
    insert,
    literal_column,
    null,
    or_,
    select,
    update,
)

from hookwell.domain.delivery.cycles import AcquiredLane, LaneRequest, SavedLimits
from hookwell.domain.delivery.timing import LONGEST_GAP
from hookwell.domain.webhook.options import INITIAL_CONCURRENCY
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, Rows, among, keys
from hookwell.store.db.sql import ZERO, RowLocker
from hookwell.store.schema import lanes, webhooks

_LANES_AT_ONCE = 500

_FREE = lanes.c.owner.is_(None) & lanes.c.due_at.is_not(None)
# The coalesce keeps the planner from using the index of owned lanes, which may have thousands.
MINE = func.coalesce(lanes.c.owner, literal_column("''")) == bindparam("me")

# Locks the lanes passed as `keys`. The offset keeps the planner from applying outer conditions
# before the lock.
LOCKED = (
    select(lanes)
    .where(among(lanes.c.webhook_pk))
    .order_by(lanes.c.webhook_pk)
    .offset(ZERO)
    .with_for_update(key_share=True)
    .subquery("locked")
)
# A lane that is already due is locked too. Otherwise it could be released as empty meanwhile.
_NOT_DUE = or_(LOCKED.c.due_at.is_(None), LOCKED.c.due_at > bindparam("now"))
_WAKE = (
    update(lanes)
    .where(among(lanes.c.webhook_pk, select(LOCKED.c.webhook_pk).where(_NOT_DUE)))
    .values(due_at=bindparam("now"))
)
_excluded = Rows("excluded_lanes", webhook_pk=NUMBER)


def _acquiring(which: ColumnElement[bool], *order: ColumnElement[int]) -> Executable:
    chosen = (
        select(lanes.c.webhook_pk)
        .join(webhooks, webhooks.c.pk == lanes.c.webhook_pk)
        .where(which, lanes.c.webhook_pk.not_in(select(_excluded.table)))
        .order_by(*order)
        .limit(bindparam("most"))
        .with_for_update(key_share=True, skip_locked=True)
        .correlate(None)
    )
    return (
        update(lanes)
        .where(lanes.c.webhook_pk.in_(chosen))
        .values(owner=bindparam("me"), due_at=None)
        .returning(
            lanes.c.webhook_pk, lanes.c.account_pk, *(lanes.c[name] for name in SavedLimits._fields)
        )
    )


_ACQUIRE_OLDEST = _acquiring(_FREE & (lanes.c.due_at <= bindparam("now")), lanes.c.due_at)
# The coalesce keeps the planner from going through all the lanes that are due.
_ACQUIRE_NAMED = _acquiring(
    among(lanes.c.webhook_pk)
    & lanes.c.owner.is_(None)
    & (func.coalesce(lanes.c.due_at - bindparam("now"), 1) <= 0)
)
_FIRST_DUE = select(func.min(lanes.c.due_at)).where(_FREE)
_REVISIONS = (
    select(lanes.c.webhook_pk, webhooks.c.revision)
    .join(webhooks, webhooks.c.pk == lanes.c.webhook_pk)
    .where(lanes.c.owner == bindparam("me"))
)
_WOKEN = _REVISIONS.where(lanes.c.due_at.is_not(None))
_CLEAR_WAKEUPS = update(lanes).where(among(lanes.c.webhook_pk), MINE).values(due_at=None)

_released = Rows("released", webhook_pk=NUMBER, due_at=NUMBER)
_RELEASE = (
    update(lanes)
    .where(lanes.c.webhook_pk == _released.c.webhook_pk, MINE)
    .values(
        owner=None,
        former_timeout=None,
        due_at=_released.c.due_at,
        lags=lanes.c.lags & func.coalesce(_released.c.due_at <= bindparam("now"), False),
    )
)
_limits = Rows(
    "limits",
    webhook_pk=NUMBER,
    concurrency=NUMBER,
    next_start_at=NUMBER,
    backpressure_rate=Double(),
    lags=Boolean(),
)
_SAVE_LIMITS = (
    update(lanes)
    .where(lanes.c.webhook_pk == _limits.c.webhook_pk, MINE)
    .values({name: _limits.c[name] for name in SavedLimits._fields})
)

lock = RowLocker(lanes.c.webhook_pk)
try_lock = RowLocker(lanes.c.webhook_pk, skip_locked=True)


_INITIAL_CONCURRENCY = case(
    (webhooks.c.max_in_flight < INITIAL_CONCURRENCY, webhooks.c.max_in_flight),
    else_=INITIAL_CONCURRENCY,
)
_CREATE = insert(lanes).from_select(
    ["webhook_pk", "account_pk", "concurrency"],
    select(webhooks.c.pk, webhooks.c.account_pk, _INITIAL_CONCURRENCY).where(among(webhooks.c.pk)),
)
_RESET_LIMITS = (
    update(lanes)
    .where(among(lanes.c.webhook_pk))
    .values(
        concurrency=select(_INITIAL_CONCURRENCY)
        .where(webhooks.c.pk == lanes.c.webhook_pk)
        .scalar_subquery(),
        backpressure_rate=null(),
    )
)


def create(conn: Connection, webhook_pks: Iterable[int]) -> None:
    direct.execute(conn, _CREATE, keys(webhook_pks))


def reset_limits(conn: Connection, webhook_pks: Iterable[int]) -> None:
    """Forgets the endpoints' past timeouts and backpressure. Several lanes must be locked first."""
    direct.execute(conn, _RESET_LIMITS, keys(webhook_pks))


def backpressure_rate_of(webhook_pk: ColumnElement[int]) -> ScalarSelect[float]:
    return (
        select(lanes.c.backpressure_rate).where(lanes.c.webhook_pk == webhook_pk).scalar_subquery()
    )


def wake(conn: Connection, webhook_pks: Collection[int], now: int) -> None:
    """Makes a worker poll these lanes."""
    direct.execute(conn, _WAKE, {**keys(webhook_pks), "now": now})


def invalidate_claims(conn: Connection, webhook_pks: Collection[int], now: int) -> None:
    """Makes workers put back their unstarted claims. The webhooks must be locked."""
    raised = update(webhooks).where(among(webhooks.c.pk)).values(revision=webhooks.c.revision + 1)
    conn.execute(raised, keys(webhook_pks))
    wake(conn, webhook_pks, now)


def acquire(conn: Connection, owner: str, wanted: LaneRequest, now: int) -> list[AcquiredLane]:
    shared = {"me": owner, "now": now, **_excluded.of([(pk,) for pk in wanted.excluded])}
    rows: list[Any] = []
    if wanted.first:
        rows += direct.rows(
            conn, _ACQUIRE_NAMED, shared | keys(wanted.first) | {"most": wanted.limit}
        )
    if len(rows) < wanted.limit:
        rows += direct.rows(conn, _ACQUIRE_OLDEST, shared | {"most": wanted.limit - len(rows)})
    return [
        AcquiredLane(pk, account_pk, SavedLimits(concurrency, next_start_at, rate, bool(lags)))
        for pk, account_pk, concurrency, next_start_at, rate, lags in rows
    ]


def first_due(conn: Connection) -> Callable[[], float]:
    """Reads when the first free lane is due, without a round trip of its own."""
    rows = direct.defer(conn, _FIRST_DUE, {})
    return lambda: math.inf if (due_at := rows()[0][0]) is None else due_at


def collect_wakeups(conn: Connection, owner: str) -> dict[int, int]:
    """Returns the owned lanes that were woken since the last call, with their revisions."""
    woken = dict(direct.rows(conn, _WOKEN, {"me": owner}))
    if woken:
        direct.execute(conn, _CLEAR_WAKEUPS, {"me": owner, **keys(try_lock(conn, woken))})
    return woken


def revisions(conn: Connection, owner: str) -> dict[int, int]:
    """Returns the webhook's revision for each lane that this worker owns."""
    return dict(direct.rows(conn, _REVISIONS, {"me": owner}))


def save_limits(conn: Connection, owner: str, limits_by_lane: Mapping[int, SavedLimits]) -> None:
    """Saves each lane's concurrency and rate. The lanes must be locked."""
    if limits_by_lane:
        rows = [(pk, *limits) for pk, limits in limits_by_lane.items()]
        direct.execute(conn, _SAVE_LIMITS, {"me": owner, **_limits.of(rows)})


def release(conn: Connection, owner: str, due: Mapping[int, int | None], now: int) -> None:
    """Releases the lanes. `due` says when each next has work. The lanes must be locked."""
    if due:
        direct.execute(conn, _RELEASE, {"me": owner, "now": now, **_released.of(list(due.items()))})


def owned_by(conn: Connection, owner: str) -> list[int]:
    return list(conn.scalars(select(lanes.c.webhook_pk).where(lanes.c.owner == owner)))


def with_work(conn: Connection, now: int) -> list[int]:
    """Returns a sample of owned lanes that lag, owned lanes that do not, and due free lanes."""
    owned = select(lanes.c.webhook_pk).where(lanes.c.owner.is_not(None))
    due = select(lanes.c.webhook_pk).where(_FREE, lanes.c.due_at <= now).order_by(lanes.c.due_at)
    queries = (owned.where(lanes.c.lags), owned.where(~lanes.c.lags), due)
    return [pk for query in queries for pk in conn.scalars(query.limit(_LANES_AT_ONCE))]


def free(conn: Connection, webhook_pks: Iterable[int], now: int) -> None:
    """Takes lanes from their owners and makes them due, so that a worker polls each of them."""
    # It is unknown when the last attempt started, so leave a gap that satisfies any rate limit.
    safe, saved = now + LONGEST_GAP, lanes.c.next_start_at
    freed = update(lanes).values(
        owner=None,
        former_timeout=None,
        due_at=now,
        next_start_at=case((saved > safe, saved), else_=safe),
    )
    conn.execute(freed.where(among(lanes.c.webhook_pk)), keys(lock(conn, webhook_pks)))
