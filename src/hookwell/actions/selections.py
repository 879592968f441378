"""What holds and bulk actions share: finding whom a selection names, and counting what it holds."""

import itertools
import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hookwell.actions.webhook import webhooks
from hookwell.domain.access import Caller
from hookwell.domain.errors import NotFound
from hookwell.domain.jobs.recoveries import RecoveryCounts, RecoverySpan
from hookwell.domain.jobs.selection import BulkCounts, Selected, Selection
from hookwell.domain.records import Account, Scope
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.jobs import expired_losses, selections
from hookwell.store.jobs.selection_counts import (
    SelectionCount,
    count_paused,
    in_scope,
    left_paused,
    to_send_to,
)
from hookwell.store.jobs.undelivered import to_cancel, to_recover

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
        if account is None:
            await expander.expand_all(context.database)
        else:
            await expander.expand_all_of(context.database, account)
    return selected, account


async def count_to_cancel(context: Context, selected: Selected) -> BulkCounts:
    counting = SelectionCount(selected, to_cancel(selected.span), in_scope(selected))
    return await _count(context, counting, time.monotonic() + _COUNTING_SECONDS)


async def count_to_recover(
    context: Context, selected: Selected, now: int, *, of_many: bool
) -> BulkCounts:
    """A recovery of one webhook is counted whole, and even if the webhook is paused."""
    span, read = selected.span, context.database.read
    scope = to_send_to(selected) if of_many else in_scope(selected)
    deadline = time.monotonic() + _COUNTING_SECONDS if of_many else math.inf

    async def count(part: RecoverySpan, tests: Sequence[Any]) -> BulkCounts:
        counting = SelectionCount(replace(selected, span=part), to_recover(part, now), tests)
        return await _count(context, counting, deadline)

    resumed, paused = await read(count_paused, selected) if of_many else (0, 0)
    found = replace(
        await count(span, scope),
        resumed_webhooks=resumed,
        left_out_webhooks=paused,
        expired_until=await read(expired_losses.newest_for, scope, span.since),
    )
    if not found.exact:
        return replace(found, others_exact=False)
    left_out = await count(span, left_paused(selected)) if paused else BulkCounts(RecoveryCounts())
    # What a filter left out before that time is not lacking, as far as anyone has said.
    before = replace(span, since=0, until=min(span.since, span.until), filtered=False)
    earlier = await count(before, scope)
    return replace(
        found,
        earlier=earlier.counts.total,
        left_out=left_out.counts.total,
        others_exact=earlier.exact and left_out.exact,
    )


async def _count(context: Context, counting: SelectionCount, deadline: float) -> BulkCounts:
    # A small selection is counted whole, also when the node is too busy to do that in time.
    for step in itertools.count(1):
        if await context.database.read(counting.step):
            return BulkCounts(counting.counts)
        if step >= _FEWEST_STEPS and time.monotonic() > deadline:
            break
    return BulkCounts(counting.counts, exact=False)
