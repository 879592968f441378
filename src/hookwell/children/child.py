"""The node's side of a child process: starts the child, watches it and stops it."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Protocol, TypeVar, cast

import msgspec

from hookwell.children.frames import consume_frames, encode_frame
from hookwell.children.lifetime import STOP_SIGNALS, cause_of_exit

T = TypeVar("T")

# The node's environment may contain secrets, so a child inherits only these variables.
_INHERITED = {
    *("PATH", "LANG", "TZ", "TMPDIR", "GLIBC_TUNABLES"),
    *("LOCALDOMAIN", "RES_OPTIONS", "HOSTALIASES"),  # for c-ares
    *("SSL_CERT_FILE", "SSL_CERT_DIR"),
}
_INHERITED_PREFIXES = ("PYTHON", "LC_", "LD_", "DYLD_", "MALLOC_", "CARES_", "OPENSSL_")
_SOCKET_BUFFER_BYTES = 1024 * 1024  # so that a large body needs few passes of the event loops
_CHECK_SECONDS = 0.5
_REAP_SECONDS = 0.005


class ChildFailed(Exception):
    """A child has died or frozen, or could not be started. The text is the cause, for the log."""


class ChildFroze(ChildFailed):
    """A child was silent for too long, and has been killed."""


class Killable(Protocol):
    async def kill(self) -> str:
        """Kills the process, waits until it is gone, and returns the cause of its exit."""


# Starts a process, which takes over the given end of the socket. Tests pass a function that runs
# the executor in their own process.
Launch = Callable[[socket.socket], Killable]


class ChildProcess:
    """An operating system process that runs one of Hookwell's modules.

    Linux kills the process when the thread that created it ends, so create it on the event loop.
    """

    def __init__(self, module: str, end: socket.socket) -> None:
        environment = {
            name: text
            for name, text in os.environ.items()
            if name in _INHERITED or name.startswith(_INHERITED_PREFIXES)
        }
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)  # to import the same code as the node
        command = [sys.executable, "-P", "-m", "hookwell.children", module, str(os.getpid())]
        # The child inherits the signal mask, which protects it until it ignores these signals.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            self._popen = subprocess.Popen(
                command, stdin=end.fileno(), stdout=subprocess.DEVNULL, env=environment
            )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            end.close()
        self.pid = self._popen.pid

    def has_exited(self) -> bool:
        return self._popen.poll() is not None

    async def kill(self) -> str:
        self._popen.kill()
        while not self.has_exited():  # noqa: ASYNC110
            await asyncio.sleep(_REAP_SECONDS)
        return cause_of_exit(self._popen.returncode)


class Channel(asyncio.Protocol):
    """One end of the socket between a node and a child, on an event loop. Writing never blocks."""

    _transport: asyncio.Transport

    def __init__(
        self,
        on_frame: Callable[[memoryview], None],
        on_writable: Callable[[], None] = lambda: None,
    ) -> None:
        self.writable = False  # False also while much unsent data is waiting for the socket
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._on_frame = on_frame
        self._on_writable = on_writable
        self._received = bytearray()

    async def open(self, end: socket.socket) -> None:
        end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER_BYTES)
        await asyncio.get_running_loop().create_unix_connection(lambda: self, sock=end)

    def write(self, message: object) -> None:
        if not self._transport.is_closing():
            self._transport.write(encode_frame(message))

    def close(self) -> None:
        """Closes the socket and discards any unsent data."""
        self._transport.abort()

    async def wait_closed(self) -> None:
        await asyncio.shield(self.closed)

    # asyncio calls the methods below.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport, self.writable = cast(asyncio.Transport, transport), True

    def connection_lost(self, exc: Exception | None) -> None:
        self.writable = False
        self.closed.set_result(None)

    def eof_received(self) -> None:
        self.close()

    def pause_writing(self) -> None:
        self.writable = False

    def resume_writing(self) -> None:
        self.writable = True
        self._on_writable()

    def data_received(self, data: bytes) -> None:
        self._received += data
        consume_frames(self._received, self._on_frame)


class Child:
    """One process and the channel to it. To replace a child, create another `Child`."""

    process: Killable

    def __init__(
        self,
        on_frame: Callable[[memoryview], None],
        max_silent_seconds: float,
        on_writable: Callable[[], None] = lambda: None,
    ) -> None:
        self.channel = Channel(self._receive, on_writable)
        self.max_silent_seconds = max_silent_seconds
        self._on_frame = on_frame
        self._silent_seconds = 0.0

    async def start(self, launch: Launch) -> None:
        ours, theirs = socket.socketpair()
        with ExitStack() as on_error:
            on_error.enter_context(theirs)
            await self.channel.open(ours)
            on_error.callback(self.channel.close)
            self.process = launch(theirs)
            on_error.pop_all()

    async def watch(self, until: asyncio.Future[Any] | None = None) -> None:
        """Watches the child, and returns when `until` is done. Without `until`, never returns.

        If the child dies or is silent for `max_silent_seconds`, this kills it, waits until it is
        gone, and raises `ChildFailed`.
        """
        closed = self.channel.closed
        awaited = [closed, until] if until else [closed]
        # Silence is counted in checks and not read from a clock. Otherwise a node that was itself
        # frozen would blame the child, and kill it.
        self._silent_seconds = 0
        while self._silent_seconds < self.max_silent_seconds:
            await asyncio.wait(awaited, timeout=_CHECK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if until and until.done():
                return
            if closed.done():
                raise ChildFailed(await self.kill())
            self._silent_seconds += _CHECK_SECONDS
        await self.kill()
        raise ChildFroze("it froze")

    async def kill(self) -> str:
        """Kills the process, waits until it is gone, and returns the cause of its exit.

        The channel stays open, because frames that the child has sent may still be unread.
        """
        self.channel.writable = False
        return await self.process.kill()

    def _receive(self, frame: memoryview) -> None:
        self._silent_seconds = 0
        self._on_frame(frame)


class OnDemandChild:
    """A child that serves one request at a time, with `frames.serve_requests`.

    The first request starts the process. After a failure, the next request starts a new process.
    """

    _response: asyncio.Future[bytes]

    def __init__(self, module: str, max_silent_seconds: float) -> None:
        self._launch = partial(ChildProcess, module)
        self._max_silent_seconds = max_silent_seconds
        self._child: Child | None = None

    @property
    def process(self) -> ChildProcess | None:
        return cast(ChildProcess, self._child.process) if self._child else None

    async def ask(self, request: object, response_type: type[T]) -> T:
        """Returns the response. Raises `ChildFailed` if the child cannot start, dies or freezes."""
        self._response = asyncio.get_running_loop().create_future()
        child = self._child or await self._start()
        try:
            child.channel.write(request)
            await child.watch(until=self._response)
            return msgspec.msgpack.decode(self._response.result(), type=response_type)
        except BaseException:
            # Also on cancellation, or the next request would get the response to this one.
            await self.stop()
            raise
        finally:
            del self._response  # it may be large

    async def stop(self) -> None:
        if child := self._child:
            self._child = None
            child.channel.close()
            await child.kill()

    async def _start(self) -> Child:
        child = Child(
            lambda frame: self._response.set_result(bytes(frame)), self._max_silent_seconds
        )
        try:
            await child.start(self._launch)
        except OSError as error:
            raise ChildFailed(f"it cannot be started: {error}") from None
        self._child = child
        return child
