"""Attempts reach a collector as spans, by the standard variables."""

import time
from pathlib import Path

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.receivers import hang

pytestmark = pytest.mark.sqlite

TRACE_ID, SPAN_ID = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
TRACE = f"00-{TRACE_ID}-{SPAN_ID}-01"


@pytest.fixture
def collector(new_receiver):
    return new_receiver(tls=False)


def tracing_to(collector, **more):
    return {"environment": {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url(""), **more}}


def plain(attributes):
    return {one.key: getattr(one.value, one.value.WhichOneof("value")) for one in attributes}


@pytest.mark.parametrize("name", [{}, {"OTEL_SERVICE_NAME": "hooks"}])
def test_each_attempt_is_a_span_that_links_to_the_publish(launch, receiver, collector, name):
    async def fail_once(request, writer):
        return 500 if request.attempt == 1 else 200

    receiver.answer = fail_once
    server = launch(tracing_to(collector, **name), retry_schedule="1ms").ready()
    webhook = server.api.webhook(receiver.url("/private-path"))
    server.api.post("/events", account="acme", event="a", data="private-data", traceparent=TRACE)
    delivery = server.api.wait_for(receiver.wait_for().id, status="delivered")
    assert server.stop() == 0

    exports = [ExportTraceServiceRequest.FromString(one.body) for one in collector.requests]
    resources = [resource for export in exports for resource in export.resource_spans]
    first, second = [span for one in resources for span in one.scope_spans[0].spans]
    service = plain(resources[0].resource.attributes)["service.name"]
    assert service == name.get("OTEL_SERVICE_NAME", "hookwell")
    assert plain(first.attributes) == {
        "hookwell.account": "acme",
        "hookwell.webhook.id": webhook.id,
        "hookwell.delivery.id": delivery["id"],
        "hookwell.event.id": delivery["event_id"],
        "hookwell.event.type": "a",
        "hookwell.attempt": 1,
        "http.request.method": "POST",
        "http.response.status_code": 500,
        "server.address": receiver.host,
        "server.port": receiver.port,
    }
    assert (first.status.code, second.status.code) == (first.status.STATUS_CODE_ERROR, 0)
    for span in (first, second):
        assert [(to.trace_id.hex(), to.span_id.hex()) for to in span.links] == [(TRACE_ID, SPAN_ID)]
        assert time.time() - 60 < span.start_time_unix_nano / 1e9 <= span.end_time_unix_nano / 1e9
    assert not any(b"private" in request.body for request in collector.requests)
    assert not any("traceparent" in request.headers for request in receiver.requests)


def test_a_collector_that_hangs_holds_up_neither_deliveries_nor_the_stop(
    launch, receiver, collector
):
    collector.answer = hang
    slow = {"OTEL_BSP_SCHEDULE_DELAY": "1", "OTEL_EXPORTER_OTLP_TIMEOUT": "600"}
    server = launch(tracing_to(collector, **slow)).ready()
    webhook = server.api.webhook(receiver.url())
    webhook.publish()
    collector.wait_for()
    server.api.wait_for(webhook.publish(), status="delivered")
    began = time.monotonic()
    assert server.stop() == 0
    assert time.monotonic() - began < 20


@pytest.mark.parametrize(
    ("variables", "warnings"),
    [
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": ""}, []),
        ({"OTEL_SDK_DISABLED": "true"}, []),
        ({"OTEL_TRACES_EXPORTER": "none"}, []),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, ["no traces, as an exporter is missing"]),
    ],
)
def test_when_it_is_off_no_exporter_is_loaded(launch, receiver, collector, variables, warnings):
    server = launch(tracing_to(collector, **variables)).ready()
    server.api.wait_for(server.api.webhook(receiver.url()).publish(), status="delivered")
    if (mapped := Path(f"/proc/{server.process.pid}/maps")).exists():
        assert "google/_upb" not in mapped.read_text()  # protobuf's library
    assert (server.stop(), collector.requests) == (0, [])
    assert [one["event"] for one in server.log if one["level"] == "warning"] == warnings
