"""Publishes as fast as the server responds, or at a steady rate.

The publisher shares the machine with the server, so it does as little as possible. It builds
requests in advance and parses responses afterwards. Unlike wrk, it keeps the responses, so that the
benchmark can check that each event arrived.
"""

import asyncio
import itertools
import json
import math
import re
import time
from typing import NamedTuple

import uvloop

from bench.processes import Failed
from bench.workload import BATCH, DATA

_LENGTH = re.compile(rb"content-length: (\d+)", re.I)
_RETRY_AFTER = re.compile(rb"retry-after: (\d+)", re.I)
_PATIENCE_SECONDS = 600
_SECONDS_OVER = 3


def request(method, path, header, body=None):
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{header}\r\n"
    head += "" if body is None else "Content-Type: application/json\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


class Request(NamedTuple):
    accounts: list[str]
    wire: bytes


class Reply(NamedTuple):
    accounts: list[str]
    body: bytes
    due: float  # when its request was to be sent
    at: float


class _Connection(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self._reply, self._read = transport, None, b""

    def ask(self, wire):
        self._reply = asyncio.get_running_loop().create_future()
        self.transport.write(wire)
        return self._reply

    def data_received(self, data):
        self._read += data
        head, complete, body = self._read.partition(b"\r\n\r\n")
        if complete and len(body) >= int(_LENGTH.search(head)[1]) and not self._reply.done():
            self._read = b""
            self._reply.set_result((head, body))

    def connection_lost(self, error):
        if self._reply and not self._reply.done():
            self._reply.set_exception(Failed("a publish got no answer"))


class Load:
    def __init__(self, server, accounts, *, batch=BATCH, connections=4, data=DATA, fan_out=1):
        """Events go to the accounts round-robin. If `batch` is None, each request has one event."""
        self._server, self._connections, self._size = server, connections, batch or 1
        rotation = itertools.cycle(accounts)
        groups = [
            list(itertools.islice(rotation, self._size))
            for _ in range(math.lcm(len(accounts), self._size) // self._size)
        ]
        self._requests = [Request(one, server.publish_request(one, batch, data)) for one in groups]
        self._replies = []
        self._stopped = False
        self.fan_out = fan_out  # how many webhooks each account has
        self.refusals = 0

    def publish(self, events):
        """Publishes the events, rounded up to whole requests, and fails if any is rejected."""
        self._run(itertools.repeat(0, math.ceil(events / self._size)))
        if self.refusals:
            raise Failed(f"{self.refusals} publishes were answered with 503")
        return self

    def flood(self, seconds):
        """Publishes as fast as possible until the time is up or `stop` is called."""
        self._run(self._for_at_most(seconds, itertools.repeat(0)))
        return self

    def paced(self, rate, seconds):
        """Publishes at a fixed rate. Requests that are still unsent a few seconds after the end are
        dropped.
        """
        count, start = round(rate * seconds), time.time()
        due_times = (start + n / rate for n in range(count))
        self._run(self._for_at_most(seconds + _SECONDS_OVER, due_times))
        self.unaccepted = count - len(self._replies)
        return self

    def stop(self):
        self._stopped = True

    def _for_at_most(self, seconds, due_times):
        end = time.monotonic() + seconds
        return itertools.takewhile(
            lambda _: not self._stopped and time.monotonic() < end, due_times
        )

    def _run(self, due_times):
        turns = zip(due_times, itertools.cycle(self._requests))

        async def all_connections():
            loops = [self._keep_publishing(turns) for _ in range(self._connections)]
            await asyncio.wait_for(asyncio.gather(*loops), _PATIENCE_SECONDS)

        self.started = time.time()
        uvloop.run(all_connections())
        self.ended = time.time()

    async def _keep_publishing(self, turns):
        loop, connection = asyncio.get_running_loop(), None
        for due, (accounts, wire) in turns:
            if due > time.time():
                await asyncio.sleep(due - time.time())
            if connection is None or connection.transport.is_closing():
                _, connection = await loop.create_connection(
                    _Connection, "127.0.0.1", self._server.port
                )
            head, body = await connection.ask(wire)
            if head.startswith(b"HTTP/1.1 202"):
                self._replies.append(Reply(accounts, body, due, time.time()))
            elif head.startswith(b"HTTP/1.1 503") and (wait := _RETRY_AFTER.search(head)):
                self.refusals += 1
                await asyncio.sleep(int(wait[1]))
            else:
                raise Failed(f"a publish was answered with {head!r} {body!r}")
        if connection:
            connection.transport.close()

    def acceptances(self):
        """Returns when each event was acknowledged."""
        return [reply.at for reply in self._replies for _ in reply.accounts]

    def due_times(self):
        """Returns when each acknowledged event was scheduled to be published."""
        return [reply.due for reply in self._replies for _ in reply.accounts]

    def deliveries(self):
        """Returns the account and delivery id for each accepted event."""
        return self._server.deliveries(self._replies)
