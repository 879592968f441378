"""Reading an account's events: as a list, as a feed, and with what became of one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select, tuple_

from hookwell.domain.paging import Paging, pack
from hookwell.domain.records import EventFate, Page, StoredEvent
from hookwell.store.rows import among, keys
from hookwell.store.schema import accounts, deliveries, events, skips, webhooks

# A page ends early once its data is this large.
_PAGE_BYTES = 4 * 1024 * 1024
_PUBLISHED = events.c.newest_webhook_pk.is_not(None)  # and not a test
_SELECT: Select[*tuple[Any, ...]] = select(
    *(events.c[name] for name in StoredEvent.__dataclass_fields__)
)


class FeedState(NamedTuple):
    account_pk: int = 0
    trimmed_pk: int = 0


def feed_state(conn: Connection, account: str) -> FeedState:
    row = conn.execute(
        select(accounts.c.pk, accounts.c.trimmed_pk).where(accounts.c.id == account)
    ).first()
    return FeedState(*row) if row else FeedState()


def newest_pk(conn: Connection, account_pk: int) -> int:
    return (
        conn.scalar(
            select(func.max(events.c.pk)).where(events.c.account_pk == account_pk, _PUBLISHED)
        )
        or 0
    )


def following(conn: Connection, account_pk: int, after_pk: int, limit: int) -> list[StoredEvent]:
    """An account's events commit in the order of their pks, as publishing locks the account."""
    conditions = [events.c.account_pk == account_pk, events.c.pk > after_pk]
    return _load(conn, conditions, [events.c.pk], limit)[0]


def list_page(
    conn: Connection,
    account_pk: int,
    paging: Paging,
    event: str | None,
    since: int | None,
    until: int | None,
) -> Page[StoredEvent]:
    conditions = [events.c.account_pk == account_pk]
    if event is not None:
        conditions.append(events.c.type == event)
    if since is not None:
        conditions.append(events.c.accepted_at >= since)
    if bound := paging.upper_bound(until):
        conditions.append(tuple_(events.c.accepted_at, events.c.pk) < bound)
    found, more = _load(
        conn, conditions, [events.c.accepted_at.desc(), events.c.pk.desc()], paging.size
    )
    return Page(found, pack((found[-1].accepted_at, found[-1].pk)) if more else None)


def find(conn: Connection, account_pk: int, event_id: str) -> StoredEvent | None:
    query = _SELECT.where(events.c.account_pk == account_pk, events.c.id == event_id)
    row = conn.execute(query).first()
    return StoredEvent(*row) if row else None


def fates(conn: Connection, event: StoredEvent, *, log_is_whole: bool) -> list[EventFate]:
    """Once retention may have removed deliveries, a webhook without one cannot be accounted for."""
    delivered = select(
        deliveries.c.webhook_pk, deliveries.c.id, deliveries.c.status, deliveries.c.generation
    )
    got = {
        pk: rest for pk, *rest in conn.execute(delivered.where(deliveries.c.event_pk == event.pk))
    }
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
        if pk in got:
            delivery_id, status, queued_in = got[pk]
            halted = status == "pending" and queued_in < generation
            found.append(EventFate(webhook_id, url, delivery_id, "failed" if halted else status))
        elif pk in paused:
            found.append(EventFate(webhook_id, url, skipped="paused"))
        elif existed and log_is_whole:
            found.append(EventFate(webhook_id, url, skipped="not_subscribed"))
    return found


def _load(
    conn: Connection, conditions: list[ColumnElement[bool]], order: list[Any], limit: int
) -> tuple[list[StoredEvent], bool]:
    """The first events, and whether more follow. Data is read only for those that fit."""
    sizes = select(events.c.pk, events.c.size).where(*conditions, _PUBLISHED).order_by(*order)
    rows = conn.execute(sizes.limit(limit + 1)).all()
    pks = _fitting(rows[:limit])
    found = (
        {
            row.pk: StoredEvent(*row)
            for row in conn.execute(_SELECT.where(among(events.c.pk)), keys(pks))
        }
        if pks
        else {}
    )
    return [found[pk] for pk in pks], len(rows) > len(pks)


def _fitting(rows: Iterable[Any]) -> list[int]:
    pks, total = [], 0
    for pk, size in rows:
        if total >= _PAGE_BYTES:
            break
        pks.append(pk)
        total += size
    return pks
