"""Handles one client's connection, and passes on one checked request at a time.

A request reaches its route only after all of it has arrived. The exception is a POST, PUT or
PATCH of over 64 KiB. Its route reads the body as it arrives, and may reject it early, but acts only
after reading it to the end.

The "head" of a request or response is its first line and its headers.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Literal, cast

import httptools

from hookwell.domain.errors import BadRequest, RequestError, TooLarge, Unavailable
from hookwell.domain.json_text import BODY_TOO_LARGE, MAX_BODY_BYTES
from hookwell.inbound import heads, responses
from hookwell.inbound.bursts import NEVER_POSTPONED, Bursts
from hookwell.inbound.capacity import Capacity, Waiting
from hookwell.inbound.exchange import Exchange
from hookwell.inbound.handlers import Tasks
from hookwell.inbound.parsing import Chunks, HeadParser
from hookwell.runtime.direct import JsonReply

KEEP_ALIVE_SECONDS = 620  # longer than load balancers keep idle connections; Google's is 600
# The time allowed for a whole head, and for a body or a response that makes no progress.
NO_PROGRESS_SECONDS = 30
NO_PROGRESS_SECONDS_AT_STOP = 2
MIN_BODY_BYTES_PER_SECOND = 256

_Stage = Literal["head", "body", "response", "closing"]


class TimedOut(RequestError):
    code = "request_timeout"
    status = 408


@dataclass(slots=True)
class ServerState:
    """What all of a server's connections share."""

    tasks: Tasks
    capacity: Capacity
    bursts: Bursts = field(default_factory=Bursts)
    parser: HeadParser = field(default_factory=HeadParser)
    encoder: responses.Encoder = field(default_factory=responses.Encoder)
    connections: set["Connection"] = field(default_factory=set)
    stopping: bool = False


