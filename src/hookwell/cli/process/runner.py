"""Running the server, in this process or in several."""

import asyncio
import gc
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path

import structlog
import typer
import uvloop

from hookwell.cli.process.banner import banner
from hookwell.cli.process.supervisor import TRY_AGAIN, stop_with_parent, supervise
from hookwell.cli.startup import configure, one_line_errors, stop_signal
from hookwell.domain.errors import CannotStart, DatabaseAway
from hookwell.inbound.server import listen
from hookwell.installation import open_installation
from hookwell.logs import configure_logs
from hookwell.outbound.trust import ca_bundle_path
from hookwell.portal.rendering.branding import load_logos
from hookwell.server import Role, as_bound, run_server
from hookwell.settings import Settings

log = structlog.get_logger()


def run(config: Path | None, dev: bool, role: Role, workers: int) -> None:
    with one_line_errors():
        settings = configure(config, guard_sqlite=not dev)
        if dev:
            settings = settings.for_development()
        if (role is not Role.ALL or workers > 1) and not settings.database_url:
            raise CannotStart(
                "--role and --workers need PostgreSQL, as SQLite serves one process. "
                "Set HOOKWELL_DATABASE_URL."
            )

        def greet(bound: Settings) -> None:
            typer.echo(banner(bound, role, dev))

        if workers == 1:
            uvloop.run(_serve(settings, role, None, greet))
            return
        # A fault that would stop every child is found here, so that it is reported once.
        with open_installation(settings, migrate=settings.migrate):
            ca_bundle_path(settings)
            load_logos(settings)
        with listen(settings.listen) as listener:
            greet(as_bound(settings, listener))
            raise typer.Exit(supervise(partial(_serve_as_child, settings, role), listener, workers))


def _serve_as_child(settings: Settings, role: Role, listener: socket.socket) -> None:
    configure_logs(settings.log_level)
    stop_with_parent()
    try:
        uvloop.run(_serve(settings, role, listener, lambda bound: None))
    except CannotStart as error:
        log.error("cannot run", reason=str(error))
        raise SystemExit(TRY_AGAIN if isinstance(error, DatabaseAway) else 1) from None


async def _serve(
    settings: Settings,
    role: Role,
    listener: socket.socket | None,
    greet: Callable[[Settings], None],
) -> None:
    async with run_server(settings, role=role, listener=listener) as server:
        # Signals are handled only from here. Starting blocks the loop, and is safe to kill.
        stopping = asyncio.create_task(stop_signal().wait())
        # What exists by now lives for good, and need not be walked by every full collection.
        gc.freeze()
        gc.set_threshold(10_000)  # or collections keep walking the attempts in flight
        log.info("started", url=server.context.settings.local_url, role=role.value)
        greet(server.context.settings)
        outdated = asyncio.create_task(server.services.until_outdated())
        ends = [stopping, outdated, server.serving]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        log.info("stopping")
    if outdated.done():
        raise outdated.result()
    log.info("stopped")
