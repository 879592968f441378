"""Resolves the account and webhook of a selection, and counts its undelivered events.

Holds, recoveries and cancellations all use these functions.
"""

import itertools
import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hookwell.actions.webhook import webhooks
from hookwell.domain.access import Caller
from hookwell.domain.errors import NotFound
from hookwell.domain.jobs.selection import (
    RecoveryCounts,
    RecoverySpan,
    ResolvedSelection,
    Selection,
    SelectionCounts,
)
from hookwell.domain.records import Account, Scope
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.jobs import expired_losses, selections
from hookwell.store.jobs.selection_counts import (
    SelectionCounter,
    count_paused,
    in_scope,
    left_paused,
    to_send_to,
)
from hookwell.store.jobs.undelivered import to_cancel, to_recover

_COUNTING_SECONDS = 0.75  # so that the response comes within a second
_MIN_STEPS = 10


def find_scope(
    conn: Connection, caller: Caller, selection: Selection, *over_all: Scope
) -> tuple[Account | None, int | None]:
    """Returns the selection's account and its webhook's pk, if the caller may access them.

    Only an admin, or a caller with one of the scopes in `over_all`, may select all accounts.
    """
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
) -> tuple[ResolvedSelection, str | None]:
    """Returns the selection as a job stores it, and its account's id.

    The selection ends at `until` at the latest.
    """

    def read(conn: Connection) -> tuple[ResolvedSelection, str | None]:
        owner, webhook_pk = find_scope(conn, caller, selection)
        since = selection.since or 0
        end = until if selection.until is None else min(until, selection.until)
        span = RecoverySpan(
            since, end, True, True, selection.event, selection.event_id, selection.tag
        )
        account_pk, account = (owner.pk, owner.id) if owner else (None, None)
        newest = selections.newest_event_pk(conn)
        return ResolvedSelection(account_pk, webhook_pk, span, newest), account

    selected, account = await context.database.read(read)
    if selection.tag is not None:  # a large publish may have stored its tags only as fan-out notes
        expander = context.publisher.expander
        if account is None:
            await expander.expand_all(context.database)
        else:
            await expander.expand_all_of(context.database, account)
    return selected, account


async def count_to_cancel(context: Context, selected: ResolvedSelection) -> SelectionCounts:
    counter = SelectionCounter(selected, to_cancel(selected.span), in_scope(selected))
    return await _count(context, counter, time.monotonic() + _COUNTING_SECONDS)


async def count_to_recover(
    context: Context, selected: ResolvedSelection, now: int, *, of_many: bool
) -> SelectionCounts:
    """Counts what a recovery would send, and what it would leave out.

    A recovery of one webhook is counted with no time limit, and also if the webhook is paused.
    """
    span, read = selected.span, context.database.read
    scope = to_send_to(selected) if of_many else in_scope(selected)
    deadline = time.monotonic() + _COUNTING_SECONDS if of_many else math.inf

    async def count(part: RecoverySpan, tests: Sequence[Any]) -> SelectionCounts:
        counter = SelectionCounter(replace(selected, span=part), to_recover(part, now), tests)
        return await _count(context, counter, deadline)

    resumed, paused = await read(count_paused, selected) if of_many else (0, 0)
    found = replace(
        await count(span, scope),
        resumed_webhooks=resumed,
        left_out_webhooks=paused,
        expired_until=await read(expired_losses.newest_for, scope, span.since),
    )
    if not found.exact:
        return replace(found, others_exact=False)
    left_out = (
        await count(span, left_paused(selected)) if paused else SelectionCounts(RecoveryCounts())
    )
    # Events that a filter left out before the span were left out on purpose, so they do not count.
    before = replace(span, since=0, until=min(span.since, span.until), filtered=False)
    earlier = await count(before, scope)
    return replace(
        found,
        earlier=earlier.counts.total,
        left_out=left_out.counts.total,
        others_exact=earlier.exact and left_out.exact,
    )


async def _count(context: Context, counter: SelectionCounter, deadline: float) -> SelectionCounts:
    # A small selection is always counted completely, even if a busy node misses the deadline.
    for step in itertools.count(1):
        if await context.database.read(counter.step):
            return SelectionCounts(counter.counts)
        if step >= _MIN_STEPS and time.monotonic() > deadline:
            break
    return SelectionCounts(counter.counts, exact=False)
