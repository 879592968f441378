"""Bulk actions: cancelling a selection, and recovering one over many webhooks."""

from dataclasses import replace

from hookwell.actions import selections
from hookwell.domain import audit as details
from hookwell.domain import names
from hookwell.domain.access import MANAGERS, STAFF, Caller
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.selection import BulkAction, BulkCounts, BulkKind, Selected, Selection
from hookwell.domain.errors import Conflict, Invalid, NotFound
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit, webhooks
from hookwell.store.queue import bulk_actions

# Every turn tries what it takes against each cancellation that is running.
MOST_RUNNING = 20

_AUDITED = {"cancel": "cancellation.started", "recover": "recovery.started"}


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
    found = await selections.count_to_recover(context, selected, now)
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


async def name_scope(context: Context, caller: Caller, action: BulkAction) -> Selection:
    """Its account and webhook by their ids. Either is empty if it has been removed since."""
    caller.require("support")

    def read(conn: Connection) -> Selection:
        account_pk, webhook_pk = action.selected.account_pk, action.selected.webhook_pk
        found = webhooks.load(conn, [webhook_pk or 0]).get(webhook_pk or 0)
        account = accounts.id_of(conn, account_pk) or "" if account_pk else None
        return Selection(account, (found.id if found else "") if webhook_pk else None)

    return await context.database.read(read)


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[BulkAction]:
    caller.require("support")
    return await context.database.read(bulk_actions.list_page, paging)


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
        asked = (
            details.of_selection(webhook.id if webhook else None, selected.span, now)
            if kind == "cancel"
            else details.of_recovery(None, selected.span, selected.resume, now)
        )
        asked["total" if found.exact else "at_least"] = found.counts.total
        audit.add(conn, caller, _AUDITED[kind], account, action.id, now, asked)
        return action

    action = await context.database.write(save)
    context.signals.bulk_actions.set()
    return action
