"""Reading events: as a list, as a feed, and with what became of one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, and_, case, exists, func, select

from hookwell.domain import names
from hookwell.domain.delivery.generations import shown_status
from hookwell.domain.paging import Paging, pack
from hookwell.domain.records import EventAtWebhook, Page, StoredEvent
from hookwell.domain.times import MINUTE
from hookwell.store.db.rows import Packed, among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import ZERO, begins_with
from hookwell.store.publish import fan_outs
from hookwell.store.publish.audiences import webhooks_in
from hookwell.store.schema import (
    DELIVERED_AT,
    PUBLISHED,
    accounts,
    deliveries,
    events,
    skips,
    tags,
    webhooks,
)

# A page ends early once its data is this large.
_PAGE_BYTES = 4 * 1024 * 1024
# An event is timed before it gets its pk, and by any node's clock, so the two orders differ a bit.
_OUT_OF_ORDER_BY = 5 * MINUTE
_SELECT: Select[*tuple[Any, ...]] = select(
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
    events.c.traceparent,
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
    id: str | None = None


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
    """Without an account, those of all accounts."""
    if wanted.id is not None:
        owners = _with_id([wanted.id], account_pk, wanted)._replace(below=paging.position(1))
        places = scan.first(conn, "events", owners, paging.size + 1)
        named = select(events.c.account_pk, events.c.pk).where(
            among(events.c.account_pk), events.c.id == wanted.id
        )
        found = dict(conn.execute(named, keys(pk for (pk,) in places)).all())
        pks = [found.get(owner, 0) for (owner,) in places]
    else:
        if account_pk is None and wanted.tag is None:
            rows = _by_pk(wanted)._replace(below=paging.position(1))
        else:
            rows = _by_time(account_pk, wanted)._replace(below=paging.upper_bound(wanted.until))
        places = scan.first(conn, "events", rows, paging.size + 1)
        pks = [place[-1] for place in places]
    sizes = dict(_SIZES_OF.all(conn, keys(pks[: paging.size])))
    pks = _fitting((pk, sizes.get(pk, 0)) for pk in pks[: paging.size])
    return Page(_load(conn, pks), pack(places[len(pks) - 1]) if len(places) > len(pks) else None)


def find(conn: Connection, account_pk: int, event_id: str) -> StoredEvent | None:
    query = select(events.c.pk).where(events.c.account_pk == account_pk, events.c.id == event_id)
    return next(iter(_load(conn, list(conn.scalars(query)))), None)


def of_delivery(conn: Connection, delivery_id: str) -> list[StoredEvent]:
    query = select(deliveries.c.event_pk).where(deliveries.c.id == delivery_id)
    return _load(conn, list(conn.scalars(query)))


def with_any_id(
    conn: Connection, account_pk: int | None, ids: list[str], paging: Paging, scan: Scan
) -> Page[StoredEvent]:
    """Includes test events. Without an account, a page holds the events of that many accounts."""
    rows = _with_id(ids, account_pk)._replace(below=paging.position(1))
    owners = paging.page(scan.first(conn, "owners", rows, paging.size + 1), tuple)
    found = (find(conn, pk, event_id) for (pk,) in owners.items for event_id in ids)
    return Page(list(filter(None, found)), owners.next_cursor)


def outcomes_at_webhooks(
    conn: Connection, event: StoredEvent, *, log_is_whole: bool
) -> list[EventAtWebhook]:
    """Once retention may have removed deliveries, a webhook without one cannot be accounted for."""
    delivered = select(
        deliveries.c.webhook_pk,
        deliveries.c.id,
        deliveries.c.status,
        deliveries.c.generation,
        DELIVERED_AT,
    )
    got = {
        pk: rest for pk, *rest in conn.execute(delivered.where(deliveries.c.event_pk == event.pk))
    }
    note = fan_outs.notes_of(conn, [event.pk]).get(event.pk, fan_outs.Note())
    noted = {one.pk: one.generation for one in note.recipients}
    paused = set(conn.scalars(select(skips.c.webhook_pk).where(skips.c.event_pk == event.pk)))
    unmet = webhooks_in(conn.scalar(select(events.c.filtered).where(events.c.pk == event.pk)))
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
            got[pk] = [names.delivery_id(webhook_id, event.id), "pending", noted[pk], None]
        if pk in got:
            delivery_id, status, queued_in, delivered_at = got[pk]
            shown = shown_status(status, queued_in, generation)
            found.append(EventAtWebhook(webhook_id, url, delivery_id, shown, delivered_at))
        elif pk in unmet:
            found.append(
                EventAtWebhook(
                    webhook_id, url, skipped="filtered", webhook_is_deleted=deleted_at is not None
                )
            )
        elif pk in paused or pk in note.paused:
            found.append(
                EventAtWebhook(
                    webhook_id, url, skipped="paused", webhook_is_deleted=deleted_at is not None
                )
            )
        elif existed and log_is_whole:
            found.append(EventAtWebhook(webhook_id, url, skipped="not_subscribed"))
    return found


def tags_of(conn: Connection, event_pks: Collection[int]) -> dict[int, list[str]]:
    """Sorted, for each of these events that has any."""
    found: dict[int, set[str]] = defaultdict(set)
    # The notes are read first, so that tags are not missed while they are turned into rows.
    for pk, note in fan_outs.notes_of(conn, event_pks).items():
        found[pk].update(note.tags)
    tagged = select(tags.c.event_pk, tags.c.tag).where(among(tags.c.event_pk))
    for pk, tag in conn.execute(tagged, keys(event_pks)):
        found[pk].add(tag)
    return {pk: sorted(own) for pk, own in found.items()}


def _by_pk(wanted: EventFilter) -> Range:
    """Goes through the table itself, as an index by time alone would slow every publish."""
    test = and_(_meets(wanted), _not_erased(events.c.account_pk))
    since = wanted.since
    goes_on = None if since is None else events.c.accepted_at >= since - _OUT_OF_ORDER_BY
    return Range([events.c.pk], [events.c.pk > ZERO], test, goes_on=goes_on)


def _with_id(ids: list[str], account_pk: int | None, wanted: EventFilter | None = None) -> Range:
    """Asks each account for the id, as an index by id alone would slow every publish."""
    # The filter is kept out of the WHERE, so that only the index by id can serve.
    passing = events.c.pk if wanted is None else case((_meets(wanted), events.c.pk))
    own = select(passing).where(events.c.account_pk == accounts.c.pk, events.c.id.in_(ids))
    test = accounts.c.id.is_not(None) & own.limit(1).scalar_subquery().is_not(None)
    within = accounts.c.pk > ZERO if account_pk is None else accounts.c.pk == account_pk
    return Range([accounts.c.pk], [within], test)


def _meets(wanted: EventFilter) -> ColumnElement[bool]:
    tests: list[ColumnElement[bool]] = [PUBLISHED]
    if wanted.event:
        tests.append(_is_of(events.c.type, wanted.event))
    if wanted.since is not None:
        tests.append(events.c.accepted_at >= wanted.since)
    if wanted.until is not None:
        tests.append(events.c.accepted_at < wanted.until)
    if wanted.tag is not None:
        tests.append(exists().where(tags.c.event_pk == events.c.pk, tags.c.tag == wanted.tag))
    return and_(*tests)


def _is_of(event_type: ColumnElement[str], pattern: str) -> ColumnElement[bool]:
    return begins_with(event_type, pattern[:-1]) if pattern.endswith("*") else event_type == pattern


def _not_erased(account_pk: ColumnElement[int]) -> ColumnElement[bool]:
    return select(accounts.c.id).where(accounts.c.pk == account_pk).scalar_subquery().is_not(None)


def _by_time(account_pk: int | None, wanted: EventFilter) -> Range:
    within: list[ColumnElement[bool]]
    tests: list[ColumnElement[bool]] = []
    event_type: ColumnElement[str] = events.c.type
    if wanted.tag is None:
        table, pk, within = events, events.c.pk, [PUBLISHED]
    else:
        table, pk, within = tags, tags.c.event_pk, [tags.c.tag == wanted.tag]
        # A subquery, as a join would leave a planner free to start from the events.
        event_type = select(events.c.type).where(events.c.pk == pk).scalar_subquery()
    if wanted.event:
        indexed = wanted.tag is None and not wanted.event.endswith("*")
        (within if indexed else tests).append(_is_of(event_type, wanted.event))
    if account_pk is None:
        tests.append(_not_erased(table.c.account_pk))
    else:
        within.append(table.c.account_pk == account_pk)
    if wanted.since is not None:
        within.append(table.c.accepted_at >= wanted.since)
    return Range((table.c.accepted_at, pk), within, and_(*tests) if tests else None)


def _load(conn: Connection, pks: list[int]) -> list[StoredEvent]:
    if not pks:
        return []
    rows = conn.execute(_SELECT.where(among(events.c.pk)), keys(pks))
    found = {row[0]: StoredEvent(*row) for row in rows}
    for pk, own in tags_of(conn, found).items():
        found[pk].tags = own
    return [found[pk] for pk in pks if pk in found]


def _fitting(rows: Iterable[Any]) -> list[int]:
    pks, total = [], 0
    for pk, size in rows:
        if total >= _PAGE_BYTES:
            break
        pks.append(pk)
        total += size
    return pks
