"""Expands the fan-out notes that large publishes leave, in one short transaction after another.

`store/publish/fan_outs.py` explains the notes.
"""

import asyncio
from weakref import WeakValueDictionary

from hookwell.domain.times import Clock
from hookwell.runtime.signals import Signals
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.db.database import Database
from hookwell.store.publish import fan_outs


class FanOutExpander:
    def __init__(self, database: Database, signals: Signals, clock: Clock) -> None:
        self._database = database
        self._signals = signals
        self._clock = clock
        self._account_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._in_progress: list[range] = []

    async def expand(self, database: Database, account: str, event_pks: range) -> None:
        """Expands the notes of these events, using the account's share of the writer.

        An account's requests are expanded one at a time, so that the oldest finishes first.
        """
        self._in_progress.append(event_pks)
        try:
            async with self._account_locks.setdefault(account, asyncio.Lock()):
                while await self._expand_some(database.for_tenant(account), event_pks):
                    pass
        finally:
            self._in_progress.remove(event_pks)

    async def expand_all_of(self, database: Database, account: str) -> None:
        def waiting(conn: Connection) -> range:
            found = accounts.find(conn, account)
            return fan_outs.waiting(conn, found.pk) if found else range(0)

        if event_pks := await database.read(waiting):
            await self.expand(database, account, event_pks)

    async def expand_all(self, database: Database) -> None:
        """Expands the notes of all accounts, using the caller's share of the writer."""
        event_pks = await database.read(fan_outs.waiting)
        while event_pks and await self._expand_some(database, event_pks):
            pass

    async def expand_leftovers(self) -> bool:
        """Expands some notes that an interrupted publish left, and returns whether it found any."""
        event_pks = await self._database.read(fan_outs.waiting)
        if not event_pks or any(event_pks[0] in one for one in self._in_progress):
            return False
        await self._expand_some(self._database, event_pks)
        return True

    async def _expand_some(self, database: Database, event_pks: range) -> bool:
        """Runs one transaction, and returns whether notes remain in the range."""
        woken, more = await database.write(fan_outs.expand_some, event_pks, self._clock())
        self._signals.new_work(woken)
        return more
