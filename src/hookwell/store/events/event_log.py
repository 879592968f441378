"""Reads stored events: in lists, in an account's feed, and with their outcome at each webhook."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, and_, case, exists, func, select

from hookwell.domain import names
from hookwell.domain.delivery.generations import shown_status
from hookwell.domain.event.compression import decompress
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
# An event gets its time before its pk, and from any node's clock. So the order by time and the
# order by pk can differ by this much.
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
    """Returns the account's next events after this pk, for its feed.

    No event can appear behind the cursor later: publishing locks the account, so its events commit
    in the order of their pks.
    """
    later = _SIZES.where(events.c.account_pk == account_pk, events.c.pk > after_pk, PUBLISHED)
    return _load(conn, _within_page_size(conn.execute(later.order_by(events.c.pk).limit(limit))))


def list_page(
    conn: Connection, account_pk: int | None, wanted: EventFilter, paging: Paging, scan: Scan
) -> Page[StoredEvent]:
    """Returns a page of the account's events, newest first. Without an account, it lists all."""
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
    pks = _within_page_size((pk, sizes.get(pk, 0)) for pk in pks[: paging.size])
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
    """Returns the events that have one of these ids, including test events.

    Without an account, all accounts are searched, and the page size counts accounts.
    """
    rows = _with_id(ids, account_pk)._replace(below=paging.position(1))
    owners = paging.page(scan.first(conn, "owners", rows, paging.size + 1), tuple)
    found = (find(conn, pk, event_id) for (pk,) in owners.items for event_id in ids)
    return Page(list(filter(None, found)), owners.next_cursor)


def outcomes_at_webhooks(
    conn: Connection, event: StoredEvent, *, log_is_whole: bool
) -> list[EventAtWebhook]:
    """Returns the event's delivery at each of the account's webhooks, or why it has none.

    `log_is_whole` is false once retention may have removed deliveries. A missing delivery then does
    not prove that the webhook was not subscribed, so such a webhook is left out.
    """
    delivered = select(
        deliveries.c.webhook_pk,
        deliveries.c.id,
        deliveries.c.status,
        deliveries.c.generation,
        DELIVERED_AT,
    )
    delivery_of = {
        pk: rest for pk, *rest in conn.execute(delivered.where(deliveries.c.event_pk == event.pk))
    }
    note = fan_outs.notes_of(conn, [event.pk]).get(event.pk, fan_outs.FanOutNote())
    noted = {one.pk: one.generation for one in note.recipients}
    paused = set(conn.scalars(select(skips.c.webhook_pk).where(skips.c.event_pk == event.pk)))
    filtered_out = webhooks_in(
        conn.scalar(select(events.c.filtered).where(events.c.pk == event.pk))
    )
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
            delivery_of[pk] = [names.delivery_id(webhook_id, event.id), "pending", noted[pk], None]
        if pk in delivery_of:
            delivery_id, status, queued_in, delivered_at = delivery_of[pk]
            shown = shown_status(status, queued_in, generation)
            found.append(EventAtWebhook(webhook_id, url, delivery_id, shown, delivered_at))
        elif pk in filtered_out:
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
    """Returns the sorted tags of each event that has any."""
    found: dict[int, set[str]] = defaultdict(set)
    # Read the fan-out notes first, or a note that is expanded between the two queries would be
    # missed.
    for pk, note in fan_outs.notes_of(conn, event_pks).items():
        found[pk].update(note.tags)
    tagged = select(tags.c.event_pk, tags.c.tag).where(among(tags.c.event_pk))
    for pk, tag in conn.execute(tagged, keys(event_pks)):
        found[pk].add(tag)
    return {pk: sorted(own) for pk, own in found.items()}


def _by_pk(wanted: EventFilter) -> Range:
    """Scans all accounts' events in pk order. An index on the time would slow every publish."""
    test = and_(_matches(wanted), _not_erased(events.c.account_pk))
    since = wanted.since
    goes_on = None if since is None else events.c.accepted_at >= since - _OUT_OF_ORDER_BY
    return Range([events.c.pk], [events.c.pk > ZERO], test, goes_on=goes_on)


def _with_id(ids: list[str], account_pk: int | None, wanted: EventFilter | None = None) -> Range:
    """Looks up the ids in each account in turn. An index on the id would slow every publish."""
    # The filter stays out of the WHERE clause, so that the planner can only use the index by id.
    passing = events.c.pk if wanted is None else case((_matches(wanted), events.c.pk))
    own = select(passing).where(events.c.account_pk == accounts.c.pk, events.c.id.in_(ids))
    test = accounts.c.id.is_not(None) & own.limit(1).scalar_subquery().is_not(None)
    within = accounts.c.pk > ZERO if account_pk is None else accounts.c.pk == account_pk
    return Range([accounts.c.pk], [within], test)


def _matches(wanted: EventFilter) -> ColumnElement[bool]:
    tests: list[ColumnElement[bool]] = [PUBLISHED]
    if wanted.event:
        tests.append(_type_matches(events.c.type, wanted.event))
    if wanted.since is not None:
        tests.append(events.c.accepted_at >= wanted.since)
    if wanted.until is not None:
        tests.append(events.c.accepted_at < wanted.until)
    if wanted.tag is not None:
        tests.append(exists().where(tags.c.event_pk == events.c.pk, tags.c.tag == wanted.tag))
    return and_(*tests)


def _type_matches(event_type: ColumnElement[str], pattern: str) -> ColumnElement[bool]:
    return begins_with(event_type, pattern[:-1]) if pattern.endswith("*") else event_type == pattern


def _not_erased(account_pk: ColumnElement[int]) -> ColumnElement[bool]:
    return select(accounts.c.id).where(accounts.c.pk == account_pk).scalar_subquery().is_not(None)


def _by_time(account_pk: int | None, wanted: EventFilter) -> Range:
    """Scans one account's events, or the events with one tag, in the order of their times."""
    within: list[ColumnElement[bool]]
    tests: list[ColumnElement[bool]] = []
    event_type: ColumnElement[str] = events.c.type
    if wanted.tag is None:
        table, pk, within = events, events.c.pk, [PUBLISHED]
    else:
        table, pk, within = tags, tags.c.event_pk, [tags.c.tag == wanted.tag]
        # This is a subquery, because a join would let the planner start from `events`.
        event_type = select(events.c.type).where(events.c.pk == pk).scalar_subquery()
    if wanted.event:
        indexed = wanted.tag is None and not wanted.event.endswith("*")
        (within if indexed else tests).append(_type_matches(event_type, wanted.event))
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
    for event in found.values():
        event.data = decompress(event.data)
    for pk, own in tags_of(conn, found).items():
        found[pk].tags = own
    return [found[pk] for pk in pks if pk in found]


def _within_page_size(rows: Iterable[Any]) -> list[int]:
    """Returns the first pks of these (pk, size) rows, until their sizes fill a page."""
    pks, total = [], 0
    for pk, size in rows:
        if total >= _PAGE_BYTES:
            break
        pks.append(pk)
        total += size
    return pks
