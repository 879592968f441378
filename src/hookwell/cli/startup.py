"""Startup and shutdown for the commands that run the server's code: `serve`, `demo` and `db`."""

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

# These variables choose plug-ins for OpenTelemetry's global state, which Hookwell does not use.
_OTEL_PLUGINS = (
    "OTEL_PROPAGATORS",
    "OTEL_PYTHON_CONTEXT",
    *(f"OTEL_PYTHON_{kind}_PROVIDER" for kind in ("TRACER", "METER", "LOGGER")),
)


def ignore_telemetry_plugins() -> None:
    """Unsets the variables that choose OpenTelemetry plug-ins.

    Call this before FastAPI is imported. That import fails if a chosen plug-in is not installed.
    """
    for name in _OTEL_PLUGINS:
        os.environ.pop(name, None)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Prints a `CannotStart` error without a traceback, and exits with status 1."""
    try:
        yield
    except CannotStart as error:
        typer.echo(f"hookwell: {error}", err=True)
        raise typer.Exit(1) from None


def configure(file: Path | None, *, guard_sqlite: bool = False) -> "Settings":
    """Loads the settings and sets up logging.

    Pass `guard_sqlite` from a command that creates the database if it does not exist.
    """
    import structlog

    from hookwell.installation import check_sqlite_is_intended
    from hookwell.logs import configure_logs
    from hookwell.settings import load_settings, removal_note, unknown_variables

    settings = load_settings(os.environ, file)
    if guard_sqlite:
        check_sqlite_is_intended(settings, os.environ)
    configure_logs(settings.log_level)
    for name in unknown_variables(os.environ):
        if note := removal_note(name):
            structlog.get_logger().warning("removed setting ignored", name=name, note=note)
        else:
            structlog.get_logger().warning("unknown variable ignored", name=name)
    return settings


def stop_signal() -> asyncio.Event:
    """Returns an event that is set by SIGTERM or Ctrl+C.

    A second Ctrl+C ends the process immediately, which loses no accepted event.
    """
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def interrupt() -> None:
        stop.set()
        loop.remove_signal_handler(signal.SIGINT)
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    loop.add_signal_handler(signal.SIGTERM, stop.set)
    loop.add_signal_handler(signal.SIGINT, interrupt)
    return stop
