"""Lanes: one row per webhook that says when it has work and which worker holds it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Connection,
    ScalarSelect,
    bindparam,
    exists,
    func,
    insert,
    literal_column,
    or_,
    select,
    update,
)

from hookwell.domain.delivery.flow import LONGEST_GAP
from hookwell.store.db.rows import KEYS, NUMBER, Rows, among, keys
from hookwell.store.db.sql import row_locker
from hookwell.store.schema import lanes, nodes, webhooks


@dataclass(slots=True)
class Claim:
    """A worker's room for more lanes of one kind."""

    stalled: bool
    limit: int
    except_accounts: Collection[int] = ()
    except_lanes: Collection[int] = ()


class Claimed(NamedTuple):
    webhook_pk: int
    account_pk: int
    width: int
    stalled: bool
    next_start_at: int
    lags: bool


class Release(NamedTuple):
    webhook_pk: int
    due_at: int | None
    next_start_at: int
    width: int | None = None
    stalled: bool | None = None


_LANES_AT_ONCE = 500

_shunned = Rows("shunned", webhook_pk=NUMBER)
_FREE = lanes.c.holder.is_(None) & lanes.c.due_at.is_not(None)
_ALL_MINE = lanes.c.holder == bindparam("me")
# The concatenation keeps planners from starting at all the holder's lanes.
MINE = lanes.c.holder + literal_column("''") == bindparam("me")

_WAKE = (
    update(lanes)
    .where(
        among(lanes.c.webhook_pk),
        or_(lanes.c.due_at.is_(None), lanes.c.due_at > bindparam("now")),
    )
    .values(due_at=bindparam("now"))
)
_CLAIM = (
    update(lanes)
    .where(
        lanes.c.webhook_pk.in_(
            select(lanes.c.webhook_pk)
            .join(webhooks, webhooks.c.pk == lanes.c.webhook_pk)
            .where(_FREE, lanes.c.stalled == bindparam("kind"), lanes.c.due_at <= bindparam("now"))
            .where(lanes.c.account_pk.not_in(KEYS))
            .where(lanes.c.webhook_pk.not_in(select(_shunned.table)))
            .order_by(lanes.c.due_at)
            .limit(bindparam("most"))
            .with_for_update(key_share=True, skip_locked=True)
            .correlate(None)
        )
    )
    .values(holder=bindparam("me"), due_at=None)
    .returning(
        lanes.c.webhook_pk,
        lanes.c.account_pk,
        lanes.c.width,
        lanes.c.stalled,
        lanes.c.next_start_at,
        lanes.c.lags,
    )
)
_FIRST_DUE = select(
    *(
        select(func.min(lanes.c.due_at)).where(_FREE, lanes.c.stalled == kind).scalar_subquery()
        for kind in (False, True)
    )
)
_WITH_NEWS = (
    select(lanes.c.webhook_pk, webhooks.c.revision)
    .join(webhooks, webhooks.c.pk == lanes.c.webhook_pk)
    .where(_ALL_MINE, lanes.c.due_at.is_not(None))
)
_CLEAR_NEWS = update(lanes).where(among(lanes.c.webhook_pk), MINE).values(due_at=None)

_released = Rows(
    "released",
    webhook_pk=NUMBER,
    due_at=NUMBER,
    next_start_at=NUMBER,
    width=NUMBER,
    stalled=Boolean(),
)
_RELEASE = (
    update(lanes)
    .where(lanes.c.webhook_pk == _released.c.webhook_pk, MINE)
    .values(
        holder=None,
        due_at=_released.c.due_at,
        lags=lanes.c.lags & func.coalesce(_released.c.due_at <= bindparam("now"), False),
        next_start_at=_released.c.next_start_at,
        width=func.coalesce(_released.c.width, lanes.c.width),
        stalled=func.coalesce(_released.c.stalled, lanes.c.stalled),
    )
)
_lagging = Rows("lagging", webhook_pk=NUMBER, lags=Boolean())
_NOTE_LAGGING = (
    update(lanes).where(lanes.c.webhook_pk == _lagging.c.webhook_pk).values(lags=_lagging.c.lags)
)

lock = row_locker(lanes.c.webhook_pk)
try_lock = row_locker(lanes.c.webhook_pk, skip_locked=True)


