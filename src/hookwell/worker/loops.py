"""Runs a background service in a loop, and tracks its health for /healthz.

Each service has its own loop, so an error in one service does not stop the others. After an error,
the loop waits and tries again, with exponential backoff.
"""

import asyncio
import contextlib
import time
from typing import Protocol

import structlog

from hookwell.domain.errors import Unavailable

_FIRST_BACKOFF_SECONDS = 0.1
_LONGEST_BACKOFF_SECONDS = 2.0

log = structlog.get_logger()


class Service(Protocol):
    """Background work that is done in rounds."""

    name: str  # also the name of the service's check in /healthz
    stuck_after_seconds: float  # the service is stuck if no round succeeds for this many seconds
    wake: asyncio.Event  # setting it starts the next round immediately

    async def round(self) -> float:
        """Does some work, and returns how many seconds to wait before the next round."""


class Loop:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.rounds = 0
        self._failing = False
        self._stopping = False
        self._last_round_at = time.monotonic()
        self._task = asyncio.create_task(self._run(), name=service.name)

    @property
    def healthy(self) -> bool:
        """Whether the loop is running, and its last round was recent and succeeded."""
        return self.alive and not self.stuck and not self._failing

    @property
    def stuck(self) -> bool:
        """Whether no round has succeeded for longer than the service's `stuck_after_seconds`."""
        return time.monotonic() - self._last_round_at > self.service.stuck_after_seconds

    @property
    def alive(self) -> bool:
        return not self._task.done()

    async def stop(self, within: float) -> None:
        """Waits up to `within` seconds for the current round to end, and then cancels it."""
        self._stopping = True
        self.service.wake.set()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._task, within)

    async def _run(self) -> None:
        backoff = _FIRST_BACKOFF_SECONDS
        while not self._stopping:
            self.service.wake.clear()
            try:
                wait = await self.service.round()
            except Exception as error:
                self._failing = True
                if not isinstance(error, Unavailable):  # the database layer has logged that
                    log.exception("background loop failed", loop=self.service.name)
                await asyncio.sleep(backoff)
                backoff = min(2 * backoff, _LONGEST_BACKOFF_SECONDS)
            else:
                self._failing, backoff = False, _FIRST_BACKOFF_SECONDS
                self._last_round_at = time.monotonic()
                self.rounds += 1
                await self._wait(wait)

    async def _wait(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self.service.wake.set)
        await self.service.wake.wait()
        timer.cancel()
