"""Builds the summaries of webhooks that the portal and the console show.

None of them scans the delivery log.
"""

from dataclasses import dataclass

from hookwell.actions.webhook import webhooks
from hookwell.domain.access import Caller
from hookwell.domain.delivery.counters import AttemptCounts, ChartRange
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import RecoveryCounts
from hookwell.domain.paging import Paging
from hookwell.domain.records import Delivery, Page, Trouble, Webhook
from hookwell.domain.times import DAY
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.scans import Scan
from hookwell.store.jobs import job_table, undelivered
from hookwell.store.log import attempt_counts, deliveries

# Counts stop here, because the pages that show them refresh themselves.
COUNTED_AT_MOST = 10_000

_LAST_DAY = ChartRange(DAY, 1)


@dataclass(frozen=True)
class Summary:
    webhook: Webhook
    last_day: AttemptCounts
    last_delivery: Delivery | None
    lost: RecoveryCounts


@dataclass(frozen=True)
class Activity:
    attempt_counts: list[AttemptCounts]
    event_types: list[str]


@dataclass(frozen=True)
class Standing:
    """The state of a webhook, which is shown on each of its pages."""

    webhook: Webhook
    lost: RecoveryCounts  # failed or missed deliveries, which only a recovery sends
    retries: int  # retries that are not due yet
    behind: int  # deliveries that wait behind those retries, on an ordered webhook
    recovery: Job | None  # the latest, unless its undelivered events have changed since
    last_day: AttemptCounts

    @property
    def is_recovering(self) -> bool:
        latest = self.recovery
        return bool(
            latest and latest.finished_at is None and latest.generation == self.webhook.generation
        )


@dataclass(frozen=True)
class Troubled:
    webhook: Webhook
    account_name: str | None
    pending: int
    lost: RecoveryCounts


async def of_account(
    context: Context, caller: Caller, account: str, paging: Paging
) -> Page[Summary]:
    page = await webhooks.list_of(context, caller, account, paging)

    def summarise(conn: Connection, webhook: Webhook, scan: Scan) -> Summary:
        lost = undelivered.count_lost(conn, webhook, scan, COUNTED_AT_MOST)
        (last_day,) = attempt_counts.of_webhook(conn, webhook.pk, _LAST_DAY, context.clock())
        latest = deliveries.list_page(
            conn, webhook, deliveries.LogFilter(), Paging(limit=1), context.view(), Scan()
        )
        return Summary(webhook, last_day, next(iter(latest.items), None), lost)

    summaries = [await context.database.read(summarise, one, Scan()) for one in page.items]
    return Page(summaries, page.next_cursor)


async def activity(
    context: Context, caller: Caller, webhook_id: str, span: ChartRange, *, most_types: int
) -> Activity:
    def read(conn: Connection) -> Activity:
        webhook = webhooks.find(conn, caller, webhook_id, even_deleted=True)
        counted = attempt_counts.of_webhook(conn, webhook.pk, span, context.clock())
        return Activity(counted, deliveries.event_types(conn, webhook.pk, most_types))

    return await context.database.read(read)


async def standing(context: Context, caller: Caller, webhook_id: str) -> Standing:
    scan, since_recovery = Scan(), Scan()

    def read(conn: Connection) -> Standing:
        webhook = webhooks.find(conn, caller, webhook_id, even_deleted=True)
        lost = undelivered.count_lost(conn, webhook, scan, COUNTED_AT_MOST)
        retries = undelivered.count_retries(conn, webhook, context.clock(), COUNTED_AT_MOST)
        (last_day,) = attempt_counts.of_webhook(conn, webhook.pk, _LAST_DAY, context.clock())
        behind = undelivered.count_behind(conn, webhook, COUNTED_AT_MOST) if retries else 0
        latest = _latest_recovery(conn, webhook, since_recovery)
        return Standing(webhook, lost, retries, behind, latest, last_day)

    return await context.database.read(read)


async def count_pending(context: Context, caller: Caller, webhook_id: str) -> int:
    """Counts the deliveries that pausing or deleting the webhook would fail."""
    webhook = await webhooks.get(context, caller, webhook_id)
    return await context.database.read(undelivered.count_pending, webhook, Scan(), COUNTED_AT_MOST)


async def troubled_webhooks(
    context: Context, caller: Caller, trouble: Trouble, paging: Paging
) -> Page[Troubled]:
    caller.require("support")
    page = await context.database.read(webhook_store.list_troubled, trouble, paging, Scan())

    def describe(conn: Connection, webhook: Webhook, scan: Scan) -> Troubled:
        lost = undelivered.count_lost(conn, webhook, scan, COUNTED_AT_MOST)
        pending = undelivered.count_pending(conn, webhook, scan, COUNTED_AT_MOST)
        account = accounts.find(conn, webhook.account)
        return Troubled(webhook, account.name if account else None, pending, lost)

    described = [await context.database.read(describe, one, Scan()) for one in page.items]
    return Page(described, page.next_cursor)


def _latest_recovery(conn: Connection, webhook: Webhook, scan: Scan) -> Job | None:
    latest = job_table.latest_recovery(conn, webhook.pk)
    if latest is None:
        return None
    if latest.status == "done":
        is_outdated = undelivered.has_caught_up_since(conn, webhook, latest, scan, COUNTED_AT_MOST)
        return None if is_outdated else latest
    # A pause has stopped it, even if that is not stored yet.
    was_stopped = latest.generation != webhook.generation
    return latest.stopped() if was_stopped else latest
