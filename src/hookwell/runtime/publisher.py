"""Accepts events from the API and the outbox relay, and returns once they are on disk.

The publisher checks a request against the event types' schemas, evaluates filters, and submits it
to a *group commit*: all requests that arrived while the writer was busy go into its next
transaction. There is no timer, so a lone request waits for nothing, and under load one disk sync
serves hundreds. Accounts fill a commit round-robin. A request that is rejected, or that breaks the
transaction, fails alone.
"""

import asyncio
import contextlib
from collections.abc import Callable, Sequence

import structlog

from hookwell.domain.access import PUBLISHERS, Caller
from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.delivery.counters import Meter
from hookwell.domain.errors import Forbidden, Unavailable, quoted
from hookwell.domain.event.compression import Compressor
from hookwell.domain.event.events import Event, Receipt
from hookwell.domain.times import Clock
from hookwell.evaluator.client import Evaluator
from hookwell.runtime.fan_out_expander import FanOutExpander
from hookwell.runtime.filters import EventFilters
from hookwell.runtime.schema_cache import SchemaCache
from hookwell.runtime.signals import Signals
from hookwell.store import Connection
from hookwell.store.db.database import Database
from hookwell.store.db.group_commit import GroupCommit
from hookwell.store.db.pools import Pool
from hookwell.store.publish import events, tags_and_skips
from hookwell.store.publish.audiences import FilterResultsNeeded
from hookwell.store.publish.fan_outs import DELIVERIES_AT_ONCE, TAGS_AND_SKIPS_AT_ONCE

# A commit inserts about this many rows. Each `_BYTES_PER_ROW` of data counts as one more row.
_ROWS_PER_COMMIT = 1000
_MAX_ROWS_OF_SMALL_REQUEST = 16
_BYTES_PER_ROW = 8 * 1024
# The cost of each further account in a batch, whose rows are on other pages and whose lanes must be
# woken.
_ROWS_PER_ACCOUNT = 6
_MAX_REMEMBERED_ACCOUNTS = 10_000
_COMPRESSED_AT_ONCE = 512 * 1024  # bytes, which take about a millisecond

log = structlog.get_logger()


