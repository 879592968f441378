"""Opens the listening socket, and runs uvicorn on it."""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Iterator
from functools import partial
from typing import cast

import structlog
import uvicorn
from starlette.types import ASGIApp

from hookwell.domain.errors import CannotStart
from hookwell.domain.times import SECOND
from hookwell.inbound.bursts import Bursts
from hookwell.inbound.capacity import Capacity
from hookwell.inbound.connection import Connection
from hookwell.settings import Settings
from hookwell.settings.types import HostPort

# If the kernel buffered megabytes, a client that reads slowly would seem not to read at all.
_MAX_UNSENT_BYTES = 128 * 1024
# The socket module lacks this constant in Python builds for old systems, such as conda's.
_TCP_NOTSENT_LOWAT = 0x201 if sys.platform == "darwin" else 25
_BACKLOG = 8192  # if the backlog is full, a client waits a second before it retries

log = structlog.get_logger()


class HttpServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, settings: Settings, max_connections: int) -> None:
        self._capacity = Capacity(max_connections)
        config = uvicorn.Config(
            app,
            interface="asgi3",
            http=cast(type[Connection], partial(Connection, self._capacity, Bursts())),
            backlog=_BACKLOG,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=settings.timeout // SECOND + 1,
        )
        super().__init__(config)

    async def serve_on(self, listener: socket.socket) -> None:
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _MAX_UNSENT_BYTES)
        enforcing = asyncio.create_task(self._enforce_deadlines())
        try:
            await self.serve([listener])
        finally:
            enforcing.cancel()

    def pass_time(self, seconds: float) -> None:
        for connection in list(self.server_state.connections):
            cast(Connection, connection).pass_time(seconds)

    async def _enforce_deadlines(self) -> None:
        """Checks the timeouts of all connections once a second, so a request needs no timer.

        It counts ticks instead of reading a clock, so no client times out because this process was
        frozen.
        """
        while True:
            await asyncio.sleep(1)
            self.pass_time(1)
            while self._capacity.evicted:
                limit, closed = self._capacity.evicted.popitem()
                log.warning("too many connections", closed=closed, limit=limit)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Installs no signal handlers, because the caller has its own."""
        yield


def listen(address: HostPort) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=address.host == "::"
        )
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise CannotStart(f"HOOKWELL_LISTEN: cannot listen on {address}: {reason}.") from None
