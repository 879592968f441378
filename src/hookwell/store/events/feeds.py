"""Finds where each account's event feed starts and ends, and which feeds have new events."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, bindparam, func, select

from hookwell.domain.event.feed import FeedPosition
from hookwell.store.admin.accounts import ERASURES
from hookwell.store.admin.tokens import REVOCATIONS
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.schema import PUBLISHED, accounts, counters, events


def _newest_event_column(column: Column[int], if_none: Column[int]) -> ColumnElement[int]:
    """Selects a column of the account's newest event.

    Selects `if_none` instead if retention has removed that event.
    """
    kept = (events.c.account_pk == accounts.c.pk, events.c.pk > accounts.c.trimmed_pk, PUBLISHED)
    newest = select(column).where(*kept).order_by(events.c.pk.desc()).limit(1)
    return func.coalesce(newest.correlate(accounts).scalar_subquery(), if_none)


_END_PK = _newest_event_column(events.c.pk, accounts.c.trimmed_pk)
_END_STAMP = _newest_event_column(events.c.stamp, accounts.c.trimmed_stamp)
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
_ACCOUNTS_OF_EVENTS = Packed(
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


class RecentEvents(NamedTuple):
    span: range  # the pks that were read, ending with the newest event
    accounts: dict[int, str | None]  # by event pk; None if the account was erased
    revocations: int  # changes whenever a token is revoked or an account is erased


def news(conn: Connection, after_pk: int, gaps: Iterable[int]) -> RecentEvents:
    """Returns the account of each event after this pk, and of each event in `gaps`.

    If more than `_MAX_NEWS` events are new, only the newest are read.
    """
    newest, revocations = conn.execute(_LATEST).one()
    span = range(max(min(after_pk, newest), newest - _MAX_NEWS) + 1, newest + 1)
    wanted = [*span, *gaps]
    return RecentEvents(
        span, dict(_ACCOUNTS_OF_EVENTS.all(conn, keys(wanted))) if wanted else {}, revocations
    )


def ends(conn: Connection, account: str) -> tuple[FeedPosition, FeedPosition]:
    """Returns the start and the end of the account's feed.

    The start is just after the newest event that retention has removed.
    """
    row = conn.execute(_ENDS, {"account": account}).first()
    if row is None:
        return FeedPosition(), FeedPosition()
    return FeedPosition(*row[:3]), FeedPosition(row[0], *row[3:])


def changed(conn: Connection, ends_seen: Iterable[tuple[str, FeedPosition]]) -> list[str]:
    """Returns the accounts whose feed has moved on from the end that was last seen."""
    rows = [(account, end.account_pk, end.event_pk) for account, end in ends_seen]
    return [account for (account,) in _CHANGED.all(conn, _seen.of(rows))]


def stamp_at(conn: Connection, position: FeedPosition) -> int | None:
    """Returns the stamp of the event at this position, or None if the account has no such event."""
    this = (events.c.pk == position.event_pk, events.c.account_pk + ZERO == position.account_pk)
    stamp: int | None = conn.scalar(select(events.c.stamp).where(*this))
    return stamp
