"""Runs an ASGI application for one exchange."""

import asyncio

from starlette.types import ASGIApp, Message, Scope

from hookwell.inbound.exchange import Exchange
from hookwell.inbound.responses import InvalidResponse, header_lines

_WITHOUT_BODY = (204, 304)


async def run(app: ASGIApp, path: str, exchange: Exchange) -> None:
    await app(_scope(path, exchange), exchange.receive, _Response(exchange).send)
    if not exchange.ended:
        raise InvalidResponse("The application returned before the end of its response.")


def _scope(path: str, exchange: Exchange) -> Scope:
    head = exchange.head
    length = [(b"content-length", b"%d" % exchange.length)] if exchange.length else []
    return {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.3"},
        "http_version": head.version,
        "method": head.method.decode(),
        "scheme": "http",
        "path": path,
        "query_string": head.query,
        "root_path": "",
        "headers": head.headers + length,
    }


class _Response:
    """Frames a response. It keeps the head until the body begins, so that both go in one packet."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._status = 0
        self._lines = b""
        self._left: int | None = None  # of the Content-Length, if there is one
        self._chunked = False

    async def send(self, message: Message) -> None:
        exchange, more = self._exchange, message.get("more_body", False)
        if more:  # a stream that never waits would otherwise block the event loop
            await asyncio.sleep(0)
        await exchange.drain()
        if exchange.ended:
            return
        expected = "http.response.body" if self._status else "http.response.start"
        if message["type"] != expected:
            raise InvalidResponse(f"Expected {expected}, not {message['type']}.")
        if not self._status:
            self._prepare(message["status"], list(message.get("headers", ())))
            return
        data = self._frame(message.get("body", b""), more)
        if exchange.started:
            exchange.write(data)
        else:
            exchange.start(self._status, self._lines, data)
        if not more:
            exchange.finish()

    def _prepare(self, status: int, headers: list[tuple[bytes, bytes]]) -> None:
        self._status, self._lines = status, header_lines(headers)
        values = {name.lower(): value for name, value in headers}
        if b"connection" in values or b"transfer-encoding" in values:
            raise InvalidResponse("Only the server sets Connection and Transfer-Encoding.")
        if status in _WITHOUT_BODY:
            self._left = 0
        elif b"content-length" in values:
            self._left = int(values[b"content-length"])
        elif self._exchange.head.version == "1.1":  # in 1.0, closing the connection ends the body
            self._chunked = True
            self._lines += b"transfer-encoding: chunked\r\n"

    def _frame(self, body: bytes, more: bool) -> bytes:
        if self._chunked:
            chunk = b"%x\r\n%b\r\n" % (len(body), body) if body else b""
            return chunk if more else chunk + b"0\r\n\r\n"
        if self._left is not None and self._exchange.head.method != b"HEAD":
            self._left -= len(body)
            if self._left < 0 or (self._left and not more):
                raise InvalidResponse("The body's length differs from its Content-Length.")
        return body
