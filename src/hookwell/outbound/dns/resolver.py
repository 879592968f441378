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
from hookwell.outbound.dns.lookups import LookupFailed, Lookups, NoAddress, Records
from hookwell.outbound.dns.name_server_check import ControlQuestion, NameServerCheck

_MAX_ADDRESSES = 8
_MAX_CACHED_HOSTS = 20_000
_MAX_CACHE_SECONDS = 30
# c-ares asks again ever more rarely, so an old lookup would be slow to see a name server return.
_SHARED_SECONDS = 2
_FAILURE_SECONDS = 1  # or each delivery of a backlog would ask again
_SLOW_SECONDS = 0.25

T = TypeVar("T")


class Blocked(NoAddress):
    def __init__(self, host: str, address: Address, objection: str) -> None:
        subject = f"{host} is" if host == str(address) else f"{host} resolves to"
        reason = f"Blocked address: {subject} {objection}, which webhooks cannot reach."
        super().__init__(reason)
        self.address = address


class LookupTimedOut(NoAddress):
    def __init__(self, host: str) -> None:
        super().__init__(f"DNS lookup of {host} timed out: its name server did not answer.")


# It gives at least one address, or fails with NoAddress or OwnFault. None means that c-ares gave
# up, which it does early where answers are usually quick: the deadline is the caller's, who should
# ask again until then.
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
    """Lookups are asynchronous, so a dead name server ties up nothing that others need."""

    def __init__(self, rule: AddressRule, servers: Sequence[str], timeout: float) -> None:
        self._rule = rule
        self._timeout = timeout
        self._lookups = Lookups(servers, timeout)
        self._addresses = _Cache[tuple[str, ...]]()
        self._failures = _Cache[str]()
        self._running: dict[Lookup, float] = {}  # since when
        self._newest: dict[str, Lookup] = {}
        self._check = NameServerCheck(self._lookups)
        self._questions = WeakKeyDictionary[Lookup, ControlQuestion]()

    def known(self, endpoint: Endpoint, fresh: bool = False) -> tuple[str, ...] | None:
        """The addresses, if they need no lookup. Raises NoAddress if there are known to be none.

        `fresh`, here and below, takes nothing that was asked for earlier.
        """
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
        """It is shared by all who ask for the host meanwhile, so none of them may cancel it."""
        now, newest = time.monotonic(), self._newest.get(host)
        if fresh or newest is None or now - self._running[newest] > _SHARED_SECONDS:
            lookup = self._newest[host] = asyncio.create_task(self._look_up(host))
            self._running[lookup] = now
            lookup.add_done_callback(self._running.pop)
            # Everyone may have stopped waiting by the time it fails.
            lookup.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._newest[host]

    def timeout_error(self, host: str, lookup: Lookup) -> LookupTimedOut | OwnFault:
        """For a caller whose deadline has come, with the first lookup that it waited for."""
        question = self._questions.get(lookup)
        if question and question.went_unanswered:
            return OwnFault(NAME_SERVERS_FAIL)
        return LookupTimedOut(host)

    @property
    def lookups_running(self) -> int:
        return len(self._running)

    async def allowed_addresses(self, endpoint: Endpoint, fresh: bool = False) -> tuple[str, ...]:
        """At least one, or raises NoAddress or OwnFault."""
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

    async def _find(self, host: str) -> Records | None:
        """Checks the name servers if they fail, and already while they are slow."""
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
