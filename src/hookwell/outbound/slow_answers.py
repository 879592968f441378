"""Catches answers that come later than c-ares waits for.

c-ares fits its timeout to how quickly a name server has been answering, down to 250 ms, and asks
again from a new socket, which loses the answer to the earlier try. A resolver that has yet to see
any answer keeps the timeout that it was given. So a slow name is also asked for on a new one.
"""

import math
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import aiodns

from hookwell.outbound.ares import new_resolver

_TIMEOUT_SECONDS = 20
_SHARED_SECONDS = 1  # each resolver has a thread, so there must not be one for each name


class PatientResolvers:
    def __init__(self, servers: Sequence[str]) -> None:
        self._servers = servers
        self._users: dict[aiodns.DNSResolver, int] = {}
        self._newest: aiodns.DNSResolver | None = None
        self._newest_at = -math.inf

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[aiodns.DNSResolver]:
        now = time.monotonic()
        if self._newest not in self._users or now - self._newest_at > _SHARED_SECONDS:
            self._newest = new_resolver(self._servers, one_try_of=_TIMEOUT_SECONDS)
            self._newest_at = now
        dns = self._newest
        self._users[dns] = self._users.get(dns, 0) + 1
        try:
            yield dns
        finally:
            self._users[dns] -= 1
            if not self._users[dns]:
                del self._users[dns]
                await dns.close()
