"""Turns a delivery that was taken from the queue into one attempt."""

import asyncio
import contextlib
import itertools
import math
import time

import structlog

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.errors import Unavailable
from hookwell.domain.http.orders import Message, NotSent, Order
from hookwell.domain.http.outcomes import Outcome, OwnFault
from hookwell.domain.http.urls import parse_url
from hookwell.runtime.context import Context
from hookwell.store.publish import events
from hookwell.store.queue.pending import Job
from hookwell.worker.targets import Target

_COMPLAINT_SECONDS = 10

log = structlog.get_logger()


class Courier:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._logs_successes = context.settings.log_level == "debug"
        self._complained_at = -math.inf
        self._ids = itertools.count(1)
        self._open: dict[int, asyncio.Future[Outcome | NotSent]] = {}
        context.executor.on_results = self._on_results

    def _on_results(self, results: list[tuple[int, Outcome | NotSent]]) -> None:
        for order_id, result in results:
            if not (future := self._open.pop(order_id)).done():
                future.set_result(result)

    async def body(self, job: Job, account: str) -> bytes | None:
        """Reads data that was too large to take along. None if it cannot be had."""
        data = None if job.data is None else job.data.encode()
        if data is None:
            with contextlib.suppress(Unavailable):
                data = await self._context.database.read(events.data_of, job.delivery_id)
        return data or None

    async def attempt(self, target: Target, job: Job, body: bytes) -> Attempt | None:
        """None after a fault on this side, which costs the delivery no attempt."""
        try:
            return await self._attempt(target, job, body)
        except Exception as error:
            self._context.meter.counts["own_faults"] += 1
            # One fault, such as a dead proxy, hits every delivery, again and again.
            if time.monotonic() - self._complained_at > _COMPLAINT_SECONDS:
                self._complained_at = time.monotonic()
                unforeseen = not isinstance(error, OwnFault)
                log.error("cannot send, deliveries wait", reason=str(error), exc_info=unforeseen)
            return None

    async def _attempt(self, target: Target, job: Job, body: bytes) -> Attempt:
        webhook, clock, number = target.webhook, self._context.clock, job.attempts + 1
        started_at = clock()
        head = (job.delivery_id, job.event_type, job.event_id, job.occurred_at)
        message, timeout = (
            Message(*head, body, job.bare_body, number),
            self._context.settings.timeout,
        )
        order = Order(
            next(self._ids), webhook.pk, message, started_at, time.monotonic() + 2, timeout, 0
        )
        future = self._open[order.id] = asyncio.get_running_loop().create_future()
        self._context.executor.submit([(webhook, order)])
        if isinstance(outcome := await future, NotSent):
            raise OwnFault(outcome.fault)
        if outcome.error or self._logs_successes:
            (log.info if outcome.error else log.debug)(
                "attempt failed" if outcome.error else "delivered",
                account=webhook.account,
                webhook=webhook.id,
                delivery=job.delivery_id,
                attempt=number,
                origin=parse_url(webhook.url).origin,
                status_code=outcome.status_code,
                duration_ms=outcome.duration_ms,
                error=outcome.error,
            )
        return Attempt(
            job.delivery_id,
            job.delivery_pk,
            job.webhook_pk,
            job.generation,
            job.run,
            job.ticket,
            number,
            webhook.url,
            started_at,
            clock(),
            outcome,
            job.chain,
            job.event_pk,
            None if job.attempts or job.run else max(0, started_at - job.created_at),
        )
