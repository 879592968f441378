"""Asks the hosts file and the name servers for a host's addresses. It keeps no answers."""

import asyncio
import math
import socket
import threading
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

import aiodns
import pycares
from aiodns.error import (
    ARES_ECONNREFUSED,
    ARES_ENODATA,
    ARES_ENOMEM,
    ARES_ENOTFOUND,
    ARES_ETIMEOUT,
    DNSError,
)
from pycares import AresError

from hookwell.domain.http.addresses import Address
from hookwell.domain.http.outcomes import OwnFault

_ARES_ENOSERVER = 26
# c-ares also says "refused" when it cannot get a socket.
_NOT_ASKED = (ARES_ECONNREFUSED, ARES_ENOMEM, _ARES_ENOSERVER)
_NO_RECORD = (ARES_ENOTFOUND, ARES_ENODATA)
_HOSTS_FILE_SECONDS = 1  # it gives no lifetime, and is too dear to ask for each request
_SLOW_SECONDS = 0.5


class NoAddress(Exception):
    """Its text is the attempt's error."""


class LookupFailed(NoAddress):
    """The name servers gave an error, which may be their own or that of the host's zone."""


@dataclass(frozen=True, slots=True)
class Records:
    addresses: list[Address]
    ttl: int  # seconds


@dataclass(frozen=True, slots=True)
class _Failure:
    code: int
    reason: str


_Question = tuple[str, socket.AddressFamily]


class Lookups:
    def __init__(self, servers: Sequence[str], timeout: float) -> None:
        self._hosts_file = new_resolver(servers, hosts_file_only=True)
        self._dns = new_resolver(servers)
        self._patient = PatientResolvers(servers)
        self._waiting: dict[_Question, asyncio.Task[Records | _Failure]] = {}
        # How long one family is waited for once the other has answered. Some name servers never
        # answer for IPv6, and many machines can reach nothing but IPv4.
        self._wait_for_ipv4, self._wait_for_ipv6 = timeout / 2, min(timeout / 4, 1.0)

    async def find(self, host: str) -> Records | None:
        """None if the name servers are silent. Raises NoAddress or OwnFault."""
        dotted, name = "." in host, host.removesuffix(".")
        if isinstance(local := await _ask(self._hosts_file, name, socket.AF_UNSPEC), Records):
            return Records(local.addresses, _HOSTS_FILE_SECONDS)
        # A name without a dot is left to the search domains, where both families must come from
        # the same domain. Only if that fails are they asked for apart, to learn why.
        if not dotted and isinstance(
            both := await _ask(self._dns, name, socket.AF_UNSPEC), Records
        ):
            return both
        # The final dot keeps the search domains off, but would not match in the hosts file.
        return _conclude(host, *await self._ask_each_family(f"{name}." if dotted else name))

    async def get_an_answer(self, name: str) -> bool:
        """Whether the name servers say that the name has an address, or that it has none."""
        answer = await _ask(self._dns, name, socket.AF_INET)
        return isinstance(answer, Records) or answer.code in _NO_RECORD

    async def close(self) -> None:
        for task in self._waiting.values():
            task.cancel()
        await asyncio.gather(*self._waiting.values(), return_exceptions=True)
        await self._hosts_file.close()
        await self._dns.close()

    async def _ask_each_family(self, name: str) -> list[Records | _Failure]:
        """Asked for both at once, c-ares reports whichever ended last, and hides the other."""
        ipv4, ipv6 = queries = [
            asyncio.create_task(self._ask_name_servers((name, family)))
            for family in (socket.AF_INET, socket.AF_INET6)
        ]
        try:
            await asyncio.wait(queries, return_when=asyncio.FIRST_COMPLETED)
            first, other, wait = (
                (ipv4.result(), ipv6, self._wait_for_ipv6)
                if ipv4.done()
                else (ipv6.result(), ipv4, self._wait_for_ipv4)
            )
            decisive = isinstance(first, Records) or first.code in _NOT_ASKED
            await asyncio.wait([other], timeout=wait if decisive else None)
            return [one.result() if one.done() else _Failure(ARES_ETIMEOUT, "") for one in queries]
        finally:
            for query in queries:
                query.cancel()

    async def _ask_name_servers(self, question: _Question) -> Records | _Failure:
        """If they are slow, one patient query is added, which later lookups of the name share."""
        usual = asyncio.create_task(_ask(self._dns, *question))
        try:
            if question not in self._waiting:
                await asyncio.wait([usual], timeout=_SLOW_SECONDS)
                if usual.done():
                    return usual.result()
            if (patient := self._waiting.get(question)) is None:
                patient = self._waiting[question] = asyncio.create_task(self._wait_long(question))
                patient.add_done_callback(lambda _: self._waiting.pop(question))
            await asyncio.wait([usual, patient], return_when=asyncio.FIRST_COMPLETED)
            return (usual if usual.done() else patient).result()
        finally:
            usual.cancel()

    async def _wait_long(self, question: _Question) -> Records | _Failure:
        try:
            async with self._patient.borrow() as dns:
                return await _ask(dns, *question)
        except AresError:  # no descriptors for a new resolver; the usual queries go on
            await asyncio.sleep(_SLOW_SECONDS)
            return _Failure(ARES_ETIMEOUT, "")


