"""The node's side of the executor: takes orders, and gives one result for each."""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import count

import msgspec
import structlog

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
from hookwell.executor.keeper import Keeper
from hookwell.executor.process import ChildProcess, Launch
from hookwell.executor.protocol import Channel, Commands, Results
from hookwell.outbound.config import SenderConfig

# Orders wait here, where they keep their order of priority, and not in the socket's buffer. So
# an urgent one is behind neither a thousand credentials to open nor many large bodies.
_WRITE_SECONDS = 0.003  # in one pass of the event loop
_FRAME_BYTES = 128 * 1024  # of events' data; one order may exceed it

_STOPPED = "the server is stopping"

log = structlog.get_logger()


class Executor:
    def __init__(self, config: SenderConfig, vault: Vault, launch: Launch = ChildProcess) -> None:
        # Called on the event loop, never from within `submit` or `recall`, once for each order.
        self.on_results: Callable[[Results], None] = lambda results: None
        self._loop = asyncio.get_running_loop()
        self._vault = vault
        self._ping_timeout = config.timeout
        self._keeper = Keeper(config, launch, self)
        self._keeping: asyncio.Task[None] | None = None
        # Ends with None once the first child works, or with why it does not.
        self._first_start: asyncio.Future[str | None] = self._loop.create_future()
        self._closed = False
        self._unwritten = SendQueue[Webhook]()
        self._recalled: set[int] = set()  # recall keys, of which the child has yet to be told
        self._permit = -math.inf
        self._ping_permits: dict[int, float] = {}
        self._has_news = False  # recalls or permits, which are worth a frame without orders
        self._write_is_due = False
        self._with_child: set[int] = set()  # the ids of orders that were written and have no result
        self._revisions: dict[int, int] = {}  # of the targets that the child keeps, by webhook
        self._ping_ids = count(-1, -1)
        self._pings: dict[int, asyncio.Future[Outcome | NotSent]] = {}

    async def start(self) -> None:
        """Returns once the child works. Without this call, the first order starts it."""
        self._keep_a_child()
        if fault := await self._first_start:
            raise CannotStart(f"Nothing can be sent, as {fault}.")

    async def close(self) -> None:
        """Ends the child at once. Orders that are still open come back with a fault."""
        self._closed = True
        if self._keeping:
            self._keeping.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._keeping
        self.child_ended(_STOPPED, had_started=False)

    def submit(self, requests: Sequence[tuple[Webhook, SendRequest]]) -> None:
        """Never blocks or raises. Ids must be positive, and differ among the open orders."""
        if self._closed:
            self._give_back([request for _, request in requests], _STOPPED)
            return
        for webhook, request in requests:
            self._unwritten.push(request, webhook)
        self._keep_a_child()
        self._write()

    def recall(self, keys: Iterable[int]) -> None:
        """Stops the orders of these webhooks or pings, and forgets the webhooks' targets.

        An order whose request is open gets its answer, but writes no repeat. The others come back.
        """
        recalled = set(keys)
        if self._unwritten:
            self._give_back(
                self._unwritten.remove(lambda request, _: request.recall_key in recalled)
            )
        for key in recalled:
            if self._revisions.pop(key, None) is not None or key in self._pings:
                self._recalled.add(key)
                self._tell_the_child()

    def renew(self, permit: float) -> None:
        """Lets deliveries' requests be written until then. Recall what has changed first."""
        if permit != self._permit:
            self._permit = permit
            if self._with_child:
                self._tell_the_child()

    async def ping(
        self, webhook: Webhook, message: Message, now: int, check: Callable[[], Awaitable[None]]
    ) -> Outcome | NotSent:
        """Looks the host up afresh, and keeps the answer of a success too.

        `check` is called again and again, and raises once the ping must no longer be sent. That
        error is passed on, unless the request had been written by then.
        """
        timeout = webhook.timeout or self._ping_timeout
        start_by = time.monotonic() + timeout / SECOND
        while True:
            ping_id = next(self._ping_ids)
            request = SendRequest(
                ping_id, webhook.pk, message, now, start_by, timeout, -math.inf, ping=True
            )
            result = await self._ping_once(webhook, request, check)
            permit_expired = result == NotSent()  # as a check was late
            if not permit_expired or time.monotonic() > start_by:
                return result

    async def _ping_once(
        self, webhook: Webhook, request: SendRequest, check: Callable[[], Awaitable[None]]
    ) -> Outcome | NotSent:
        async def renew_permit() -> None:
            began = time.monotonic()
            await check()
            self._ping_permits[request.id] = began + PERMIT_SECONDS
            self._tell_the_child()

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

    # What the keeper tells of the child

    def child_is_writable(self) -> None:
        if not self._first_start.done():
            self._first_start.set_result(None)
        self._write_soon()

    def child_reported(self, results: Results) -> None:
        self._with_child.difference_update([request_id for request_id, _ in results])
        self._deliver(results)

    def child_ended(self, fault: str, *, had_started: bool) -> None:
        if not self._first_start.done():
            self._first_start.set_result(fault)
        lost, self._with_child = list(self._with_child), set()
        self._revisions.clear()
        self._recalled.clear()
        if not had_started:  # the next may not start either, so no order waits for it
            lost += [request.id for request in self._unwritten.remove(lambda *_: True)]
        self._deliver([(request_id, NotSent(fault)) for request_id in lost])

    def _keep_a_child(self) -> None:
        if self._keeping is None:
            self._keeping = self._loop.create_task(self._keeper.run())

    # Orders on their way out

    def _tell_the_child(self) -> None:
        self._has_news = True
        self._write_soon()

    def _write_soon(self) -> None:
        def write() -> None:
            self._write_is_due = False
            self._write()

        if not self._write_is_due:
            self._write_is_due = True
            self._loop.call_soon(write)

    def _write(self) -> None:
        channel, until = self._keeper.channel, time.monotonic() + _WRITE_SECONDS
        while channel and channel.writable and (self._unwritten or self._has_news):
            self._write_frame(channel, until)
            if time.monotonic() > until:
                self._write_soon()
                return

    def _write_frame(self, channel: Channel, until: float) -> None:
        commands, size = Commands(self._recalled, self._permit, self._ping_permits, []), 0
        self._recalled, self._has_news = set(), False
        while self._unwritten and size < _FRAME_BYTES:
            request, webhook = self._unwritten.pop()
            target = None
            if request.ping or self._revisions.get(request.webhook_pk) != webhook.revision:
                target = self._target_for(request, webhook)
                if time.monotonic() > until:
                    size = _FRAME_BYTES  # ends the frame, as opening credentials takes time
                if target is None:
                    continue
            commands.requests.append((request, target))
            self._with_child.add(request.id)
            size += len(request.message.body or request.message.data)
        try:
            channel.write(commands)
        except Exception:
            # The child lacks targets that it is believed to have, so it has to be replaced.
            log.exception("cannot write to the executor")
            channel.close()

    def _target_for(self, request: SendRequest, webhook: Webhook) -> Target | None:
        """None if the webhook cannot be read. Its order then comes back, and no other's does."""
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

    # Results on their way back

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
            except Exception:  # it must not take the channel or the keeper down
                log.exception("cannot take the executor's results")
