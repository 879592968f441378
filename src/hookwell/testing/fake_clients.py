"""The real clients, joined to a fake server in memory."""

import httpx

from hookwell.client.clients import AsyncClient, Client
from hookwell.testing.fake_server import KEY, URL, FakeServer
from hookwell.testing.records import PublishedEvent


class _Recording:
    server: FakeServer

    @property
    def events(self) -> list[PublishedEvent]:
        return self.server.events


class FakeClient(_Recording, Client):
    """To pass where a Client is expected. Without a `server` it has one of its own."""

    _send = Client._send  # so that it stays with its server while another one intercepts

    def __init__(self, server: FakeServer | None = None) -> None:
        self.server = server or FakeServer()
        transport = httpx.MockTransport(self.server.answer)
        super().__init__(URL, KEY, http=httpx.Client(transport=transport, trust_env=False))


class FakeAsyncClient(_Recording, AsyncClient):
    """The same, for an AsyncClient."""

    _send = AsyncClient._send

    def __init__(self, server: FakeServer | None = None) -> None:
        self.server = server or FakeServer()
        transport = httpx.MockTransport(self.server.answer)
        super().__init__(URL, KEY, http=httpx.AsyncClient(transport=transport, trust_env=False))
