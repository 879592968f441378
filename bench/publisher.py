"""Publishes as fast as the server responds, or at a steady rate.

The publisher shares the machine with the server, so it does as little as possible. It builds
requests in advance, except for the events' ids, and parses responses afterwards. Unlike wrk, it
keeps the responses, so that the benchmark can check that each event arrived.
"""

import asyncio
import http.client
import itertools
import json
import math
import os
import re
import threading
import time
from typing import NamedTuple

import uvloop

from bench.processes import Failed
from bench.workload import BATCH, DATA

_LENGTH = re.compile(rb"content-length: (\d+)", re.I)
_RETRY_AFTER = re.compile(rb"retry-after: (\d+)", re.I)
_PATIENCE_SECONDS = 600
_SECONDS_OVER = 3
# Stands for an event's id until the request is sent. It is as long as an id.
NEW_ID = "an-id-for-each-event".center(32, "-")


def request(method, path, header, body=None):
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{header}\r\n"
    head += "" if body is None else "Content-Type: application/json\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


def publisher(server, delivery_of):
    """Returns a thread-safe function that publishes one event and returns its delivery's id.

    `delivery_of(account, answer)` finds that id from the response's body.
    """
    local = threading.local()

    def publish(account, event_id):
        if not hasattr(local, "connection"):
            local.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        path, body = server.publishing(account, DATA, event_id)
        headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/json"}
        local.connection.request("POST", path, json.dumps(body).encode(), headers)
        reply = local.connection.getresponse()
        answer = reply.read()
        if reply.status != 202:
            raise Failed(f"a timed publish was answered with {reply.status} {answer!r}")
        return delivery_of(account, json.loads(answer))

    return publish


class Request(NamedTuple):
    accounts: list[str]
    parts: list[bytes]  # An id belongs between each two.

    @classmethod
    def of(cls, server, events, batch):
        """Each event is an account and its data."""
        calls = [server.publishing(account, data, NEW_ID) for account, data in events]
        path, body = server.batching([body for _, body in calls]) if batch else calls[0]
        wire = request("POST", path, f"Authorization: Bearer {server.token}", body)
        return cls([account for account, _ in events], wire.split(NEW_ID.encode()))

    def with_new_ids(self):
        """The ids are random, which costs an index more than ids that ascend."""
        pieces = [self.parts[0]]
        for part in self.parts[1:]:
            pieces += os.urandom(16).hex().encode(), part
        return b"".join(pieces)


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
    def __init__(
        self, server, accounts, *, batch=BATCH, connections=4, payloads=(DATA,), fan_out=1, ports=()
    ):
        """Events take the accounts and payloads round-robin, and connections take the ports.

        If `batch` is None, each request has one event.
        """
        self._server, self._size = server, batch or 1
        self._ports = list(itertools.islice(itertools.cycle(ports or [server.port]), connections))
        events = zip(itertools.cycle(accounts), itertools.cycle(payloads))
        self._requests = [
            Request.of(server, list(itertools.islice(events, self._size)), batch)
            for _ in range(math.lcm(len(accounts), len(payloads), self._size) // self._size)
        ]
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
            loops = [self._keep_publishing(port, turns) for port in self._ports]
            await asyncio.wait_for(asyncio.gather(*loops), _PATIENCE_SECONDS)

        self.started = time.time()
        uvloop.run(all_connections())
        self.ended = time.time()

    async def _keep_publishing(self, port, turns):
        loop, connection = asyncio.get_running_loop(), None
        for due, one in turns:
            if due > time.time():
                await asyncio.sleep(due - time.time())
            if connection is None or connection.transport.is_closing():
                _, connection = await loop.create_connection(_Connection, "127.0.0.1", port)
            head, body = await connection.ask(one.with_new_ids())
            if head.startswith(b"HTTP/1.1 202"):
                self._replies.append(Reply(one.accounts, body, due, time.time()))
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
