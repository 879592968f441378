"""The requests that are waiting on a feed."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hookwell.domain.errors import RateLimited, Unavailable

MAX_PER_ACCOUNT = 64


class FeedWaiters:
    def __init__(self) -> None:
        self._by_account: dict[str, set[asyncio.Event]] = {}
        self._count = 0
        self.limit = 0  # over all accounts; the server sets it by the connections it can hold
        self.dismissed = False

    @contextmanager
    def waiting_for(self, account: str) -> Iterator[asyncio.Event]:
        if self._count >= self.limit:
            raise Unavailable("Too many feed requests are open. Try again shortly.")
        waiting, published = self._by_account.setdefault(account, set()), asyncio.Event()
        if len(waiting) >= MAX_PER_ACCOUNT:
            raise RateLimited(f"An account may have {MAX_PER_ACCOUNT} feed requests open at once.")
        waiting.add(published)
        self._count += 1
        try:
            yield published
        finally:
            self._count -= 1
            waiting.remove(published)
            if not waiting:
                del self._by_account[account]

    def wake(self, accounts: Iterable[str]) -> None:
        if not self._by_account:
            return
        for account in self._by_account.keys() & accounts:
            for published in self._by_account[account]:
                published.set()

    def dismiss(self) -> None:
        """Has them all answer now, so that none holds up a stop."""
        self.dismissed = True
        self.wake(list(self._by_account))