def _full_width(webhook_pk: int) -> ScalarSelect[int]:
    return select(webhooks.c.max_in_flight).where(webhooks.c.pk == webhook_pk).scalar_subquery()


def create(conn: Connection, webhook_pk: int, account_pk: int) -> None:
    conn.execute(
        insert(lanes).values(
            webhook_pk=webhook_pk,
            account_pk=account_pk,
            width=_full_width(webhook_pk),
            stalled=False,
        )
    )


def widen(conn: Connection, webhook_pk: int) -> None:
    """Forgets that the endpoint was slow."""
    fresh = update(lanes).values(width=_full_width(webhook_pk), stalled=False)
    conn.execute(fresh.where(lanes.c.webhook_pk == webhook_pk))


def wake(conn: Connection, webhook_pks: Collection[int], now: int) -> None:
    """Gets a worker to look at these lanes."""
    # Even a lane that is due already is locked, or it could be given back as empty meanwhile.
    lock(conn, webhook_pks)
    conn.execute(_WAKE, {**keys(webhook_pks), "now": now})


def claim(conn: Connection, holder: str, room: Claim, now: int) -> list[Claimed]:
    parameters = {"me": holder, "kind": room.stalled, "most": room.limit, "now": now}
    parameters |= _shunned.of([(pk,) for pk in room.except_lanes])
    return [Claimed(*row) for row in conn.execute(_CLAIM, parameters | keys(room.except_accounts))]


def first_due(conn: Connection) -> dict[bool, int | None]:
    """When the first free lane is due: among those that are not stalled, and those that are."""
    flowing, stalled = conn.execute(_FIRST_DUE).one()
    return {False: flowing, True: stalled}


def collect_news(conn: Connection, holder: str) -> dict[int, int]:
    """The held lanes that were woken since the last call, each with its webhook's revision."""
    woken = dict(conn.execute(_WITH_NEWS, {"me": holder}).all())
    if woken:
        conn.execute(_CLEAR_NEWS, {"me": holder, **keys(try_lock(conn, woken))})
    return woken


def release(conn: Connection, holder: str, releases: Sequence[Release], now: int) -> None:
    if releases:
        conn.execute(_RELEASE, {"me": holder, "now": now, **_released.of(releases)})


def note_lagging(conn: Connection, lagging: Mapping[int, bool]) -> dict[int, bool]:
    """Returns what was noted: a lane that is being published to is left for another time."""
    noted = {pk: lagging[pk] for pk in try_lock(conn, lagging)}
    if noted:
        conn.execute(_NOTE_LAGGING, _lagging.of(list(noted.items())))
    return noted


def held_by(conn: Connection, holder: str) -> list[int]:
    return list(conn.scalars(select(lanes.c.webhook_pk).where(lanes.c.holder == holder)))


def with_work(conn: Connection, now: int) -> list[int]:
    """All that are held, and the free ones that have been due for longest."""
    pks = list(conn.scalars(select(lanes.c.webhook_pk).where(lanes.c.holder.is_not(None))))
    for stalled in (False, True):
        due = select(lanes.c.webhook_pk).where(
            _FREE, lanes.c.stalled == stalled, lanes.c.due_at <= now
        )
        pks += conn.scalars(due.order_by(lanes.c.due_at).limit(_LANES_AT_ONCE))
    return pks


def orphans(conn: Connection, within: Iterable[int] | None = None) -> list[int]:
    """Some of the lanes whose holder is not a node, or no longer."""
    query = select(lanes.c.webhook_pk).where(
        lanes.c.holder.is_not(None), ~exists().where(nodes.c.id == lanes.c.holder)
    )
    if within is None:
        return list(conn.scalars(query.limit(_LANES_AT_ONCE)))
    return list(conn.scalars(query.where(among(lanes.c.webhook_pk)), keys(within)))


def free(conn: Connection, webhook_pks: Iterable[int], now: int) -> None:
    """Takes lanes from their holders. Whoever claims one next finds out what it has due."""
    freed = update(lanes).where(among(lanes.c.webhook_pk)).values(holder=None, due_at=now)
    # Nobody knows when the last attempt started, which matters under a rate limit.
    freed = freed.values(next_start_at=now + LONGEST_GAP)
    conn.execute(freed, keys(lock(conn, webhook_pks)))