async def _ask(
    dns: aiodns.DNSResolver, name: str, family: socket.AddressFamily
) -> Records | _Failure:
    try:
        answer = await dns.getaddrinfo(name, family, type=socket.SOCK_STREAM)
    except DNSError as error:
        return _Failure(*error.args)
    if not answer.nodes:
        return _Failure(ARES_ENODATA, "")
    ttls = [node.ttl for node in answer.nodes] + [alias.ttl for alias in answer.cnames]
    return Records([ip_address(node.addr[0].decode()) for node in answer.nodes], min(ttls))


def _conclude(host: str, ipv4: Records | _Failure, ipv6: Records | _Failure) -> Records | None:
    """A name has no address only if both families were answered so."""
    if isinstance(ipv4, Records):
        if isinstance(ipv6, Records):
            return Records(ipv4.addresses + ipv6.addresses, min(ipv4.ttl, ipv6.ttl))
        return ipv4
    failures = [one for one in (ipv4, ipv6) if isinstance(one, _Failure)]
    for failure in failures:
        if failure.code in _NOT_ASKED:
            raise OwnFault(f"cannot ask the name servers: {failure.reason}")
    if isinstance(ipv6, Records):
        # Worth a try even if IPv4's query failed, but then not worth keeping.
        return ipv6 if ipv4.code in _NO_RECORD else Records(ipv6.addresses, min(ipv6.ttl, 1))
    for failure in failures:
        if failure.code == ARES_ETIMEOUT:
            return None
        if failure.code not in _NO_RECORD:
            raise LookupFailed(f"DNS lookup of {host} failed: {failure.reason}.")
    raise NoAddress(f"DNS lookup of {host} failed: the name has no address.")


_TIMEOUT_SECONDS = 20
_RESOLVER_SHARED_SECONDS = 1  # each resolver has a thread, so there must not be one for each name


class PatientResolvers:
    def __init__(self, servers: Sequence[str]) -> None:
        self._servers = servers
        self._users: dict[aiodns.DNSResolver, int] = {}
        self._newest: aiodns.DNSResolver | None = None
        self._newest_at = -math.inf

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[aiodns.DNSResolver]:
        now = time.monotonic()
        if self._newest not in self._users or now - self._newest_at > _RESOLVER_SHARED_SECONDS:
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


_OPT_MAX_TIMEOUT = 1 << 20
_OPT_QUERY_CACHE = 1 << 21
_PATCHING = threading.Lock()  # or one thread could put another's options back for good


def new_resolver(
    servers: Sequence[str], hosts_file_only: bool = False, one_try_of: int | None = None
) -> aiodns.DNSResolver:
    """One without a cache. With `one_try_of`, it asks once and waits for so many seconds."""
    with _PATCHING:
        return _with_options(servers, hosts_file_only, one_try_of)


def _with_options(
    servers: Sequence[str], hosts_file_only: bool, one_try_of: int | None
) -> aiodns.DNSResolver:
    inside = vars(pycares)
    library, file_only = inside["_lib"], inside["_ffi"].new("char[]", b"f")

    class WithOptions:
        def __getattr__(self, name: str) -> Any:
            return getattr(library, name)

        def ares_init_options(self, channel: Any, options: Any, mask: int) -> Any:
            if hosts_file_only:
                options.lookups = file_only
                mask |= library.ARES_OPT_LOOKUPS
            if one_try_of:
                options.maxtimeout = one_try_of * 1000  # by default it is five seconds
                mask |= _OPT_MAX_TIMEOUT
            # This option's value, the longest time to keep an answer, is zero already.
            return library.ares_init_options(channel, options, mask | _OPT_QUERY_CACHE)

    inside["_lib"] = WithOptions()
    try:
        return aiodns.DNSResolver(
            list(servers) or None, timeout=one_try_of, tries=1 if one_try_of else None
        )
    finally:
        inside["_lib"] = library
