"""Makes the deliveries that a large publish left for later, one short transaction at a time."""

import asyncio

from hookwell.actions.signals import Signals
from hookwell.domain.times import Clock
from hookwell.store import fan_outs
from hookwell.store.database import Database

_ALL_EVENTS = range(2**63)


class Spreader:
    def __init__(self, database: Database, signals: Signals, clock: Clock) -> None:
        self._database = database
        self._signals = signals
        self._clock = clock
        # However many publishes wait here, they take one place in the queue for a writer.
        self._one_at_a_time = asyncio.Lock()

    async def spread(self, event_pks: range) -> None:
        while await self._spread_some(event_pks):
            pass

    async def spread_leftovers(self) -> bool:
        """Of publishes that were cut off. Returns whether there may be more."""
        if self._one_at_a_time.locked() or not await self._database.read(fan_outs.any_left):
            return False
        return await self._spread_some(_ALL_EVENTS)

    async def _spread_some(self, event_pks: range) -> bool:
        async with self._one_at_a_time:
            woken, more = await self._database.write(
                fan_outs.spread_some, event_pks[0], event_pks[-1], self._clock()
            )
        self._signals.new_work(woken)
        return more
