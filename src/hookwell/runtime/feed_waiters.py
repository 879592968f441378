"""Wakes the feed requests that are waiting for new events (long polling).

A waiting request runs no query. A publish on this node wakes its account's waiters directly. For
everything else, one poll every 0.4 seconds serves all waiters: it reads which accounts have new
events, and whether any token was revoked. Every five seconds, the feeds and tokens of all waiters
are checked, with one query for each kind.
"""

import asyncio
import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import structlog

from hookwell.domain.errors import RateLimited, Unavailable
from hookwell.domain.event.feed import FeedPosition
from hookwell.domain.times import Clock
from hookwell.runtime.authentication import Authenticator
from hookwell.store.db.database import Database
from hookwell.store.db.pools import TIMEOUT_SECONDS
from hookwell.store.events import feeds

_CHECK_ALL_SECONDS = 5  # catches changes that polls cannot see, such as a database restore
_AFTER_REVOKING_SECONDS = 1.5  # a revoked token stays in the cache for most of this time


class Suspects(NamedTuple):
    """What may have changed since the previous poll."""

    accounts: set[str] | None  # None means all accounts
    tokens: bool  # whether any token may have been revoked


class FeedChanges:
    """Narrows down which feeds may have changed, so a poll is cheap however many requests wait.

    It follows new events by pk. A missing pk may belong to a transaction that has not committed
    yet, so it is requested again in later polls.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._newest_pk = 0
        self._gaps: dict[int, float] = {}  # for each missing pk, the time until which it may appear
        self._revocations = -1
        self._checked_all_at = self._revoked_at = self._lost_track_at = -math.inf

    async def since_last_time(self) -> Suspects:
        news = await self._database.read(feeds.news, self._newest_pk, list(self._gaps))
        now = time.monotonic()
        gaps = dict.fromkeys(news.span, now + TIMEOUT_SECONDS) | self._gaps
        self._gaps = {pk: end for pk, end in gaps.items() if end > now and pk not in news.accounts}
        if news.revocations != self._revocations:
            self._revocations, self._revoked_at = news.revocations, now
        if news.span.start != self._newest_pk + 1:
            self._lost_track_at = now
        # A poll reads at most 2,000 new events. If it skipped some, any of them may be uncommitted,
        # so all feeds are checked for as long as a commit can take.
        is_whole = now - self._lost_track_at >= TIMEOUT_SECONDS
        self._newest_pk = news.span.stop - 1
        if now - self._checked_all_at >= _CHECK_ALL_SECONDS:
            self._checked_all_at = now
            return Suspects(None, tokens=True)
        accounts = set(filter(None, news.accounts.values())) if is_whole else None
        return Suspects(accounts, tokens=now - self._revoked_at < _AFTER_REVOKING_SECONDS)


MAX_PER_ACCOUNT = 64

_POLL_SECONDS = 0.4  # so an event from another node appears within half a second

log = structlog.get_logger()


@dataclass(eq=False, slots=True)
class Waiter:
    credential: str
    # The end of the feed at the request's last read, or None while it is reading.
    end: FeedPosition | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class FeedWaiters:
    """The feed requests that are open on this node."""

    def __init__(
        self, database: Database, authenticator: Authenticator, clock: Clock, limit: int
    ) -> None:
        self._clock = clock
        self._database = database
        self._authenticator = authenticator
        self._changes = FeedChanges(database)
        self._by_account: dict[str, set[Waiter]] = {}
        self._still_reading: set[str] = set()  # accounts for the next poll to check
        self._expiries: dict[Waiter, int] = {}  # for the waiters whose token expires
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
        """Makes all waiting requests respond now, so that they do not delay a shutdown."""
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
                # Each request then reads its own feed, and reports any error to its client.
                self.wake(list(self._by_account))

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
