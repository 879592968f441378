"""Keeps one executor running: starts it, notices when it has died or frozen, and replaces it."""

import asyncio
import contextlib
import socket
import time
from typing import Protocol

import msgspec
import structlog

from hookwell.executor.process import Launch
from hookwell.executor.protocol import HEARTBEAT_SECONDS, Channel, Report, Results
from hookwell.outbound.config import SenderConfig

# Silence is counted in checks and not in time, so a node that was itself frozen kills no child.
_CHECK_SECONDS = HEARTBEAT_SECONDS / 2
_CHECKS_UNTIL_FROZEN = 8
_CHECKS_TO_START = 20
_STEADY_SECONDS = 10  # a child that lived this long is replaced without a pause
_PAUSES = (0, 0.25, 0.5, 1, 2, 4)  # seconds, by how many in a row had a shorter life

log = structlog.get_logger()


class Owner(Protocol):
    def child_is_writable(self) -> None: ...

    def child_reported(self, results: Results) -> None: ...

    def child_ended(self, fault: str, *, had_started: bool) -> None:
        """It can send nothing more, and all that it reported has been passed on."""


class Keeper:
    def __init__(self, config: SenderConfig, launch: Launch, owner: Owner) -> None:
        self.channel: Channel | None = None  # to a child that works
        self._config = config
        self._launch = launch
        self._owner = owner
        self._decoder = msgspec.msgpack.Decoder(Report)
        self._silent_checks = 0

    async def run(self) -> None:
        """Until it is cancelled, which ends the child."""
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
            self._owner.child_ended(fault, had_started=had_started)
            if time.monotonic() - began >= _STEADY_SECONDS:
                short_lives = 0
            await asyncio.sleep(_PAUSES[min(short_lives, len(_PAUSES) - 1)])
            short_lives += 1

    async def _run_child(self) -> str:
        """Returns why it ended."""
        channel = Channel(
            lambda frame: self._on_frame(channel, frame), self._owner.child_is_writable
        )
        ours, theirs = socket.socketpair()
        async with contextlib.AsyncExitStack() as stack:
            stack.enter_context(theirs)
            await channel.open(ours)
            stack.callback(channel.close)
            child = self._launch(theirs)
            try:
                channel.write(self._config)
                fault = await self._watch(channel)
                has_died = channel.closed.is_set()
            finally:
                channel.writable = False
                cause = await child.kill()
                await channel.closed.wait()  # results may still be on their way
            if has_died:
                log.error("the executor died", reason=cause)
            return fault

    async def _watch(self, channel: Channel) -> str:
        self._silent_checks = 0
        while self._silent_checks < (_CHECKS_UNTIL_FROZEN if self.channel else _CHECKS_TO_START):
            try:
                async with asyncio.timeout(_CHECK_SECONDS):
                    await channel.closed.wait()
            except TimeoutError:
                self._silent_checks += 1
            else:
                return "the executor died" if self.channel else "the executor died as it started"
        return "the executor froze" if self.channel else "the executor froze as it started"

    def _on_frame(self, channel: Channel, frame: memoryview) -> None:
        self._silent_checks = 0
        report = self._decoder.decode(frame)
        if self.channel is None:
            self.channel = channel
            self._owner.child_is_writable()
        if report.traceback:
            log.error("unexpected error in the executor", exception=report.traceback)
        if report.results:
            self._owner.child_reported(report.results)
