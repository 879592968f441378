"""The node's side of the executor: accepts send requests and returns one result for each."""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import count

import msgspec
import structlog

from hookwell.children.child import Channel, Launch
from hookwell.domain.delivery.timing import CHECK_SECONDS, PERMIT_SECONDS
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.request import Target
from hookwell.domain.endpoints.wire import Wire
from hookwell.domain.errors import CannotStart, Unavailable
from hookwell.domain.http import certificates
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent, SendQueue, SendRequest
from hookwell.domain.records import Webhook
from hookwell.domain.times import SECOND
from hookwell.domain.vault import Vault
from hookwell.executor.protocol import Commands, Results
from hookwell.executor.supervisor import ExecutorSupervisor, launch_process
from hookwell.outbound.config import SenderConfig

# Send requests wait in a priority queue here, and are written to the socket a few at a time. That
# way, an urgent request does not wait behind many large bodies, or while the credentials of a
# thousand webhooks are decrypted.
_WRITE_SECONDS = 0.003  # in one pass of the event loop
_FRAME_BYTES = 128 * 1024  # of events' data; a single send request may be larger

_STOPPED = "the server is stopping"

log = structlog.get_logger()


class Executor:
    def __init__(self, config: SenderConfig, vault: Vault, launch: Launch = launch_process) -> None:
        # Receives exactly one result for each send request. It is called on the event loop, but
        # never from inside `submit` or `recall`.
        self.on_results: Callable[[Results], None] = lambda results: None
        self._loop = asyncio.get_running_loop()
        self._vault = vault
        self._ping_timeout = config.timeout
        self._supervisor = ExecutorSupervisor(config, launch, self)
        self._supervising: asyncio.Task[None] | None = None
        # The result is None if the first child has started, and otherwise the reason why not.
        self._first_start: asyncio.Future[str | None] = self._loop.create_future()
        self._closed = False
        self._unwritten = SendQueue[Webhook]()
        self._recalled: set[int] = set()  # recall keys that have not been written yet
        self._permit = -math.inf
        self._ping_permits: dict[int, float] = {}
        self._has_commands = False  # recalls or permits must be written, even without requests
        self._write_is_due = False
        self._in_child: set[int] = set()  # ids of the written requests that have no result yet
        self._revisions: dict[int, int] = {}  # of the child's targets, by webhook pk
        self._ping_ids = count(-1, -1)
        self._pings: dict[int, asyncio.Future[Outcome | NotSent]] = {}

    async def start(self) -> None:
        """Starts the child and waits until it is ready.

        If this is not called, the first send request starts the child.
        """
        self._start_supervisor()
        if fault := await self._first_start:
            raise CannotStart(f"Nothing can be sent, because {fault}.")

    async def close(self) -> None:
        """Kills the child. Open send requests come back as `NotSent` with a fault."""
        self._closed = True
        if self._supervising:
            self._supervising.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._supervising
        self.child_ended(_STOPPED, had_started=False)

    def submit(self, requests: Sequence[tuple[Webhook, SendRequest]]) -> None:
        """Queues send requests, and never blocks or raises.

        Ids must be positive, because pings use the negative ones, and unique among open requests.
        """
        if self._closed:
            self._give_back([request for _, request in requests], _STOPPED)
            return
        for webhook, request in requests:
            self._unwritten.push(request, webhook)
        self._start_supervisor()
        self._write()

    def recall(self, keys: Iterable[int]) -> None:
        """Stops the send requests of these webhooks or pings, and forgets the webhooks' targets.

        An HTTP request that was already written still gets its response, but is not repeated. All
        other send requests come back as `NotSent`.
        """
        recalled = set(keys)
        if self._unwritten:
            self._give_back(
                self._unwritten.remove(lambda request, _: request.recall_key in recalled)
            )
        for key in recalled:
            if self._revisions.pop(key, None) is not None or key in self._pings:
                self._recalled.add(key)
                self._notify_child()

    def renew(self, permit: float) -> None:
        """Extends the permit for deliveries. First call `recall` for every changed webhook."""
        if permit != self._permit:
            self._permit = permit
            if self._in_child:
                self._notify_child()

    async def ping(
        self, webhook: Webhook, message: Message, now: int, check: Callable[[], Awaitable[None]]
    ) -> Outcome | NotSent:
        """Sends a ping. A ping bypasses the DNS cache, and keeps the response even on success.

        `check` is called repeatedly, and each successful call renews the ping's permit. It must
        raise when the ping should not be sent any more. That exception is raised from here, unless
        the request had already been written.
        """
        timeout = webhook.timeout or self._ping_timeout
        start_by = time.monotonic() + timeout / SECOND
        while True:
            ping_id = next(self._ping_ids)
            request = SendRequest(
                ping_id, webhook.pk, message, now, start_by, timeout, -math.inf, ping=True
            )
            result = await self._ping_once(webhook, request, check)
            permit_expired = result == NotSent()  # because a check was late
            if not permit_expired or time.monotonic() > start_by:
                return result

    async def _ping_once(
        self, webhook: Webhook, request: SendRequest, check: Callable[[], Awaitable[None]]
    ) -> Outcome | NotSent:
        async def renew_permit() -> None:
            began = time.monotonic()
            await check()
            self._ping_permits[request.id] = began + PERMIT_SECONDS
            self._notify_child()

        await renew_permit()
        self._pings[request.id] = self._loop.create_future()
        result = self._pings[request.id]
        self.submit([(webhook, request)])
        try:
            while not (await asyncio.wait([result], timeout=CHECK_SECONDS))[0]:
                await renew_permit()
        except Exception:
            self.recall([request.id])
            if isinstance(await asyncio.shield(result), NotSent):
                raise
        finally:
            del self._ping_permits[request.id]
        return result.result()

    # The supervisor calls these methods.

    def child_is_writable(self) -> None:
        if not self._first_start.done():
            self._first_start.set_result(None)
        self._write_soon()

    def child_reported(self, results: Results) -> None:
        self._in_child.difference_update([request_id for request_id, _ in results])
        self._deliver(results)

    def child_ended(self, fault: str, *, had_started: bool) -> None:
        if not self._first_start.done():
            self._first_start.set_result(fault)
        lost, self._in_child = list(self._in_child), set()
        self._revisions.clear()
        self._recalled.clear()
        if not had_started:  # the next child may fail too, so do not make requests wait for it
            lost += [request.id for request in self._unwritten.remove(lambda *_: True)]
        self._deliver([(request_id, NotSent(fault)) for request_id in lost])

    def _start_supervisor(self) -> None:
        if self._supervising is None:
            self._supervising = self._loop.create_task(self._supervisor.run())

    # Writing to the child

    def _notify_child(self) -> None:
        self._has_commands = True
        self._write_soon()

    def _write_soon(self) -> None:
        def write() -> None:
            self._write_is_due = False
            self._write()

        if not self._write_is_due:
            self._write_is_due = True
            self._loop.call_soon(write)

    def _write(self) -> None:
        channel, until = self._supervisor.channel, time.monotonic() + _WRITE_SECONDS
        while channel and channel.writable and (self._unwritten or self._has_commands):
            self._write_frame(channel, until)
            if time.monotonic() > until:
                self._write_soon()
                return

    def _write_frame(self, channel: Channel, until: float) -> None:
        commands, size = Commands(self._recalled, self._permit, self._ping_permits, []), 0
        self._recalled, self._has_commands = set(), False
        while self._unwritten and size < _FRAME_BYTES:
            request, webhook = self._unwritten.pop()
            target = None
            if request.ping or self._revisions.get(request.webhook_pk) != webhook.revision:
                target = self._target_for(request, webhook)
                if time.monotonic() > until:
                    size = _FRAME_BYTES  # end the frame, because decrypting takes time
                if target is None:
                    continue
            commands.requests.append((request, target))
            self._in_child.add(request.id)
            size += len(request.message.body or request.message.data)
        try:
            channel.write(commands)
        except Exception:
            # `_revisions` lists targets that the child never received, so replace the child.
            log.exception("cannot write to the executor")
            channel.close()

    def _target_for(self, request: SendRequest, webhook: Webhook) -> Target | None:
        """Returns the webhook's target. If it cannot be read, fails only this send request."""
        try:
            credentials = self._vault.open(webhook.credentials)
            wire = msgspec.convert(webhook.wire, Wire) if webhook.wire else None
            expiry = certificates.first_expiry(credentials.tls) if credentials.tls else None
        except Exception as error:
            lacks_key = isinstance(error, Unavailable)
            cause = "this node lacks its encryption key" if lacks_key else type(error).__name__
            self._give_back([request], f"webhook {webhook.id} cannot be read: {cause}")
            return None
        if not request.ping:
            self._revisions[request.webhook_pk] = webhook.revision
        return Target(
            webhook_id=webhook.id,
            account=webhook.account,
            url=webhook.url,
            credentials=credentials,
            wire=wire,
            format=webhook.format,
            tls_expiry=expiry,
        )

    # Returning results

    def _give_back(self, requests: list[SendRequest], fault: str | None = None) -> None:
        if requests:
            results: Results = [(request.id, NotSent(fault)) for request in requests]
            self._loop.call_soon(self._deliver, results)

    def _deliver(self, results: Results) -> None:
        if self._pings:
            for request_id, result in results:
                if request_id < 0:
                    self._pings.pop(request_id).set_result(result)
            results = [pair for pair in results if pair[0] >= 0]
        if results:
            try:
                self.on_results(results)
            except Exception:  # an error must not close the channel or end the supervisor
                log.exception("cannot handle the executor's results")
