"""Exports each attempt as an OpenTelemetry span, linked to the trace that published its event.

That trace is a link and not the span's parent, because a retry may come a day after it has ended.
"""

import asyncio
import threading
from collections.abc import Iterable

from opentelemetry.context import Context
from opentelemetry.sdk.resources import SERVICE_NAME, OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExporter
from opentelemetry.trace import Link, SpanKind, StatusCode, get_current_span
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.http.oauth2 import NO_TOKEN
from hookwell.domain.http.outcomes import Outcome
from hookwell.scheduler.in_flight import Start

_NANOSECONDS_PER_MS = 1_000_000
_LAST_EXPORT_SECONDS = 2
_W3C = TraceContextTextMapPropagator()
_TYPES_BY_START = {
    NO_TOKEN: "oauth2",
    "Timed out": "timeout",
    "DNS lookup": "dns",
    "Blocked address": "blocked_address",
    "Could not connect": "connection",
    "The connection was closed": "connection",
    "TLS error": "tls",
    "The template": "template",
}


class AttemptSpans:
    def __init__(self, exporters: Iterable[SpanExporter]) -> None:
        resource = Resource.create({SERVICE_NAME: "hookwell"}).merge(
            OTELResourceDetector().detect()
        )
        # This is not the global provider. With that, FastAPI would trace requests too, and their
        # URLs contain portal links, which are credentials.
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        for exporter in exporters:
            self._provider.add_span_processor(BatchSpanProcessor(exporter))
        self._tracer = self._provider.get_tracer("hookwell")

    def add(self, start: Start, attempt: Attempt) -> None:
        claim, outcome, endpoint = start.claim, attempt.outcome, attempt.endpoint_key.parsed_url
        began = attempt.started_at * _NANOSECONDS_PER_MS
        span = self._tracer.start_span(
            "send webhook",
            Context(),
            SpanKind.CLIENT,
            {
                "hookwell.account": start.webhook.account,
                "hookwell.webhook.id": start.webhook.id,
                "hookwell.delivery.id": claim.delivery_id,
                "hookwell.event.id": claim.event_id,
                "hookwell.event.type": claim.event_type,
                "hookwell.attempt": attempt.number,
                "http.request.method": "POST",
                "server.address": endpoint.host,  # The path may contain a credential.
                "server.port": endpoint.port,
            },
            links=[_link_to(claim.traceparent)] if claim.traceparent else [],
            start_time=began,
        )
        if outcome.status_code is not None:
            span.set_attribute("http.response.status_code", outcome.status_code)
        if outcome.error:
            span.set_attribute("error.type", _error_type(outcome))
            span.set_status(StatusCode.ERROR, outcome.error)
        span.end(began + outcome.duration_ms * _NANOSECONDS_PER_MS)

    async def close(self) -> None:
        """Exports the remaining spans. An unreachable collector delays the stop only briefly."""
        closing = threading.Thread(target=self._provider.shutdown, daemon=True)
        closing.start()
        await asyncio.to_thread(closing.join, _LAST_EXPORT_SECONDS)


def _error_type(outcome: Outcome) -> str:
    """Returns the status code or one of a few fixed names, as OpenTelemetry's conventions ask."""
    if status := outcome.status_code:
        return "rejected" if 200 <= status < 300 else str(status)
    error = outcome.error or ""
    return next(
        (kind for start, kind in _TYPES_BY_START.items() if error.startswith(start)), "_OTHER"
    )


def _link_to(traceparent: str) -> Link:
    return Link(get_current_span(_W3C.extract({"traceparent": traceparent})).get_span_context())
