"""Passes one request's body to its route, and the route's response to the connection."""

import asyncio
from typing import Protocol

from starlette.types import Message

from hookwell.inbound import responses
from hookwell.inbound.heads import Head
from hookwell.runtime.direct import INTERNAL_ERROR, JsonReply


class Wire(Protocol):
    """What an exchange needs from its connection."""

    write_paused: bool  # the client has yet to read much of what was written

    def want_body(self) -> None: ...
    def begin_response(self, status: int, lines: bytes, body: bytes) -> None: ...
    def write(self, data: bytes) -> None: ...
    def end_response(self) -> None: ...
    def close(self) -> None: ...


class Exchange:
    """One request and its response. Once it has ended, anything written to it is discarded."""

    __slots__ = (
        "_changed", "_received", "body", "ended", "head", "length", "started", "whole", "wire",
    )  # fmt: skip

    def __init__(self, wire: Wire, head: Head, length: int) -> None:
        self.wire = wire
        self.head = head
        self.length = length  # the Content-Length, or 0 if there is none
        self.body = b""  # the part that has arrived, but that the route has not read
        self.whole = False  # all of the body has arrived
        self.started = False  # part of the response has been written
        self.ended = False  # the response is complete, or the connection is closing
        self._received = False  # the route has read the whole body
        self._changed: asyncio.Event | None = None  # exists only while the route waits

    # Called by the connection

    def add_body(self, piece: bytearray, whole: bool) -> None:
        self.body += piece
        self.whole = whole
        if self._changed:
            self.wake()

    def end(self) -> None:
        self.ended, self.body = True, b""
        if self._changed:
            self.wake()

    def wake(self) -> None:
        if self._changed:
            self._changed.set()
            self._changed = None

    # Called for the route

    async def receive(self) -> Message:
        """Returns the next part of the body. After the last, it waits for the exchange to end."""
        while not self.ended:
            if not self._received and (self.body or self.whole):
                body, self.body, self._received = self.body, b"", self.whole
                return {"type": "http.request", "body": body, "more_body": not self.whole}
            if not self.whole:
                self.wire.want_body()
            await self._change()
        return {"type": "http.disconnect"}

    async def drain(self) -> None:
        """Waits until the client has read enough, so that responses cannot pile up in memory."""
        while self.wire.write_paused and not self.ended:
            await self._change()

    def start(self, status: int, lines: bytes, body: bytes) -> None:
        """Writes the head with the start of the body."""
        if not self.ended:
            body = b"" if self.head.method == b"HEAD" else body
            self.wire.begin_response(status, lines, body)
            self.started = True

    def write(self, data: bytes) -> None:
        if not self.ended and self.head.method != b"HEAD":
            self.wire.write(data)

    def finish(self) -> None:
        if not self.ended:
            self.wire.end_response()

    def reply(self, reply: JsonReply) -> None:
        self.start(reply.status, responses.lines_of(reply), reply.body)
        self.finish()

    def fail(self) -> None:
        """Responds with 500, or cuts the response short if it has begun."""
        if not self.started:
            self.reply(INTERNAL_ERROR)
        else:
            self.wire.close()

    async def _change(self) -> None:
        self._changed = self._changed or asyncio.Event()
        await self._changed.wait()
