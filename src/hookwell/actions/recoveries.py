"""Starts a recovery, which sends one webhook the events that it has not received."""

from dataclasses import dataclass, replace

from hookwell.actions import bulk, selections
from hookwell.actions.webhook import webhooks
from hookwell.domain import audit as details
from hookwell.domain.access import Caller
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import check_active
from hookwell.domain.errors import Conflict, Invalid
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import (
    RecoverySpan,
    ResolvedSelection,
    Selection,
)
from hookwell.domain.records import Webhook
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.scans import Scan
from hookwell.store.events import event_log
from hookwell.store.jobs import recoveries, undelivered
from hookwell.store.queue import outages


@dataclass(frozen=True)
class RecoveryRequest:
    selection: Selection  # its `account` and `webhook` are ignored
    missed: bool = True
    with_failed: bool = True
    filtered: bool = False

    def span(self, conn: Connection, webhook: Webhook, now: int) -> RecoverySpan:
        """Returns the span to recover.

        By default the span starts with the latest outage or the oldest pending delivery,
        whichever is earlier.
        """
        asked = self.selection.checked()
        if self.filtered and asked.since is None:
            raise Invalid("To recover filtered events, give a start time.", "since")
        # The clock may have been set back since the last event.
        end = max(now, event_log.last_accepted_at(conn, webhook.account_pk)) + 1
        since, until = asked.since, end if asked.until is None else min(asked.until, end)
        if since is None:
            starts = (
                outages.start_of_latest(conn, webhook),
                outages.oldest_pending(conn, webhook.pk),
            )
            since = min(filter(None, starts), default=until)
        criteria = (asked.event, asked.event_id, asked.tag)
        return RecoverySpan(since, until, self.missed, self.with_failed, *criteria, self.filtered)


async def estimate(
    context: Context, caller: Caller, webhook_id: str, asked: RecoveryRequest
) -> Job:
    """Counts what a recovery would send, and returns the result as a dry run."""

    def find(conn: Connection) -> tuple[Webhook, RecoverySpan]:
        webhook = webhooks.find(conn, caller, webhook_id)
        return webhook, asked.span(conn, webhook, now)

    owned = await webhooks.get(context, caller, webhook_id)
    # The notes of large fan-outs may contain skips.
    await context.publisher.expander.expand_all_of(context.database, owned.account)
    now = context.clock()
    webhook, span = await context.database.read(find)
    selected = ResolvedSelection(webhook.account_pk, webhook.pk, span, NEVER)
    found = await selections.count_to_recover(context, selected, now, of_many=False)
    return Job(kind="recovery", selected=selected, found=found, started_at=now, finished_at=now)


async def start(
    context: Context,
    caller: Caller,
    webhook_id: str,
    asked: RecoveryRequest,
    *,
    resume: bool = False,
) -> Job:
    """Starts a recovery, or adds the span to the webhook's running recovery.

    With `resume`, a paused webhook is resumed in the same transaction, so that no new event is
    sent ahead of the recovered events.
    """
    caller.require_full_access()
    # Counting can be slow, so it runs on a reader. The job corrects its total after queueing.
    counted = await estimate(context, caller, webhook_id, asked)

    def save(conn: Connection) -> tuple[Job, Webhook, RecoverySpan | None]:
        """Also returns the span, if it could not be added to the running recovery."""
        # Locking the account waits for any publish that still saw the webhook as paused.
        accounts.lock_by_pk(conn, [counted.selected.account_pk or 0])
        webhook, now = webhooks.find(conn, caller, webhook_id, for_update=True), context.clock()
        if resume and webhook.status == "paused":
            webhook_store.resume(conn, [webhook.pk], caller.actor, now)
            audit.add_for_webhook(conn, caller, "webhook.resumed", webhook, now)
        else:
            check_active(webhook)
        span = asked.span(conn, webhook, now)
        counts = recoveries.recheck_counts(conn, webhook, span, counted.found.counts, now)
        found = replace(counted.found, counts=counts)
        recovery, span_was_ignored = recoveries.start(conn, webhook, span, found, now)
        if span_was_ignored:
            return recovery, webhook, span
        about = details.of_recovery(webhook.id, span, resume, now) | {"total": counts.total}
        audit.add(conn, caller, "recovery.started", webhook.account, recovery.id, now, about)
        return recovery, webhook, None

    recovery, webhook, ignored = await context.database.write(save)
    if ignored and not await _covers(context, webhook, recovery.span, ignored):
        raise Conflict("Another recovery of this webhook is just starting. Try again shortly.")
    context.signals.webhooks_changed([recovery.webhook_pk])
    return recovery


async def of_selection(
    context: Context,
    caller: Caller,
    selection: Selection,
    *,
    missed: bool = True,
    filtered: bool = False,
    resume: bool = False,
    dry_run: bool = False,
) -> Job:
    """Starts a recovery if the selection names a webhook, and otherwise a bulk recovery."""
    if selection.checked().webhook is None:
        return await bulk.recover(
            context,
            caller,
            selection,
            missed=missed,
            filtered=filtered,
            resume=resume,
            dry_run=dry_run,
        )
    await context.database.read(selections.find_scope, caller, selection)
    asked = RecoveryRequest(selection, missed, filtered=filtered)
    webhook_id = selection.webhook or ""
    if dry_run:
        return await estimate(context, caller, webhook_id, asked)
    return await start(context, caller, webhook_id, asked, resume=resume)


async def _covers(
    context: Context, webhook: Webhook, running: RecoverySpan, span: RecoverySpan
) -> bool:
    """Returns whether the running recovery's span includes every undelivered event of `span`."""
    read, now = context.database.read, context.clock()
    for outside in (replace(span, until=running.since), replace(span, since=running.until)):
        if (await read(undelivered.count, webhook, outside, now, Scan(), limit=1)).total:
            return False
    is_wide_enough = not any(running.criteria) or running.criteria == span.criteria
    options = ("missed", "with_failed", "filtered")
    return is_wide_enough and all(getattr(running, one) >= getattr(span, one) for one in options)
