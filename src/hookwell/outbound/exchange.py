"""Takes one POST to an answer, over as many of its host's routes as that needs."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import pycurl

from hookwell.domain.http.outcomes import Outcome, OwnFault, unanswered
from hookwell.domain.times import SECOND, format_duration
from hookwell.outbound import failures
from hookwell.outbound.connection_shards import ConnectionShards
from hookwell.outbound.http_client import HttpClient
from hookwell.outbound.routes import Options, routes_to
from hookwell.outbound.transfer import Post, Transfer


@dataclass(frozen=True, slots=True, repr=False)
class Connections:
    http: HttpClient
    shards: ConnectionShards
    proxy_url: str | None


class Exchange:
    transfer: Transfer  # once it has ended: the one that was answered, or else that got furthest
    _tried: tuple[Transfer, ...] = ()  # one for each route that has failed
    _repeated = False  # on the current route
    _has_pool = False

    def __init__(
        self,
        connections: Connections,
        post: Post,
        on_end: Callable[["Exchange"], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        """`on_error` also gets what `on_end` raises. Either may be called from within `start`."""
        self.post = post
        self._connections = connections
        self._on_end, self._on_error = on_end, on_error

    def start(self, addresses: tuple[str, ...]) -> None:
        post, connections = self.post, self._connections
        # A pool holds only connections that can stand in for each other, which keeps its search
        # short. Thousands of hosts may have one address.
        self._host = f"{post.endpoint.host} {post.tls.webhook_id if post.tls else ''}"
        self._pool, self._has_pool = connections.shards.join(self._host), True
        try:
            pool = f"{self._host} {self._pool}"
            self._routes = routes_to(addresses, post.endpoint.port, connections.proxy_url, pool)
            self._start_transfer()
        except Exception as error:
            self._give_up(error)

    def failure(self, timeout: int, duration: int, peer: str = "endpoint") -> Outcome:
        """For one that got no answer. Raises OwnFault if the cause lies on this side."""
        if fault := failures.own_fault(self.transfer):
            raise OwnFault(fault)
        return unanswered(
            failures.describe(self.transfer, self.post.endpoint, format_duration(timeout), peer),
            duration,
            timed_out=failures.ran_out_of_time(self._tried[-1]),
            stopped_at=failures.stopped_at(self.transfer),
        )

    def _start_transfer(self) -> None:
        options: Options = ((pycurl.FRESH_CONNECT, 1),) if self._repeated else ()
        if (left := len(self._routes) - len(self._tried)) > 1:
            share = max(1, int((self.post.deadline - time.monotonic()) * SECOND / left))
            options += ((pycurl.CONNECTTIMEOUT_MS, share),)
        route = self._routes[len(self._tried)]
        self._connections.http.start(self.post, route, options, self._on_transfer)

    def _on_transfer(self, transfer: Transfer) -> None:
        try:
            if transfer.status_code is not None:
                self._end(transfer)
            elif transfer.lost_pooled_connection and not self._repeated:
                self._repeated = True  # the peer had closed the connection, which is its right
                self._start_transfer()
            else:
                self._tried, self._repeated = (*self._tried, transfer), False
                more_routes = len(self._tried) < len(self._routes)
                if more_routes and not (transfer.requests_begun or transfer.timed_out):
                    self._start_transfer()
                else:
                    self._end(max(self._tried, key=failures.progress))
        except Exception as error:
            self._give_up(error)

    def _end(self, transfer: Transfer) -> None:
        self.transfer = transfer
        self._leave_pool()
        self._on_end(self)

    def _give_up(self, error: Exception) -> None:
        self._leave_pool()
        self._on_error(error)

    def _leave_pool(self) -> None:
        if self._has_pool:
            self._has_pool = False
            self._connections.shards.leave(self._host, self._pool)