class Publisher:
    def __init__(
        self, database: Database, evaluator: Evaluator, signals: Signals, meter: Meter, clock: Clock
    ) -> None:
        self.schemas = SchemaCache(database)
        self.filters = EventFilters(database, evaluator, clock)
        self.expander = FanOutExpander(database, signals, clock)
        self._database = database
        self._signals = signals
        self._meter = meter
        self._compressor = Compressor()
        # For each account, the number of recipients of its last event that had several. This and
        # the next cache are used only to estimate the size of a commit.
        self._usual_recipients = BoundedCache[str, int](_MAX_REMEMBERED_ACCOUNTS)
        # The number of paused recipients of each account's last event, if there were any.
        self._usual_paused = BoundedCache[str, int](_MAX_REMEMBERED_ACCOUNTS)
        # Small requests have commits of their own, so that a single event never waits for a batch.
        self._small_commits, self._large_commits = (
            GroupCommit[Sequence[Event], events.RequestResult](
                database, self._commit, _ROWS_PER_COMMIT
            )
            for _ in range(2)
        )

    async def publish(
        self,
        caller: Caller,
        request: Sequence[Event],
        veto: Callable[[Connection], None] | None = None,
    ) -> list[Receipt]:
        """Stores the events and their recipients, and returns a receipt for each event.

        `veto` runs in the same transaction, with the accounts locked. It can raise to roll back.
        """
        caller.require(*PUBLISHERS)
        if caller.account is not None:
            _check_all_are_for(caller.account, request)
        if not request:
            return []
        await self.schemas.check(request)
        await self._compress(request)
        try:
            published = await self._store(request, veto, needs_filter_results=True)
        except FilterResultsNeeded as need:
            self.filters.learn(request, need.filters)
            published = await self._store(request, veto, needs_filter_results=False)
        self.filters.learn(request, published.filters)
        self._remember_audience_sizes(request, published)
        repeated = sum([receipt.duplicate for receipt in published.receipts])
        self._meter.counts["events duplicate"] += repeated
        self._meter.counts["events accepted"] += len(request) - repeated
        self._signals.feed_waiters.wake(event.account for event in request)
        if published.unexpanded:
            # The events are accepted even if this fails. A worker then expands the rest.
            with contextlib.suppress(Unavailable):
                await self.expander.expand(self._database, request[0].account, published.unexpanded)
        return published.receipts

    async def _compress(self, request: Sequence[Event]) -> None:
        """Compresses the events' data, letting other work run in between.

        A thread would have to wait for the GIL after every event.
        """
        size = 0
        for event in request:
            event.compressed = self._compressor.compress(event.data)
            if (size := size + len(event.data)) > _COMPRESSED_AT_ONCE:
                await asyncio.sleep(0)
                size = 0

    async def _store(
        self,
        request: Sequence[Event],
        veto: Callable[[Connection], None] | None,
        *,
        needs_filter_results: bool,
    ) -> events.RequestResult:
        await self.filters.apply(request)
        for event in request:
            event.needs_filter_results = needs_filter_results
        if veto:
            published, woken = await self._database.write(_publish_alone, request, veto)
            self._signals.new_work(woken)
            return published
        rows = self._estimate_rows(request)
        commits = self._small_commits if rows <= _MAX_ROWS_OF_SMALL_REQUEST else self._large_commits
        return await commits.submit(request, rows, request[0].account)

    async def _commit(
        self, writer: Pool, requests: list[Sequence[Event]]
    ) -> list[events.RequestResult | Exception]:
        """Stores a group of requests in one transaction, and tells the worker of the new work."""
        signals = self._signals
        handoff = signals.plan_handoff({event.account for one in requests for event in one})
        expected = sum([self._estimate_deliveries(one) for one in requests])
        try:
            stored = await writer.run(events.publish, requests, handoff, expected)
        except Unavailable:
            if handoff:
                signals.hand_off(handoff, None)
            raise
        try:
            if handoff and stored.claims:
                signals.hand_off(handoff, stored.claims)
            signals.new_work(stored.woken)
        except Exception:  # raising would make the group commit store the events again
            log.exception("cannot tell the worker of new events")
        return stored.results

    def _estimate_deliveries(self, request: Sequence[Event]) -> int:
        recipients = sum([self._usual_recipients.get(event.account, 1) for event in request])
        return min(recipients, len(request) + DELIVERIES_AT_ONCE)

    def _estimate_rows(self, request: Sequence[Event]) -> int:
        """Returns about how many rows the request will insert, from what earlier requests did."""
        size = sum([len(event.data) for event in request])
        tags_and_skips_rows = sum(
            [self._usual_paused.get(one.account, 0) + len(one.tags) for one in request]
        )
        return (
            self._estimate_deliveries(request)
            + min(tags_and_skips_rows, 2 * len(request) + TAGS_AND_SKIPS_AT_ONCE)
            // tags_and_skips.PER_DELIVERY
            + size // _BYTES_PER_ROW
            + _ROWS_PER_ACCOUNT * (len({event.account for event in request}) - 1)
        )

    def _remember_audience_sizes(
        self, request: Sequence[Event], published: events.RequestResult
    ) -> None:
        if self._usual_paused:
            for event in request:
                self._usual_paused.discard(event.account)
        for account, count in published.paused.items():
            self._usual_paused.put(account, count)
        for event, receipt in zip(request, published.receipts, strict=True):
            if receipt.deliveries not in (0, 1, self._usual_recipients.get(event.account)):
                self._usual_recipients.put(event.account, receipt.deliveries)


def _check_all_are_for(account: str, request: Sequence[Event]) -> None:
    for index, event in enumerate(request):
        if event.account != account:
            error = Forbidden(f"This token publishes only for {quoted(account)}.", "account")
            error.index = index
            raise error


def _publish_alone(
    conn: Connection, request: Sequence[Event], veto: Callable[[Connection], None]
) -> tuple[events.RequestResult, set[int]]:
    """Stores one request in a transaction of its own, so that `veto` can undo only this request."""
    (result,), woken, _ = events.publish(conn, [request])
    if isinstance(result, Exception):
        raise result
    veto(conn)
    return result, woken
