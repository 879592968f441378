"""What a node and its executor say to each other, and how it travels over their socket.

Each frame is a length and then that much MessagePack. The node sends a `SenderConfig`, and the
executor answers with a `Report` once it works. From then on the node sends `Commands`, and the
executor sends a `Report` whenever it has results, and at least every `HEARTBEAT_SECONDS`.
"""

import asyncio
import socket
import struct
from collections.abc import Callable
from typing import cast

import msgspec

from hookwell.domain.endpoints.request import Target
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent, SendRequest

HEARTBEAT_SECONDS = 1.0

Results = list[tuple[int, Outcome | NotSent]]  # by the order's id

_LENGTH = struct.Struct("!I")
_SOCKET_BUFFER_BYTES = 1024 * 1024  # so that a large body needs few passes of either loop


class Commands(msgspec.Struct, array_like=True, gc=False):
    """They apply in this order, so no permit reaches an order that was recalled before it."""

    recalled: set[int]  # the recall keys of orders
    permit: float  # until when deliveries' requests may be written; see `outbound/gate.py`
    ping_permits: dict[int, float]  # the same for each open ping, by its id
    # An order without a target is for the last one sent for its webhook. A ping's is not kept.
    requests: list[tuple[SendRequest, Target | None]]


class Report(msgspec.Struct, array_like=True, gc=False):
    results: Results
    traceback: str | None = None  # of an unforeseen exception, for the node to log


class Channel(asyncio.Protocol):
    """One end of the socket. Writing never blocks."""

    _transport: asyncio.Transport

    def __init__(
        self,
        on_frame: Callable[[memoryview], None],
        on_writable: Callable[[], None] = lambda: None,
    ) -> None:
        self.writable = False  # the socket has taken nearly all that was written
        self.closed = asyncio.Event()
        self._on_frame = on_frame
        self._on_writable = on_writable
        self._encoder = msgspec.msgpack.Encoder()
        self._unread = bytearray()

    async def open(self, end: socket.socket) -> None:
        end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER_BYTES)
        await asyncio.get_running_loop().create_unix_connection(lambda: self, sock=end)

    def write(self, message: object) -> None:
        frame = bytearray(_LENGTH.size)
        self._encoder.encode_into(message, frame, _LENGTH.size)
        _LENGTH.pack_into(frame, 0, len(frame) - _LENGTH.size)
        if not self._transport.is_closing():
            self._transport.write(frame)

    def close(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport, self.writable = cast(asyncio.Transport, transport), True

    def connection_lost(self, exc: Exception | None) -> None:
        self.writable = False
        self.closed.set()

    def eof_received(self) -> None:
        self.close()  # without waiting for what is unwritten

    def pause_writing(self) -> None:
        self.writable = False

    def resume_writing(self) -> None:
        self.writable = True
        self._on_writable()

    def data_received(self, data: bytes) -> None:
        unread = self._unread
        unread += data
        while len(unread) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(unread)[0]
            if len(unread) < end:
                break
            with memoryview(unread)[_LENGTH.size : end] as frame:
                self._on_frame(frame)
            del unread[:end]
