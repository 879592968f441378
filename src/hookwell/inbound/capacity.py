"""Limits a process's connections and their buffered bytes, and chooses which one to close."""

from collections import Counter, OrderedDict
from typing import Literal, Protocol

MAX_BUFFERED_BYTES = 32 * 1024 * 1024  # for requests that are incomplete or not yet parsed

# A client is idle while it has no request in progress. It is slow while its body is still arriving
# or it has not read its response. None means that it is waiting for the server.
Waiting = Literal["idle", "slow"] | None


class Client(Protocol):
    def evict(self) -> None: ...


class Capacity:
    def __init__(self, connections: int) -> None:
        self.connections = connections
        self.evicted: Counter[str] = Counter()  # by the limit that was reached
        # Each is ordered by the client's last activity, oldest first.
        self._idle: OrderedDict[Client, None] = OrderedDict()
        self._slow: OrderedDict[Client, None] = OrderedDict()
        self._buffering: OrderedDict[Client, int] = OrderedDict()
        self._buffered = 0

    def admit(self, client: Client, open_now: int) -> None:
        """Adds a connection, and closes one if there are then too many.

        If all the others are waiting for the server, the new one is closed.
        """
        self._idle[client] = None
        if open_now > self.connections:
            # Choose from the larger group, so that a flood of one kind cannot evict the other.
            group = self._slow if len(self._slow) > len(self._idle) else self._idle
            self._evict(next(iter(group)), f"{self.connections:,} connections")

    def update(self, client: Client, waiting: Waiting, buffered_bytes: int) -> None:
        self.forget(client)
        if waiting:
            (self._idle if waiting == "idle" else self._slow)[client] = None
        if buffered_bytes:
            self._buffering[client] = buffered_bytes
            self._buffered += buffered_bytes
            while self._buffered > MAX_BUFFERED_BYTES:
                self._evict(
                    next(iter(self._buffering)), f"{MAX_BUFFERED_BYTES:,} bytes of requests"
                )

    def forget(self, client: Client) -> None:
        self._idle.pop(client, None)
        if self._slow or self._buffering:
            self._slow.pop(client, None)
            self._buffered -= self._buffering.pop(client, 0)

    def _evict(self, client: Client, limit: str) -> None:
        self.evicted[limit] += 1
        client.evict()
        self.forget(client)
