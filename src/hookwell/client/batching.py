"""Sends concurrent `publish` calls of an `AsyncClient` in one batch request.

A request costs httpx over ten times as much CPU as an event in a batch does. There is no timer: a
batch has the calls that started in the same pass of the event loop. They must also have:

- The same account. Otherwise one account's expensive filter would delay the others.
- The same context variables. Instrumentation reads them to add a `traceparent` header, which would
  otherwise put an event into another call's trace.

Only a call's first try can be in a batch. If the batch fails, each call continues alone.
"""

import asyncio
import contextvars
import decimal
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field

import httpx
import msgspec

from hookwell.client.calls import Call, read_data, route
from hookwell.client.models import Receipt

MAX_EVENTS = 100
MAX_BYTES = 256 * 1024

# What a batch gives each of its calls: a receipt, the response that had none, or None if the call
# was not sent.
Answer = Receipt | httpx.Response | None

_read_receipts = read_data(list[Receipt])


@dataclass
class _Batch:
    events: dict["asyncio.Future[Answer]", bytes] = field(default_factory=dict)
    size: int = 0
    sending: "asyncio.Task[None] | None" = None


class PublishBatcher:
    def __init__(self, send: Callable[[Call[list[Receipt]]], Awaitable[httpx.Response]]) -> None:
        self._send = send
        self._filling: dict[Hashable, _Batch] = {}

    async def publish(self, account: str, event: bytes) -> Answer:
        """Sends the event together with others, if there are any. Raises what sending raises."""
        loop = asyncio.get_running_loop()
        key = (loop, account, _context_identity())
        batch = self._filling.get(key)
        if batch is None or len(batch.events) == MAX_EVENTS or batch.size + len(event) > MAX_BYTES:
            batch = self._filling[key] = _Batch()
            loop.call_soon(self._start, key, batch)
        answer: asyncio.Future[Answer] = loop.create_future()
        batch.events[answer] = event
        batch.size += len(event)
        try:
            return await answer
        finally:
            del batch.events[answer]
            if answer.cancelled() and batch.sending and not batch.events:
                batch.sending.cancel()

    def _start(self, key: Hashable, batch: _Batch) -> None:
        if self._filling.get(key) is batch:
            del self._filling[key]
        events = {answer: event for answer, event in batch.events.items() if not answer.done()}
        if len(events) > 1:
            batch.sending = asyncio.create_task(self._send_batch(events))
        elif events:
            next(iter(events)).set_result(None)

    async def _send_batch(self, events: dict["asyncio.Future[Answer]", bytes]) -> None:
        body = {"events": [msgspec.Raw(event) for event in events.values()]}
        try:
            response = await self._send(Call("POST", route("/events/batch"), _read_receipts, body))
            results: Sequence[Answer] = _receipts_in(response)
            if len(results) != len(events):
                results = [response] * len(events)
            for answer, result in zip(events, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
        except Exception as error:
            for answer in events:
                if not answer.done():
                    answer.set_exception(error)
        finally:
            for answer in events:  # if this task was cancelled, its calls must not wait forever
                answer.cancel()


def _receipts_in(response: httpx.Response) -> list[Receipt]:
    try:
        return _read_receipts(response.content) if response.is_success else []
    except (msgspec.DecodeError, UnicodeDecodeError):
        return []


def _context_identity() -> Hashable:
    """Returns a value that is equal for tasks whose context variables refer to the same objects."""
    return frozenset(
        (variable, id(value))
        for variable, value in contextvars.copy_context().items()
        if not isinstance(value, decimal.Context)  # each task gets its own when it uses a Decimal
    )
