"""Recoveries, which send again all that a webhook has not received from a span of time."""

from dataclasses import dataclass, replace

from hookwell.actions import bulk, selections
from hookwell.actions.webhook import webhooks
from hookwell.domain import audit as details
from hookwell.domain import names
from hookwell.domain.access import MANAGERS, Caller
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import check_active
from hookwell.domain.errors import Conflict, Invalid, NotFound
from hookwell.domain.jobs.recoveries import Recovery, RecoveryCounts, RecoverySpan
from hookwell.domain.jobs.selection import BulkAction, Selected, Selection
from hookwell.domain.records import Webhook
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.scans import Scan
from hookwell.store.jobs import recoveries, undelivered
from hookwell.store.log import event_log
from hookwell.store.queue import outages


@dataclass(frozen=True)
class RecoveryRequest:
    selection: Selection  # its account and webhook are not read
    missed: bool = True
    with_failed: bool = True
    filtered: bool = False

    def span(self, conn: Connection, webhook: Webhook, now: int) -> RecoverySpan:
        """By default, from the start of the latest outage or the oldest pending delivery on."""
        asked = self.selection.checked()
        if self.filtered and asked.since is None:
            raise Invalid("To recover filtered events, give the time to begin from.", "since")
        # The clock may have been set back since the last event.
        end = max(now, event_log.last_accepted_at(conn, webhook.account_pk)) + 1
        since, until = asked.since, end if asked.until is None else min(asked.until, end)
        if since is None:
            starts = (
                outages.start_of_latest(conn, webhook),
                outages.oldest_pending(conn, webhook.pk),
            )
            since = min(filter(None, starts), default=until)
        narrowing = (asked.event, asked.event_id, asked.tag)
        return RecoverySpan(since, until, self.missed, self.with_failed, *narrowing, self.filtered)


@dataclass(frozen=True)
class Estimate:
    webhook: Webhook
    span: RecoverySpan
    counts: RecoveryCounts
    earlier: int  # how many more an earlier start would find
    expired_until: int | None  # undelivered events up to this time have passed RETENTION


async def estimate(
    context: Context, caller: Caller, webhook_id: str, asked: RecoveryRequest
) -> Estimate:
    def find(conn: Connection) -> tuple[Webhook, RecoverySpan]:
        webhook = webhooks.find(conn, caller, webhook_id)
        return webhook, asked.span(conn, webhook, now)

    owned = await webhooks.get(context, caller, webhook_id)
    # The notes of large fan-outs may contain skips.
    await context.publisher.expander.expand_all_of(context.database, owned.account)
    now = context.clock()
    webhook, span = await context.database.read(find)
    selected = Selected(webhook.account_pk, webhook.pk, span, NEVER)
    found = await selections.count_to_recover(context, selected, now, of_many=False)
    return Estimate(webhook, span, found.counts, found.earlier, found.expired_until)


async def start(
    context: Context,
    caller: Caller,
    webhook_id: str,
    asked: RecoveryRequest,
    *,
    resume: bool = False,
) -> Recovery:
    """With `resume`, a paused webhook is resumed in the same step, so no new event gets ahead."""
    caller.require_full_access()
    # Counted on a reader, as it may take a while. The total is corrected once all are queued.
    counted = await estimate(context, caller, webhook_id, asked)

    def save(conn: Connection) -> tuple[Recovery, RecoverySpan | None]:
        """Also returns the span, if it is left to a recovery that was running already."""
        # So that no publish which saw the webhook paused is still under way.
        accounts.lock_by_pk(conn, [counted.webhook.account_pk])
        webhook, now = webhooks.find(conn, caller, webhook_id, for_update=True), context.clock()
        if resume and webhook.status == "paused":
            webhook_store.resume(conn, webhook.pk, caller.actor, now)
            audit.add_for_webhook(conn, caller, "webhook.resumed", webhook, now)
        else:
            check_active(webhook)
        span = asked.span(conn, webhook, now)
        counts = recoveries.count_roughly(conn, webhook, span, counted.counts, now)
        recovery, is_left = recoveries.begin(
            conn, webhook, span, counts, counted.earlier, counted.expired_until, now
        )
        if is_left:
            return recovery, span
        about = details.of_recovery(webhook.id, span, resume, now) | {"total": counts.total}
        audit.add(conn, caller, "recovery.started", webhook.account, recovery.id, now, about)
        return recovery, None

    recovery, left = await context.database.write(save)
    if left and not await _covers(context, counted.webhook, recovery, left):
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
) -> Recovery | Estimate | BulkAction:
    """A selection that names a webhook is an ordinary recovery of it."""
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
    asked, webhook_id = (
        RecoveryRequest(selection, missed, filtered=filtered),
        selection.webhook or "",
    )
    if dry_run:
        return await estimate(context, caller, webhook_id, asked)
    return await start(context, caller, webhook_id, asked, resume=resume)


async def get(context: Context, caller: Caller, recovery_id: str) -> Recovery | BulkAction:
    caller.require(*MANAGERS)

    def read(conn: Connection) -> Recovery | None:
        if recovery := recoveries.find(conn, names.existing_uuid(recovery_id, "recovery")):
            webhook = webhook_store.load(conn, [recovery.webhook_pk]).get(recovery.webhook_pk)
            if webhook is None:
                raise NotFound("recovery")
            caller.require_owner(webhook.account, "recovery")
        return recovery

    return await context.database.read(read) or await bulk.find(
        context, caller, "recover", recovery_id
    )


async def _covers(
    context: Context, webhook: Webhook, running: Recovery, span: RecoverySpan
) -> bool:
    """Whether the one that is running will get to all that this span holds."""
    read, now = context.database.read, context.clock()
    for outside in (replace(span, until=running.since), replace(span, since=running.until)):
        if (await read(undelivered.count, webhook, outside, now, Scan(), limit=1)).total:
            return False
    is_wide_enough = not any(running.span.narrowing) or running.span.narrowing == span.narrowing
    kinds = ("missed", "with_failed", "filtered")
    return is_wide_enough and all(getattr(running, one) >= getattr(span, one) for one in kinds)
