"""Serves /metrics. Every node reports the whole installation's figures, from the database."""

from collections.abc import Iterator, Sequence

from fastapi import Response
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.registry import Collector

from hookwell.actions import status
from hookwell.api.routing import CurrentCaller, RequestContext, new_router
from hookwell.domain.delivery.counters import DURATION, FIRST_DELAY, OUTCOMES, Histogram
from hookwell.domain.times import SECOND

router = new_router("Operations", prefix="")


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def get_metrics(context: RequestContext, caller: CurrentCaller) -> Response:
    """Returns metrics in Prometheus's format. Needs the scope `metrics`, `support` or `admin`."""
    text = generate_latest(_Figures(await status.measure(context, caller)))
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Figures(Collector):
    def __init__(self, found: status.Status) -> None:
        self._found = found

    def collect(self) -> Iterator[Metric]:
        found = self._found
        yield self._counter("events", "Events published", "result", ("accepted", "duplicate"))
        yield self._counter(
            "attempts", "Delivery attempts and expired deliveries", "outcome", OUTCOMES
        )
        yield self._counter("pauses", "Automatic pauses", "reason", ("failures", "gone"))
        yield CounterMetricFamily(
            "hookwell_own_faults",
            "Requests that failed because of a problem on this server, and used no attempt",
            found.totals.get("own_faults", 0),
        )
        yield self._histogram("attempt_duration", "How long attempts took", DURATION)
        yield self._histogram(
            "first_attempt_delay", "Time from accepting an event to its first attempt", FIRST_DELAY
        )
        yield _gauge(
            "backlog", "Pending deliveries, including those that wait for a retry", found.backlog
        )
        yield _gauges(
            "oldest_due_seconds",
            "How long the oldest due delivery has waited",
            "waiting_for",
            hookwell=found.delays.own / SECOND,
            endpoint=found.delays.endpoint / SECOND,
        )
        yield _gauges(
            "webhooks",
            "Webhooks that are failing, lagging or paused",
            "state",
            failing=found.failing_webhooks,
            lagging=found.lagging_webhooks,
            paused=found.paused_webhooks,
        )
        yield _gauge("workers", "Processes that send deliveries", found.workers)
        cannot_send = found.cannot_send is not None
        yield _gauge("cannot_send", "Whether a problem on this server stops sending", cannot_send)
        overdue = found.overdue_erasure is not None
        yield _gauge("erasure_overdue", "Whether erased data is still in the SQLite file", overdue)
        if found.outbox:
            yield _gauge("outbox_up", "Whether the outbox can be used", found.outbox.reachable)
        if found.outbox and found.outbox.reachable:
            age = found.outbox.oldest_ms / SECOND
            yield _gauge(
                "outbox_rows", "Outbox rows that wait to be published", found.outbox.waiting
            )
            yield _gauge("outbox_oldest_seconds", "Age of the oldest waiting outbox row", age)
            yield _gauge(
                "outbox_rejected_rows", "Outbox rows that were rejected", found.outbox.rejected
            )

    def _counter(self, name: str, meaning: str, label: str, values: Sequence[str]) -> Metric:
        family = CounterMetricFamily(f"hookwell_{name}", meaning, labels=[label])
        for value in values:
            family.add_metric([value], self._found.totals.get(f"{name} {value}", 0))
        return family

    def _histogram(self, name: str, meaning: str, histogram: Histogram) -> Metric:
        totals = self._found.totals
        bounds = [*(str(bound / SECOND) for bound in histogram.bounds), "+Inf"]
        buckets = list(zip(bounds, histogram.cumulative(totals), strict=True))
        total = totals.get(histogram.sum, 0) / SECOND
        return HistogramMetricFamily(f"hookwell_{name}_seconds", meaning, buckets, total)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"hookwell_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, **values: float) -> Metric:
    family = GaugeMetricFamily(f"hookwell_{name}", meaning, labels=[label])
    for text, value in values.items():
        family.add_metric([text], value)
    return family
