"""The summaries that the portal shows of a webhook or an account. None scans the delivery log."""

from dataclasses import dataclass

from hookwell.actions import webhooks
from hookwell.actions.recoveries import RecoveryRequest
from hookwell.domain.access import Caller
from hookwell.domain.delivery.tallies import ChartRange, Tally
from hookwell.domain.paging import Paging
from hookwell.domain.records import Delivery, Page, Recovery, Webhook
from hookwell.domain.times import DAY
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.scans import Scan
from hookwell.store.log import deliveries, tallies
from hookwell.store.queue import recoveries

COUNTED_AT_MOST = 100_000

_LAST_DAY = ChartRange(DAY, 1)
_MAX_EVENT_TYPES = 50


@dataclass(frozen=True)
class Summary:
    webhook: Webhook
    last_day: Tally
    last_delivery: Delivery | None


@dataclass(frozen=True)
class Activity:
    webhook: Webhook
    tallies: list[Tally]
    event_types: list[str]


@dataclass(frozen=True)
class OutageLosses:
    """What the latest outage cost a paused webhook, and the recovery that is running, if any."""

    failed: int = 0
    missed: int = 0
    recovery: Recovery | None = None


async def of_account(
    context: Context, caller: Caller, account: str, paging: Paging
) -> Page[Summary]:
    page = await webhooks.list_of(context, caller, account, paging)

    def summarise(conn: Connection, webhook: Webhook) -> Summary:
        (last_day,) = tallies.of_webhook(conn, webhook.pk, _LAST_DAY, context.clock())
        latest = deliveries.list_page(
            conn, webhook, deliveries.LogFilter(), Paging(limit=1), context.view(), Scan()
        )
        return Summary(webhook, last_day, next(iter(latest.items), None))

    summaries = [await context.database.read(summarise, one) for one in page.items]
    return Page(summaries, page.next_cursor)


async def of_webhook(
    context: Context, caller: Caller, webhook_id: str, span: ChartRange
) -> Activity:
    def read(conn: Connection) -> Activity:
        webhook = webhooks.find(conn, caller, webhook_id, even_deleted=True)
        counted = tallies.of_webhook(conn, webhook.pk, span, context.clock())
        return Activity(
            webhook, counted, deliveries.event_types(conn, webhook.pk, _MAX_EVENT_TYPES)
        )

    return await context.database.read(read)


async def outage_losses(context: Context, caller: Caller, webhook_id: str) -> OutageLosses:
    scan = Scan()

    def read(conn: Connection) -> OutageLosses:
        webhook = webhooks.find(conn, caller, webhook_id, even_deleted=True)
        if webhook.status == "paused":
            now = context.clock()
            span = RecoveryRequest().span(conn, webhook, now)
            counts = recoveries.count(conn, webhook, span, now, scan, COUNTED_AT_MOST)
            return OutageLosses(counts.failed, counts.missed)
        latest = recoveries.latest(conn, webhook.pk)
        return OutageLosses(recovery=latest if latest and latest.finished_at is None else None)

    return await context.database.read(read)


async def failing_or_paused_webhooks(
    context: Context, caller: Caller, paging: Paging
) -> Page[Webhook]:
    caller.require()
    return await context.database.read(webhook_store.list_failing_or_paused, paging)
