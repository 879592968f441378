"""Turns on tracing if the standard OTEL_* variables ask for it.

OpenTelemetry is an optional dependency, so `attempt_spans` is imported only in that case.
"""

import os
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

import structlog

if TYPE_CHECKING:
    from hookwell.worker.dispatch.attempt_spans import AttemptSpans

log = structlog.get_logger()


def open_spans() -> "AttemptSpans | None":
    """Returns None if tracing is off or misconfigured.

    A wrong setting is only logged and does not stop the server, because a platform may set these
    variables for all its programs.
    """
    if not (names := _exporter_names()):
        return None
    installed = entry_points(group="opentelemetry_traces_exporter")
    if missing := [name for name in names if name not in installed.names]:
        advice = "install the exporter; Hookwell's `traces` extra includes OTLP over HTTP"
        log.warning("tracing is off because an exporter is missing", exporter=missing[0], do=advice)
        return None
    try:
        from hookwell.worker.dispatch.attempt_spans import AttemptSpans

        return AttemptSpans([installed[name].load()() for name in names])
    except Exception as error:  # Each exporter raises its own exceptions, even on import.
        log.warning("tracing is off because an OTEL_* variable is invalid", reason=str(error))
        return None


def _exporter_names() -> list[str]:
    if _variable("SDK_DISABLED") == "true":
        return []
    asked = _variable("TRACES_EXPORTER") or ("otlp" if _for_otlp("ENDPOINT") else "none")
    otlp = "otlp_proto_grpc" if _for_otlp("PROTOCOL") == "grpc" else "otlp_proto_http"
    names = (name.strip() for name in asked.split(","))
    return [otlp if name == "otlp" else name for name in names if name not in ("none", "")]


def _for_otlp(name: str) -> str:
    return _variable(f"EXPORTER_OTLP_TRACES_{name}") or _variable(f"EXPORTER_OTLP_{name}")


def _variable(name: str) -> str:
    return os.environ.get(f"OTEL_{name}", "").strip().lower()
