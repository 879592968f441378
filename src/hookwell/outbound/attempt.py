"""One attempt: lookup, connection, request and answer, within one timeout.

It goes on by callbacks, since a task for each attempt would cost a quarter more.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import pycurl

from hookwell.domain.http.orders import NotSent, Order
from hookwell.domain.http.outcomes import Outcome, OwnFault, answered, unanswered
from hookwell.domain.http.request import RequestBuilder, Target
from hookwell.domain.http.urls import Endpoint, parse_url
from hookwell.domain.times import SECOND, format_duration, system_clock
from hookwell.outbound import failures
from hookwell.outbound.config import SenderConfig
from hookwell.outbound.connection_shards import ConnectionShards
from hookwell.outbound.freeze_detector import FreezeDetector
from hookwell.outbound.handles import header_lines
from hookwell.outbound.http_client import HttpClient
from hookwell.outbound.lookups import NoAddress
from hookwell.outbound.resolver import Lookup, LookupTimedOut, Resolver
from hookwell.outbound.routes import Options, Route, routes_to
from hookwell.outbound.transfer import Post, Transfer


class Destination:
    """A target, made ready when it is first sent to: a thousand may arrive in one batch."""

    def __init__(self, target: Target, brand: str) -> None:
        self._target, self._brand = target, brand

    @cached_property
    def endpoint(self) -> Endpoint:
        return parse_url(self._target.url)

    @cached_property
    def builder(self) -> RequestBuilder:
        return RequestBuilder(self._target, self._brand)


@dataclass(frozen=True, slots=True)
class Shared:
    """What all attempts work with."""

    config: SenderConfig
    resolver: Resolver
    shards: ConnectionShards
    http: HttpClient
    freezes: FreezeDetector
    enqueue: Callable[[Order, "Attempt"], None]
    report: Callable[[int, Outcome | NotSent], None]
    report_bug: Callable[[Exception], NotSent]


class Attempt:
    """Waits in the queue, and again after a lookup. Only the time outside the queue counts."""

    _first_started_at = 0.0
    _started_at = 0.0  # as if it had never gone back to the queue
    _lookup_seconds = 0.0
    _lookup_timer: asyncio.TimerHandle
    _looked_up = False
    _addresses: tuple[str, ...] | None = None
    _pool: int | None = None
    _post: Post
    _routes: tuple[Route, ...]
    _tried: tuple[Transfer, ...] = ()  # one for each route that has failed
    _repeated = False  # on the current route
    _ended = False

    def __init__(self, shared: Shared, order: Order, destination: Destination) -> None:
        self._shared = shared
        self._order = order
        self._destination = destination

    def is_too_late(self, now: float) -> bool:
        return now - self._lookup_seconds > self._order.start_by

    def start(self) -> None:
        now = time.monotonic()
        if self.is_too_late(now):
            self._end(NotSent())
            return
        self._started_at = now - self._lookup_seconds
        self._first_started_at = self._first_started_at or now
        try:
            endpoint, ping = self._destination.endpoint, self._order.ping
            if endpoint.scheme == "http" and not self._shared.config.allow_http:
                self._fail(
                    unanswered("The URL is http://, and this server only sends to https://.", 0)
                )
            elif addresses := self._addresses or self._shared.resolver.known(endpoint, fresh=ping):
                self._send(endpoint, addresses)
            else:
                self._look_up(endpoint.host)
        except Exception as error:
            self._abandon(error)

    def _look_up(self, host: str) -> None:
        lookup = self._shared.resolver.lookup(host, fresh=self._order.ping)
        self._lookup_timer = asyncio.get_running_loop().call_later(
            self._order.timeout / SECOND, self._abandon, LookupTimedOut(host)
        )
        lookup.add_done_callback(self._on_lookup)

    def _on_lookup(self, lookup: Lookup) -> None:
        if self._ended or lookup.cancelled():
            return
        if isinstance(error := lookup.exception(), Exception):
            self._lookup_timer.cancel()
            self._abandon(error)
        elif found := lookup.result():
            self._lookup_timer.cancel()
            self._addresses, self._looked_up = found
            self._lookup_seconds = time.monotonic() - self._started_at
            # A whole backlog may have waited for this lookup, and must not start all at once.
            self._shared.enqueue(self._order, self)
        else:
            again = self._shared.resolver.lookup(self._destination.endpoint.host)
            again.add_done_callback(self._on_lookup)

    def _send(self, endpoint: Endpoint, addresses: tuple[str, ...]) -> None:
        order, shared = self._order, self._shared
        headers, body = self._destination.builder.build(order.message, order.now)
        order.message.drop_content()  # the request has it, and it may be a megabyte
        deadline = self._started_at + order.timeout / SECOND
        self._post = Post(
            endpoint, header_lines(headers), body, order.ping, order.priority, deadline
        )
        self._addresses, self._pool = addresses, shared.shards.join(addresses)
        self._routes = routes_to(addresses, endpoint.port, shared.config.proxy_url, self._pool)
        self._start_transfer()

    def _start_transfer(self) -> None:
        options: Options = ((pycurl.FRESH_CONNECT, 1),) if self._repeated else ()
        if (left := len(self._routes) - len(self._tried)) > 1:
            share = max(1, int((self._post.deadline - time.monotonic()) * SECOND / left))
            options += ((pycurl.CONNECTTIMEOUT_MS, share),)
        route = self._routes[len(self._tried)]
        self._shared.http.start(self._post, route, options, self._on_transfer)

    def _on_transfer(self, transfer: Transfer) -> None:
        try:
            if transfer.status_code is not None:
                self._end(self._outcome_of_answer(transfer, transfer.status_code))
            elif transfer.lost_pooled_connection and not self._repeated:
                self._repeated = True  # the peer had closed the connection, which is its right
                self._start_transfer()
            else:
                self._tried, self._repeated = (*self._tried, transfer), False
                more_routes = len(self._tried) < len(self._routes)
                if more_routes and not (transfer.requests_begun or transfer.timed_out):
                    self._start_transfer()
                else:
                    self._fail(self._outcome_without_answer())
        except Exception as error:
            self._abandon(error)

    def _outcome_of_answer(self, transfer: Transfer, status_code: int) -> Outcome:
        if (answer := transfer.answer) is None:
            return answered(status_code, None, self._duration())
        wait = answer.retry_after(system_clock())
        return answered(status_code, answer.text(), self._duration(), wait)

    def _outcome_without_answer(self) -> Outcome:
        transfer = max(self._tried, key=failures.progress)
        if fault := failures.own_fault(transfer):
            raise OwnFault(fault)
        return unanswered(
            failures.describe(transfer, self._post.endpoint, format_duration(self._order.timeout)),
            self._duration(),
            timed_out=failures.ran_out_of_time(self._tried[-1]),
            stopped_at=failures.stopped_at(transfer),
        )

    def _abandon(self, error: Exception) -> None:
        if isinstance(error, NoAddress):
            self._looked_up, timed_out = error.looked_up, isinstance(error, LookupTimedOut)
            reason, duration = str(error), self._duration()
            self._fail(
                unanswered(reason, duration, timed_out=timed_out, stopped_at=error.stopped_at)
            )
        elif isinstance(error, OwnFault):
            self._end(NotSent(str(error)))
        else:
            self._end(self._shared.report_bug(error))

    def _fail(self, outcome: Outcome) -> None:
        # A process that was frozen has used up the endpoint's time, or missed its answer.
        frozen = self._shared.freezes.any_since(self._first_started_at)
        self._end(NotSent("the executor stood still during an attempt") if frozen else outcome)

    def _end(self, result: Outcome | NotSent) -> None:
        if self._ended:
            return
        self._ended = True
        self._order.message.drop_content()  # a lookup that hangs still refers to this attempt
        if self._pool is not None:
            self._shared.shards.leave(self._addresses, self._pool)
        if self._looked_up and isinstance(result, Outcome):
            result.looked_up = True
        self._shared.report(self._order.id, result)

    def _duration(self) -> int:
        return round((time.monotonic() - self._started_at) * SECOND)
