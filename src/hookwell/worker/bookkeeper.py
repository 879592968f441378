"""Adds what this process has counted to the installation's counters."""

import asyncio
import contextlib

from hookwell.actions import status
from hookwell.actions.context import Context
from hookwell.domain.errors import Unavailable

_EVERY_SECONDS = 1.0


class Bookkeeper:
    name = "metrics"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self.wake = asyncio.Event()

    async def round(self) -> float:
        with contextlib.suppress(Unavailable):
            await status.store_counts(self._context)
        return _EVERY_SECONDS
