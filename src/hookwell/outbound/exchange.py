"""Takes one POST to an answer, over as many of its host's routes as that needs."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import pycurl

from hookwell.domain.http.outcomes import Outcome, OwnFault, no_response
from hookwell.domain.times import SECOND, format_duration
from hookwell.outbound import failures
from hookwell.outbound.curl.client import HttpClient
from hookwell.outbound.curl.routes import ConnectionShards, Options, routes_to
from hookwell.outbound.curl.transfer import Post, Transfer
from hookwell.outbound.gate import Refused


@dataclass(frozen=True, slots=True, repr=False)
class Connections:
    http: HttpClient
    shards: ConnectionShards
    proxy_url: str | None


class Exchange:
    transfer: Transfer  # once it has ended: the one that was answered, or else that got furthest
    _tried: tuple[Transfer, ...] = ()  # one for each route that has failed
    _repeated = False  # on the current route
    _running: Transfer | None = None
    _has_pool = False

    def __init__(
        self,
        connections: Connections,
        post: Post,
        on_end: Callable[["Exchange"], None],
        on_error: Callable[[Exception], None],
        on_repeat: Callable[[], None] | None = None,
    ) -> None:
        """`on_error` also gets what `on_end` raises. Either may be called from within `start`.

        If a pooled connection turns out to be closed, the request is repeated on a new one. With
        `on_repeat` that is left to the caller, who starts another exchange with `repeat`.
        """
        self.post = post
        self._connections = connections
        self._on_end, self._on_error, self._on_repeat = on_end, on_error, on_repeat

    def start(self, addresses: tuple[str, ...], *, repeat: bool = False) -> None:
        post, connections, self._repeated = self.post, self._connections, repeat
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

    def withdraw(self) -> None:
        """Ends it with `Refused`, unless its request has begun."""
        if self._running:
            self._running.withdraw()

    def failure(self, timeout: int, duration: int, peer: str = "endpoint") -> Outcome:
        """For one that got no answer. Raises OwnFault if the cause lies on this side."""
        if fault := failures.own_fault(self.transfer):
            raise OwnFault(fault)
        return no_response(
            failures.describe(self.transfer, self.post.endpoint, format_duration(timeout), peer),
            duration,
            timed_out=failures.ran_out_of_time(self._tried[-1]),
            not_connected=failures.not_connected(self.transfer),
        )

    def _start_transfer(self) -> None:
        options: Options = ((pycurl.FRESH_CONNECT, 1),) if self._repeated else ()
        if (left := len(self._routes) - len(self._tried)) > 1:
            share = max(1, int((self.post.deadline - time.monotonic()) * SECOND / left))
            options += ((pycurl.CONNECTTIMEOUT_MS, share),)
        route = self._routes[len(self._tried)]
        transfer = self._connections.http.start(self.post, route, options, self._on_transfer)
        if not transfer.error_code:  # or it has ended already
            self._running = transfer

    def _on_transfer(self, transfer: Transfer) -> None:
        self._running = None
        try:
            if transfer.status_code is not None:
                self._end(transfer)
            elif transfer.refused:
                self._give_up(Refused())
            elif transfer.lost_pooled_connection and not self._repeated:
                self._repeat()  # the peer had closed the connection, which is its right
            elif transfer.spoke_the_wrong_version and not self._repeated:
                self._repeat()  # with the other one, as the client has noted
            else:
                self._tried, self._repeated = (*self._tried, transfer), False
                more_routes = len(self._tried) < len(self._routes)
                if more_routes and not (transfer.requests_begun or transfer.timed_out):
                    self._start_transfer()
                else:
                    self._end(max(self._tried, key=failures.progress))
        except Exception as error:
            self._give_up(error)

    def _repeat(self) -> None:
        if self._on_repeat:
            self._leave_pool()
            self._on_repeat()
        else:
            self._repeated = True
            self._start_transfer()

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
