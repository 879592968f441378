"""What commands need in order to start and stop: settings, one-line errors and signals."""

import asyncio
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from hookwell.domain.errors import CannotStart

if TYPE_CHECKING:
    from hookwell.settings import Settings

# These choose plug-ins for OpenTelemetry's global state, which Hookwell does not use.
_OTEL_PLUGINS = (
    "OTEL_PROPAGATORS",
    "OTEL_PYTHON_CONTEXT",
    *(f"OTEL_PYTHON_{kind}_PROVIDER" for kind in ("TRACER", "METER", "LOGGER")),
)


def ignore_telemetry_plugins() -> None:
    """Call this before FastAPI is imported, which fails if one of them is not installed."""
    for name in _OTEL_PLUGINS:
        os.environ.pop(name, None)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except CannotStart as error:
        typer.echo(f"hookwell: {error}", err=True)
        raise typer.Exit(1) from None


def configure(file: Path | None, *, guard_sqlite: bool = False) -> "Settings":
    """`guard_sqlite` is for commands that create the database if there is none."""
    import structlog

    from hookwell.installation import check_sqlite_is_intended
    from hookwell.logs import configure_logs
    from hookwell.settings import load_settings, unknown_variables

    settings = load_settings(os.environ, file)
    if guard_sqlite:
        check_sqlite_is_intended(settings, os.environ)
    configure_logs(settings.log_level)
    for name in unknown_variables(os.environ):
        structlog.get_logger().warning("unknown variable ignored", name=name)
    return settings


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl+C. A second Ctrl+C ends the process at once, which loses nothing."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def interrupt() -> None:
        stop.set()
        loop.remove_signal_handler(signal.SIGINT)
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    loop.add_signal_handler(signal.SIGTERM, stop.set)
    loop.add_signal_handler(signal.SIGINT, interrupt)
    return stop
