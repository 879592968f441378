"""Evaluates webhooks' filters for events that are being published, before their transaction.

No filter runs in a transaction. Instead, this module remembers the filters that it last saw for
each account, and puts their results on each event. If the transaction finds a filter without a
result, it rejects the request and names the current filters, and the publisher tries once more. So
an edited filter applies at once, and an account without filters costs no extra query.

A filter is cheap if it stays within the free CPU allowance in `evaluator/costs.py`. A publish
waits for any number of cheap filters, because each costs less than the delivery that it may save.
It waits only briefly for expensive filters, and less if the request has events of several accounts.

A filter is left undecided if it is expensive, if the evaluator fails, or if it changes between the
two tries. The delivery is then created as `unfiltered`, and `worker/dispatch/preparer.py` applies
the filter before the first attempt. `_system` events and recoveries take that path too.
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
from hookwell.store.publish.audiences import FiltersByAccount

_CPU_SECONDS_PER_ACCOUNT = 0.04  # for each request, in addition to the time of cheap filters
# How long to wait for the next result, in case the evaluator is starting or stuck. A request with
# events of several accounts waits this long in total.
_RESULT_WAIT_SECONDS = 2
_FILTERS_PER_TASK = 100  # so that cheap filters fit the time limit of a quick task
_SECONDS_BETWEEN_FAILURE_WRITES = 1
_MAX_REMEMBERED_CHARACTERS = 8_000_000
_CHARACTERS_PER_FILTER = 200  # an allowance for the objects around each filter's source


class EventFilters:
    def __init__(self, database: Database, evaluator: Evaluator, clock: Clock) -> None:
        self._database, self._evaluator, self._clock = database, evaluator, clock
        # These can be out of date. The publishing transaction detects that.
        self._remembered = BoundedCache[str, list[tuple[str, Subscription]]](
            _MAX_REMEMBERED_CHARACTERS
        )
        self._failures: dict[tuple[str, str], str] = {}  # errors to store, by account and filter
        self._storing_failures: asyncio.Task[None] | None = None

    def learn(self, events: Sequence[Event], current: FiltersByAccount) -> None:
        """Remembers the filters that a transaction found for these events' accounts."""
        if not (self._remembered or current):
            return
        for account in {event.account for event in events}:
            if account in current:
                self._remembered.put(account, current[account], _size(current[account]))
            else:
                self._remembered.discard(account)

    async def apply(self, events: Sequence[Event]) -> None:
        """Evaluates the remembered filters, and sets each event's `filter_results`."""
        if not self._remembered:
            return
        has_several_accounts = any(event.account != events[0].account for event in events)
        free_seconds = 0 if has_several_accounts else FREE_SECONDS
        budgets: dict[str, CpuBudget] = defaultdict(
            lambda: CpuBudget(_CPU_SECONDS_PER_ACCOUNT, free_seconds)
        )
        open_tasks: dict[int, QueuedTask] = {}  # the tasks that have no results yet
        done = asyncio.Event()

        def on_done(number: int, event: Event, results: list[Result] | None) -> None:
            self._record_results(event, open_tasks.pop(number).task.sources, results)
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
                    async with asyncio.timeout(_RESULT_WAIT_SECONDS):
                        await done.wait()
                if has_several_accounts or len(open_tasks) == left:
                    break
        finally:
            for queued in open_tasks.values():
                queued.on_done = None

    def note_failure(self, account: str, source: str, error: EvaluationError) -> None:
        """Stores a filter's error in the background, on the account's webhooks with that filter."""
        self._failures[account, source] = error.message
        if self._storing_failures is None or self._storing_failures.done():
            self._storing_failures = asyncio.create_task(self._store_failures())

    def close(self) -> None:
        if self._storing_failures:
            self._storing_failures.cancel()

    def _tasks_for(self, events: Sequence[Event]) -> Iterator[tuple[Event, Task]]:
        """Yields tasks for the filters that were not yet tried, and marks those as undecided."""

        @cache
        def filters_of(account: str, event_type: str) -> list[str]:
            remembered = self._remembered.get(account, ())
            return list({source: None for source, types in remembered if types.wants(event_type)})

        for event in events:
            known, sources = event.filter_results or {}, filters_of(event.account, event.type)
            if known:
                sources = [source for source in sources if source not in known]
            if not sources:
                continue
            event.filter_results = known | dict.fromkeys(sources)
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

    def _record_results(
        self, event: Event, sources: Sequence[str], results: list[Result] | None
    ) -> None:
        assert event.filter_results is not None
        for source, result in zip(sources, results or (), strict=False):
            # A filter that fails with an error lets the event through.
            event.filter_results[source] = result is not False
            if isinstance(result, EvaluationError):
                self.note_failure(event.account, source, result)

    async def _store_failures(self) -> None:
        while self._failures:
            reasons, self._failures, began = self._failures, {}, time.monotonic()
            with contextlib.suppress(Unavailable):  # the next failure will be stored instead
                await self._database.write(webhooks.note_filter_failures, reasons, self._clock())
            await asyncio.sleep(
                max(_SECONDS_BETWEEN_FAILURE_WRITES, 10 * (time.monotonic() - began))
            )


def _size(filters: Sequence[tuple[str, object]]) -> int:
    """Returns roughly how much memory the filters use, in characters."""
    return sum([len(source) + _CHARACTERS_PER_FILTER for source, _ in filters])
