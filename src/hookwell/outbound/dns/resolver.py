"""Finds the addresses of a webhook's host that the address rule allows, and caches them."""

import asyncio
import time
from collections.abc import Sequence
from typing import Generic, TypeVar, cast
from weakref import WeakKeyDictionary

from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.http.addresses import Address, AddressRule
from hookwell.domain.http.outcomes import NAME_SERVERS_FAIL, OwnFault
from hookwell.domain.http.urls import Endpoint
from hookwell.outbound.dns.lookups import AddressRecords, LookupFailed, Lookups, NoAddress
from hookwell.outbound.dns.name_server_check import ControlQuestion, NameServerCheck

_MAX_ADDRESSES = 8
_MAX_CACHED_HOSTS = 20_000
_MAX_CACHE_SECONDS = 30
# A lookup is shared only for this long. c-ares retries less and less often, so an old lookup would
# be slow to notice that a name server is back.
_SHARED_SECONDS = 2
_FAILURE_SECONDS = 1  # failures are cached, or each delivery of a backlog would ask again
_SLOW_SECONDS = 0.25

T = TypeVar("T")


class BlockedAddress(NoAddress):
    def __init__(self, host: str, address: Address, block_reason: str) -> None:
        subject = f"{host} is" if host == str(address) else f"{host} resolves to"
        reason = f"Blocked address: {subject} {block_reason}, which webhooks cannot reach."
        super().__init__(reason)
        self.address = address


class LookupTimedOut(NoAddress):
    def __init__(self, host: str) -> None:
        super().__init__(f"DNS lookup of {host} timed out: its name server did not answer.")


# A lookup returns at least one address, or raises `NoAddress` or `OwnFault`. It returns None if
# c-ares gave up, which happens early when answers are usually quick. The caller should then ask
# again until its own deadline.
Lookup = asyncio.Task[tuple[str, ...] | None]


class _Cache(Generic[T]):
    def __init__(self) -> None:
        self._entries = BoundedCache[str, tuple[float, T]](_MAX_CACHED_HOSTS)

    def get(self, host: str) -> T | None:
        entry = self._entries.get(host)
        return entry[1] if entry and time.monotonic() < entry[0] else None

    def put(self, host: str, value: T, seconds: float) -> None:
        self._entries.put(host, (time.monotonic() + seconds, value))

    def drop(self, host: str) -> None:
        self._entries.discard(host)


class Resolver:
    """Resolves hosts asynchronously, so that a dead name server does not block other lookups.

    Where a method has the argument `fresh`, it bypasses the caches and any running lookup.
    """

    def __init__(self, rule: AddressRule, servers: Sequence[str], timeout: float) -> None:
        self._rule = rule
        self._timeout = timeout
        self._lookups = Lookups(servers, timeout)
        self._addresses = _Cache[tuple[str, ...]]()
        self._failures = _Cache[str]()
        self._running: dict[Lookup, float] = {}  # with their start times
        self._newest: dict[str, Lookup] = {}
        self._check = NameServerCheck(self._lookups)
        self._questions = WeakKeyDictionary[Lookup, ControlQuestion]()

    def known(self, endpoint: Endpoint, fresh: bool = False) -> tuple[str, ...] | None:
        """Returns the addresses if no lookup is needed. Raises `NoAddress` if there are none."""
        host = endpoint.host
        if not fresh:
            if addresses := self._addresses.get(host):
                return addresses
            if failure := self._failures.get(host):
                raise NoAddress(failure)
        if endpoint.address is None:
            return None
        addresses = self._admit(host, [endpoint.address])
        self._addresses.put(host, addresses, _MAX_CACHE_SECONDS)
        return addresses

    def lookup(self, host: str, fresh: bool = False) -> Lookup:
        """Starts or joins a lookup. Callers share the task, so none of them may cancel it."""
        now, newest = time.monotonic(), self._newest.get(host)
        if fresh or newest is None or now - self._running[newest] > _SHARED_SECONDS:
            lookup = self._newest[host] = asyncio.create_task(self._look_up(host))
            self._running[lookup] = now
            lookup.add_done_callback(self._running.pop)
            # Retrieve any exception, because all callers may have stopped waiting by then.
            lookup.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._newest[host]

    def timeout_error(self, host: str, lookup: Lookup) -> LookupTimedOut | OwnFault:
        """Returns the error for a caller that timed out, given the first lookup it waited for."""
        question = self._questions.get(lookup)
        if question and question.went_unanswered:
            return OwnFault(NAME_SERVERS_FAIL)
        return LookupTimedOut(host)

    @property
    def lookups_running(self) -> int:
        return len(self._running)

    async def allowed_addresses(self, endpoint: Endpoint, fresh: bool = False) -> tuple[str, ...]:
        """Returns at least one address, or raises `NoAddress` or `OwnFault`."""
        if addresses := self.known(endpoint, fresh):
            return addresses
        lookup = first = self.lookup(endpoint.host, fresh)
        try:
            async with asyncio.timeout(self._timeout):
                while not (addresses := await asyncio.shield(lookup)):
                    lookup = self.lookup(endpoint.host)
        except TimeoutError:
            raise self.timeout_error(endpoint.host, first) from None
        return addresses

    async def close(self) -> None:
        for lookup in self._running:
            lookup.cancel()
        self._check.close()
        await self._lookups.close()

    async def _look_up(self, host: str) -> tuple[str, ...] | None:
        def is_newest() -> bool:  # an older lookup must not overwrite what a newer one found
            return self._newest.get(host) is lookup

        lookup = asyncio.current_task()
        try:
            if (records := await self._find(host)) is None:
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

    async def _find(self, host: str) -> AddressRecords | None:
        """Looks up a host, and checks the name servers if the lookup is slow or fails."""
        lookup = cast(Lookup, asyncio.current_task())

        def ask() -> ControlQuestion:
            question = self._questions[lookup] = self._check.ask()
            return question

        when_slow = asyncio.get_running_loop().call_later(_SLOW_SECONDS, ask)
        try:
            return await self._lookups.find(host)
        except LookupFailed:
            when_slow.cancel()
            if await asyncio.shield(ask().task):
                raise
            raise OwnFault(NAME_SERVERS_FAIL) from None
        finally:
            when_slow.cancel()

    def _admit(self, host: str, found: Sequence[Address]) -> tuple[str, ...]:
        """Returns the addresses that the rule allows. Raises `BlockedAddress` if there are none."""
        reasons = {address: self._rule.block_reason(address) for address in found}
        allowed = [address for address, block_reason in reasons.items() if block_reason is None]
        if not allowed:
            raise BlockedAddress(host, found[0], str(reasons[found[0]]))
        # Keep some addresses of each IP version, because this machine may be able to use only one.
        return tuple(
            str(address)
            for version in (4, 6)
            for address in [one for one in allowed if one.version == version][:_MAX_ADDRESSES]
        )
