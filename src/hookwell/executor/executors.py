"""A node's two executors, as one.

Whoever chooses an authority chooses the chain of certificates that is verified, and can make a
handshake take most of a second. libcurl cannot limit a chain's depth. So webhooks with a `ca` of
their own have the second executor, which is started for their first request.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence

from hookwell.domain.endpoints.message import Message
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent, SendRequest
from hookwell.domain.records import Webhook
from hookwell.domain.vault import Vault
from hookwell.executor.client import Executor
from hookwell.executor.process import Launch
from hookwell.executor.protocol import Results
from hookwell.outbound.config import SenderConfig


class Executors:
    """Its methods are those of `Executor`."""

    def __init__(self, config: SenderConfig, vault: Vault, launch: Launch) -> None:
        self.on_results: Callable[[Results], None] = lambda results: None
        self._both = self._usual, self._second = [Executor(config, vault, launch) for _ in range(2)]
        for executor in self._both:
            executor.on_results = lambda results: self.on_results(results)

    async def start(self) -> None:
        await self._usual.start()

    async def close(self) -> None:
        await asyncio.gather(*(executor.close() for executor in self._both))

    def submit(self, requests: Sequence[tuple[Webhook, SendRequest]]) -> None:
        if apart := [pair for pair in requests if _has_own_ca(pair[0])]:
            self._second.submit(apart)
            requests = [pair for pair in requests if not _has_own_ca(pair[0])]
        if requests:
            self._usual.submit(requests)

    def recall(self, webhook_pks: Collection[int]) -> None:
        for executor in self._both:
            executor.recall(webhook_pks)

    def renew(self, permit: float) -> None:
        for executor in self._both:
            executor.renew(permit)

    async def ping(
        self, webhook: Webhook, message: Message, now: int, check: Callable[[], Awaitable[None]]
    ) -> Outcome | NotSent:
        executor = self._second if _has_own_ca(webhook) else self._usual
        return await executor.ping(webhook, message, now, check)


def _has_own_ca(webhook: Webhook) -> bool:
    return webhook.tls is not None and "ca" in webhook.tls
