"""Hands the scheduler's starts to the executor, and logs how they end."""

import asyncio
import contextvars
import math
import time
from collections.abc import Callable, Sequence

import structlog

from hookwell.domain.errors import Unavailable
from hookwell.domain.http.orders import Message, NotSent, Order
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import parse_url
from hookwell.executor.protocol import Results
from hookwell.runtime.context import Context
from hookwell.scheduler.core import Scheduler, Start
from hookwell.store.publish import events

_COMPLAINT_SECONDS = 10

log = structlog.get_logger()


class Orders:
    def __init__(
        self, context: Context, scheduler: Scheduler, on_results: Callable[[Results], None]
    ) -> None:
        self._context = context
        self._scheduler = scheduler
        self._on_results = context.executor.on_results = on_results
        self._reading: set[asyncio.Task[None]] = set()

    def give(self, starts: Sequence[Start]) -> None:
        orders = []
        for start in starts:
            if start.job.data is None:
                # In a context of its own, or it would count for the request that set it off.
                task = asyncio.create_task(self._give_large(start), context=contextvars.Context())
                self._reading.add(task)
                task.add_done_callback(self._reading.discard)
            else:
                orders.append((start.webhook, _order(start, start.job.data.encode())))
        if orders:
            self._context.executor.submit(orders)

    async def _give_large(self, start: Start) -> None:
        try:
            data = await self._context.database.read(events.data_of, start.job.delivery_id)
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("cannot read an event's data")
            self._on_results([(start.id, NotSent("the database does not give events' data"))])
            return
        if data is None:  # erased, which a turn will show
            self._context.signals.on_change([start.webhook.pk])
        if data is not None and self._scheduler.may_still_start(start):
            self._context.executor.submit([(start.webhook, _order(start, data))])
        else:
            self._on_results([(start.id, NotSent())])


class AttemptLog:
    def __init__(self, context: Context) -> None:
        self._meter = context.meter
        self._logs_successes = context.settings.log_level == "debug"
        self._complained_at = -math.inf

    def attempt(self, start: Start, outcome: Outcome) -> None:
        if outcome.error or self._logs_successes:
            (log.info if outcome.error else log.debug)(
                "attempt failed" if outcome.error else "delivered",
                account=start.webhook.account,
                webhook=start.webhook.id,
                delivery=start.job.delivery_id,
                attempt=start.job.attempts + 1,
                origin=parse_url(start.webhook.url).origin,
                status_code=outcome.status_code,
                duration_ms=outcome.duration_ms,
                error=outcome.error,
            )

    def own_fault(self, reason: str) -> None:
        self._meter.counts["own_faults"] += 1
        # One fault, such as a dead proxy, hits every delivery, again and again.
        if time.monotonic() - self._complained_at > _COMPLAINT_SECONDS:
            self._complained_at = time.monotonic()
            log.error("cannot send, deliveries wait", reason=reason)


def _order(start: Start, data: bytes) -> Order:
    job = start.job
    message = Message(
        job.delivery_id,
        job.event_type,
        job.event_id,
        job.occurred_at,
        data,
        job.bare_body,
        job.attempts + 1,
    )
    return Order(
        start.id, job.webhook_pk, message, start.at, start.start_by, start.timeout, start.priority
    )
