"""Makes the rows that a large publish left for later, one short transaction at a time."""

import asyncio
from weakref import WeakValueDictionary

from hookwell.domain.times import Clock
from hookwell.runtime.signals import Signals
from hookwell.store import Connection
from hookwell.store.admin import accounts
from hookwell.store.db.database import Database
from hookwell.store.publish import fan_outs


class FanOutExpander:
    """It writes in the account's turns, and finishes one of its requests before the next."""

    def __init__(self, database: Database, signals: Signals, clock: Clock) -> None:
        self._database = database
        self._signals = signals
        self._clock = clock
        self._by_account: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._looked_after: list[range] = []

    async def expand(self, database: Database, account: str, event_pks: range) -> None:
        self._looked_after.append(event_pks)
        try:
            async with self._by_account.setdefault(account, asyncio.Lock()):
                while await self._expand_some(database.for_tenant(account), event_pks):
                    pass
        finally:
            self._looked_after.remove(event_pks)

    async def expand_all_of(self, database: Database, account: str) -> None:
        def waiting(conn: Connection) -> range:
            found = accounts.find(conn, account)
            return fan_outs.waiting(conn, found.pk) if found else range(0)

        if event_pks := await database.read(waiting):
            await self.expand(database, account, event_pks)

    async def expand_all(self, database: Database) -> None:
        """Of every account, in the caller's turns."""
        event_pks = await database.read(fan_outs.waiting)
        while event_pks and await self._expand_some(database, event_pks):
            pass

    async def expand_leftovers(self) -> bool:
        """Of publishes that were cut off. Returns whether it found any."""
        event_pks = await self._database.read(fan_outs.waiting)
        if not event_pks or any(event_pks[0] in one for one in self._looked_after):
            return False
        await self._expand_some(self._database, event_pks)
        return True

    async def _expand_some(self, database: Database, event_pks: range) -> bool:
        woken, more = await database.write(fan_outs.expand_some, event_pks, self._clock())
        self._signals.new_work(woken)
        return more
