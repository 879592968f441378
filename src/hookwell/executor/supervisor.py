"""Keeps one executor process running, and replaces it when it dies or freezes.

A failed executor is Hookwell's fault, so its open send requests come back as `NotSent` and cost no
attempt. They come back only after the process is gone. Otherwise a frozen executor could wake up
and send a delivery that the node is already sending again.
"""

import asyncio
import time
from functools import partial
from typing import Protocol

import msgspec
import structlog

from hookwell.children.child import Channel, Child, ChildFailed, ChildFroze, ChildProcess, Launch
from hookwell.executor.protocol import HEARTBEAT_SECONDS, Report, Results
from hookwell.outbound.config import SenderConfig

launch_process = partial(ChildProcess, "hookwell.executor")

_MAX_START_SECONDS = 10
_MAX_SILENT_SECONDS = 4 * HEARTBEAT_SECONDS
_STEADY_SECONDS = 10  # a child that has run for this long is replaced immediately
# The waits before a restart, which grow while one child after another ends sooner than that.
_BACKOFF_SECONDS = (0, 0.25, 0.5, 1, 2, 4)

log = structlog.get_logger()


class ExecutorListener(Protocol):
    def child_is_writable(self) -> None: ...

    def child_reported(self, results: Results) -> None: ...

    def child_ended(self, fault: str, *, had_started: bool) -> None:
        """Is called once the child is gone and all of its results have been reported."""


class ExecutorSupervisor:
    def __init__(self, config: SenderConfig, launch: Launch, listener: ExecutorListener) -> None:
        self.channel: Channel | None = None  # set once the child has sent its first report
        self._config = config
        self._launch = launch
        self._listener = listener
        self._decoder = msgspec.msgpack.Decoder(Report)

    async def run(self) -> None:
        """Runs one child after another. Cancelling this kills the current child."""
        short_lives = 0
        while True:
            began = time.monotonic()
            try:
                fault = await self._run_child()
            except Exception as error:
                cause = error.strerror if isinstance(error, OSError) else type(error).__name__
                fault = f"the executor cannot be started: {cause}"
            finally:
                had_started, self.channel = self.channel is not None, None
            if had_started:
                log.error("replacing the executor", reason=fault)
            self._listener.child_ended(fault, had_started=had_started)
            if time.monotonic() - began >= _STEADY_SECONDS:
                short_lives = 0
            await asyncio.sleep(_BACKOFF_SECONDS[min(short_lives, len(_BACKOFF_SECONDS) - 1)])
            short_lives += 1

    async def _run_child(self) -> str:
        """Runs one child until it fails, and returns what happened to it."""
        child: Child = Child(
            lambda frame: self._on_frame(child, frame),
            _MAX_START_SECONDS,
            self._listener.child_is_writable,
        )
        await child.start(self._launch)
        try:
            child.channel.write(self._config)
            await child.watch()
        except ChildFroze:
            failure = "froze"
        except ChildFailed as error:
            log.error("the executor died", reason=str(error))
            failure = "died"
        finally:
            await child.kill()
            await child.channel.wait_closed()  # the socket may still contain results
        return f"the executor {failure}" + ("" if self.channel else " as it started")

    def _on_frame(self, child: Child, frame: memoryview) -> None:
        report = self._decoder.decode(frame)
        if self.channel is None:
            self.channel, child.max_silent_seconds = child.channel, _MAX_SILENT_SECONDS
            self._listener.child_is_writable()
        if report.traceback:
            log.error("unexpected error in the executor", exception=report.traceback)
        if report.results:
            self._listener.child_reported(report.results)
