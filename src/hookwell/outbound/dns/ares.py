"""Creates c-ares resolvers with three options that pycares does not offer.

- The query cache must be off. c-ares keeps answers for up to an hour, so a ping would not see a
  corrected DNS record, and `resolver.py` could not limit how long addresses are cached.
- The maximum timeout must be raised for slow names. Otherwise c-ares caps a query's timeout at five
  seconds, drops a later answer, and asks again.
- One resolver must read only the hosts file. pycares has an argument for that, `lookups`, but frees
  the string before c-ares reads it.

This module therefore adds the options on their way from pycares to c-ares, by replacing the private
`pycares._lib` while a resolver is created. That is why pyproject.toml has an upper limit for
pycares. A new resolver for each lookup would also avoid the cache, but it would cost a thread and a
socket, and would forget which name servers are down.
"""

import math
import threading
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import aiodns
import pycares

_LONG_TIMEOUT_SECONDS = 20
_RESOLVER_SHARED_SECONDS = 1  # each resolver has a thread, so names have to share resolvers
# These two constants are from ares.h.
_OPT_MAX_TIMEOUT = 1 << 20
_OPT_QUERY_CACHE = 1 << 21
# Without this lock, one thread could restore another thread's replacement permanently.
_PATCHING = threading.Lock()


def new_resolver(
    servers: Sequence[str], hosts_file_only: bool = False, single_try_seconds: int | None = None
) -> aiodns.DNSResolver:
    """Returns a resolver without a cache.

    With `single_try_seconds`, the resolver sends each query only once, and waits that long.
    """
    with _PATCHING:
        return _with_options(servers, hosts_file_only, single_try_seconds)


def _with_options(
    servers: Sequence[str], hosts_file_only: bool, single_try_seconds: int | None
) -> aiodns.DNSResolver:
    module_globals = vars(pycares)
    library, file_only = module_globals["_lib"], module_globals["_ffi"].new("char[]", b"f")

    class WithOptions:
        def __getattr__(self, name: str) -> Any:
            return getattr(library, name)

        def ares_init_options(self, channel: Any, options: Any, mask: int) -> Any:
            if hosts_file_only:
                options.lookups = file_only
                mask |= library.ARES_OPT_LOOKUPS
            if single_try_seconds:
                options.maxtimeout = single_try_seconds * 1000  # in milliseconds
                mask |= _OPT_MAX_TIMEOUT
            # This option's value is the longest time to cache an answer, and is already zero.
            return library.ares_init_options(channel, options, mask | _OPT_QUERY_CACHE)

    module_globals["_lib"] = WithOptions()
    try:
        return aiodns.DNSResolver(
            list(servers) or None,
            timeout=single_try_seconds,
            tries=1 if single_try_seconds else None,
        )
    finally:
        module_globals["_lib"] = library


class LongTimeoutResolvers:
    """Lends out resolvers that catch answers which arrive too late for the normal resolver.

    c-ares adapts its timeout to how quickly a name server has been answering, down to 250 ms. After
    a timeout it asks again from a new socket, and so loses the answer to the earlier query. A
    resolver that has not seen any answers yet keeps the timeout that it was given. So a slow name
    is also looked up on a new resolver with a long timeout.
    """

    def __init__(self, servers: Sequence[str]) -> None:
        self._servers = servers
        self._users: dict[aiodns.DNSResolver, int] = {}
        self._newest: aiodns.DNSResolver | None = None
        self._newest_at = -math.inf

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[aiodns.DNSResolver]:
        now = time.monotonic()
        if self._newest not in self._users or now - self._newest_at > _RESOLVER_SHARED_SECONDS:
            self._newest = new_resolver(self._servers, single_try_seconds=_LONG_TIMEOUT_SECONDS)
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
