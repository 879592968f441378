"""Finds the addresses of a webhook's host that the address rule allows, and caches them."""

import asyncio
import time
from collections.abc import Sequence
from typing import Generic, TypeVar

from hookwell.domain.http.addresses import Address, AddressRule
from hookwell.domain.http.urls import Endpoint
from hookwell.outbound.lookups import Lookups, NoAddress
from hookwell.setting_types import HostPort

_MAX_ADDRESSES = 8
_MAX_CACHED_HOSTS = 20_000
_MAX_CACHE_SECONDS = 30
_FAILURE_SECONDS = 1  # or each delivery of a backlog would ask again

T = TypeVar("T")


class Blocked(NoAddress):
    def __init__(self, host: str, address: Address, objection: str) -> None:
        subject = f"{host} is" if host == str(address) else f"{host} resolves to"
        super().__init__(f"Blocked address: {subject} {objection}, which webhooks cannot reach.")
        self.address = address


class _Cache(Generic[T]):
    def __init__(self) -> None:
        self._entries: dict[str, tuple[float, T]] = {}

    def get(self, host: str) -> T | None:
        entry = self._entries.get(host)
        return entry[1] if entry and time.monotonic() < entry[0] else None

    def put(self, host: str, value: T, seconds: float) -> None:
        if len(self._entries) >= _MAX_CACHED_HOSTS:
            self._entries.clear()
        self._entries[host] = (time.monotonic() + seconds, value)

    def drop(self, host: str) -> None:
        self._entries.pop(host, None)


class Resolver:
    """Lookups are asynchronous, so a dead name server ties up nothing that others need."""

    def __init__(self, rule: AddressRule, servers: Sequence[HostPort], timeout: float) -> None:
        self._rule = rule
        self._timeout = timeout
        self._lookups = Lookups(servers, timeout)
        self._addresses = _Cache[tuple[str, ...]]()
        self._failures = _Cache[str]()
        self._running: set[asyncio.Task[tuple[str, ...] | None]] = set()
        self._newest: dict[str, asyncio.Task[tuple[str, ...] | None]] = {}

    async def allowed_addresses(self, endpoint: Endpoint, fresh: bool = False) -> tuple[str, ...]:
        """At least one, or raises NoAddress. `fresh` takes nothing that was asked for earlier."""
        host = endpoint.host
        if not fresh:
            if addresses := self._addresses.get(host):
                return addresses
            if reason := self._failures.get(host):
                raise NoAddress(reason)
        if endpoint.address is not None:
            addresses = self._admit(host, [endpoint.address])
            self._addresses.put(host, addresses, _MAX_CACHE_SECONDS)
            return addresses
        try:
            async with asyncio.timeout(self._timeout):
                # c-ares gives up early where answers are usually quick. The deadline is ours.
                while not (addresses := await asyncio.shield(self._shared_lookup(host, fresh))):
                    fresh = False
        except TimeoutError:
            reason = f"DNS lookup of {host} timed out: its name server did not answer."
            raise NoAddress(reason, timed_out=True) from None
        return addresses

    async def close(self) -> None:
        for lookup in self._running:
            lookup.cancel()
        await self._lookups.close()

    def _shared_lookup(self, host: str, fresh: bool) -> asyncio.Task[tuple[str, ...] | None]:
        if fresh or host not in self._newest:
            lookup = self._newest[host] = asyncio.create_task(self._look_up(host))
            self._running.add(lookup)
            lookup.add_done_callback(self._running.discard)
            # Everyone may have stopped waiting by the time it fails.
            lookup.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._newest[host]

    async def _look_up(self, host: str) -> tuple[str, ...] | None:
        def is_newest() -> bool:  # an older lookup must not overwrite what a newer one found
            return self._newest.get(host) is lookup

        lookup = asyncio.current_task()
        try:
            if (records := await self._lookups.find(host)) is None:
                return None
            addresses = self._admit(host, records.addresses)
            if is_newest():
                self._addresses.put(host, addresses, min(records.ttl, _MAX_CACHE_SECONDS))
                self._failures.drop(host)
            return addresses
        except NoAddress as failure:
            if is_newest():
                self._failures.put(host, str(failure), _FAILURE_SECONDS)
            raise
        finally:
            if is_newest():
                del self._newest[host]

    def _admit(self, host: str, found: Sequence[Address]) -> tuple[str, ...]:
        objections = {address: self._rule.objection(address) for address in found}
        allowed = [address for address, objection in objections.items() if objection is None]
        if not allowed:
            raise Blocked(host, found[0], str(objections[found[0]]))
        # Each family keeps some, as this machine may have a route for only one of them.
        return tuple(
            str(address)
            for version in (4, 6)
            for address in [one for one in allowed if one.version == version][:_MAX_ADDRESSES]
        )
