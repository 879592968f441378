"""Handles one client's connection, and gives uvicorn one checked request at a time.

A request reaches the application only after all of it has arrived. The exception is a POST, PUT or
PATCH of over 64 KiB. Its route reads the body as it arrives, and may reject it early, but acts only
after reading it to the end.

The "head" of a request or response is its first line and its headers.
"""

import asyncio
import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, Literal, cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from hookwell.domain.errors import (
    BadRequest,
    RequestError,
    TooLarge,
    Unavailable,
    error_body,
    error_headers,
)
from hookwell.domain.json_text import BODY_TOO_LARGE, MAX_BODY_BYTES
from hookwell.inbound import heads
from hookwell.inbound.bursts import NEVER_POSTPONED, Bursts
from hookwell.inbound.capacity import Capacity, Waiting

KEEP_ALIVE_SECONDS = 620  # longer than load balancers keep idle connections; Google's is 600
# The time allowed for a whole head, and for a body or a response that makes no progress.
NO_PROGRESS_SECONDS = 30
NO_PROGRESS_SECONDS_AT_STOP = 2
MIN_BODY_BYTES_PER_SECOND = 256

_CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"
# A chunked body ends with an empty line, part of which may have arrived in the previous read.
_POSSIBLE_END = re.compile(rb"\A\r?\n|\r\n\r\n")

_Stage = Literal["head", "body", "response", "closing"]


class TimedOut(RequestError):
    code = "request_timeout"
    status = 408


class _Output:
    """Wraps the transport that uvicorn writes responses to, and replaces its `close`.

    It delays a response's head until the body is written, so that both go in one packet.
    """

    def __init__(self, transport: asyncio.Transport, close: Callable[[], None]) -> None:
        self.is_closing, self.close = transport.is_closing, close
        self._transport = transport
        self._head: bytes | None = None  # empty once it has been written

    def write(self, data: bytes) -> None:
        if self._head is None and data != _CONTINUE:
            self._head = data
        elif self._head:
            self._transport.writelines((self._head, data))
            self._head = b""
        else:
            self._transport.write(data)

    def end_response(self) -> None:
        if self._head and not self.is_closing():  # it had no body
            self._transport.write(self._head)
        self._head = None


