"""The connection pool of an `AsyncClient` that was not given an httpx client.

httpx's pool examines all its connections whenever a request starts or ends. With 50 requests at
once, that takes longer than the requests do. So each open request here has an httpx client of its
own, with one connection. Proxy variables and instrumentation work as for any httpx client.
"""

import asyncio
from collections.abc import Callable

import httpx

MAX_CONNECTIONS = 100


class Connections:
    def __init__(
        self, first: httpx.AsyncClient, new_client: Callable[..., httpx.AsyncClient], timeout: float
    ) -> None:
        self._first, self._new_client, self._timeout = first, new_client, timeout
        self._all = [first]
        self._idle = [first]  # a stack, so that few connections are kept open
        self._free = asyncio.Semaphore(MAX_CONNECTIONS)

    async def send(self, request: httpx.Request) -> httpx.Response:
        # `wait_for` is slow, so it is used only if there is a wait.
        acquiring = self._free.acquire()
        try:
            await (asyncio.wait_for(acquiring, self._timeout) if self._free.locked() else acquiring)
        except asyncio.TimeoutError:  # a separate class on Python 3.10
            raise httpx.PoolTimeout("All connections are in use", request=request) from None
        try:
            client = self._idle.pop() if self._idle else self._add_client()
            try:
                return await client.send(request)
            finally:
                self._idle.append(client)
        finally:
            self._free.release()

    async def aclose(self) -> None:
        for client in self._all:
            await client.aclose()

    def _add_client(self) -> httpx.AsyncClient:
        if self._first.is_closed:
            raise RuntimeError("The client has been closed.")
        # A load balancer may set cookies, so all clients share them.
        self._all.append(self._new_client(cookies=self._first.cookies.jar))
        return self._all[-1]
