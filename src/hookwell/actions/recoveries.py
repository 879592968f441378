"""Recoveries, which send again all that a webhook has not received from a span of time."""

from dataclasses import dataclass, replace

from hookwell.actions import webhooks
from hookwell.domain import names
from hookwell.domain.access import MANAGERS, Caller
from hookwell.domain.delivery.lifecycle import check_active
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.records import Recovery, RecoveryCounts, RecoverySpan, Webhook
from hookwell.domain.times import check_span
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.scans import Scan
from hookwell.store.log import event_log
from hookwell.store.publish import fan_outs
from hookwell.store.queue import outages, recoveries, undelivered


@dataclass(frozen=True)
class RecoveryRequest:
    since: int | None = None
    until: int | None = None
    missed: bool = True

    def span(self, conn: Connection, webhook: Webhook, now: int) -> RecoverySpan:
        """By default, from the start of the latest outage or the oldest pending delivery on."""
        check_span(self.since, self.until)
        # The clock may have been set back since the last event.
        end = max(now, event_log.last_accepted_at(conn, webhook.account_pk)) + 1
        until = end if self.until is None else min(self.until, end)
        if self.since is not None:
            return RecoverySpan(self.since, until, self.missed)
        starts = (outages.start_of_latest(conn, webhook), outages.oldest_pending(conn, webhook.pk))
        return RecoverySpan(min(filter(None, starts), default=until), until, self.missed)


@dataclass(frozen=True)
class Estimate:
    webhook: Webhook
    span: RecoverySpan
    counts: RecoveryCounts
    earlier: int  # how many more an earlier start would find


async def estimate(
    context: Context, caller: Caller, webhook_id: str, asked: RecoveryRequest
) -> Estimate:
    def find(conn: Connection) -> tuple[Webhook, RecoverySpan]:
        webhook = webhooks.find(conn, caller, webhook_id)
        return webhook, asked.span(conn, webhook, now)

    owned = await webhooks.get(context, caller, webhook_id)
    await context.publisher.expander.expand_all_of(owned.account)  # notes may hold skips
    read, now = context.database.read, context.clock()
    webhook, span = await read(find)
    before = replace(span, since=0, until=min(span.since, span.until))
    counts = await read(undelivered.count, webhook, span, now, Scan())
    earlier = await read(undelivered.count, webhook, before, now, Scan())
    return Estimate(webhook, span, counts, earlier.total)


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
    owned = await webhooks.get(context, caller, webhook_id)
    # Counted on a reader, as it may take a while. The total is corrected once all are queued.
    counted = await estimate(context, caller, webhook_id, asked)

    def save(conn: Connection) -> tuple[Recovery, RecoverySpan | None]:
        """Also returns the span, if it is left to a recovery that was running already."""
        # So that no publish which saw the webhook paused is still under way.
        accounts.lock_by_pk(conn, [counted.webhook.account_pk])
        webhook, now = webhooks.find(conn, caller, webhook_id, for_update=True), context.clock()
        was_paused = "paused" in (owned.status, webhook.status)
        if resume and webhook.status == "paused":
            webhook_store.resume(conn, webhook.pk, caller.actor, now)
        else:
            check_active(webhook)
        span, latest = asked.span(conn, webhook, now), recoveries.latest(conn, webhook.pk)
        # Each kind as it was counted, unless all of it has come or gone since.
        present = undelivered.glance(conn, webhook, span, now)
        counts = RecoveryCounts._make(
            count if found is None else max(count, 1) if found else 0
            for count, found in zip(counted.counts, present, strict=True)
        )
        if was_paused and span.missed and fan_outs.accepted_before(conn, webhook.pk, span.until):
            counts = counts._replace(missed=max(counts.missed, 1))  # skips that are only noted yet
        if not latest or latest.finished_at is not None or latest.generation != webhook.generation:
            return recoveries.start(conn, webhook, span, counts, counted.earlier, now), None
        if latest.all_queued and counts.total:
            return recoveries.reopen(conn, latest, webhook, span, counts, counted.earlier), None
        return latest, span if counts.total else None

    recovery, left = await context.database.write(save)
    if left and not await _covers(context, counted.webhook, recovery, left):
        raise Conflict("Another recovery of this webhook is just starting. Try again shortly.")
    context.signals.webhooks_changed([recovery.webhook_pk])
    return recovery


async def get(context: Context, caller: Caller, recovery_id: str) -> Recovery:
    caller.require(*MANAGERS)

    def read(conn: Connection) -> Recovery:
        recovery = recoveries.find(conn, names.existing_uuid(recovery_id, "recovery"))
        webhook = recovery and webhook_store.load(conn, [recovery.webhook_pk]).get(
            recovery.webhook_pk
        )
        if not (recovery and webhook):
            raise NotFound("recovery")
        caller.require_owner(webhook.account, "recovery")
        return recovery

    return await context.database.read(read)


async def _covers(
    context: Context, webhook: Webhook, running: Recovery, span: RecoverySpan
) -> bool:
    """Whether the one that is running will get to all that this span holds."""
    read, now = context.database.read, context.clock()
    for outside in (replace(span, until=running.since), replace(span, since=running.until)):
        if (await read(undelivered.count, webhook, outside, now, Scan(), limit=1)).total:
            return False
    return running.missed >= span.missed
