"""Serves the two publish routes. They carry most of the traffic, so they bypass ASGI.

From here, an event passes through these modules:

1. `runtime/publisher.py` checks the event, and `store/publish/events.py` stores it with its
   deliveries. The route then responds with 202.
2. `worker/dispatch/dispatcher.py` claims each delivery, and `scheduler/` decides when it starts.
3. `worker/dispatch/preparer.py` submits a send request to `executor/`, a child process that makes
   the HTTP request with `outbound/`.
4. `worker/dispatch/completer.py` keeps the result until `store/dispatch/results.py` has stored it.
"""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import msgspec
from starlette.types import Receive

from hookwell.api import reading
from hookwell.api.errors import error_reply
from hookwell.domain.access import PUBLISHERS
from hookwell.domain.errors import RequestError, Unavailable
from hookwell.domain.event import publish_bodies
from hookwell.domain.event.events import Event, valid_traceparent
from hookwell.domain.json_text import MAX_BODY_BYTES
from hookwell.runtime.context import Context
from hookwell.runtime.direct import DirectHandler, JsonReply
from hookwell.runtime.uploads import MIB, BodyLimit, Uploads

MAX_BUFFERED_BYTES = 32 * MIB  # for complete requests that wait to be stored
# `Uploads` accepts a body only if it leaves its own size free, so add the size of one batch.
MAX_ARRIVING_BYTES = MAX_BUFFERED_BYTES + 16 * MIB

_FULL = (
    f"More than {MAX_BUFFERED_BYTES // MIB} MiB of events are arriving or waiting to be stored. "
    "Try again shortly."
)
_EXTRA_BYTES_FOR_SMALL_REQUESTS = 4 * MIB
_BYTES_PER_REQUEST = 8 * 1024  # the memory that an open request needs besides its body
_PARSE_ON_A_THREAD_BYTES = 256 * 1024


class _Route(NamedTuple):
    read: Callable[[bytes, int], list[Event]]
    limit: BodyLimit
    is_batch: bool


_ROUTES = {
    "/v1/events": _Route(
        publish_bodies.read_one,
        BodyLimit(*publish_bodies.LIMIT_OF_ONE),
        is_batch=False,
    ),
    "/v1/events/batch": _Route(
        publish_bodies.read_batch,
        BodyLimit(*publish_bodies.LIMIT_OF_BATCH),
        is_batch=True,
    ),
}


class PublishRoutes:
    def __init__(self, context: Context) -> None:
        self.handlers: dict[str, DirectHandler] = {
            path: partial(self._publish, route) for path, route in _ROUTES.items()
        }
        self._context = context
        self._uploads = Uploads(MAX_ARRIVING_BYTES, _FULL)
        self._buffered = 0

    async def _publish(
        self,
        route: _Route,
        headers: Mapping[bytes, bytes],
        query: bytes,
        length: int,
        receive: Receive,
    ) -> JsonReply:
        context, reserved = self._context, 0
        try:
            caller = await reading.identify(context, headers.get(b"authorization", b""))
            caller.require(*PUBLISHERS)
            reading.check_query(query, takes_query=False)
            body = await self._uploads.collect(length, receive, route.limit)
            await reading.confirm_after_body(context, caller, body)
            reserved = self._reserve(len(body))
            if len(body) > _PARSE_ON_A_THREAD_BYTES:
                events = await asyncio.to_thread(route.read, body, context.clock())
            else:
                events = route.read(body, context.clock())
            del body  # the events have their own copies of the data
            if traceparent := headers.get(b"traceparent"):
                _set_default_trace(events, traceparent)
            receipts = await context.publisher.publish(caller, events)
        except Exception as error:
            if route.is_batch and isinstance(error, RequestError):
                error.locate_in("events")
            return error_reply(error)
        finally:
            self._buffered -= reserved
        data = receipts if route.is_batch else receipts[0]
        return JsonReply(202, msgspec.json.encode({"data": data}))

    def _reserve(self, body_size: int) -> int:
        size = _BYTES_PER_REQUEST + body_size
        room = MAX_BUFFERED_BYTES + (
            _EXTRA_BYTES_FOR_SMALL_REQUESTS if body_size <= MAX_BODY_BYTES else 0
        )
        if self._buffered + size > room:
            raise Unavailable(_FULL)
        self._buffered += size
        return size


def _set_default_trace(events: list[Event], traceparent: bytes) -> None:
    """Gives the request's `traceparent` to each event that has none of its own."""
    valid = valid_traceparent(traceparent.decode("latin-1"))
    for event in events:
        event.traceparent = event.traceparent or valid
