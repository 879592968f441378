"""Finishes the large fan-outs of publish requests that were interrupted, as by a crash.

A large publish stores notes first, and then creates its deliveries from them before it responds
(`store/publish/fan_outs.py`). This service creates the deliveries for notes that no request on
this node is working on. It runs once a second on every node that delivers.
"""

import asyncio

from hookwell.runtime.context import Context

_IDLE_SECONDS = 1.0


class FanOutFinisher:
    name = "fan_outs"
    stuck_after_seconds = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self.wake = asyncio.Event()

    async def round(self) -> float:
        return 0 if await self._context.publisher.expander.expand_leftovers() else _IDLE_SECONDS
