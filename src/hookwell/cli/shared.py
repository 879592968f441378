"""What the commands share: settings, one-line errors and stopping on a signal."""

import asyncio
import os
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hookwell.domain.errors import CannotStart, quoted

if TYPE_CHECKING:
    from hookwell.settings import Settings

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="Settings file, instead of ./hookwell.toml."),
]


def whole_number(given: str | int, least: int = 0, most: int | None = None) -> int:
    """Digits alone. `int`, which Typer would use, also takes 1_0, +1 and other scripts' digits."""
    if not re.fullmatch("[0-9]{1,18}", str(given)):
        raise typer.BadParameter(f"{quoted(given)} is not a whole number such as 10.")
    if int(given) < least:
        raise typer.BadParameter(f"Give at least {least}.")
    if most is not None and int(given) > most:
        raise typer.BadParameter(f"Give at most {most}.")
    return int(given)


def number_option(meaning: str, least: int = 0, most: int | None = None) -> Any:
    return typer.Option(
        metavar="N", parser=lambda given: whole_number(given, least, most), help=meaning
    )


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except CannotStart as error:
        typer.echo(f"hookwell: {error}", err=True)
        raise typer.Exit(1) from None


def configure(file: Path | None) -> "Settings":
    import structlog

    from hookwell.logs import configure_logs
    from hookwell.settings import load_settings, unknown_variables

    settings = load_settings(os.environ, file)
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
