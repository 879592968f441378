"""Runs a background job round after round, and knows whether its rounds succeed."""

import asyncio
import contextlib
import time
from typing import Protocol

import structlog

from hookwell.domain.errors import Unavailable

_FIRST_BACKOFF_SECONDS = 0.1
_LONGEST_BACKOFF_SECONDS = 2.0

log = structlog.get_logger()


class BackgroundJob(Protocol):
    """A background job. Its name is also that of its check in /healthz."""

    name: str
    patience: float  # the job counts as stuck if no round succeeds for this many seconds
    wake: asyncio.Event

    async def round(self) -> float:
        """Does some work, and returns how many seconds to wait unless woken."""


class Loop:
    def __init__(self, job: BackgroundJob) -> None:
        self.job = job
        self.rounds = 0
        self._failing = False
        self._stopping = False
        self._last_round_at = time.monotonic()
        self._task = asyncio.create_task(self._run(), name=job.name)

    @property
    def turning(self) -> bool:
        """Whether the loop runs, and its last round was recent and succeeded."""
        return self.alive and not self.broken and not self._failing

    @property
    def broken(self) -> bool:
        """Whether no round has succeeded for longer than the job's `patience`."""
        return time.monotonic() - self._last_round_at > self.job.patience

    @property
    def alive(self) -> bool:
        return not self._task.done()

    async def stop(self, within: float) -> None:
        """Lets the current round end, if it does so in time."""
        self._stopping = True
        self.job.wake.set()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._task, within)

    async def _run(self) -> None:
        backoff = _FIRST_BACKOFF_SECONDS
        while not self._stopping:
            self.job.wake.clear()
            try:
                rest = await self.job.round()
            except Exception as error:
                self._failing = True
                if not isinstance(error, Unavailable):  # which the database has logged
                    log.exception("background loop failed", loop=self.job.name)
                await asyncio.sleep(backoff)
                backoff = min(2 * backoff, _LONGEST_BACKOFF_SECONDS)
            else:
                self._failing, backoff = False, _FIRST_BACKOFF_SECONDS
                self._last_round_at = time.monotonic()
                self.rounds += 1
                await self._rest(rest)

    async def _rest(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self.job.wake.set)
        await self.job.wake.wait()
        timer.cancel()
