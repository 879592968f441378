"""Routes each send request to one of a node's two executors.

A customer who chooses the CA also chooses the certificate chain that is verified, and can make one
TLS handshake take most of a second of CPU time. libcurl cannot limit the depth of a chain. So
webhooks with their own `ca` use a second executor, where they cannot delay the other webhooks. It
is started for their first request, and keeps fewer idle connections, so that it adds little memory.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace

from hookwell.children.child import Launch
from hookwell.domain.endpoints.message import Message
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent, SendRequest
from hookwell.domain.records import Webhook
from hookwell.domain.vault import Vault
from hookwell.executor.client import Executor
from hookwell.executor.protocol import Results
from hookwell.outbound.config import SenderConfig

_OWN_CA_PART = 5  # The second executor keeps one connection for this many of the first one's.


class Executors:
    """Has the same methods as `Executor`, where they are described."""

    def __init__(self, config: SenderConfig, vault: Vault, launch: Launch) -> None:
        self.on_results: Callable[[Results], None] = lambda results: None
        smaller = replace(config, max_kept=config.max_connections // _OWN_CA_PART)
        self._both = self._main, self._for_own_ca = [
            Executor(one, vault, launch) for one in (config, smaller)
        ]
        for executor in self._both:
            executor.on_results = lambda results: self.on_results(results)

    async def start(self) -> None:
        await self._main.start()

    async def close(self) -> None:
        await asyncio.gather(*(executor.close() for executor in self._both))

    def submit(self, requests: Sequence[tuple[Webhook, SendRequest]]) -> None:
        if with_own_ca := [pair for pair in requests if _has_own_ca(pair[0])]:
            self._for_own_ca.submit(with_own_ca)
            requests = [pair for pair in requests if not _has_own_ca(pair[0])]
        if requests:
            self._main.submit(requests)

    def recall(self, webhook_pks: Collection[int]) -> None:
        for executor in self._both:
            executor.recall(webhook_pks)

    def renew(self, permit: float) -> None:
        for executor in self._both:
            executor.renew(permit)

    async def ping(
        self, webhook: Webhook, message: Message, now: int, check: Callable[[], Awaitable[None]]
    ) -> Outcome | NotSent:
        executor = self._for_own_ca if _has_own_ca(webhook) else self._main
        return await executor.ping(webhook, message, now, check)


def _has_own_ca(webhook: Webhook) -> bool:
    return webhook.tls is not None and "ca" in webhook.tls
