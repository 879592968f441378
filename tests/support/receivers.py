"""An HTTP/1.1 endpoint that records its requests and responds as the test tells it to."""

import asyncio
import json
from dataclasses import dataclass
from functools import cached_property

from tests.support.network import TcpServer, tls_context
from tests.support.waiting import eventually

NAMES = ("127.0.0.1", "127.0.0.2", "127.0.0.3", "localhost", "*.hooks.test")


@dataclass
class Request:
    line: str
    fields: list[tuple[str, str]]
    body: bytes
    connection: int

    @cached_property
    def headers(self):
        return {name.lower(): value for name, value in self.fields}

    @property
    def path(self):
        return self.line.split()[1]

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def attempt(self):
        return int(self.headers["x-hookwell-attempt"])

    @property
    def json(self):
        return json.loads(self.body)


def response(status, body=b"", headers=""):
    return f"HTTP/1.1 {status} X\r\nContent-Length: {len(body)}\r\n{headers}\r\n".encode() + body


async def hang(request, writer):
    await asyncio.Future()


async def hang_up(request, writer):
    writer.transport.abort()


class Gate:
    """A response that is delayed until the test opens the gate."""

    def __init__(self, background):
        self._background = background
        self._status = background.call(background.loop.create_future)

    def open(self, status=200):
        self._background.call(self._status.set_result, status)

    async def __call__(self, request, writer):
        return await asyncio.shield(self._status)


class Receiver(TcpServer):
    """`answer` is a status, raw bytes, or an async function that writes or returns one of those."""

    def __init__(self, background, answer=200, tls=True, **where):
        self.answer = answer
        self.requests = []
        self.scheme = "https" if tls else "http"
        super().__init__(
            background, tls=tls_context(*NAMES) if tls is True else tls or None, **where
        )

    def url(self, path="/hook", host=None):
        return f"{self.scheme}://{host or self.host}:{self.port}{path}"

    def wait_for(self, count=1):
        eventually(lambda: len(self.requests) >= count)
        return self.requests[count - 1]

    def gate(self):
        self.answer = Gate(self._background)
        return self.answer

    async def serve(self, reader, writer):
        connection = self.connections
        while not writer.is_closing():
            line, *lines = (await reader.readuntil(b"\r\n\r\n")).decode()[:-4].split("\r\n")
            fields = [
                (name, value.strip()) for name, _, value in (one.partition(":") for one in lines)
            ]
            request = Request(line, fields, b"", connection)
            request.body = await reader.readexactly(int(request.headers.get("content-length", 0)))
            answer = self.answer
            self.requests.append(request)
            if callable(answer):
                answer = await answer(request, writer)
            if answer is not None:
                writer.write(response(answer) if isinstance(answer, int) else answer)
