"""Bulk actions: cancelling a selection, and recovering one over many webhooks."""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hookwell.actions import selections
from hookwell.domain import audit as details
from hookwell.domain import names
from hookwell.domain.access import MANAGERS, STAFF, Caller
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.errors import Conflict, Invalid, NotFound
from hookwell.domain.jobs.recoveries import Recovery
from hookwell.domain.jobs.selection import BulkAction, BulkCounts, BulkKind, Selected, Selection
from hookwell.domain.paging import Paging, pack
from hookwell.domain.records import Page
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit, webhooks
from hookwell.store.jobs import bulk_actions, recoveries

# Every turn tries what it takes against each cancellation that is running.
MOST_RUNNING = 20

_AUDITED = {"cancel": "cancellation.started", "recover": "recovery.started"}


class Described(NamedTuple):
    action: BulkAction
    scope: Selection  # its account and webhook; either is empty if it has been removed since


async def cancel(
    context: Context, caller: Caller, selection: Selection, *, dry_run: bool = False
) -> BulkAction:
    caller.require()
    selection = selection.checked()
    if selection == Selection():
        raise Invalid("Select something, such as an event type or a time to begin from.")
    selected, account = await selections.resolve(context, caller, selection, NEVER)
    found = await selections.count_to_cancel(context, selected)
    return await _start(context, caller, "cancel", account, selected, found, dry_run)


async def recover(
    context: Context,
    caller: Caller,
    selection: Selection,
    *,
    missed: bool = True,
    filtered: bool = False,
    resume: bool = False,
    dry_run: bool = False,
) -> BulkAction:
    """With `resume`, webhooks that were paused for failures are resumed. Other paused ones stay."""
    caller.require(*MANAGERS)
    if not dry_run:
        caller.require_full_access()
    selection, now = selection.checked(), context.clock()
    if selection.since is None:
        raise Invalid("Give the time to begin from.", "since")
    selected, account = await selections.resolve(context, caller, selection, now + 1)
    selected = replace(
        selected, span=replace(selected.span, missed=missed, filtered=filtered), resume=resume
    )
    found = await selections.count_to_recover(context, selected, now, of_many=True)
    return await _start(context, caller, "recover", account, selected, found, dry_run)


async def find(context: Context, caller: Caller, kind: BulkKind, action_id: str) -> BulkAction:
    noun = "cancellation" if kind == "cancel" else "recovery"
    caller.require(*(("support",) if kind == "cancel" else MANAGERS))

    def read(conn: Connection) -> BulkAction:
        action = bulk_actions.find(conn, names.existing_uuid(action_id, noun))
        if action is None or action.kind != kind:
            raise NotFound(noun)
        if caller.scope not in STAFF:
            owner = accounts.id_of(conn, action.selected.account_pk or 0)
            if owner is None:
                raise NotFound(noun)
            caller.require_owner(owner, noun)
        return action

    return await context.database.read(read)


async def describe(context: Context, caller: Caller, action: BulkAction | Recovery) -> Described:
    caller.require("support")
    return await context.database.read(_describe, action)


async def list_recent(context: Context, caller: Caller, paging: Paging) -> Page[Described]:
    """Cancellations and recoveries, of many webhooks or of one, newest first."""
    caller.require("support")

    def read(conn: Connection) -> Page[Described]:
        # The cursor has a place in each of the two tables.
        below = list(paging.position(2) or (NEVER, NEVER))
        both: list[Sequence[BulkAction | Recovery]] = [
            bulk_actions.newest(conn, below[0], paging.size + 1),
            recoveries.of_single_webhooks(conn, below[1], paging.size + 1),
        ]
        merged = list(heapq.merge(*both, key=lambda one: one.started_at, reverse=True))
        shown = merged[: paging.size]
        for one in shown:
            below[isinstance(one, Recovery)] = one.pk
        cursor = pack(tuple(below)) if len(merged) > len(shown) else None
        return Page([_describe(conn, one) for one in shown], cursor)

    return await context.database.read(read)


def _describe(conn: Connection, action: BulkAction | Recovery) -> Described:
    if isinstance(action, Recovery):
        action = _as_bulk_action(action)
    account_pk, webhook_pk = action.selected.account_pk, action.selected.webhook_pk
    if webhook_pk is None:
        account = accounts.id_of(conn, account_pk) or "" if account_pk else None
        return Described(action, Selection(account))
    found = webhooks.load(conn, [webhook_pk]).get(webhook_pk)
    return Described(action, Selection(found.account, found.id) if found else Selection("", ""))


def _as_bulk_action(one: Recovery) -> BulkAction:
    found = BulkCounts(
        one.counts,
        earlier=one.earlier,
        delivered=one.delivered or 0,
        failed_again=one.failed_again or 0,
        untried=one.untried,
        expired_until=one.expired_until,
    )
    selected, times = (
        Selected(None, one.webhook_pk, one.span, NEVER),
        (one.started_at, one.finished_at),
    )
    return BulkAction(one.pk, one.id, "recover", "", selected, found, one.done, None, *times)


async def _start(
    context: Context,
    caller: Caller,
    kind: BulkKind,
    account: str | None,
    selected: Selected,
    found: BulkCounts,
    dry_run: bool,
) -> BulkAction:
    now = context.clock()
    if dry_run:
        return BulkAction(0, None, kind, caller.actor, selected, found, 0, None, now, now)

    def save(conn: Connection) -> BulkAction:
        alike = [one for one in bulk_actions.running(conn) if one.kind == kind]
        if caller.scope != "admin":  # who must not be kept from acting by customers
            if any(one.selected.account_pk == selected.account_pk for one in alike):
                raise Conflict("A recovery of this account is running. Wait for it to end.")
        elif kind == "cancel" and len(alike) >= MOST_RUNNING:
            raise Conflict(f"{MOST_RUNNING} cancellations are running. Wait for one to end.")
        action = bulk_actions.add(conn, kind, caller.actor, selected, found, now)
        webhook = webhooks.load(conn, [selected.webhook_pk or 0]).get(selected.webhook_pk or 0)
        webhook_id = webhook.id if webhook else None
        asked = (
            details.of_selection(webhook_id, selected.span, now)
            if kind == "cancel"
            else details.of_recovery(webhook_id, selected.span, selected.resume, now)
        )
        asked["total" if found.exact else "at_least"] = found.counts.total
        audit.add(conn, caller, _AUDITED[kind], account, action.id, now, asked)
        return action

    action = await context.database.write(save)
    context.signals.bulk_actions.set()
    return action
