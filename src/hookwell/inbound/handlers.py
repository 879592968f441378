"""Finds the handler for each request, and runs it in a task."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import structlog
from starlette.types import ASGIApp

from hookwell.inbound import asgi
from hookwell.inbound.exchange import Exchange
from hookwell.runtime.direct import DirectHandler, JsonReply

_MAX_IDLE_TASKS = 512
_SECONDS_TO_CANCEL = 1

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Routes:
    app: ASGIApp  # for every request that has no direct handler
    direct_posts: Mapping[str, DirectHandler] = field(default_factory=dict)  # by path
    rewrite_path: Callable[[str], str] | None = None  # applies before either is chosen


class Tasks:
    """The tasks that are handling a request.

    An ASGI request gets a new task. The tasks of direct handlers are kept and used again, because
    waking a task is cheaper than creating one. They cannot do without a task, which
    `asyncio.timeout` needs.
    """

    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._loop = asyncio.get_running_loop()
        self._all: set[asyncio.Task[None]] = set()
        # Each idle task waits on one of these for its next request.
        self._idle: list[asyncio.Future[tuple[DirectHandler, Exchange]]] = []

    def __len__(self) -> int:
        return len(self._all) - len(self._idle)

    def start(self, exchange: Exchange) -> None:
        routes, head = self._routes, exchange.head
        path = routes.rewrite_path(head.path) if routes.rewrite_path else head.path
        handler = routes.direct_posts.get(path) if head.method == b"POST" else None
        if handler and self._idle:
            self._idle.pop().set_result((handler, exchange))
            return
        work = self._run_direct(handler, exchange) if handler else self._run_app(path, exchange)
        task = self._loop.create_task(work)
        self._all.add(task)
        task.add_done_callback(self._all.discard)

    async def cancel(self) -> None:
        self._idle.clear()
        for task in self._all:
            task.cancel()
        if self._all:
            await asyncio.wait(self._all, timeout=_SECONDS_TO_CANCEL)

    async def _run_app(self, path: str, exchange: Exchange) -> None:
        try:
            await asgi.run(self._routes.app, path, exchange)
        except Exception:
            log.exception("request failed")
        finally:
            if not exchange.ended:
                exchange.fail()

    async def _run_direct(self, handler: DirectHandler, exchange: Exchange) -> None:
        while True:
            try:
                exchange.reply(await _reply_of(handler, exchange))
            except Exception:
                log.exception("request failed")
            finally:
                if not exchange.ended:
                    exchange.fail()
            if len(self._idle) >= _MAX_IDLE_TASKS:
                return
            del exchange  # an idle task must not keep a request in memory
            self._idle.append(self._loop.create_future())
            handler, exchange = await self._idle[-1]


async def _reply_of(handler: DirectHandler, exchange: Exchange) -> JsonReply:
    head = exchange.head
    reply = await handler(head.values, head.query, exchange.length, exchange.receive)
    if exchange.wire.write_paused:
        await exchange.drain()
    return reply