class Connection(asyncio.Protocol):
    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._stage: _Stage = "head"
        self._unparsed = bytearray()
        self._is_new = True  # no request has had a response yet
        self._input_ended = self._input_paused = self._postponed = self.write_paused = False
        self._waited = 0.0  # seconds spent waiting for the client to send more
        self._unread_for = 0.0  # seconds for which `_unsent` has not changed
        self._unsent = 0
        # The state of the current request:
        self._exchange: Exchange | None = None
        self._chunks: Chunks | None = None
        self._handed_over = self._reusable = self._owes_continue = False
        self._head_size = self._body_size = 0

    # Called by the event loop

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        server = self._server
        server.connections.add(self)
        server.bursts.note_connection()
        server.capacity.admit(self, len(server.connections))

    def data_received(self, data: bytes) -> None:
        if self._stage == "closing":
            return
        if self._stage == "head" and not self._unparsed:
            if not (data := data.lstrip(b"\r\n")):
                return
            self._waited = 0
            if not (NEVER_POSTPONED.match(data) or self._server.bursts.has_room()):
                self._unparsed += data
                self._postponed = True
                self._server.bursts.postpone(self._catch_up)
                return
        self._unparsed += data
        self._advance()

    def eof_received(self) -> bool:
        """Keeps the connection open for the response if the client has sent its whole request."""
        self._catch_up()
        self._input_ended = True
        if self._stage == "response":
            return True
        if self._is_arriving:
            self._reject(BadRequest("The connection closed before the end of the request."))
        self.transport.close()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._drop_request()
        self._server.capacity.forget(self)
        self._server.connections.discard(self)

    def pause_writing(self) -> None:
        self.write_paused = True
        self._update_flow()

    def resume_writing(self) -> None:
        self.write_paused, self._unread_for = False, 0
        self._update_flow()
        if self._exchange:
            self._exchange.wake()

    # Called by the exchange

    def want_body(self) -> None:
        if self._owes_continue:
            self._owes_continue = False
            self.write(responses.CONTINUE)
        if self._input_paused:
            self._update_flow()

    def begin_response(self, status: int, lines: bytes, body: bytes) -> None:
        # If the route responds early, the client may never send the rest of the body.
        if self._stage != "response" or self._server.stopping:
            self._reusable = self._owes_continue = False
        self.write(self._server.encoder.encode(status, lines, body, self._reusable))

    def write(self, data: bytes) -> None:
        # After a reset, the transport is closed a little before `connection_lost` is called.
        if not self.transport.is_closing():
            self.transport.write(data)

    def end_response(self) -> None:
        if not self._reusable or self._server.stopping or self.transport.is_closing():
            self.close()
            return
        assert self._exchange
        self._exchange.end()
        self._exchange = self._chunks = None
        self._stage, self._waited, self._is_new = "head", 0, False
        if self._unparsed:
            self._unparsed = self._unparsed.lstrip(b"\r\n")
            self._advance()
        else:
            self._update_flow()
        if self._input_ended:
            self.eof_received()

    # Called by `HttpServer` and `Capacity`

    def shutdown(self) -> None:
        """Closes the connection, unless it has a request in progress."""
        self._catch_up()
        self._waited = self._unread_for = 0
        if self._stage != "response" and not self._is_arriving:
            self._stage = "closing"
            self.transport.close()

    def cut_off(self) -> None:
        """Ends a request that has not finished by the end of a shutdown."""
        if self._stage != "closing":
            self._reject(Unavailable("The server is stopping."))
        self.transport.close()

    def pass_time(self, seconds: float) -> None:
        """Advances the timeouts, and closes the connection if the client has been too slow."""
        limit = NO_PROGRESS_SECONDS_AT_STOP if self._server.stopping else NO_PROGRESS_SECONDS
        unsent = self.transport.get_write_buffer_size()
        self._unread_for = self._unread_for + seconds if 0 < unsent == self._unsent else 0
        self._unsent = unsent
        if self._unread_for > limit:
            self.transport.abort()
        if unsent or self._stage == "response" or self._input_paused or self._postponed:
            return
        self._waited += seconds
        kept_alive = self._stage == "head" and not self._is_new and not self._unparsed
        if self._waited <= (KEEP_ALIVE_SECONDS if kept_alive else limit):
            return
        if not self._is_arriving:
            self.transport.close()
        elif self._server.stopping:
            self.cut_off()
        else:
            self._reject(self._timed_out())

    def evict(self) -> None:
        if self._stage == "response" or self.transport.get_write_buffer_size():
            self.transport.abort()
            return
        if self._is_arriving or (self._stage == "head" and self._is_new):
            self._reject(
                Unavailable("The server has too many open connections. Try again shortly.")
            )
        self.transport.close()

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
        except (httptools.HttpParserError, ValueError) as error:
            self._reject(BadRequest(f"The request is not valid HTTP: {str(error)[:100]}."))
        except httptools.HttpParserUpgrade:
            self._reject(heads.OtherProtocol())
        self._update_flow()

    def _read_head(self) -> None:
        size = heads.find_end(self._unparsed)
        if size is None:
            return
        head, framing = self._server.parser.parse(bytes(self._unparsed[:size]))
        del self._unparsed[:size]
        length, self._chunks = (framing, None) if isinstance(framing, int) else (0, framing)
        self._exchange = Exchange(self, head, length)
        self._stage, self._waited, self._head_size, self._body_size = "body", 0, size, 0
        self._reusable, self._handed_over, self._owes_continue = head.keep_alive, False, False
        if not framing:
            head.check_what_follows(self._unparsed)
        elif head.wants_continue and length > MAX_BODY_BYTES:
            self._owes_continue = True  # the route may reject the request without reading it
        elif head.wants_continue:
            self.write(responses.CONTINUE)

    def _read_body(self) -> None:
        exchange = self._exchange
        assert exchange
        if self._chunks:
            piece, whole = self._chunks.take_from(self._unparsed)
        else:
            missing = exchange.length - self._body_size
            piece = self._unparsed[:missing]
            del self._unparsed[:missing]
            whole = len(piece) == missing
        self._body_size += len(piece)
        if self._waited:
            self._waited = max(0, self._waited - len(piece) / MIN_BODY_BYTES_PER_SECOND)
        is_long = (exchange.length or self._body_size) > MAX_BODY_BYTES
        if is_long and not exchange.head.takes_body:  # the route would act without reading the body
            raise TooLarge(BODY_TOO_LARGE)
        exchange.add_body(piece, whole)
        if whole:
            self._stage = "response"
        if (whole or is_long) and not self._handed_over:
            self._handed_over = True
            self._server.tasks.start(exchange)

    def _update_flow(self) -> None:
        """Pauses or resumes reading, and reports the connection's state to `Capacity`."""
        buffered, pause = len(self._unparsed), False
        waiting: Waiting = "idle"
        if self._stage == "response":
            waiting, pause = None, buffered > 0  # pipelined requests stay in the socket's buffer
        elif self._stage == "body":
            # The rest of a large body counts against the route's own budget, in `Uploads`.
            waiting, buffered = "slow", self._head_size + min(self._body_size, MAX_BODY_BYTES)
            pause = self._exchange is not None and len(self._exchange.body) > MAX_BODY_BYTES
        if pause != self._input_paused:
            self._input_paused = pause
            (self.transport.pause_reading if pause else self.transport.resume_reading)()
        self._server.capacity.update(self, "slow" if self.write_paused else waiting, buffered)

    # Ending

    def _timed_out(self) -> TimedOut:
        if self._stage == "head":
            return TimedOut(f"The request's headers did not arrive within {NO_PROGRESS_SECONDS} s.")
        return TimedOut(
            f"The request's body stopped arriving for {NO_PROGRESS_SECONDS} s, "
            f"or arrived at less than {MIN_BODY_BYTES_PER_SECOND} bytes per second."
        )

    def _reject(self, error: RequestError) -> None:
        if not (self._exchange and self._exchange.started):
            reply, self._reusable = JsonReply.of_error(error), False
            self.begin_response(reply.status, responses.lines_of(reply), reply.body)
        self.close()

    def close(self) -> None:
        """Closes the connection. If input is unread, it first reads and discards it for a while.

        Closing with unread input sends a TCP reset, which makes the client lose the response.
        """
        if self._stage == "closing":
            return
        all_read = self._stage == "response" and not self._unparsed
        self._drop_request()
        if all_read or self._input_ended or self.transport.is_closing():
            self.transport.close()
        else:
            self.transport.write_eof()
        self._update_flow()

    def _drop_request(self) -> None:
        self._stage, self._waited = "closing", 0
        self._unparsed.clear()
        if self._exchange:
            self._exchange.end()
        self._exchange = self._chunks = None
