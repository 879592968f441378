"""Lists, searches and follows events, of one account or of all accounts."""

import asyncio
import time
from dataclasses import dataclass

from hookwell.domain import names, redaction
from hookwell.domain.access import Caller
from hookwell.domain.errors import Invalid, NotFound
from hookwell.domain.event import feed
from hookwell.domain.event.subscriptions import check_pattern
from hookwell.domain.paging import Paging
from hookwell.domain.records import EventAtWebhook, Page, StoredEvent
from hookwell.domain.times import SECOND, parse_duration
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.db.scans import Scan
from hookwell.store.events import event_log, feeds

MAX_WAIT = 30 * SECOND


@dataclass(frozen=True)
class EventDetail:
    event: StoredEvent
    outcomes: list[EventAtWebhook]


async def list_of(
    context: Context,
    caller: Caller,
    account: str | None,
    paging: Paging,
    *,
    event: str | None = None,
    tag: str | None = None,
    event_id: str | None = None,
    since: int | None = None,
    until: int | None = None,
) -> Page[StoredEvent]:
    """Returns a page of the account's events, or of all accounts' events if `account` is None."""
    _check_access(caller, account)
    wanted = event_log.EventFilter(
        None if event is None else check_pattern(event, "event"),
        None if tag is None else names.check_tag(tag),
        since,
        until,
        None if event_id is None else names.check_id(event_id, "id"),
    )
    if wanted.tag is not None:  # the tags of a large publish may not be stored yet
        expander = context.publisher.expander
        if account is None:
            await expander.expand_all(context.database)
        else:
            await expander.expand_all_of(context.database, account)
    scan = Scan()

    def read(conn: Connection) -> Page[StoredEvent]:
        account_pk = None if account is None else _pk_of(conn, account)
        return event_log.list_page(conn, account_pk, wanted, paging, scan)

    return await context.database.read(read)


async def get(context: Context, caller: Caller, account: str, event_id: str) -> EventDetail:
    _check_access(caller, account)
    names.check_id(event_id, "id")

    def read(conn: Connection) -> EventDetail:
        event = event_log.find(conn, _pk_of(conn, account), event_id)
        if event is None:
            raise NotFound("event")
        if caller.scope == "account":  # the trace belongs to the provider's own systems
            event.traceparent = None
        whole = event.accepted_at >= context.clock() - context.settings.retention
        outcomes = event_log.outcomes_at_webhooks(conn, event, log_is_whole=whole)
        return EventDetail(event, [redaction.event_at_webhook(caller, one) for one in outcomes])

    return await context.database.read(read)


async def with_id(
    context: Context, caller: Caller, account: str | None, pasted: str, paging: Paging
) -> Page[StoredEvent]:
    """Returns the events that have this id, or that have a delivery with this id.

    Only staff may search all accounts.
    """
    _check_access(caller, account)
    ids, scan = names.readings_of_id(pasted), Scan()
    if not ids:
        return Page([], None)

    def read(conn: Connection) -> Page[StoredEvent]:
        account_pk = None if account is None else _pk_of(conn, account)
        page = event_log.with_any_id(conn, account_pk, ids, paging, scan)
        for text in ids:
            if names.as_uuid(text) == text and not paging.cursor:
                page.items += event_log.of_delivery(conn, text)
        # An erased account has no id.
        page.items = [one for one in page.items if one.account and account in (None, one.account)]
        return page

    return await context.database.read(read)


async def follow(
    context: Context, caller: Caller, account: str, after: str | None, wait: str, limit: int
) -> Page[StoredEvent]:
    """Returns the events after the cursor, oldest first. If there are none, it waits for some."""
    _check_access(caller, account)
    max_wait = parse_duration(wait, "wait")
    if max_wait > MAX_WAIT:
        raise Invalid("A feed request can wait at most 30s.", "wait")
    deadline, size = time.monotonic() + max_wait / SECOND, Paging(limit=limit).size
    waiters = context.signals.feed_waiters
    with waiters.waiting_for(account, caller.credential) as waiter:
        while True:
            waiter.end = None
            waiter.woken.clear()
            page, waiter.end = await context.database.read(_read_feed, account, after, size)
            if page.items:
                await context.authenticator.confirm(caller)
            left = deadline - time.monotonic()
            if page.items or left <= 0 or waiters.dismissed:
                return page
            after = page.next_cursor
            try:
                async with asyncio.timeout(left):
                    await waiter.woken.wait()
            except TimeoutError:
                return page
            if waiters.dismissed:
                return page
            await context.authenticator.confirm(caller)


def _check_access(caller: Caller, account: str | None) -> None:
    if account is None:
        caller.require("support")
    else:
        caller.require_owner(account, "account")
        names.check_id(account, "account")


def _pk_of(conn: Connection, account: str) -> int:
    """Returns the account's pk. For an unknown account it returns 0, which matches no row."""
    found = accounts.find(conn, account)
    return found.pk if found else 0


def _read_feed(
    conn: Connection, account: str, after: str | None, size: int
) -> tuple[Page[StoredEvent], feed.FeedPosition]:
    """Returns a page and the end of the feed. If nothing is new, it needs only one query."""
    start, end = feeds.ends(conn, account)
    position = end if after == "now" else feed.read_cursor(after) if after else start
    if position == end:
        return Page([], end.cursor), end
    feed.check_nothing_is_missed(position, start, feeds.stamp_at(conn, position))
    found = event_log.following(conn, start.account_pk, position.event_pk, size)
    last = (found[-1].pk, found[-1].stamp) if found else position[1:]
    return Page(found, feed.FeedPosition(start.account_pk, *last).cursor), end
