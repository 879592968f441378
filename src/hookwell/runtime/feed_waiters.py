"""The requests that are waiting on a feed."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import structlog

from hookwell.domain.errors import RateLimited, Unavailable
from hookwell.domain.event.feed import FeedPosition
from hookwell.domain.times import Clock
from hookwell.runtime.authentication import Authenticator
from hookwell.runtime.feed_changes import FeedChanges
from hookwell.store.db.database import Database
from hookwell.store.db.fair_semaphore import working_for
from hookwell.store.log import feeds

MAX_PER_ACCOUNT = 64

_POLL_SECONDS = 0.4  # so that what another node publishes shows within half a second

log = structlog.get_logger()


@dataclass(eq=False, slots=True)
class Waiter:
    credential: str
    end: FeedPosition | None = None  # of the feed, as it last read it. None while it is reading
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class FeedWaiters:
    """A publish here wakes its account's waiters. One poll for them all finds any other change."""

    def __init__(
        self, database: Database, authenticator: Authenticator, clock: Clock, limit: int
    ) -> None:
        self._clock = clock
        self._database = database
        self._authenticator = authenticator
        self._changes = FeedChanges(database)
        self._by_account: dict[str, set[Waiter]] = {}
        self._still_reading: set[str] = set()  # accounts for the next poll to check
        self._expiries: dict[Waiter, int] = {}  # of those whose token expires
        self._count = 0
        self._polling: asyncio.Task[None] | None = None
        self.limit = limit  # over all accounts
        self.dismissed = False

    @contextmanager
    def waiting_for(self, account: str, credential: str) -> Iterator[Waiter]:
        if self._count >= self.limit:
            raise Unavailable("Too many feed requests are open. Try again shortly.")
        waiting, waiter = self._by_account.setdefault(account, set()), Waiter(credential)
        if len(waiting) >= MAX_PER_ACCOUNT:
            raise RateLimited(f"An account may have {MAX_PER_ACCOUNT} feed requests open at once.")
        waiting.add(waiter)
        if expiry := self._authenticator.expiry_of(credential):
            self._expiries[waiter] = expiry
        self._count += 1
        if not self.dismissed and (self._polling is None or self._polling.done()):
            with working_for(None):
                self._polling = asyncio.create_task(self._keep_polling())
        try:
            yield waiter
        finally:
            self._count -= 1
            waiting.remove(waiter)
            self._expiries.pop(waiter, None)
            if not waiting:
                del self._by_account[account]

    def wake(self, accounts: Iterable[str]) -> None:
        if not self._by_account:
            return
        for account in self._by_account.keys() & accounts:
            for waiter in self._by_account[account]:
                waiter.woken.set()

    def dismiss(self) -> None:
        """Has them all answer now, so that none holds up a stop."""
        self.dismissed = True
        self.wake(list(self._by_account))
        if self._polling:
            self._polling.cancel()

    async def _keep_polling(self) -> None:
        loop = asyncio.get_running_loop()
        began = loop.time()
        while self._by_account:
            await asyncio.sleep(began + _POLL_SECONDS - loop.time())
            began = loop.time()
            try:
                await self._poll()
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("polling the feeds failed")
                self.wake(
                    list(self._by_account)
                )  # each reads for itself, and reports what it meets

    async def _poll(self) -> None:
        now = self._clock()
        for waiter, expiry in self._expiries.items():
            if expiry <= now:
                waiter.woken.set()
        suspects, waiting = await self._changes.since_last_time(), self._by_account
        ends = set()
        accounts = set(waiting) if suspects.accounts is None else suspects.accounts
        accounts, self._still_reading = accounts | self._still_reading, set()
        for account in waiting.keys() & accounts:
            for waiter in waiting[account]:
                if waiter.end:
                    ends.add((account, waiter.end))
                else:  # its read may have begun before the change
                    self._still_reading.add(account)
        if ends:
            self.wake(await self._database.read(feeds.changed, ends))
        if suspects.tokens:
            waiters = [waiter for some in waiting.values() for waiter in some]
            ended = await self._authenticator.ended_among({one.credential for one in waiters})
            for waiter in waiters:
                if waiter.credential in ended:
                    waiter.woken.set()
