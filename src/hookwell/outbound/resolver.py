"""Finds the addresses of a webhook's host that the address rule allows."""

import asyncio
import socket
import time
from collections.abc import Sequence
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

from hookwell.domain.addresses import Address, AddressRule
from hookwell.domain.outcomes import OwnFault
from hookwell.domain.urls import Endpoint
from hookwell.settings import HostPort

_MAX_ADDRESSES = 8
_MAX_CACHED_HOSTS = 20_000
_MAX_CACHE_SECONDS = 30


class NoAddress(Exception):
    def __init__(self, reason: str, *, timed_out: bool = False) -> None:
        super().__init__(reason)
        self.timed_out = timed_out


class Blocked(NoAddress):
    def __init__(self, host: str, address: Address, objection: str) -> None:
        subject = f"{host} is" if host == str(address) else f"{host} resolves to"
        super().__init__(f"Blocked address: {subject} {objection}, which webhooks cannot reach.")
        self.address = address


class Resolver:
    """Lookups are asynchronous, so a dead name server ties up nothing that others need."""

    def __init__(self, rule: AddressRule, servers: Sequence[HostPort], timeout: float) -> None:
        self._rule = rule
        self._timeout = timeout
        self._dns = aiodns.DNSResolver([str(server) for server in servers] or None)
        self._cache: dict[str, tuple[float, tuple[str, ...]]] = {}
        self._lookups: dict[str, asyncio.Task[tuple[str, ...] | None]] = {}

    async def allowed_addresses(self, endpoint: Endpoint) -> tuple[str, ...]:
        """At least one, or raises NoAddress."""
        host = endpoint.host
        if (cached := self._cache.get(host)) and time.monotonic() < cached[0]:
            return cached[1]
        if endpoint.address is not None:
            return self._admit(host, [endpoint.address], _MAX_CACHE_SECONDS)
        try:
            async with asyncio.timeout(self._timeout):
                # c-ares gives up early where answers are usually quick. The deadline is ours.
                while not (addresses := await asyncio.shield(self._shared_lookup(host))):
                    pass
        except TimeoutError:
            reason = f"DNS lookup of {host} timed out: its name server did not answer."
            raise NoAddress(reason, timed_out=True) from None
        return addresses

    async def close(self) -> None:
        for lookup in self._lookups.values():
            lookup.cancel()
        await self._dns.close()

    def _shared_lookup(self, host: str) -> asyncio.Task[tuple[str, ...] | None]:
        lookup = self._lookups.get(host)
        if lookup is None:
            lookup = self._lookups[host] = asyncio.create_task(self._look_up(host))
            # Everyone may have stopped waiting by the time it fails.
            lookup.add_done_callback(lambda task: task.cancelled() or task.exception())
        return lookup

    async def _look_up(self, host: str) -> tuple[str, ...] | None:
        try:
            answer = await self._dns.getaddrinfo(host, type=socket.SOCK_STREAM)
        except DNSError as error:
            code, reason = error.args
            if code == ARES_ETIMEOUT:
                return None
            if code in (ARES_ECONNREFUSED, ARES_ENOMEM):
                raise OwnFault(f"cannot ask the name servers: {reason}") from None
            if code in (ARES_ENOTFOUND, ARES_ENODATA):
                reason = "the name has no address"
            raise NoAddress(f"DNS lookup of {host} failed: {reason}.") from None
        finally:
            del self._lookups[host]
        if not answer.nodes:
            raise NoAddress(f"DNS lookup of {host} failed: the name has no address.")
        found = [ip_address(node.addr[0].decode()) for node in answer.nodes]
        lifetimes = [node.ttl for node in answer.nodes] + [alias.ttl for alias in answer.cnames]
        return self._admit(host, found, min(*lifetimes, _MAX_CACHE_SECONDS))

    def _admit(self, host: str, found: Sequence[Address], seconds: float) -> tuple[str, ...]:
        objections = {address: self._rule.objection(address) for address in found}
        allowed = [address for address, objection in objections.items() if objection is None]
        if not allowed:
            raise Blocked(host, found[0], str(objections[found[0]]))
        # Each family keeps some, as this machine may have a route for only one of them.
        addresses = tuple(
            str(address)
            for version in (4, 6)
            for address in [one for one in allowed if one.version == version][:_MAX_ADDRESSES]
        )
        if len(self._cache) >= _MAX_CACHED_HOSTS:
            self._cache.clear()
        self._cache[host] = (time.monotonic() + seconds, addresses)
        return addresses
