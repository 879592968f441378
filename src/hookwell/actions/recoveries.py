"""Sending again all that an outage cost a webhook."""

from dataclasses import dataclass, replace

from hookwell.actions import webhooks
from hookwell.actions.context import Context
from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, Invalid, NotFound
from hookwell.domain.lifecycle import check_active
from hookwell.domain.records import Recovery, RecoverySpan, Webhook
from hookwell.store import Connection, accounts, outages, recoveries
from hookwell.store import webhooks as webhook_store


@dataclass(frozen=True)
class Wish:
    since: int | None = None  # by default, the start of the latest outage
    until: int | None = None
    missed: bool = False

    def span(self, conn: Connection, webhook: Webhook, now: int) -> RecoverySpan:
        if self.since is not None and self.until is not None and self.until <= self.since:
            raise Invalid("The end must be after the start.", "until")
        since = self.since if self.since is not None else outages.start_of_latest(conn, webhook)
        until = now + 1 if self.until is None else min(self.until, now + 1)
        return RecoverySpan(until if since is None else since, until, self.missed)


@dataclass(frozen=True)
class Estimate:
    webhook: Webhook
    span: RecoverySpan
    failed: int
    missed: int
    more_before: bool  # whether an earlier start would find more


async def estimate(context: Context, caller: Caller, webhook_id: str, wish: Wish) -> Estimate:
    def read(conn: Connection) -> Estimate:
        webhook = webhooks.find(conn, caller, webhook_id)
        span = wish.span(conn, webhook, context.clock())
        failed, missed = recoveries.count(conn, webhook, span)
        before = recoveries.count(conn, webhook, replace(span, since=0, until=span.since), limit=1)
        return Estimate(webhook, span, failed, missed, more_before=any(before))

    return await context.database.read(read)


async def start(
    context: Context, caller: Caller, webhook_id: str, wish: Wish, *, resume: bool = False
) -> Recovery:
    """With `resume`, a paused webhook is resumed in the same step, so no new event gets ahead."""
    caller.require_full_access()
    owned = await webhooks.get(context, caller, webhook_id)
    await context.publisher.spreader.spread_all_of(owned.account, owned.account_pk)
    # Counted on a reader, as it may take a while. The total is corrected once all are queued.
    counted = await estimate(context, caller, webhook_id, wish)

    def save(conn: Connection) -> Recovery:
        # So that no publish which saw the webhook paused is still under way.
        accounts.lock_by_pk(conn, [counted.webhook.account_pk])
        webhook, now = webhooks.find(conn, caller, webhook_id, for_update=True), context.clock()
        if resume and webhook.status == "paused":
            webhook_store.resume(conn, webhook.pk, caller.actor, now)
        else:
            check_active(webhook)
        span, earlier = wish.span(conn, webhook, now), recoveries.latest(conn, webhook.pk)
        any_at_all = sum(recoveries.count(conn, webhook, span, limit=1))
        total = max(counted.failed + counted.missed, 1) if any_at_all else 0
        if (
            not earlier
            or earlier.finished_at is not None
            or earlier.generation != webhook.generation
        ):
            return recoveries.start(conn, webhook, span, total, now)
        if earlier.all_queued and total:
            return recoveries.reopen(conn, earlier, webhook, span, total)
        if total and not _covers(conn, webhook, earlier, span):
            raise Conflict("Another recovery of this webhook is just starting. Try again shortly.")
        return earlier

    recovery = await context.database.write(save)
    context.signals.webhooks_changed([recovery.webhook_pk])
    return recovery


async def get(context: Context, caller: Caller, recovery_id: str) -> Recovery:
    caller.require("account")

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


def _covers(conn: Connection, webhook: Webhook, running: Recovery, span: RecoverySpan) -> bool:
    """Whether the one that is running will get to all that this span holds."""
    later = sum(recoveries.count(conn, webhook, replace(span, since=running.until), limit=1))
    return running.since <= span.since and running.missed >= span.missed and not later
