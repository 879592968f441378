"""Reports the state of the whole installation, for metrics, the console and the command line."""

import contextlib
from dataclasses import dataclass

from hookwell.domain.access import Caller
from hookwell.domain.delivery.counters import AttemptCounts, ChartRange, Delays
from hookwell.domain.errors import Unavailable
from hookwell.domain.records import CannotSend, OverdueErasure, Trouble
from hookwell.domain.times import MINUTE
from hookwell.outbox_store.rows import OutboxState
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import webhooks
from hookwell.store.cluster import nodes
from hookwell.store.db.scans import Scan
from hookwell.store.db.sql import is_shared
from hookwell.store.db.sqlite_file import deletions
from hookwell.store.log import attempt_counts, gauges

_LAST_HOUR = ChartRange(MINUTE, 60)
_OUTBOX_SECONDS = 4  # shorter than a scraper's usual timeout


@dataclass(frozen=True)
class Status:
    outbox: OutboxState | None
    backlog: int
    delays: Delays
    troubled: dict[Trouble, int]
    workers: int
    last_hour: list[AttemptCounts]
    totals: dict[str, int]
    cannot_send: CannotSend | None
    overdue_erasure: OverdueErasure | None

    @property
    def failing_webhooks(self) -> int:
        return self.troubled["failing"]

    @property
    def lagging_webhooks(self) -> int:
        return self.troubled["lagging"]

    @property
    def paused_webhooks(self) -> int:
        return self.troubled["paused"] + self.troubled["paused_by_hand"]


async def report(context: Context, caller: Caller) -> Status:
    caller.require("support")
    return await _read(context)


async def measure(context: Context, caller: Caller) -> Status:
    """Returns the status for /metrics, after storing this process's latest counts.

    The counts of other processes are up to a second old.
    """
    caller.require("metrics", "support")
    with contextlib.suppress(Unavailable):  # metrics must still work when the disk is full
        await store_counts(context)
    return await _read(context)


async def store_counts(context: Context) -> None:
    if counts := context.meter.take():
        try:
            await context.database.write(gauges.add, counts)
        except Unavailable:
            context.meter.counts.update(counts)
            raise


async def _read(context: Context) -> Status:
    scan, erasure = Scan(), await overdue_erasure(context)

    def read(conn: Connection, outbox: OutboxState | None) -> Status:
        backlog = gauges.backlog(conn, scan)
        troubled = webhooks.count_troubled(conn, scan)
        now = context.clock()
        return Status(
            outbox,
            backlog,
            gauges.delays(conn, context.settings.timeout, now),
            troubled,
            workers=nodes.census(conn).workers if is_shared(conn) else 1,
            last_hour=attempt_counts.overall(conn, _LAST_HOUR, now),
            totals=gauges.totals(conn),
            cannot_send=context.sending.cannot_send,
            overdue_erasure=erasure,
        )

    return await context.database.read(read, await outbox_state(context))


async def outbox_state(context: Context) -> OutboxState | None:
    return await context.outbox.state(_OUTBOX_SECONDS) if context.outbox else None


async def overdue_erasure(context: Context) -> OverdueErasure | None:
    if (overwriter := context.database.overwriter) is None:
        return None
    since = await context.database.read(deletions.overdue_since, context.clock())
    return None if since is None else OverdueErasure(since, overwriter.obstacle())
