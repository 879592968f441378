"""Attempts reach an OpenTelemetry collector as spans, configured by the standard variables."""

import time
from pathlib import Path

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.network import free_port, tls_context
from tests.support.receivers import hang, response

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
        "error.type": "500",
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
    assert "error.type" not in plain(second.attributes)
    for span in (first, second):
        assert [(to.trace_id.hex(), to.span_id.hex()) for to in span.links] == [(TRACE_ID, SPAN_ID)]
        assert time.time() - 60 < span.start_time_unix_nano / 1e9 <= span.end_time_unix_nano / 1e9
    assert not any(b"private" in request.body for request in collector.requests)
    assert not any("traceparent" in request.headers for request in receiver.requests)


def test_a_failed_span_has_the_kind_of_its_error_and_no_peers_words(
    launch, new_receiver, collector, names
):
    api, host = (server := launch(tracing_to(collector)).ready()).api, "gone.hooks.test"
    names.records |= {host: ["127.0.0.1"], "moved.hooks.test": ["127.0.0.1"]}
    url, issuer = new_receiver().url, new_receiver(response(400, b'{"error": "private"}'))
    auth = {"type": "oauth2", "token_url": issuer.url(), "client_id": "a", "client_secret": "b"}
    refused = b"private: Microsoft Teams endpoint returned HTTP error 429"
    cases = {
        "302": {"url": new_receiver(response(302, headers="Location: /private\r\n")).url()},
        "timeout": {"url": new_receiver(hang).url(), "timeout": "1s"},
        "dns": {"url": url(host=host)},
        "blocked_address": {"url": url(host="moved.hooks.test")},
        "connection": {"url": f"https://127.0.0.1:{free_port()}"},
        "tls": {"url": new_receiver(tls=tls_context("other.test")).url()},
        "oauth2": {"url": url(), "auth": auth},
        "template": {"url": url(), "template": "[{{ 1 / data.n }}]"},
        "rejected": {"url": new_receiver(response(200, refused)).url(), "format": "teams"},
        "_OTHER": {"url": new_receiver(b"SSH-2.0\r\n").url()},
    }
    webhooks = [api.webhook(account=kind.strip("_"), **options) for kind, options in cases.items()]
    names.records = {"moved.hooks.test": ["127.0.0.2"]}
    for webhook in webhooks:
        api.wait_for(webhook.publish(data={"n": "a"}), logged=1)
    assert server.stop() == 0

    exports = [ExportTraceServiceRequest.FromString(one.body) for one in collector.requests]
    scopes = [one.scope_spans[0] for export in exports for one in export.resource_spans]
    assert [plain(one.attributes)["error.type"] for scope in scopes for one in scope.spans] == [
        *cases
    ]
    assert not any(b"private" in request.body for request in collector.requests)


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
        (
            {"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"},
            ["tracing is off because an exporter is missing"],
        ),
    ],
)
def test_when_it_is_off_no_exporter_is_loaded(launch, receiver, collector, variables, warnings):
    server = launch(tracing_to(collector, **variables)).ready()
    server.api.wait_for(server.api.webhook(receiver.url()).publish(), status="delivered")
    if (mapped := Path(f"/proc/{server.process.pid}/maps")).exists():
        assert "google/_upb" not in mapped.read_text()  # protobuf's library
    assert (server.stop(), collector.requests) == (0, [])
    assert [one["event"] for one in server.log if one["level"] == "warning"] == warnings


FOR_OTHER_PROGRAMS = {
    "OTEL_PROPAGATORS": "tracecontext,b3",
    "OTEL_PYTHON_CONTEXT": "vendor",
    "OTEL_PYTHON_TRACER_PROVIDER": "vendor",
    "OTEL_PYTHON_METER_PROVIDER": "vendor",
    "OTEL_PYTHON_LOGGER_PROVIDER": "vendor",
}


@pytest.mark.parametrize("is_on", [False, True])
def test_variables_for_other_programs_do_no_harm(launch, receiver, collector, is_on):
    switch = {} if is_on else {"OTEL_EXPORTER_OTLP_ENDPOINT": ""}
    server = launch(tracing_to(collector, **FOR_OTHER_PROGRAMS, **switch)).ready()
    server.api.wait_for(server.api.webhook(receiver.url()).publish(), status="delivered")
    assert (server.stop(), bool(collector.requests)) == (0, is_on)
    assert [one for one in server.log if one["level"] != "info"] == []


@pytest.mark.parametrize(
    "name",
    ["OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT", "OTEL_PYTHON_EXPORTER_OTLP_HTTP_CREDENTIAL_PROVIDER"],
)
def test_a_wrong_variable_only_turns_traces_off(launch, receiver, collector, name):
    server = launch(tracing_to(collector, **{name: "wrong"})).ready()
    server.api.wait_for(server.api.webhook(receiver.url()).publish(), status="delivered")
    assert "tracing is off because an OTEL_* variable is invalid" in [
        one["event"] for one in server.log
    ]
