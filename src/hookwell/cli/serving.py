"""Runs the server for `hookwell serve`, and prints the startup banner.

With `--workers N`, the first process becomes a supervisor. It starts N identical nodes that share
one port, restarts those that die, and stops them together.
"""

import asyncio
import gc
import multiprocessing
import os
import shlex
import signal
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from ipaddress import ip_address
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import structlog
import typer
import uvloop

from hookwell.cli.startup import configure, one_line_errors, stop_signal
from hookwell.domain.errors import CannotStart, DatabaseUnreachable
from hookwell.domain.http.urls import bracketed
from hookwell.inbound.server import listen
from hookwell.installation import open_installation
from hookwell.logs import configure_logs
from hookwell.outbound.ca_bundle import ca_bundle_path
from hookwell.portal.rendering.branding import load_logos
from hookwell.server import Role, as_bound, run_server
from hookwell.settings import ADMIN_KEY_FILE, Settings

_LOCALHOST = ip_address("127.0.0.1")
# A child exits with this status if the database is unreachable, and is then started again.
_TRY_AGAIN = os.EX_TEMPFAIL
_RESTART_SECONDS = 1.0

log = structlog.get_logger()


def run(config: Path | None, dev: bool, role: Role, workers: int) -> None:
    with one_line_errors():
        settings = configure(config, guard_sqlite=not dev)
        if dev:
            settings = settings.for_development()
        if (role is not Role.ALL or workers > 1) and not settings.database_url:
            raise CannotStart(
                "--role and --workers need PostgreSQL, because SQLite supports only one process. "
                "Set HOOKWELL_DATABASE_URL."
            )

        def greet(bound: Settings) -> None:
            typer.echo(banner(bound, role, dev))

        if workers == 1:
            uvloop.run(_serve(settings, role, None, greet))
            return
        # Look for problems that would stop every child, so that each is reported only once.
        with open_installation(settings, migrate=settings.migrate):
            ca_bundle_path(settings)
            load_logos(settings)
        with listen(settings.listen) as listener:
            greet(as_bound(settings, listener))
            of_each = settings.for_one_of(workers)
            raise typer.Exit(_supervise(partial(_serve_as_child, of_each, role), listener, workers))


def _serve_as_child(settings: Settings, role: Role, listener: socket.socket) -> None:
    configure_logs(settings.log_level)
    _stop_with_parent()
    try:
        uvloop.run(_serve(settings, role, listener, lambda bound: None))
    except CannotStart as error:
        log.error("cannot run", reason=str(error))
        raise SystemExit(_TRY_AGAIN if isinstance(error, DatabaseUnreachable) else 1) from None


async def _serve(
    settings: Settings,
    role: Role,
    listener: socket.socket | None,
    greet: Callable[[Settings], None],
) -> None:
    async with run_server(settings, role=role, listener=listener) as server:
        # Signal handlers are installed only after startup. Startup blocks the event loop, so a
        # handler would not run, and it is safe to kill the process then.
        stopping = asyncio.create_task(stop_signal().wait())
        # The objects that exist at this point live as long as the process, so garbage collections
        # can skip them.
        gc.freeze()
        # With the default threshold, collections would keep scanning the attempts in flight.
        gc.set_threshold(10_000)
        log.info("started", url=server.context.settings.local_url, role=role.value)
        greet(server.context.settings)
        outdated = asyncio.create_task(server.services.until_outdated())
        ends = [stopping, outdated, server.serving]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        log.info("stopping")
    if outdated.done():
        raise outdated.result()
    log.info("stopped")


def _supervise(run: Callable[[socket.socket], None], listener: socket.socket, count: int) -> int:
    """Runs `count` child processes until a signal arrives, and returns the exit status.

    A child that was killed or could not reach the database is replaced. Any other failure of a
    child stops all of them.
    """
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())

    def start() -> BaseProcess:
        child = multiprocessing.get_context("spawn").Process(target=run, args=(listener,))
        child.start()
        return child

    children, status = [start() for _ in range(count)], 0
    while not stop.is_set():
        wait([child.sentinel for child in children], timeout=0.2)
        for index, child in enumerate(children):
            if child.exitcode is None or stop.is_set():
                continue
            log.warning("a worker process ended", pid=child.pid, status=child.exitcode)
            if child.exitcode > 0 and child.exitcode != _TRY_AGAIN:
                status = 1
                stop.set()
            else:
                time.sleep(_RESTART_SECONDS)
                children[index] = start()

    listener.close()
    for child in children:
        child.terminate()
    for child in children:
        child.join()
    return status


def _stop_with_parent() -> None:
    """Stops this child when its parent dies, so that it does not keep the port open."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def banner(settings: Settings, role: Role, dev: bool) -> str:
    """Returns the text that is printed once the server has started."""
    url = settings.local_url
    if role is Role.WORKER:
        return f"Hookwell is delivering, and listening on {url} for health checks."
    if settings.admin_key:
        key_location, key = "the value that you configured", '"$HOOKWELL_ADMIN_KEY"'
    else:
        key_location = str((settings.data_dir / ADMIN_KEY_FILE).absolute())
        key = f"$(cat {shlex.quote(key_location)})"
    mode, receiver = _local_receivers(settings)
    if dev:
        mode = "Development mode: receivers on localhost and http:// are allowed."
    return f"""
Hookwell is listening on {url}
Admin key: {key_location}
Console:   {settings.base_url}/console
{mode}

Next, in another terminal, add a webhook and publish an event:

  KEY={key}
  curl {url}/v1/accounts/acme/webhooks -H "Authorization: Bearer $KEY" \\
    -d '{{"url": "{receiver}"}}'
  curl {url}/v1/events -H "Authorization: Bearer $KEY" \\
    -d '{{"account": "acme", "event": "invoice.paid", "data": {{"total": 4200}}}}'
"""


def _local_receivers(settings: Settings) -> tuple[str, str]:
    """Returns a sentence on whether local receivers are allowed, and an allowed example URL."""
    elsewhere = "https://your-receiver.example/hook"
    named = [network[0] for network in settings.allow_networks if network[0].is_loopback]
    candidates = (_LOCALHOST, ip_address("::1"), *named)
    allowed = [one for one in candidates if not settings.address_rule.block_reason(one)]
    if not allowed:
        advice = "To allow them, start with --dev (make dev)."
        return f"Receivers on localhost are blocked. {advice}", elsewhere
    host = "localhost" if allowed[0] == _LOCALHOST else bracketed(str(allowed[0]))
    if settings.allow_http:
        return f"Receivers on {host} and http:// are allowed.", f"http://{host}:9000/hook"
    return f"Receivers on {host} are allowed, but only with https://.", elsewhere
