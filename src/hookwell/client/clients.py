"""Defines `Client` and `AsyncClient`, which have the same methods and differ only in their I/O."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import cached_property, partial
from typing import Generic, TypeVar, cast

import httpx
from typing_extensions import Self

from hookwell.client.batching import PublishBatcher
from hookwell.client.calls import Call, Listing
from hookwell.client.connections import Connections
from hookwell.client.errors import ApiError
from hookwell.client.exchange import RetryingRequest, released
from hookwell.client.operations.events import EventOperations
from hookwell.client.operations.incidents import IncidentOperations
from hookwell.client.operations.server import ServerOperations
from hookwell.client.operations.webhooks import WebhookOperations
from hookwell.client.tls import CaFile, ssl_context_for
from hookwell.variables import read_variable

T = TypeVar("T")
Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)

DEFAULT_URL = "http://127.0.0.1:8470"

# This is stricter than httpx, which accepts 8_0 or +80 as a port.
_URL = re.compile(r"(?i)https?://(\[[^]/@\s]+]|[^:/?#@\s]+)(:[0-9]*)?(/[^?#\s]*)?")


class _Base(
    EventOperations, WebhookOperations, IncidentOperations, ServerOperations, Generic[Http]
):
    _http_class: type[Http]

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        timeout: float = 30,
        retries: int = 4,
        ca_file: CaFile = None,
        http: Http | None = None,
    ) -> None:
        """Creates a client.

        - `url` is the server's URL. It defaults to HOOKWELL_URL, or else http://127.0.0.1:8470.
        - `key` is the admin key or a token. It defaults to HOOKWELL_API_KEY.
        - `timeout` is in seconds, and applies to each try.
        - `retries` is the number of tries after the first.
        - `ca_file` is a PEM file of additional CAs to trust. It defaults to HOOKWELL_CA_FILE.
        - `http` is your own httpx client, for example with a proxy. Closing this client closes it.
        """
        self.url = _checked_url(
            read_variable("HOOKWELL_URL") or DEFAULT_URL if url is None else url
        )
        self._key = _checked_key(read_variable("HOOKWELL_API_KEY") if key is None else key)
        self._timeout, self._retries = timeout, retries
        # Ignore proxy variables for a local server, so that its key is never sent to a proxy.
        local = re.fullmatch(r"localhost|::1|127(\.[0-9]+){3}", httpx.URL(self.url).host)
        self._new_http: Callable[..., Http] | None = None
        if http is None:
            verify = ssl_context_for(self.url, ca_file)
            self._new_http = partial(self._http_class, trust_env=not local, verify=verify)
            http = self._new_http()
        self._http: Http = http


class Client(_Base[httpx.Client]):
    """A client for Hookwell's API.

    Create one client and reuse it, because it keeps connections open. Threads can share it.
    """

    _http_class = httpx.Client

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, request: httpx.Request) -> httpx.Response:
        return released(self._http.send(request))

    def _perform(self, call: Call[T]) -> T:
        exchange = RetryingRequest(call, self.url, self._retries)
        request = exchange.request(self._http, self._key, self._timeout)
        while True:
            try:
                return exchange.result(self._send(request))
            except (httpx.RequestError, ApiError) as error:
                time.sleep(exchange.delay_after(error))

    def _iterate(self, listing: Listing[T]) -> Iterator[T]:
        cursor, count, more = None, 0, True
        while more:
            page = self._perform(listing.page(cursor))
            items, more = listing.wanted(page, count)
            cursor, count = page.next_cursor, count + len(items)
            yield from items


class AsyncClient(_Base[httpx.AsyncClient]):
    """The asyncio version of `Client`. Use `await` for calls, and `async for` for lists."""

    _http_class = httpx.AsyncClient

    @cached_property
    def _connections(self) -> Connections | httpx.AsyncClient:
        if self._new_http is None:
            return self._http
        return Connections(self._http, self._new_http, self._timeout)

    @cached_property
    def _batcher(self) -> PublishBatcher:
        def send(call: Call[T]) -> Awaitable[httpx.Response]:
            exchange = RetryingRequest(call, self.url, retries=0)
            return self._send(exchange.request(self._http, self._key, self._timeout))

        return PublishBatcher(send)

    async def aclose(self) -> None:
        await self._connections.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _send(self, request: httpx.Request) -> httpx.Response:
        return released(await self._connections.send(request))

    async def _perform(self, call: Call[T]) -> T:
        exchange = RetryingRequest(call, self.url, self._retries)
        # The caller's own httpx client gets one request for each call, as its hooks may expect.
        if call.publishes_to and exchange.content and self._new_http:
            try:
                answer = await self._batcher.publish(call.publishes_to, exchange.content)
                if isinstance(answer, httpx.Response):
                    exchange.note_failed_batch(answer)
                elif answer is not None:
                    return cast(T, answer)
            except (httpx.RequestError, ApiError) as error:
                await asyncio.sleep(exchange.delay_after(error))
        request = exchange.request(self._http, self._key, self._timeout)
        while True:
            try:
                return exchange.result(await self._send(request))
            except (httpx.RequestError, ApiError) as error:
                await asyncio.sleep(exchange.delay_after(error))

    async def _iterate(self, listing: Listing[T]) -> AsyncIterator[T]:
        cursor, count, more = None, 0, True
        while more:
            page = await self._perform(listing.page(cursor))
            items, more = listing.wanted(page, count)
            cursor, count = page.next_cursor, count + len(items)
            for item in items:
                yield item


def _checked_url(text: str) -> str:
    url = text.strip().rstrip("/")
    try:
        valid = _URL.fullmatch(url) and httpx.URL(url).host and (httpx.URL(url).port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        valid = None
    if not valid:
        raise ValueError(
            f"The URL (HOOKWELL_URL) must look like {DEFAULT_URL}, without a password or a query."
        )
    return url


def _checked_key(text: str) -> str:
    if not text.strip():
        raise ValueError("No API key was given. Set HOOKWELL_API_KEY to the admin key or a token.")
    if not re.fullmatch(r"[!-~]+", text.strip()):
        raise ValueError("The key (HOOKWELL_API_KEY) contains spaces or other invalid characters.")
    return text.strip()
