"""Starts send requests, the most urgent first, and only a few in each pass of the event loop.

An urgent request must be able to overtake a backlog. So a request starts only if no equally urgent
transfer is waiting for the CPU, and each kind of work gets only a short time slice in each pass
(see `timing.py`).
"""

import asyncio
import time
from collections.abc import Callable

from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent, SendQueue, SendRequest
from hookwell.outbound.attempt import AttemptContext, RunningAttempt
from hookwell.outbound.config import SenderConfig
from hookwell.outbound.curl.client import HttpClient
from hookwell.outbound.curl.routes import ConnectionPools
from hookwell.outbound.destination import Destination
from hookwell.outbound.exchange import Connections
from hookwell.outbound.gate import Gate
from hookwell.outbound.timing import SLICE_SECONDS, FreezeDetector, TimeSlice

_FIRST_GROUP, _MAX_GROUP = 8, 32  # how many attempts are started in one pass
# A lookup's work happens in later passes, where no time slice limits it.
_LOOKUPS_PER_PASS = 2


class Sender:
    def __init__(
        self,
        config: SenderConfig,
        report: Callable[[int, Outcome | NotSent], None],
        report_bug: Callable[[Exception], NotSent],
    ) -> None:
        """Creates a sender, which calls `report` exactly once for each send request.

        `report_bug` turns an unexpected exception into a result.
        """
        self._loop = asyncio.get_running_loop()
        self._waiting = SendQueue[RunningAttempt]()
        self._next_pass: asyncio.Handle | None = None
        self._group = _FIRST_GROUP
        max_kept = config.max_kept or config.max_connections
        self._http = HttpClient(config.ca_bundle, config.max_connections, max_kept)
        self.gate = Gate(time.monotonic, self._loop.call_later)
        self._context = AttemptContext(
            config,
            config.new_resolver(),
            Connections(self._http, ConnectionPools(), config.proxy_url),
            FreezeDetector(),
            self.gate,
            self._enqueue,
            report,
            report_bug,
        )

    def add(self, send_request: SendRequest, destination: Destination) -> None:
        self._enqueue(send_request, RunningAttempt(self._context, send_request, destination))

    def give_back_late_requests(self) -> None:
        """Ends the waiting attempts that are past their `start_by`.

        Otherwise they would wait as long as more urgent requests keep coming, or the node is
        frozen.
        """
        now = time.monotonic()
        self._waiting.remove(lambda _, attempt: attempt.end_if_unwanted(now))
        self.gate.review()

    async def close(self) -> None:
        if self._next_pass:
            self._next_pass.cancel()
        self._context.freezes.close()
        self._http.close()
        await self._context.resolver.close()

    def _enqueue(self, send_request: SendRequest, attempt: RunningAttempt) -> None:
        self._waiting.push(send_request, attempt)
        if self._next_pass is None:
            self._next_pass = self._loop.call_soon(self._start_some)

    def _start_some(self) -> None:
        waiting, resolver, multi = self._waiting, self._context.resolver, self._http.multi
        # Transfers that have begun go first, unless they are less urgent. Otherwise half-finished
        # handshakes would pile up and use up their timeouts.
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
            # libcurl begins a group of transfers in one call, which is much cheaper than one call
            # for each. A new connection costs many times more than a pooled one, so the time that
            # this group took decides the size of the next.
            fitting = int(begun * SLICE_SECONDS / max(time_slice.used(), 1e-6))
            self._group = max(1, min(fitting, max(2 * begun, _FIRST_GROUP), _MAX_GROUP))
        self._next_pass = self._loop.call_soon(self._start_some) if waiting else None
