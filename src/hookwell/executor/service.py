"""The child's side of the executor: passes send requests to the sender and reports results."""

import asyncio
import math
import socket
import time
import traceback

import msgspec

from hookwell.children.child import Channel
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent
from hookwell.executor.protocol import HEARTBEAT_SECONDS, Commands, Report, Results
from hookwell.outbound.config import SenderConfig
from hookwell.outbound.destination import Destination
from hookwell.outbound.oauth2_tokens import Grants
from hookwell.outbound.sender import Sender

_TRACEBACK_SECONDS = 10  # between logged tracebacks, because one bug can affect every request


class ExecutorService:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._channel = Channel(self._on_frame)
        self._decoder = msgspec.msgpack.Decoder(Commands)
        self._sender: Sender | None = None
        self._brand = ""
        self._destinations: dict[int, Destination] = {}  # by webhook pk
        self._grants = Grants()
        self._results: Results = []
        self._heartbeat: asyncio.TimerHandle | None = None
        self._traceback_at = -math.inf

    async def serve(self, end: socket.socket) -> None:
        """Serves the node until it closes its end of the socket."""
        await self._channel.open(end)
        await self._channel.wait_closed()

    async def close(self) -> None:
        """Releases everything, for tests that run the service in their own process."""
        self._channel.close()
        if self._heartbeat:
            self._heartbeat.cancel()
        if self._sender:
            await self._sender.close()

    def _on_frame(self, frame: memoryview) -> None:
        if self._sender:
            self._apply(self._sender, self._decoder.decode(frame))
        else:
            config = msgspec.msgpack.decode(frame, type=SenderConfig)
            self._sender, self._brand = Sender(config, self._report, self._report_bug), config.brand
            self._send_heartbeat(self._sender)

    def _apply(self, sender: Sender, commands: Commands) -> None:
        destinations = self._destinations
        if commands.recalled:
            sender.gate.recall(commands.recalled)
            for webhook_pk in commands.recalled:
                destinations.pop(webhook_pk, None)
        sender.gate.renew(commands.permit, commands.ping_permits)
        for request, target in commands.requests:
            if target is None:
                destination = destinations[request.webhook_pk]
            else:
                destination = Destination(target, self._brand, self._grants)
                if not request.ping:
                    destinations[request.webhook_pk] = destination
            sender.add(request, destination)

    def _report(self, request_id: int, result: Outcome | NotSent) -> None:
        """Queues a result. The results of one pass of the event loop are sent together."""
        if not self._results:
            self._loop.call_soon(self._write_results)
        self._results.append((request_id, result))

    def _write_results(self) -> None:
        results, self._results = self._results, []
        self._channel.write(Report(results))

    def _report_bug(self, error: Exception) -> NotSent:
        # The exception's text is omitted, because it may quote a secret or a URL's path.
        name = type(error).__name__
        if time.monotonic() - self._traceback_at > _TRACEBACK_SECONDS:
            self._traceback_at = time.monotonic()
            frames = "".join(traceback.format_tb(error.__traceback__))
            self._channel.write(Report([], traceback=frames + name))
        return NotSent(f"an unexpected error in the executor ({name})")

    def _send_heartbeat(self, sender: Sender) -> None:
        self._heartbeat = self._loop.call_later(HEARTBEAT_SECONDS, self._send_heartbeat, sender)
        self._channel.write(Report([]))
        sender.give_back_late_requests()
