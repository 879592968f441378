"""Logs and traces finished attempts, and logs the faults on Hookwell's side that stop sending."""

import math
import time

import structlog

from hookwell.domain.delivery.cycles import RejectedResult
from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.http.outcomes import Filtered
from hookwell.runtime.context import Context
from hookwell.scheduler.in_flight import Start
from hookwell.worker.dispatch.tracing import open_spans

_REPEAT_SECONDS = 10

log = structlog.get_logger()


class AttemptLog:
    def __init__(self, context: Context) -> None:
        self._meter = context.meter
        self._logs_successes = context.settings.log_level == "debug"
        self._logged_at: dict[str, float] = {}  # By message.
        self._spans = open_spans()

    async def close(self) -> None:
        if self._spans:
            await self._spans.close()

    def attempt(self, start: Start, attempt: Attempt) -> None:
        if isinstance(outcome := attempt.outcome, Filtered):
            return
        if self._spans:
            self._spans.add(start, attempt)
        if outcome.error or self._logs_successes:
            (log.info if outcome.error else log.debug)(
                "attempt failed" if outcome.error else "delivered",
                account=start.webhook.account,
                webhook=start.webhook.id,
                delivery=start.claim.delivery_id,
                attempt=start.claim.attempts + 1,
                origin=attempt.endpoint_key.parsed_url.origin,
                status_code=outcome.status_code,
                duration_ms=outcome.duration_ms,
                error=outcome.error,
            )

    def own_fault(self, reason: str) -> None:
        self._meter.counts["own_faults"] += 1
        self._log_sparingly("cannot send, deliveries wait", reason=reason)

    def rejected(self, result: RejectedResult) -> None:
        delivery = result.attempt.delivery_id
        self._log_sparingly("cannot store a result", delivery=delivery, reason=result.reason)

    def _log_sparingly(self, message: str, **details: str) -> None:
        """Logs each message at most every ten seconds, because one fault can hit every delivery."""
        now = time.monotonic()
        if now - self._logged_at.get(message, -math.inf) > _REPEAT_SECONDS:
            self._logged_at[message] = now
            log.error(message, **details)
