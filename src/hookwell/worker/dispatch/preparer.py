"""Turns the scheduler's starts into send requests, and submits them to the executor.

A *start* is the scheduler's decision to make one attempt. Most starts are submitted immediately.
Others need up to three steps first:

1. Read what the claim does not carry: large data, or filters that are still to be applied.
2. Apply those filters in the evaluator. If one does not match, the result is `Filtered`, and
   `store/publish/filtered.py` removes the delivery.
3. Build the body in the evaluator, if the webhook has a template or a format.

The steps run while the delivery has its slot. So their time is charged to its account, and
ordering, holds and claim tokens need no special case for them.
"""

import asyncio
import heapq
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

import structlog

from hookwell.domain.delivery.cycles import Claim
from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.endpoints.message import Message
from hookwell.domain.errors import Unavailable
from hookwell.domain.event.compression import decompress
from hookwell.domain.http.outcomes import Filtered, Outcome, no_response
from hookwell.domain.http.send_requests import NotSent, SendRequest
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.domain.records import Webhook
from hookwell.evaluator.protocol import Result, Task, body_task
from hookwell.evaluator.task_queue import QueuedTask
from hookwell.executor.protocol import Results
from hookwell.runtime.context import Context
from hookwell.scheduler.in_flight import Start
from hookwell.store import Connection
from hookwell.store.events import event_log
from hookwell.store.publish import events, kept_filters

_BYTES_PER_READ = 256 * 1024
_UNREADABLE = NotSent("event data cannot be read from the database")
_NO_EVALUATOR = NotSent("the evaluator of filters and templates has failed")

_Step = Callable[[Start, Message, Result], None]

log = structlog.get_logger()


class _Inputs(NamedTuple):
    data: bytes  # as it is stored
    filters: Sequence[str]  # the sources of the filters that are still to be applied
    tags: Sequence[str]


