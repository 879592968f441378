"""Opens the listening socket, accepts connections on it, and stops gracefully."""

import asyncio
import socket
import sys
from functools import partial

import structlog

from hookwell.domain.errors import CannotStart
from hookwell.domain.times import SECOND
from hookwell.inbound.capacity import Capacity
from hookwell.inbound.connection import Connection, ServerState
from hookwell.inbound.handlers import Routes, Tasks
from hookwell.settings import Settings
from hookwell.settings.types import HostPort

# If the kernel buffered megabytes, a client that reads slowly would seem not to read at all.
_MAX_UNSENT_BYTES = 128 * 1024
# The socket module lacks this constant in Python builds for old systems, such as conda's.
_TCP_NOTSENT_LOWAT = 0x201 if sys.platform == "darwin" else 25
_BACKLOG = 8192  # if the backlog is full, a client waits a second before it retries
_STOP_POLL_SECONDS = 0.02

log = structlog.get_logger()


class HttpServer:
    def __init__(self, routes: Routes, settings: Settings, max_connections: int) -> None:
        self.server_state = ServerState(Tasks(routes), Capacity(max_connections))
        self._seconds_to_stop = settings.timeout // SECOND + 1
        self._asked_to_stop = asyncio.Event()

    async def serve_on(self, listener: socket.socket) -> None:
        """Serves until `stop` is called, and the requests in progress have then finished."""
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _MAX_UNSENT_BYTES)
        accepting = await asyncio.get_running_loop().create_server(
            partial(Connection, self.server_state), sock=listener, backlog=_BACKLOG
        )
        enforcing = asyncio.create_task(self._enforce_deadlines())
        try:
            await self._asked_to_stop.wait()
            accepting.close()
            await self._finish_requests()
        finally:
            accepting.close()
            enforcing.cancel()
            await self._end_the_rest()

    def stop(self) -> None:
        self._asked_to_stop.set()

    def pass_time(self, seconds: float) -> None:
        for connection in list(self.server_state.connections):
            connection.pass_time(seconds)

    async def _finish_requests(self) -> None:
        state = self.server_state
        state.stopping = True
        for connection in list(state.connections):
            connection.shutdown()
        try:
            async with asyncio.timeout(self._seconds_to_stop):
                while True:
                    # Sleep first, because a connection may have been accepted but not yet added.
                    await asyncio.sleep(_STOP_POLL_SECONDS)
                    if not (state.connections or state.tasks):
                        return
        except TimeoutError:
            log.error("requests did not finish before the stop", cancelled=len(state.tasks))

    async def _end_the_rest(self) -> None:
        state = self.server_state
        for connection in list(state.connections):
            connection.cut_off()
        await state.tasks.cancel()
        for connection in list(state.connections):  # their clients are not reading
            connection.transport.abort()

    async def _enforce_deadlines(self) -> None:
        """Checks the timeouts of all connections once a second, so a request needs no timer.

        It counts ticks instead of reading a clock, so no client times out because this process was
        frozen.
        """
        while True:
            await asyncio.sleep(1)
            self.pass_time(1)
            self.server_state.encoder.update_date()
            evicted = self.server_state.capacity.evicted
            while evicted:
                limit, closed = evicted.popitem()
                log.warning("too many connections", closed=closed, limit=limit)


def listen(address: HostPort) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=address.host == "::"
        )
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise CannotStart(f"HOOKWELL_LISTEN: cannot listen on {address}: {reason}.") from None
