"""Looks up a host's addresses in the hosts file and on the name servers, without caching."""

import asyncio
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_address

import aiodns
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
from hookwell.outbound.dns.ares import LongTimeoutResolvers, new_resolver

_ARES_ENOSERVER = 26
# These errors mean that the query never reached a name server. c-ares also reports "refused" when
# it cannot get a socket.
_NOT_ASKED = (ARES_ECONNREFUSED, ARES_ENOMEM, _ARES_ENOSERVER)
_NO_RECORD = (ARES_ENOTFOUND, ARES_ENODATA)
_HOSTS_FILE_SECONDS = 1  # the file has no TTLs, and reading it for each request is expensive
_SLOW_SECONDS = 0.5


class NoAddress(Exception):
    """A host has no usable address. The text becomes the attempt's error."""


class LookupFailed(NoAddress):
    """The name servers returned an error. The fault may be theirs, or in the host's zone."""


@dataclass(frozen=True, slots=True)
class AddressRecords:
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
        self._long_timeout = LongTimeoutResolvers(servers)
        self._waiting: dict[_Question, asyncio.Task[AddressRecords | _Failure]] = {}
        # How long to wait for one address family after the other has answered. Some name servers
        # never answer for IPv6, and many machines can reach only IPv4.
        self._wait_for_ipv4, self._wait_for_ipv6 = timeout / 2, min(timeout / 4, 1.0)

    async def find(self, host: str) -> AddressRecords | None:
        """Returns the addresses, or None after a timeout. Raises `NoAddress` or `OwnFault`."""
        dotted, name = "." in host, host.removesuffix(".")
        if isinstance(
            local := await _ask(self._hosts_file, name, socket.AF_UNSPEC), AddressRecords
        ):
            return AddressRecords(local.addresses, _HOSTS_FILE_SECONDS)
        # A name without a dot uses the search domains, and both address families must come from the
        # same domain. They are queried separately only if this fails, to find out why.
        if not dotted and isinstance(
            both := await _ask(self._dns, name, socket.AF_UNSPEC), AddressRecords
        ):
            return both
        # A final dot turns off the search domains. It is added only here, because it would not
        # match in the hosts file.
        return _conclude(host, *await self._ask_each_family(f"{name}." if dotted else name))

    async def name_servers_answer(self, name: str) -> bool:
        """Returns whether the name servers give a definite answer, even a negative one."""
        answer = await _ask(self._dns, name, socket.AF_INET)
        return isinstance(answer, AddressRecords) or answer.code in _NO_RECORD

    async def close(self) -> None:
        for task in self._waiting.values():
            task.cancel()
        await asyncio.gather(*self._waiting.values(), return_exceptions=True)
        await self._hosts_file.close()
        await self._dns.close()

    async def _ask_each_family(self, name: str) -> list[AddressRecords | _Failure]:
        """Sends the A and the AAAA query separately, and returns both results.

        Asked for both at once, c-ares reports the query that ended last, and hides the other.
        """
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
            decisive = isinstance(first, AddressRecords) or first.code in _NOT_ASKED
            await asyncio.wait([other], timeout=wait if decisive else None)
            return [one.result() if one.done() else _Failure(ARES_ETIMEOUT, "") for one in queries]
        finally:
            for query in queries:
                query.cancel()

    async def _ask_name_servers(self, question: _Question) -> AddressRecords | _Failure:
        """Asks the name servers. If they are slow, also sends a query with a long timeout.

        Later lookups of the same name share that query.
        """
        normal_query = asyncio.create_task(_ask(self._dns, *question))
        try:
            if question not in self._waiting:
                await asyncio.wait([normal_query], timeout=_SLOW_SECONDS)
                if normal_query.done():
                    return normal_query.result()
            if (long_query := self._waiting.get(question)) is None:
                long_query = self._waiting[question] = asyncio.create_task(
                    self._ask_with_long_timeout(question)
                )
                long_query.add_done_callback(lambda _: self._waiting.pop(question))
            await asyncio.wait([normal_query, long_query], return_when=asyncio.FIRST_COMPLETED)
            return (normal_query if normal_query.done() else long_query).result()
        finally:
            normal_query.cancel()

    async def _ask_with_long_timeout(self, question: _Question) -> AddressRecords | _Failure:
        try:
            async with self._long_timeout.borrow() as dns:
                return await _ask(dns, *question)
        except AresError:  # no descriptors for a new resolver; the normal query continues
            await asyncio.sleep(_SLOW_SECONDS)
            return _Failure(ARES_ETIMEOUT, "")


async def _ask(
    dns: aiodns.DNSResolver, name: str, family: socket.AddressFamily
) -> AddressRecords | _Failure:
    try:
        answer = await dns.getaddrinfo(name, family, type=socket.SOCK_STREAM)
    except DNSError as error:
        return _Failure(*error.args)
    if not answer.nodes:
        return _Failure(ARES_ENODATA, "")
    ttls = [node.ttl for node in answer.nodes] + [alias.ttl for alias in answer.cnames]
    return AddressRecords([ip_address(node.addr[0].decode()) for node in answer.nodes], min(ttls))


def _conclude(
    host: str, ipv4: AddressRecords | _Failure, ipv6: AddressRecords | _Failure
) -> AddressRecords | None:
    """Combines the two results. A name has no address only if both answers say so."""
    if isinstance(ipv4, AddressRecords):
        if isinstance(ipv6, AddressRecords):
            return AddressRecords(ipv4.addresses + ipv6.addresses, min(ipv4.ttl, ipv6.ttl))
        return ipv4
    failures = [one for one in (ipv4, ipv6) if isinstance(one, _Failure)]
    for failure in failures:
        if failure.code in _NOT_ASKED:
            raise OwnFault(f"cannot ask the name servers: {failure.reason}")
    if isinstance(ipv6, AddressRecords):
        # If the IPv4 query failed, use the IPv6 addresses, but cache them only briefly.
        return ipv6 if ipv4.code in _NO_RECORD else AddressRecords(ipv6.addresses, min(ipv6.ttl, 1))
    for failure in failures:
        if failure.code == ARES_ETIMEOUT:
            return None
        if failure.code not in _NO_RECORD:
            raise LookupFailed(f"DNS lookup of {host} failed: {failure.reason}.")
    raise NoAddress(f"DNS lookup of {host} failed: the name has no address.")
