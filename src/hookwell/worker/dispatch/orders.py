"""Hands the scheduler's starts to the executor, as orders."""

import asyncio
import contextvars
import heapq
from collections.abc import Callable, Sequence

import structlog

from hookwell.domain.errors import Unavailable
from hookwell.domain.http.orders import Message, NotSent, Order
from hookwell.executor.protocol import Results
from hookwell.runtime.context import Context
from hookwell.scheduler.flights import Start
from hookwell.store import Connection
from hookwell.store.publish import events

_BYTES_PER_READ = 256 * 1024
_UNREADABLE = NotSent("the database does not give events' data")

log = structlog.get_logger()


class Orders:
    """Data that was too large to take along is read first, for the most urgent starts first."""

    def __init__(
        self,
        context: Context,
        on_results: Callable[[Results], None],
        data_read: Callable[[int], Start | None],
    ) -> None:
        self._context = context
        self._on_results = context.executor.on_results = on_results
        self._data_read = data_read
        self._unread: list[tuple[float, Start]] = []  # a heap, by priority
        self._reading: asyncio.Task[None] | None = None

    def give(self, starts: Sequence[Start]) -> None:
        orders = []
        for start in starts:
            if start.job.data is None:
                heapq.heappush(self._unread, (start.priority, start))
            else:
                orders.append((start.webhook, _order(start, start.job.data.encode())))
        if orders:
            self._context.executor.submit(orders)
        if self._unread and (self._reading is None or self._reading.done()):
            # In an empty context, or its reads would be charged to the API request that led here.
            self._reading = asyncio.create_task(self._read_all(), context=contextvars.Context())

    async def _read_all(self) -> None:
        while self._unread:
            starts, size = [], 0
            while self._unread and size < _BYTES_PER_READ:
                starts.append(heapq.heappop(self._unread)[1])
                size += starts[-1].job.size
            try:
                found = await self._context.database.read(_data_of, starts)
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("cannot read events' data")
                starts += [start for _, start in self._unread]  # which would fare no better
                self._unread = []
                self._on_results([(start.id, _UNREADABLE) for start in starts])
            else:
                self._give_read(starts, found)

    def _give_read(self, starts: Sequence[Start], found: Sequence[bytes | None]) -> None:
        unsent: Results = []
        for start, data in zip(starts, found, strict=True):
            if data is None:  # erased, which a turn will show
                self._context.signals.on_change([start.webhook.pk])
            if data is not None and (renewed := self._data_read(start.id)):
                self._context.executor.submit([(start.webhook, _order(renewed, data))])
            else:
                unsent.append((start.id, NotSent()))
        self._on_results(unsent)  # even with none, as a lane may now be free to start its next


def _data_of(conn: Connection, starts: Sequence[Start]) -> list[bytes | None]:
    return [events.data_of(conn, start.job.delivery_id) for start in starts]


def _order(start: Start, data: bytes) -> Order:
    job = start.job
    message = Message(
        job.delivery_id,
        job.event_type,
        job.event_id,
        job.occurred_at,
        data,
        job.bare_body,
        job.attempts + 1,
    )
    return Order(
        start.id, job.webhook_pk, message, start.at, start.start_by, start.timeout, start.priority
    )
