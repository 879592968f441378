"""Turns a delivery that was taken from the queue into one attempt."""

import math
import time

import structlog

from hookwell.actions.context import Context
from hookwell.domain.errors import Unavailable
from hookwell.domain.lifecycle import Attempt
from hookwell.domain.outcomes import OwnFault
from hookwell.domain.request import Target, envelope
from hookwell.store import events
from hookwell.store.queue import Job

_COMPLAINT_SECONDS = 10

log = structlog.get_logger()


class Courier:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._logs_successes = context.settings.log_level == "debug"
        self._complained_at = -math.inf

    async def with_data(self, job: Job) -> Job | None:
        """Reads data that was too large to take along. None if it cannot be had."""
        try:
            data = await self._context.database.read(events.data_of, job.event_pk)
        except Unavailable:
            return None
        return None if data is None else job._replace(data=data.decode())

    async def attempt(self, target: Target, job: Job) -> Attempt | None:
        """None after a fault on this side, which costs the delivery no attempt."""
        try:
            return await self._attempt(target, job)
        except Exception as error:
            self._context.meter.counts["own_faults"] += 1
            # One fault, such as a dead proxy, hits every delivery, again and again.
            if time.monotonic() - self._complained_at > _COMPLAINT_SECONDS:
                self._complained_at = time.monotonic()
                unforeseen = not isinstance(error, OwnFault)
                log.error("cannot send, deliveries wait", reason=str(error), exc_info=unforeseen)
            return None

    async def _attempt(self, target: Target, job: Job) -> Attempt:
        assert job.data is not None
        webhook, clock, number = target.webhook, self._context.clock, job.attempts + 1
        body = envelope(
            job.delivery_id,
            job.event_type,
            job.event_id,
            webhook.account,
            job.occurred_at,
            job.data.encode(),
            job.bare_body,
        )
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
