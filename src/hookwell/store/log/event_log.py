"""Reading an account's events: as a list, as a feed, and with what became of one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, func, select

from hookwell.domain import names
from hookwell.domain.delivery.generations import shown_status
from hookwell.domain.paging import Paging, pack
from hookwell.domain.records import EventAtWebhook, Page, StoredEvent
from hookwell.store.db.rows import Packed, among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import begins_with
from hookwell.store.log.feeds import PUBLISHED
from hookwell.store.publish import fan_outs
from hookwell.store.schema import accounts, deliveries, events, skips, tags, webhooks

# A page ends early once its data is this large.
_PAGE_BYTES = 4 * 1024 * 1024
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
    events.c.cancelled,
    events.c.data,
)
_SIZES = select(events.c.pk, events.c.size)
_SIZES_OF = Packed(_SIZES.where(among(events.c.pk)), tuple[int, int])


@dataclass(frozen=True)
class EventFilter:
    event: str | None = None  # a type, or a prefix that ends in *
    tag: str | None = None
    since: int | None = None  # inclusive
    until: int | None = None  # exclusive


def last_accepted_at(conn: Connection, account_pk: int) -> int:
    latest = select(func.max(events.c.accepted_at))
    return conn.scalar(latest.where(events.c.account_pk == account_pk, PUBLISHED)) or 0


def following(conn: Connection, account_pk: int, after_pk: int, limit: int) -> list[StoredEvent]:
    """An account's events commit in the order of their pks, as publishing locks the account."""
    later = _SIZES.where(events.c.account_pk == account_pk, events.c.pk > after_pk, PUBLISHED)
    return _load(conn, _fitting(conn.execute(later.order_by(events.c.pk).limit(limit))))


def list_page(
    conn: Connection, account_pk: int | None, wanted: EventFilter, paging: Paging, scan: Scan
) -> Page[StoredEvent]:
    """Without an account, those of all accounts that have the tag."""
    within: list[ColumnElement[bool]]
    tests: list[ColumnElement[bool]] = []
    event_type: ColumnElement[str] = events.c.type
    if wanted.tag is None:
        table, pk, within = events, events.c.pk, [PUBLISHED]
    else:
        table, pk, within = tags, tags.c.event_pk, [tags.c.tag == wanted.tag]
        # A subquery, as a join would leave a planner free to start from the events.
        event_type = select(events.c.type).where(events.c.pk == pk).scalar_subquery()
    if wanted.event and wanted.event.endswith("*"):
        tests.append(begins_with(event_type, wanted.event[:-1]))
    elif wanted.event:
        (within if wanted.tag is None else tests).append(event_type == wanted.event)
    if account_pk is None:
        owner = select(accounts.c.id).where(accounts.c.pk == table.c.account_pk)
        tests.append(owner.scalar_subquery().is_not(None))
    else:
        within.append(table.c.account_pk == account_pk)
    if wanted.since is not None:
        within.append(table.c.accepted_at >= wanted.since)
    test = and_(*tests) if tests else None
    rows = Range((table.c.accepted_at, pk), within, test, paging.upper_bound(wanted.until))
    places = scan.first(conn, "events", rows, paging.size + 1)
    pks = [pk for _, pk in places[: paging.size]]
    sizes = dict(_SIZES_OF.all(conn, keys(pks)))
    pks = _fitting((pk, sizes.get(pk, 0)) for pk in pks)
    return Page(_load(conn, pks), pack(places[len(pks) - 1]) if len(places) > len(pks) else None)


def find(conn: Connection, account_pk: int, event_id: str) -> StoredEvent | None:
    query = select(events.c.pk).where(events.c.account_pk == account_pk, events.c.id == event_id)
    return next(iter(_load(conn, list(conn.scalars(query)))), None)


def of_delivery(conn: Connection, delivery_id: str) -> list[StoredEvent]:
    query = select(deliveries.c.event_pk).where(deliveries.c.id == delivery_id)
    return _load(conn, list(conn.scalars(query)))


def in_any_account(conn: Connection, event_id: str, scan: Scan, limit: int) -> list[StoredEvent]:
    """Asks each account for the id, as an index by id alone would slow every publish."""
    own = select(events.c.pk).where(events.c.account_pk == accounts.c.pk, events.c.id == event_id)
    rows = Range([accounts.c.pk], test=own.scalar_subquery().is_not(None))
    found = (find(conn, pk, event_id) for (pk,) in scan.first(conn, event_id, rows, limit))
    return list(filter(None, found))


def fates(conn: Connection, event: StoredEvent, *, log_is_whole: bool) -> list[EventAtWebhook]:
    """Once retention may have removed deliveries, a webhook without one cannot be accounted for."""
    delivered = select(
        deliveries.c.webhook_pk, deliveries.c.id, deliveries.c.status, deliveries.c.generation
    )
    got = {
        pk: rest for pk, *rest in conn.execute(delivered.where(deliveries.c.event_pk == event.pk))
    }
    note = fan_outs.notes_of(conn, [event.pk]).get(event.pk, fan_outs.Note())
    noted = {one.pk: one.generation for one in note.recipients}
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
            shown = shown_status(status, queued_in, generation)
            found.append(EventAtWebhook(webhook_id, url, delivery_id, shown))
        elif pk in paused or pk in note.paused:
            found.append(EventAtWebhook(webhook_id, url, skipped="paused"))
        elif existed and log_is_whole:
            found.append(EventAtWebhook(webhook_id, url, skipped="not_subscribed"))
    return found


def _load(conn: Connection, pks: list[int]) -> list[StoredEvent]:
    if not pks:
        return []
    rows = conn.execute(_SELECT.where(among(events.c.pk)), keys(pks))
    found = {row[0]: StoredEvent(*row) for row in rows}
    tagged = select(tags.c.event_pk, tags.c.tag).where(among(tags.c.event_pk))
    for pk, tag in sorted(conn.execute(tagged, keys(pks))):
        found[pk].tags.append(tag)
    for pk, note in fan_outs.notes_of(conn, pks).items():
        found[pk].tags.extend(sorted(note.tags))
    return [found[pk] for pk in pks if pk in found]


def _fitting(rows: Iterable[Any]) -> list[int]:
    pks, total = [], 0
    for pk, size in rows:
        if total >= _PAGE_BYTES:
            break
        pks.append(pk)
        total += size
    return pks
