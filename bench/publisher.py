"""Publishes to Hookwell as fast as it answers.

The publisher shares the machine, so it does next to nothing: requests are made beforehand, and
replies are read afterwards. Unlike wrk it keeps them, so that each event can be looked for.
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
from bench.workload import BATCH, DATA, delivery_id, event

_LENGTH = re.compile(rb"content-length: (\d+)", re.I)
_RETRY_AFTER = re.compile(rb"retry-after: (\d+)", re.I)
_PATIENCE_SECONDS = 600


class Request(NamedTuple):
    accounts: list[str]
    wire: bytes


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
    def __init__(self, node, accounts, *, batch=BATCH, connections=4, data=DATA, fan_out=1):
        """Events go to the accounts in turn. A `batch` of None is one event per request."""
        self._node, self._connections, self._size = node, connections, batch or 1
        rotation = itertools.cycle(accounts)
        self._requests = [
            self._prepare(list(itertools.islice(rotation, self._size)), batch, data)
            for _ in range(math.lcm(len(accounts), self._size) // self._size)
        ]
        self._replies = []
        self._stopped = False
        self.fan_out = fan_out  # how many webhooks each account has
        self.refusals = 0

    def _prepare(self, accounts, batch, data):
        events = [event(account, data) for account in accounts]
        body = json.dumps({"events": events} if batch else events[0]).encode()
        head = (
            f"POST /v1/events{'/batch' if batch else ''} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self._node.token}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        return Request(accounts, head.encode() + body)

    def publish(self, events):
        """Rounds up to whole requests, and fails if one is refused."""
        turns = itertools.islice(itertools.cycle(self._requests), math.ceil(events / self._size))
        self._run(turns)
        if self.refusals:
            raise Failed(f"{self.refusals} publishes were answered with 503")
        return self

    def flood(self, seconds):
        """Ends after that long, or at `stop`."""
        end = time.monotonic() + seconds
        turns = itertools.cycle(self._requests)
        self._run(
            itertools.takewhile(lambda _: not self._stopped and time.monotonic() < end, turns)
        )
        return self

    def stop(self):
        self._stopped = True

    def _run(self, turns):
        async def all_connections():
            loops = [self._keep_publishing(turns) for _ in range(self._connections)]
            await asyncio.wait_for(asyncio.gather(*loops), _PATIENCE_SECONDS)

        self.started = time.time()
        uvloop.run(all_connections())
        self.ended = time.time()

    async def _keep_publishing(self, turns):
        loop, connection = asyncio.get_running_loop(), None
        for request in turns:
            if connection is None or connection.transport.is_closing():
                _, connection = await loop.create_connection(
                    _Connection, "127.0.0.1", self._node.port
                )
            head, body = await connection.ask(request.wire)
            if head.startswith(b"HTTP/1.1 202"):
                self._replies.append((time.time(), request, body))
            elif head.startswith(b"HTTP/1.1 503") and (wait := _RETRY_AFTER.search(head)):
                self.refusals += 1
                await asyncio.sleep(int(wait[1]))
            else:
                raise Failed(f"a publish was answered with {head!r} {body!r}")
        if connection:
            connection.transport.close()

    def acceptances(self):
        """When each event was acknowledged."""
        return [at for at, request, _ in self._replies for _ in request.accounts]

    def accepted(self):
        """Pairs of account and event id."""
        for _, request, body in self._replies:
            receipts = json.loads(body)["data"]
            ids = [one["id"] for one in (receipts if isinstance(receipts, list) else [receipts])]
            yield from zip(request.accounts, ids, strict=True)

    def deliveries(self):
        """Pairs of account and delivery id, for the events that were accepted."""
        webhooks = self._node.store.webhooks()
        return [
            (account, delivery_id(webhook, event_id))
            for account, event_id in self.accepted()
            for webhook in webhooks[account]
        ]
