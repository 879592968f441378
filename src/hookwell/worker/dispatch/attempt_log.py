"""Logs how attempts end."""

import math
import time

import structlog

from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import parse_url
from hookwell.runtime.context import Context
from hookwell.scheduler.flights import Start

_COMPLAINT_SECONDS = 10

log = structlog.get_logger()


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
