"""Configures structured logs on standard error: JSON lines, or columns on a terminal."""

import contextlib
import logging
import os
import sys

import structlog


class _Stderr:
    def write(self, line: str) -> None:
        # The log's disk may be full, or its reader may have exited. That must not stop deliveries.
        with contextlib.suppress(OSError):
            os.write(sys.stderr.fileno(), f"{line}\n".encode(errors="backslashreplace"))

    debug = info = warning = error = write


def configure_logs(level: str) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        # Use plain tracebacks, because richer ones print local variables, which contain secrets.
        structlog.processors.format_exc_info,
    ]
    renderer = (
        structlog.dev.ConsoleRenderer(
            timestamp_key="time",
            repr_native_str=True,
            exception_formatter=structlog.dev.plain_traceback,
        )
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[*shared, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Stderr(),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared)
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)
