"""Applies webhooks' filters to events that are being published, before their transaction.

A publish waits for any number of cheap filters, as they cost less than the deliveries that they
save. It gives up on an account's costly ones, and sooner if it holds other accounts' events too. A
delivery whose filter is left undecided is made, and withdrawn before its first attempt if need be.
"""

import asyncio
import contextlib
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial

from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.endpoints.message import Message
from hookwell.domain.errors import Unavailable
from hookwell.domain.event.events import Event
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.domain.times import Clock
from hookwell.evaluator.client import Evaluator
from hookwell.evaluator.costs import FREE_SECONDS
from hookwell.evaluator.protocol import Result, Task
from hookwell.evaluator.task_queue import CpuBudget, QueuedTask
from hookwell.store.admin import webhooks
from hookwell.store.db.database import Database
from hookwell.store.publish.audiences import Filters

_CPU_SECONDS_PER_ACCOUNT = 0.04  # in one request, beyond what cheap filters take
# For the next result of an evaluator that is starting or stuck, or for all if accounts share it.
_PATIENCE_SECONDS = 2
_FILTERS_PER_TASK = 100  # so that cheap ones fit in the evaluator's limit for a quick task
_NOTING_SECONDS = 1  # between two writes of failures
_MAX_REMEMBERED_CHARACTERS = 8_000_000
_CHARACTERS_PER_FILTER = 200  # for what is kept with it


class EventFilters:
    def __init__(self, database: Database, evaluator: Evaluator, clock: Clock) -> None:
        self._database, self._evaluator, self._clock = database, evaluator, clock
        # As last seen. The transaction has the last word, and says if these are out of date.
        self._known = BoundedCache[str, list[tuple[str, Subscription]]](_MAX_REMEMBERED_CHARACTERS)
        self._failures: dict[tuple[str, str], str] = {}  # to be stored, by account and filter
        self._noting: asyncio.Task[None] | None = None

    def learn(self, events: Sequence[Event], current: Filters) -> None:
        if not (self._known or current):
            return
        for account in {event.account for event in events}:
            if account in current:
                self._known.put(account, current[account], _size(current[account]))
            else:
                self._known.discard(account)

    async def apply(self, events: Sequence[Event]) -> None:
        """Gives each event its verdicts."""
        if not self._known:
            return
        is_shared = any(event.account != events[0].account for event in events)
        extra = 0 if is_shared else FREE_SECONDS
        budgets: dict[str, CpuBudget] = defaultdict(
            lambda: CpuBudget(_CPU_SECONDS_PER_ACCOUNT, extra)
        )
        open_tasks: dict[int, QueuedTask] = {}  # those without results
        done = asyncio.Event()

        def on_done(number: int, event: Event, results: list[Result] | None) -> None:
            self._take(event, open_tasks.pop(number).task.sources, results)
            if not open_tasks:
                done.set()

        for number, (event, task) in enumerate(self._tasks_for(events)):
            open_tasks[number] = QueuedTask(
                task, partial(on_done, number, event), budgets[event.account]
            )
            self._evaluator.submit(open_tasks[number])
        try:
            while left := len(open_tasks):
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        await done.wait()
                if is_shared or len(open_tasks) == left:
                    break
        finally:
            for queued in open_tasks.values():
                queued.on_done = None

    def note_failure(self, account: str, source: str, fault: EvaluationError) -> None:
        """For the webhooks with this filter to show."""
        self._failures[account, source] = fault.message
        if self._noting is None or self._noting.done():
            self._noting = asyncio.create_task(self._store_failures())

    def close(self) -> None:
        if self._noting:
            self._noting.cancel()

    def _tasks_for(self, events: Sequence[Event]) -> Iterator[tuple[Event, Task]]:
        """For the filters that each event has not been offered to yet, noted as undecided."""

        @cache
        def filters_of(account: str, event_type: str) -> list[str]:
            owned = self._known.get(account, ())
            return list({source: None for source, types in owned if types.wants(event_type)})

        for event in events:
            known, sources = event.verdicts or {}, filters_of(event.account, event.type)
            if known:
                sources = [source for source in sources if source not in known]
            if not sources:
                continue
            event.verdicts = known | dict.fromkeys(sources)
            message = Message(
                delivery_id="",
                event_type=event.type,
                event_id=event.id,
                occurred_at=event.occurred_at,
                data=event.data,
            )
            for start in range(0, len(sources), _FILTERS_PER_TASK):
                some = sources[start : start + _FILTERS_PER_TASK]
                yield event, Task("filter", some, event.account, message, event.tags)

    def _take(self, event: Event, sources: Sequence[str], results: list[Result] | None) -> None:
        assert event.verdicts is not None
        for source, result in zip(sources, results or (), strict=False):
            event.verdicts[source] = result is not False  # one that fails lets the event through
            if isinstance(result, EvaluationError):
                self.note_failure(event.account, source, result)

    async def _store_failures(self) -> None:
        while self._failures:
            reasons, self._failures, began = self._failures, {}, time.monotonic()
            with contextlib.suppress(Unavailable):  # the next failure is noted again
                await self._database.write(webhooks.note_filter_failures, reasons, self._clock())
            await asyncio.sleep(max(_NOTING_SECONDS, 10 * (time.monotonic() - began)))


def _size(filters: Sequence[tuple[str, object]]) -> int:
    return sum([len(source) + _CHARACTERS_PER_FILTER for source, _ in filters])
