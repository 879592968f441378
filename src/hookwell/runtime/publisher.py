"""Accepting events."""

import contextlib
from collections.abc import Callable, Sequence

import structlog

from hookwell.domain.access import PUBLISHERS, Caller
from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.delivery.counters import Meter
from hookwell.domain.errors import Forbidden, Unavailable, quoted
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
from hookwell.store.publish.audiences import VerdictsNeeded
from hookwell.store.publish.fan_outs import DELIVERIES_AT_ONCE, TAGS_AND_SKIPS_AT_ONCE

# A commit holds about this many rows, where each 8 KiB of data counts as one more.
_ROWS_PER_COMMIT = 1000
_SMALL_ROWS = 16
_BYTES_PER_ROW = 8 * 1024
# For each further account of a batch: its rows lie on pages of their own, and its lanes are woken.
_ROWS_PER_ACCOUNT = 6
_MAX_REMEMBERED_ACCOUNTS = 10_000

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
        # The number of recipients of each account's last event that had more than one.
        self._usual_recipients = BoundedCache[str, int](_MAX_REMEMBERED_ACCOUNTS)
        # The number of paused recipients of each account's last event, if there were any.
        self._usual_paused = BoundedCache[str, int](_MAX_REMEMBERED_ACCOUNTS)
        # Apart, so that a single event neither shares a commit with batches nor queues behind them.
        self._small_commits, self._large_commits = (
            GroupCommit[Sequence[Event], events.Published](database, self._commit, _ROWS_PER_COMMIT)
            for _ in range(2)
        )

    async def publish(
        self,
        caller: Caller,
        request: Sequence[Event],
        veto: Callable[[Connection], None] | None = None,
    ) -> list[Receipt]:
        """Returns once all the events, and who is to get them, are on disk.

        `veto` runs in the same transaction, under the accounts' locks, and may raise to undo it.
        """
        caller.require(*PUBLISHERS)
        if caller.account is not None:
            _check_all_are_for(caller.account, request)
        if not request:
            return []
        await self.schemas.check(request)
        try:
            published = await self._store(request, veto, needs_verdicts=True)
        except VerdictsNeeded as need:
            self.filters.learn(request, need.filters)
            published = await self._store(request, veto, needs_verdicts=False)
        self.filters.learn(request, published.filters)
        self._note_recipients(request, published)
        repeated = sum([receipt.duplicate for receipt in published.receipts])
        self._meter.counts["events duplicate"] += repeated
        self._meter.counts["events accepted"] += len(request) - repeated
        self._signals.feed_waiters.wake(event.account for event in request)
        if published.unexpanded:
            with contextlib.suppress(Unavailable):  # it is accepted, and a worker will go on
                await self.expander.expand(self._database, request[0].account, published.unexpanded)
        return published.receipts

    async def _store(
        self,
        request: Sequence[Event],
        veto: Callable[[Connection], None] | None,
        *,
        needs_verdicts: bool,
    ) -> events.Published:
        await self.filters.apply(request)
        for event in request:
            event.needs_verdicts = needs_verdicts
        if veto:
            published, woken = await self._database.write(_publish_alone, request, veto)
            self._signals.new_work(woken)
            return published
        weight = self._weigh(request)
        commits = self._small_commits if weight <= _SMALL_ROWS else self._large_commits
        return await commits.submit(request, weight, request[0].account)

    async def _commit(
        self, writer: Pool, requests: list[Sequence[Event]]
    ) -> list[events.Published | Exception]:
        signals = self._signals
        handoff = signals.plan_handoff({event.account for one in requests for event in one})
        try:
            stored = await writer.run(events.publish, requests, handoff)
        except Unavailable:
            if handoff:
                signals.hand_off(handoff, None)
            raise
        try:
            if handoff and stored.claims:
                signals.hand_off(handoff, stored.claims)
            signals.new_work(stored.woken)
        except Exception:  # the events are accepted, and must not be stored again
            log.exception("cannot tell the worker of new events")
        return stored.results

    def _weigh(self, request: Sequence[Event]) -> int:
        rows = sum([self._usual_recipients.get(event.account, 1) for event in request])
        size = sum([len(event.data) for event in request])
        narrow = sum([self._usual_paused.get(one.account, 0) + len(one.tags) for one in request])
        return (
            min(rows, len(request) + DELIVERIES_AT_ONCE)
            + min(narrow, 2 * len(request) + TAGS_AND_SKIPS_AT_ONCE) // tags_and_skips.PER_DELIVERY
            + size // _BYTES_PER_ROW
            + _ROWS_PER_ACCOUNT * (len({event.account for event in request}) - 1)
        )

    def _note_recipients(self, request: Sequence[Event], published: events.Published) -> None:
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
            refusal = Forbidden(f"This token publishes only for {quoted(account)}.", "account")
            refusal.index = index
            raise refusal


def _publish_alone(
    conn: Connection, request: Sequence[Event], veto: Callable[[Connection], None]
) -> tuple[events.Published, set[int]]:
    (result,), woken, _ = events.publish(conn, [request])
    if isinstance(result, Exception):
        raise result
    veto(conn)
    return result, woken