class Connection(HttpToolsProtocol):
    # Attribute access is slower in an object whose dictionary has more than 30 entries.
    __slots__ = (
        "_body", "_body_size", "_bursts", "_capacity", "_framing_size", "_handed_over", "_head",
        "_head_size", "_headers", "_input_ended", "_input_paused", "_output", "_postponed",
        "_reusable", "_socket", "_stage", "_stopping", "_unparsed", "_unread_for", "_unsent",
        "_waited", "_whole",
    )  # fmt: skip
    _head: heads.Head

    def __init__(self, capacity: Capacity, bursts: Bursts, **for_uvicorn: Any) -> None:
        super().__init__(**for_uvicorn)
        self._capacity = capacity
        self._bursts = bursts
        self._stage: _Stage = "head"
        self._unparsed = bytearray()
        self._input_ended = self._input_paused = self._stopping = self._postponed = False
        self._waited = 0.0  # seconds spent waiting for the client to send more
        self._unread_for = 0.0  # seconds for which `_unsent` has not changed
        self._unsent = 0
        # The state of the current request:
        self._headers: list[tuple[bytes, bytes]] | None = None
        self._body = bytearray()  # the part that uvicorn does not have yet
        self._handed_over = self._whole = self._reusable = False
        self._head_size = self._body_size = self._framing_size = 0

    # Called by the event loop

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._socket = transport
        self._output = _Output(transport, self._close)
        self.transport = cast(asyncio.Transport, self._output)
        self._bursts.note_connection()
        self._capacity.admit(self, len(self.connections))

    def data_received(self, data: bytes) -> None:
        if self._stage == "closing":
            return
        if self._stage == "head" and not self._unparsed:
            if not (data := data.lstrip(b"\r\n")):
                return
            self._waited = 0
            if not (NEVER_POSTPONED.match(data) or self._bursts.has_room()):
                self._unparsed += data
                self._postponed = True
                self._bursts.postpone(self._catch_up)
                return
        self._unparsed += data
        self._advance()

    def eof_received(self) -> bool:  # type: ignore[override]
        """Keeps the connection open for the response if the client has sent its whole request."""
        self._catch_up()
        self._input_ended = True
        if self._stage == "response":
            return True
        if self._is_arriving:
            self._reject(BadRequest("The connection closed before the end of the request."))
        self._socket.close()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._stage = "closing"
        self._unparsed.clear()
        self._body.clear()
        self._capacity.forget(self)
        super().connection_lost(exc)
        # This breaks a reference cycle, which only the garbage collector could free.
        self._output.close = lambda: None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._update_capacity()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unread_for = 0
        self._update_capacity()

    # Called by the parser. `_hand_over` passes these calls on to uvicorn later.

    def on_headers_complete(self) -> None:
        self._reusable = self.parser.should_keep_alive()
        # The ASGI scope keeps the list of headers. Trailers go to a new list, and are ignored.
        self._headers, self.headers = self.headers, []

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        self._whole = True

    # Called by uvicorn and by `HttpServer`

    def on_response_complete(self) -> None:
        self._output.end_response()
        if self._stage != "response" or self._stopping or self._socket.is_closing():
            self._close()
            return
        self._stage, self._waited, self._handed_over = "head", 0, False
        self.flow.resume_reading()
        if self._input_paused:
            self._input_paused = False
            self._socket.resume_reading()
            self._unparsed = self._unparsed.lstrip(b"\r\n")
        if self._unparsed:
            self._advance()
        else:
            self._update_capacity()
        if self._input_ended:
            self.eof_received()

    def shutdown(self) -> None:
        self._catch_up()
        self._stopping = True
        self._waited = self._unread_for = 0
        if self._stage == "response":
            self.cycle.keep_alive = False
        elif not self._is_arriving:
            self._stage = "closing"
            self._socket.close()

    def pass_time(self, seconds: float) -> None:
        """Advances the timeouts, and closes the connection if the client has been too slow."""
        limit = NO_PROGRESS_SECONDS_AT_STOP if self._stopping else NO_PROGRESS_SECONDS
        unsent = self._socket.get_write_buffer_size()
        self._unread_for = self._unread_for + seconds if 0 < unsent == self._unsent else 0
        self._unsent = unsent
        if self._unread_for > limit:
            self._socket.abort()
        if unsent or self._stage == "response" or self.flow.read_paused or self._postponed:
            return
        self._waited += seconds
        kept_alive = self._stage == "head" and self.cycle is not None and not self._unparsed
        if self._waited <= (KEEP_ALIVE_SECONDS if kept_alive else limit):
            return
        if not self._is_arriving:
            self._socket.close()
        elif self._stopping:
            self._reject(Unavailable("The server is stopping."))
            self._socket.close()
        else:
            self._reject(self._timed_out())

    def evict(self) -> None:
        if self._stage == "response" or self._socket.get_write_buffer_size():
            self._socket.abort()
            return
        if self._is_arriving or (self._stage == "head" and self.cycle is None):
            self._reject(
                Unavailable("The server has too many open connections. Try again shortly.")
            )
        self._socket.close()

    # Reading a request

    @property
    def _is_arriving(self) -> bool:
        return self._stage == "body" or (self._stage == "head" and bool(self._unparsed))

    def _catch_up(self) -> None:
        if self._postponed and self._stage == "head":
            self._advance()

    def _advance(self) -> None:
        self._postponed = False
        try:
            if self._stage == "head" and self._unparsed:
                self._read_head()
            if self._stage == "body":
                self._read_body()
        except RequestError as error:
            self._reject(error)
        except (httptools.HttpParserError, UnicodeDecodeError) as error:
            self._reject(BadRequest(f"The request is not valid HTTP: {str(error)[:100]}."))
        except httptools.HttpParserUpgrade:
            self._reject(heads.OtherProtocol())
        if self._stage == "response" and self._unparsed:
            # Stop reading, so that pipelined requests stay in the socket's buffer.
            self._input_paused = True
            self._socket.pause_reading()
        self._update_capacity()

    def _read_head(self) -> None:
        size = heads.find_end(self._unparsed)
        if size is None:
            return
        self._headers, self._whole = None, False
        self._head_size, self._body_size, self._framing_size = size, 0, 0
        self.parser.feed_data(heads.without_upgrade(self._take(size)))
        if self._headers is None:  # as after the preface of HTTP/2
            raise heads.OtherProtocol
        method, version = self.parser.get_method(), self.parser.get_http_version()
        self._head = head = heads.check(method, version, self._headers)
        self._reusable &= head.may_persist
        self._stage, self._waited, self.expect_100_continue = "body", 0, False
        if self._whole:
            head.check_what_follows(self._unparsed)
        elif head.wants_continue and (head.length or 0) > MAX_BODY_BYTES:
            self.expect_100_continue = True  # uvicorn sends it when the route begins to read
        elif head.wants_continue:
            self._socket.write(_CONTINUE)

    def _read_body(self) -> None:
        length, before = self._head.length, self._body_size
        if length is None:
            self._read_chunks()
        elif self._unparsed and not self._whole:
            piece = self._take(length - before)
            self._body_size += len(piece)
            self.parser.feed_data(piece)
        if self._waited:
            earned = (self._body_size - before) / MIN_BODY_BYTES_PER_SECOND
            self._waited = max(0, self._waited - earned)
        is_long = (length or self._body_size) > MAX_BODY_BYTES
        if is_long and not self._head.takes_body:  # the route would act without reading the body
            raise TooLarge(BODY_TOO_LARGE)
        if self._whole or is_long:
            self._hand_over()

    def _read_chunks(self) -> None:
        while self._unparsed and not self._whole:
            # Feed one piece at a time, or the parser would continue into the next request.
            end = _POSSIBLE_END.search(self._unparsed, 0, heads.MAX_HEAD_BYTES)
            piece, before = self._take(end.end() if end else heads.MAX_HEAD_BYTES), len(self._body)
            self.parser.feed_data(piece)
            gained = len(self._body) - before
            self._body_size += gained
            self._framing_size = 0 if gained else self._framing_size + len(piece)
            if self._framing_size > heads.MAX_HEAD_BYTES or len(self.headers) > heads.MAX_HEADERS:
                raise heads.HeadTooLarge

    def _take(self, size: int) -> bytearray:
        piece = self._unparsed[:size]
        del self._unparsed[:size]
        return piece

    def _hand_over(self) -> None:
        if not self._handed_over:
            super().on_headers_complete()
            self._handed_over = True
            # If the route responds early, the client may never send the rest of the body.
            self.cycle.keep_alive = False
        if self._body:
            super().on_body(bytes(self._body))
            self._body.clear()
        if self._whole:
            super().on_message_complete()
            self._stage = "response"
            if not self.cycle.response_started:
                self.cycle.keep_alive = self._reusable and not self._stopping

    def _update_capacity(self) -> None:
        buffered = len(self._unparsed)
        waiting: Waiting = None if self._stage == "response" else "idle"
        if self._stage == "body":
            # The rest of a large body counts against the route's own budget, in `Uploads`.
            waiting, buffered = "slow", self._head_size + min(self._body_size, MAX_BODY_BYTES)
        self._capacity.update(self, "slow" if self.flow.write_paused else waiting, buffered)

    # Ending

    def _timed_out(self) -> TimedOut:
        if self._stage == "head":
            return TimedOut(f"The request's headers did not arrive within {NO_PROGRESS_SECONDS} s.")
        return TimedOut(
            f"The request's body stopped arriving for {NO_PROGRESS_SECONDS} s, "
            f"or arrived at less than {MIN_BODY_BYTES_PER_SECOND} bytes per second."
        )

    def _reject(self, error: RequestError) -> None:
        if not (self._handed_over and self.cycle.response_started):
            body = error_body(error.code, error.message, error.field)
            headers = error_headers(error) | {
                "content-length": str(len(body)),
                "content-type": "application/json",
                "connection": "close",
            }
            lines = [
                f"HTTP/1.1 {error.status} {HTTPStatus(error.status).phrase}".encode(),
                *map(b": ".join, self.server_state.default_headers),
                *(f"{name}: {value}".encode() for name, value in headers.items()),
            ]
            self._socket.write(b"\r\n".join([*lines, b"", body]))
        self._close()

    def _close(self) -> None:
        """Closes the connection. If input is unread, it first reads and discards it for a while.

        Closing with unread input sends a TCP reset, which makes the client lose the response.
        """
        if self._stage == "closing":
            return
        self._output.end_response()
        all_read = self._stage == "response" and not self._unparsed
        self._stage, self._waited = "closing", 0
        self._unparsed.clear()
        self._body.clear()
        if self.cycle is not None and not self.cycle.response_complete:
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        if all_read or self._input_ended or self._socket.is_closing():
            self._socket.close()
        else:
            self.flow.resume_reading()
            self._socket.resume_reading()
            self._socket.write_eof()
        self._update_capacity()
