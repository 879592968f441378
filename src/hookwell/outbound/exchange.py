"""Makes one POST, trying the host's routes one after another until one responds.

The next route is tried only if the request was never written. A request is repeated at most once
per route, on a new connection, in two cases: a pooled connection turns out to be closed, or the
server rejects the HTTP version.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import pycurl

from hookwell.domain.http.outcomes import Outcome, OwnFault, no_response
from hookwell.domain.times import SECOND, format_duration
from hookwell.outbound import failures
from hookwell.outbound.curl.client import HttpClient
from hookwell.outbound.curl.routes import ConnectionPools, Options, routes_to
from hookwell.outbound.curl.transfer import Post, Transfer
from hookwell.outbound.gate import StoppedByGate


@dataclass(frozen=True, slots=True, repr=False)
class Connections:
    """What an exchange needs to reach a host. All exchanges of one sender share it."""

    http: HttpClient
    pools: ConnectionPools
    proxy_url: str | None


class Exchange:
    # Set at the end: the transfer that got a response, or else the one that got furthest.
    transfer: Transfer
    _tried: tuple[Transfer, ...] = ()  # one for each route that has failed
    _repeated = False  # whether the request was already repeated on the current route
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
        """Prepares the exchange. Any of the callbacks may be called from inside `start`.

        `on_error` also receives any exception that `on_end` raises. If `on_repeat` is given, the
        exchange does not repeat a request itself. It calls `on_repeat`, and the caller starts a new
        exchange with `repeat=True`.
        """
        self.post = post
        self._connections = connections
        self._on_end, self._on_error, self._on_repeat = on_end, on_error, on_repeat

    def start(self, addresses: tuple[str, ...], *, repeat: bool = False) -> None:
        post, connections, self._repeated = self.post, self._connections, repeat
        # Pools are per host and per TLS settings, so that any connection in a pool can serve the
        # request and libcurl's search stays short. Thousands of hosts may share one address.
        self._host = f"{post.endpoint.host} {post.tls.webhook_id if post.tls else ''}"
        self._pool, self._has_pool = connections.pools.join(self._host), True
        try:
            pool = f"{self._host} {self._pool}"
            self._routes = routes_to(addresses, post.endpoint.port, connections.proxy_url, pool)
            self._start_transfer()
        except Exception as error:
            self._give_up(error)

    def withdraw(self) -> None:
        """Ends the exchange with `StoppedByGate`, unless its request has begun."""
        if self._running:
            self._running.withdraw()

    def failure(self, timeout: int, duration: int, peer: str = "endpoint") -> Outcome:
        """Returns the outcome when there is no response. Raises `OwnFault` if Hookwell failed."""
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
        if not transfer.error_code:  # with an error code, it has already ended
            self._running = transfer

    def _on_transfer(self, transfer: Transfer) -> None:
        self._running = None
        try:
            if transfer.status_code is not None:
                self._end(transfer)
            elif transfer.stopped_by_gate:
                self._give_up(StoppedByGate())
            elif transfer.lost_pooled_connection and not self._repeated:
                self._repeat()  # a server may close an idle connection at any time
            elif transfer.spoke_the_wrong_version and not self._repeated:
                self._repeat()  # the client has noted which HTTP version to use instead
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
            self._connections.pools.leave(self._host, self._pool)
