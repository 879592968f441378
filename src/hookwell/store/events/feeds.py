"""Where accounts' feeds start and end, and which have changed."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, bindparam, func, select

from hookwell.domain.event.feed import FeedPosition
from hookwell.store.admin.accounts import ERASURES
from hookwell.store.admin.tokens import REVOCATIONS
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.schema import PUBLISHED, accounts, counters, events


def _at_the_end(column: Column[int], if_none: Column[int]) -> ColumnElement[int]:
    """Of the account's newest event, unless a newer one is gone."""
    kept = (events.c.account_pk == accounts.c.pk, events.c.pk > accounts.c.trimmed_pk, PUBLISHED)
    newest = select(column).where(*kept).order_by(events.c.pk.desc()).limit(1)
    return func.coalesce(newest.correlate(accounts).scalar_subquery(), if_none)


_END_PK = _at_the_end(events.c.pk, accounts.c.trimmed_pk)
_END_STAMP = _at_the_end(events.c.stamp, accounts.c.trimmed_stamp)
_ENDS = select(
    accounts.c.pk, accounts.c.trimmed_pk, accounts.c.trimmed_stamp, _END_PK, _END_STAMP
).where(accounts.c.id == bindparam("account"))

_MAX_NEWS = 2000
_LATEST = select(
    select(func.coalesce(func.max(events.c.pk), ZERO)).where(events.c.pk > ZERO).scalar_subquery(),
    select(func.coalesce(func.sum(counters.c.total), ZERO))
    .where(counters.c.name.in_([ERASURES, REVOCATIONS]))
    .scalar_subquery(),
)
_OWNERS = Packed(
    select(
        events.c.pk,
        select(accounts.c.id).where(accounts.c.pk == events.c.account_pk).scalar_subquery(),
    ).where(among(events.c.pk)),
    tuple[int, str | None],
)

_seen = Rows("seen", account=TEXT, account_pk=NUMBER, event_pk=NUMBER)
_IS_AS_SEEN = (
    select((accounts.c.pk == _seen.c.account_pk) & (_seen.c.event_pk == _END_PK))
    .where(accounts.c.id == _seen.c.account)
    .correlate(_seen.table)
)
_CHANGED = Packed(
    select(_seen.c.account).where(
        ~func.coalesce(_IS_AS_SEEN.scalar_subquery(), _seen.c.account_pk == ZERO)
    ),
    tuple[str],
)


class News(NamedTuple):
    span: range  # the new pks that were looked at, which end with the newest
    accounts: dict[int, str | None]  # by event pk. None if the account is erased
    revocations: int  # changes whenever a token is removed


def news(conn: Connection, after_pk: int, gaps: Iterable[int]) -> News:
    """Whose the events after this pk are, and those in `gaps`. Of very many, only the newest."""
    newest, revocations = conn.execute(_LATEST).one()
    span = range(max(min(after_pk, newest), newest - _MAX_NEWS) + 1, newest + 1)
    wanted = [*span, *gaps]
    return News(span, dict(_OWNERS.all(conn, keys(wanted))) if wanted else {}, revocations)


def ends(conn: Connection, account: str) -> tuple[FeedPosition, FeedPosition]:
    """After the account's newest event that is gone, and after its newest event of all."""
    row = conn.execute(_ENDS, {"account": account}).first()
    if row is None:
        return FeedPosition(), FeedPosition()
    return FeedPosition(*row[:3]), FeedPosition(row[0], *row[3:])


def changed(conn: Connection, ends_seen: Iterable[tuple[str, FeedPosition]]) -> list[str]:
    """The accounts whose feed no longer ends at the given place."""
    rows = [(account, end.account_pk, end.event_pk) for account, end in ends_seen]
    return [account for (account,) in _CHANGED.all(conn, _seen.of(rows))]


def stamp_at(conn: Connection, place: FeedPosition) -> int | None:
    this = (events.c.pk == place.event_pk, events.c.account_pk + ZERO == place.account_pk)
    stamp: int | None = conn.scalar(select(events.c.stamp).where(*this))
    return stamp
