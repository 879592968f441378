"""Stores this process's metric counters and the last use of each token. It runs once a second."""

import asyncio
import contextlib

from hookwell.actions import status
from hookwell.domain.errors import Unavailable
from hookwell.runtime.context import Context

_EVERY_SECONDS = 1.0


class MetricsFlusher:
    name = "metrics"
    stuck_after_seconds = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self.wake = asyncio.Event()

    async def round(self) -> float:
        with contextlib.suppress(Unavailable):
            await status.store_counts(self._context)
            await self._context.authenticator.uses.store_due()
        return _EVERY_SECONDS
