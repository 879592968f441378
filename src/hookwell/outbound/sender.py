"""Starts orders, the most urgent first and a few in each pass of the event loop."""

import asyncio
import time
from collections.abc import Callable

from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent, SendQueue, SendRequest
from hookwell.outbound.attempt import Attempt, Shared
from hookwell.outbound.config import SenderConfig
from hookwell.outbound.curl.client import HttpClient
from hookwell.outbound.curl.routes import ConnectionShards
from hookwell.outbound.destination import Destination
from hookwell.outbound.exchange import Connections
from hookwell.outbound.gate import Gate
from hookwell.outbound.timing import SLICE_SECONDS, FreezeDetector, TimeSlice

_FIRST_GROUP, _MAX_GROUP = 8, 32  # orders started in one pass
_LOOKUPS_PER_PASS = 2  # their work falls in later passes, where no slice of time bounds it


class Sender:
    def __init__(
        self,
        config: SenderConfig,
        report: Callable[[int, Outcome | NotSent], None],
        report_bug: Callable[[Exception], NotSent],
    ) -> None:
        """`report` is told of each order once. `report_bug` turns an exception into a result."""
        self._loop = asyncio.get_running_loop()
        self._waiting = SendQueue[Attempt]()
        self._next_pass: asyncio.Handle | None = None
        self._group = _FIRST_GROUP
        self._http = HttpClient(config.ca_bundle, config.max_connections)
        self.gate = Gate(time.monotonic, self._loop.call_later)
        self._shared = Shared(
            config,
            config.new_resolver(),
            Connections(self._http, ConnectionShards(), config.proxy_url),
            FreezeDetector(),
            self.gate,
            self._enqueue,
            report,
            report_bug,
        )

    def add(self, send_request: SendRequest, destination: Destination) -> None:
        self._enqueue(send_request, Attempt(self._shared, send_request, destination))

    def give_back_late_requests(self) -> None:
        """Or one would stay for as long as more urgent ones keep coming, or the node is frozen."""
        now = time.monotonic()
        self._waiting.remove(lambda _, attempt: attempt.end_if_unwanted(now))
        self.gate.review()

    async def close(self) -> None:
        if self._next_pass:
            self._next_pass.cancel()
        self._shared.freezes.close()
        self._http.close()
        await self._shared.resolver.close()

    def _enqueue(self, send_request: SendRequest, attempt: Attempt) -> None:
        self._waiting.push(send_request, attempt)
        if self._next_pass is None:
            self._next_pass = self._loop.call_soon(self._start_some)

    def _start_some(self) -> None:
        waiting, resolver, multi = self._waiting, self._shared.resolver, self._http.multi
        # Work that has begun comes first unless it is less urgent. Otherwise handshakes would
        # pile up half done, and use up their endpoints' time.
        unserved = multi.most_urgent_unserved()
        max_lookups = resolver.lookups_running + _LOOKUPS_PER_PASS
        time_slice = TimeSlice()
        for _ in range(self._group):
            if not waiting or resolver.lookups_running >= max_lookups or time_slice.is_over():
                break
            if unserved is not None and unserved <= waiting.next_priority():
                break
            waiting.pop()[1].start()
        if begun := multi.run_added():
            # libcurl begins a group in one call, which is far cheaper than a call for each. A new
            # connection costs many times more than a pooled one, so the last group sizes the next.
            fitting = int(begun * SLICE_SECONDS / max(time_slice.used(), 1e-6))
            self._group = max(1, min(fitting, max(2 * begun, _FIRST_GROUP), _MAX_GROUP))
        self._next_pass = self._loop.call_soon(self._start_some) if waiting else None
