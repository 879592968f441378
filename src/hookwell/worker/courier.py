"""Turns a delivery that was taken from the queue into one attempt."""

import contextlib
import math
import time

import structlog

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.errors import Unavailable
from hookwell.domain.http.outcomes import OwnFault
from hookwell.domain.http.request import Target, envelope
from hookwell.runtime.context import Context
from hookwell.store.publish import events
from hookwell.store.queue.pending import Job

_COMPLAINT_SECONDS = 10

log = structlog.get_logger()


class Courier:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._logs_successes = context.settings.log_level == "debug"
        self._complained_at = -math.inf

    async def body(self, job: Job, account: str) -> bytes | None:
        """Reads data that was too large to take along. None if it cannot be had."""
        data = None if job.data is None else job.data.encode()
        if data is None:
            with contextlib.suppress(Unavailable):
                data = await self._context.database.read(events.data_of, job.delivery_id)
        head = (job.delivery_id, job.event_type, job.event_id, account, job.occurred_at)
        return data and envelope(*head, data, job.bare_body)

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
        headers = target.headers(
            job.delivery_id, job.event_type, job.event_id, number, body, started_at
        )
        outcome = await self._context.sender.send(target.endpoint, headers, body)
        if outcome.error or self._logs_successes:
            (log.info if outcome.error else log.debug)(
                "attempt failed" if outcome.error else "delivered",
                account=webhook.account,
                webhook=webhook.id,
                delivery=job.delivery_id,
                attempt=number,
                origin=target.endpoint.origin,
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