class SendRequestPreparer:
    def __init__(
        self,
        context: Context,
        on_results: Callable[[Results], None],
        renew_start: Callable[[int, ClockReading], Start | None],
        now: Callable[[], ClockReading],
    ) -> None:
        self._context = context
        self._on_results = context.executor.on_results = on_results
        self._renew_start, self._now = renew_start, now
        self._to_read: list[tuple[float, Start]] = []  # a heap, by priority
        self._reading: asyncio.Task[None] | None = None
        self._evaluating: dict[int, dict[int, QueuedTask]] = {}  # by webhook pk and start id
        # Everything that becomes ready in one pass of the event loop is submitted together.
        self._ready: list[tuple[Start, Message | Outcome | NotSent]] = []
        # The bodies that the evaluator built, by start id. When an attempt ends, the dispatcher
        # moves its body from here to the `Attempt`, which is stored.
        self.bodies: dict[int, bytes] = {}

    def submit(self, starts: Sequence[Start]) -> None:
        """Submits each start to the executor, or begins to prepare it."""
        requests = []
        for start in starts:
            claim = start.claim
            if claim.data is None or claim.unfiltered:
                heapq.heappush(self._to_read, (start.priority, start))
            elif claim.needs_preparing(start.webhook):
                self._make_body(start, _message(start, claim.data))
            else:
                requests.append(_send_request(start, _message(start, claim.data)))
        if requests:
            self._context.executor.submit(requests)
        if self._to_read and (self._reading is None or self._reading.done()):
            self._reading = asyncio.create_task(self._read_all())

    def recall(self, webhook_pks: Collection[int]) -> None:
        """Ends these webhooks' starts as `NotSent`, if they wait in the evaluator or executor."""
        self._context.executor.recall(webhook_pks)
        for webhook_pk in self._evaluating.keys() & webhook_pks:
            for queued in list(self._evaluating[webhook_pk].values()):
                on_done, queued.on_done = queued.on_done, None
                if on_done:
                    on_done([])

    def close(self) -> None:
        """Stops reporting results, including those of requests that are still open."""
        self._on_results = self._context.executor.on_results = lambda results: None

    async def _read_all(self) -> None:
        while self._to_read:
            starts, size = [], 0
            while self._to_read and size < _BYTES_PER_READ:
                starts.append(heapq.heappop(self._to_read)[1])
                size += starts[-1].claim.size
            try:
                found = await self._context.database.read(_read_inputs, starts)
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("cannot read events' data")
                starts += [start for _, start in self._to_read]  # their reads would fail too
                self._to_read = []
                self._on_results([(start.id, _UNREADABLE) for start in starts])
                continue
            for start, read in zip(starts, found, strict=True):
                if read is None:  # the event was erased or the delivery removed
                    self._context.signals.on_change([start.webhook.pk])
                    self._finish(start, NotSent())
                else:
                    self._filter(start, _message(start, read.data), read)

    def _filter(self, start: Start, message: Message, read: _Inputs) -> None:
        """Applies the next remaining filter, or goes on to the body if none remains."""
        if read.filters:
            task = Task("filter", read.filters[:1], start.webhook.account, message, read.tags)
            self._evaluate(start, message, task, partial(self._on_filter_result, read))
        else:
            self._make_body(start, message)

    def _on_filter_result(
        self, read: _Inputs, start: Start, message: Message, matches: Result
    ) -> None:
        source, *others = read.filters
        if isinstance(matches, EvaluationError):
            self._context.publisher.filters.note_failure(start.webhook.account, source, matches)
        if matches is False:
            self._finish(start, Filtered(0))
        else:
            self._filter(start, message, read._replace(filters=others))

    def _make_body(self, start: Start, message: Message) -> None:
        webhook = start.webhook
        if task := body_task(webhook.template, webhook.format, webhook.account, message):
            self._evaluate(start, message, task, self._on_body)
        else:
            self._finish(start, message)

    def _on_body(self, start: Start, message: Message, body: Result) -> None:
        if isinstance(body, EvaluationError):
            self.bodies[start.id] = b""
            self._finish(start, no_response(body.message, 0))
        else:
            assert isinstance(body, bytes)
            self.bodies[start.id] = body
            message.use_body(body)
            self._finish(start, message)

    def _evaluate(self, start: Start, message: Message, task: Task, then: _Step) -> None:
        queued = QueuedTask(task, partial(self._on_evaluated, start, message, then))
        self._evaluating.setdefault(start.webhook.pk, {})[start.id] = queued
        self._context.evaluator.submit(queued)

    def _on_evaluated(
        self, start: Start, message: Message, then: _Step, results: list[Result] | None
    ) -> None:
        """Continues with `then`. `results` is None after a failure, and empty after a recall."""
        open_tasks = self._evaluating[start.webhook.pk]
        del open_tasks[start.id]
        if not open_tasks:
            del self._evaluating[start.webhook.pk]
        if results:
            then(start, message, results[0])
        else:
            self._finish(start, _NO_EVALUATOR if results is None else NotSent())

    def _finish(self, start: Start, end: Message | Outcome | NotSent) -> None:
        if not self._ready:
            asyncio.get_running_loop().call_soon(self._submit_ready)
        self._ready.append((start, end))

    def _submit_ready(self) -> None:
        """Submits the prepared starts that the scheduler still wants, and reports the others."""
        ready, self._ready, now = self._ready, [], self._now()
        requests = []
        ended: Results = []
        for start, end in ready:
            if isinstance(end, NotSent):
                ended.append((start.id, end))
            elif (renewed := self._renew_start(start.id, now)) is None:
                ended.append((start.id, NotSent()))
            elif isinstance(end, Message):
                requests.append(_send_request(renewed, end))
            else:
                ended.append((start.id, end))
        if requests:
            self._context.executor.submit(requests)
        if ended:
            self._on_results(ended)


def _read_inputs(conn: Connection, starts: Sequence[Start]) -> list[_Inputs | None]:
    """Returns the inputs of each start, or None if its event or delivery is gone."""
    filters: dict[str, Sequence[str]] = {}
    tags: dict[int, list[str]] = {}
    if unfiltered := [start.claim for start in starts if start.claim.unfiltered]:
        webhook_pks = {claim.webhook_pk for claim in unfiltered}
        filters = kept_filters.to_match(
            conn, webhook_pks, [claim.delivery_pk for claim in unfiltered]
        )
        tags = event_log.tags_of(conn, {claim.event_pk for claim in unfiltered})
    large = [start.claim.delivery_id for start in starts if start.claim.data is None]
    large_data = events.data_of(conn, large) if large else {}

    def read(claim: Claim) -> _Inputs | None:
        data = large_data.get(claim.delivery_id) if claim.data is None else claim.data
        if data is None or (claim.unfiltered and claim.delivery_id not in filters):
            return None
        return _Inputs(data, filters.get(claim.delivery_id, ()), tags.get(claim.event_pk, ()))

    return [read(start.claim) for start in starts]


def _message(start: Start, stored: bytes) -> Message:
    claim = start.claim
    return Message(
        delivery_id=claim.delivery_id,
        event_type=claim.event_type,
        event_id=claim.event_id,
        occurred_at=claim.occurred_at,
        data=decompress(stored),
        rendering=claim.rendering,
        attempt=claim.attempts + 1,
        test=claim.test,
    )


def _send_request(start: Start, message: Message) -> tuple[Webhook, SendRequest]:
    return start.webhook, start.send_request(message)
