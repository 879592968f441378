"""Reading an account's events: as a list, as a feed, and with what became of one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select, tuple_

from hookwell.domain import names
from hookwell.domain.delivery.lifecycle import is_halted
from hookwell.domain.event.feed import Place
from hookwell.domain.paging import Paging, pack
from hookwell.domain.records import EventFate, Page, StoredEvent
from hookwell.store.db.rows import among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.publish import fan_outs
from hookwell.store.schema import accounts, deliveries, events, skips, tags, webhooks

# A page ends early once its data is this large.
_PAGE_BYTES = 4 * 1024 * 1024
_PUBLISHED = events.c.newest_webhook_pk.is_not(None)  # and not a test
_SELECT = select(
    events.c.pk,
    events.c.account_pk,
    select(accounts.c.id).where(accounts.c.pk == events.c.account_pk).scalar_subquery(),
    events.c.id,
    events.c.type,
    events.c.ordering_key,
    events.c.occurred_at,
    events.c.accepted_at,
    events.c.newest_webhook_pk,
    events.c.stamp,
    events.c.data,
)
_SIZES = select(events.c.pk, events.c.size)


@dataclass(frozen=True)
class EventFilter:
    event: str | None = None
    tag: str | None = None
    since: int | None = None  # inclusive
    until: int | None = None  # exclusive


def feed_start(conn: Connection, account: str) -> Place:
    """After the account's newest event that is gone."""
    place = select(accounts.c.pk, accounts.c.trimmed_pk, accounts.c.trimmed_stamp)
    return Place(*conn.execute(place.where(accounts.c.id == account)).first() or ())


def feed_end(conn: Connection, account_pk: int) -> Place:
    places = select(events.c.pk, events.c.stamp).where(
        events.c.account_pk == account_pk, _PUBLISHED
    )
    return Place(
        account_pk, *conn.execute(places.order_by(events.c.pk.desc()).limit(1)).first() or ()
    )


def last_accepted_at(conn: Connection, account_pk: int) -> int:
    latest = select(func.max(events.c.accepted_at))
    return conn.scalar(latest.where(events.c.account_pk == account_pk, _PUBLISHED)) or 0


def stamp_at(conn: Connection, place: Place) -> int | None:
    this = (events.c.pk == place.event_pk, events.c.account_pk + ZERO == place.account_pk)
    stamp: int | None = conn.scalar(select(events.c.stamp).where(*this))
    return stamp


def following(conn: Connection, account_pk: int, after_pk: int, limit: int) -> list[StoredEvent]:
    """An account's events commit in the order of their pks, as publishing locks the account."""
    later = _SIZES.where(events.c.account_pk == account_pk, events.c.pk > after_pk, _PUBLISHED)
    return _first(conn, later.order_by(events.c.pk), limit)[0]


def list_page(
    conn: Connection, account_pk: int | None, wanted: EventFilter, paging: Paging
) -> Page[StoredEvent]:
    """Without an account, those of all accounts that have the tag."""
    if wanted.tag is None:
        table, pk, query = events, events.c.pk, _SIZES.where(_PUBLISHED)
        event_type: ColumnElement[str] = events.c.type
    else:
        # Subqueries, as a join would leave a planner free to start from the events.
        table, pk = tags, tags.c.event_pk
        size, event_type = (
            select(column).where(events.c.pk == pk).scalar_subquery()
            for column in (events.c.size, events.c.type)
        )
        query = select(pk, size).where(tags.c.tag == wanted.tag)
    if account_pk is None:
        owner = select(accounts.c.id).where(accounts.c.pk == table.c.account_pk)
        query = query.where(owner.scalar_subquery().is_not(None))
    else:
        query = query.where(table.c.account_pk == account_pk)
    if wanted.event is not None:
        query = query.where(event_type == wanted.event)
    if wanted.since is not None:
        query = query.where(table.c.accepted_at >= wanted.since)
    if bound := paging.upper_bound(wanted.until):
        query = query.where(tuple_(table.c.accepted_at, pk) < bound)
    found, more = _first(conn, query.order_by(table.c.accepted_at.desc(), pk.desc()), paging.size)
    return Page(found, pack((found[-1].accepted_at, found[-1].pk)) if more else None)


def find(conn: Connection, account_pk: int, event_id: str) -> StoredEvent | None:
    query = select(events.c.pk).where(events.c.account_pk == account_pk, events.c.id == event_id)
    return next(iter(_load(conn, list(conn.scalars(query)))), None)


def fates(conn: Connection, event: StoredEvent, *, log_is_whole: bool) -> list[EventFate]:
    """Once retention may have removed deliveries, a webhook without one cannot be accounted for."""
    delivered = select(
        deliveries.c.webhook_pk, deliveries.c.id, deliveries.c.status, deliveries.c.generation
    )
    got = {
        pk: rest for pk, *rest in conn.execute(delivered.where(deliveries.c.event_pk == event.pk))
    }
    noted = {one.pk: one.generation for one in fan_outs.noted_for(conn, [event.pk])}
    paused = set(conn.scalars(select(skips.c.webhook_pk).where(skips.c.event_pk == event.pk)))
    owned = select(
        webhooks.c.pk, webhooks.c.id, webhooks.c.url, webhooks.c.generation, webhooks.c.deleted_at
    )
    found = []
    for pk, webhook_id, url, generation, deleted_at in conn.execute(
        owned.where(webhooks.c.account_pk == event.account_pk).order_by(webhooks.c.pk)
    ):
        existed = pk <= (event.newest_webhook_pk or 0) and (
            deleted_at is None or deleted_at > event.accepted_at
        )
        if pk in noted:
            got[pk] = [names.delivery_id(webhook_id, event.id), "pending", noted[pk]]
        if pk in got:
            delivery_id, status, queued_in = got[pk]
            halted = is_halted(status, queued_in, generation)
            found.append(EventFate(webhook_id, url, delivery_id, "failed" if halted else status))
        elif pk in paused:
            found.append(EventFate(webhook_id, url, skipped="paused"))
        elif existed and log_is_whole:
            found.append(EventFate(webhook_id, url, skipped="not_subscribed"))
    return found


def _first(
    conn: Connection, sizes: Select[*tuple[Any, ...]], limit: int
) -> tuple[list[StoredEvent], bool]:
    """The first events, and whether more follow. Data is read only for those that fit."""
    rows = conn.execute(sizes.limit(limit + 1)).all()
    pks = _fitting(rows[:limit])
    return _load(conn, pks), len(rows) > len(pks)


def _load(conn: Connection, pks: list[int]) -> list[StoredEvent]:
    if not pks:
        return []
    rows = conn.execute(_SELECT.where(among(events.c.pk)), keys(pks))
    found = {row[0]: StoredEvent(*row) for row in rows}
    tagged = select(tags.c.event_pk, tags.c.tag).where(among(tags.c.event_pk))
    for pk, tag in sorted(conn.execute(tagged, keys(pks))):
        found[pk].tags.append(tag)
    return [found[pk] for pk in pks]


def _fitting(rows: Iterable[Any]) -> list[int]:
    pks, total = [], 0
    for pk, size in rows:
        if total >= _PAGE_BYTES:
            break
        pks.append(pk)
        total += size
    return pks
