"""Wakes the lanes whose hold has ended, or whose block after a takeover has ended.

It runs on every node that delivers, twice a second and whenever a hold is lifted. With very many
lanes on hold it runs less often, but at least every ten seconds.
"""

import time

from hookwell.runtime.context import Context
from hookwell.store.dispatch import takeovers
from hookwell.store.queue import holds, lanes

_POLL_SECONDS = 0.5
_REST_PER_SECOND_SPENT = 20  # each round reads all the lanes that are on hold


class HoldWatcher:
    name = "holds"
    stuck_after_seconds = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self.wake = context.signals.holds
        self._block_timer = takeovers.BlockTimer()

    async def round(self) -> float:
        await self._end_blocks()
        context, began = self._context, time.monotonic()
        free_again = await context.database.read(holds.lanes_to_wake, context.clock())
        if not free_again:
            return min(10, max(_POLL_SECONDS, _REST_PER_SECOND_SPENT * (time.monotonic() - began)))
        await context.database.write(lanes.wake, free_again, context.clock())
        context.signals.new_work(free_again)
        return 0

    async def _end_blocks(self) -> None:
        context = self._context
        blocks = await context.database.read(takeovers.blocks)
        if ended := self._block_timer.ended(blocks, context.clock.elapsed()):
            woken = await context.database.write(takeovers.unblock, ended, context.clock())
            context.signals.new_work(woken)
