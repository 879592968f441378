"""What holds and bulk actions share: finding whom a selection names, and counting what it holds."""

import itertools
import math
import time
from dataclasses import replace

from hookwell.actions import webhooks
from hookwell.domain.access import Caller
from hookwell.domain.delivery.selection import BulkCounts, Selected, Selection
from hookwell.domain.errors import NotFound
from hookwell.domain.records import Account, RecoverySpan, Scope
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.queue import selections
from hookwell.store.queue.selection_counts import SelectionCount
from hookwell.store.queue.undelivered import to_cancel, to_recover

_COUNTING_SECONDS = 0.75  # so that the reply comes within a second
_FEWEST_STEPS = 10


def find_scope(
    conn: Connection, caller: Caller, selection: Selection, *over_all: Scope
) -> tuple[Account | None, int | None]:
    """The account and the webhook's pk. Only `admin` and `over_all` may name neither."""
    account, webhook = selection.account, None
    if selection.webhook is not None:
        webhook = webhooks.find(conn, caller, selection.webhook)
        if account not in (None, webhook.account):
            raise NotFound("webhook")
        account = webhook.account
    if account is None:
        caller.require(*over_all)
        return None, None
    caller.require_owner(account, "account")
    if (owner := accounts.find(conn, account)) is None:
        raise NotFound("account")
    return owner, webhook.pk if webhook else None


async def resolve(
    context: Context, caller: Caller, selection: Selection, until: int
) -> tuple[Selected, str | None]:
    """Returns it as it is stored, and the id of its account. `until` is its latest end."""

    def read(conn: Connection) -> tuple[Selected, str | None]:
        owner, webhook_pk = find_scope(conn, caller, selection)
        since = selection.since or 0
        end = until if selection.until is None else min(until, selection.until)
        span = RecoverySpan(
            since, end, True, True, selection.event, selection.event_id, selection.tag
        )
        newest = selections.newest_event_pk(conn)
        return Selected(
            owner.pk if owner else None, webhook_pk, span, newest
        ), owner.id if owner else None

    selected, account = await context.database.read(read)
    if selection.tag is not None:  # a large publish may only have noted its tags so far
        expander = context.publisher.expander
        await (expander.expand_all() if account is None else expander.expand_all_of(account))
    return selected, account


async def count_to_cancel(context: Context, selected: Selected) -> BulkCounts:
    deadline = time.monotonic() + _COUNTING_SECONDS
    return await _count(
        context, SelectionCount(selected, to_cancel(selected.span), to_send=False), deadline
    )


async def count_to_recover(context: Context, selected: Selected, now: int) -> BulkCounts:
    """A webhook that the selection names is counted whole, and even if it is paused."""
    span, of_many = selected.span, selected.webhook_pk is None
    deadline = time.monotonic() + _COUNTING_SECONDS if of_many else math.inf

    async def count(part: RecoverySpan) -> BulkCounts:
        kinds = to_recover(part, now)
        counting = SelectionCount(replace(selected, span=part), kinds, to_send=of_many)
        return await _count(context, counting, deadline)

    found = await count(span)
    if not found.exact:
        return found
    # What a filter left out before that time is not lacking, as far as anyone has said.
    earlier = await count(replace(span, since=0, until=min(span.since, span.until), filtered=False))
    return replace(found, earlier=earlier.counts.total)


async def _count(context: Context, counting: SelectionCount, deadline: float) -> BulkCounts:
    # A small selection is counted whole, also when the node is too busy to do that in time.
    for step in itertools.count(1):
        if await context.database.read(counting.step):
            return BulkCounts(counting.counts)
        if step >= _FEWEST_STEPS and time.monotonic() > deadline:
            break
    return BulkCounts(counting.counts, exact=False)
