"""Accepting events."""

from collections.abc import Sequence

from hookwell.actions.context import Context
from hookwell.domain.access import Caller
from hookwell.domain.events import MAX_BATCH_EVENTS, Event, Receipt
from hookwell.store import events
from hookwell.store.group_commit import GroupCommit

# A commit holds about one full batch, where an event counts once more for each 8 KiB of data.
_BYTES_PER_WEIGHT = 8 * 1024


class Publisher:
    def __init__(self, context: Context) -> None:
        self._signals = context.signals
        self._commits: GroupCommit[Sequence[Event], events.Published] = GroupCommit(
            context.database, events.publish, max_weight=MAX_BATCH_EVENTS
        )

    async def publish(self, caller: Caller, request: Sequence[Event]) -> list[Receipt]:
        """Returns once all the events, and who is to get them, are on disk."""
        caller.require("publish")
        if not request:
            return []
        weight = len(request) + sum([len(event.data) for event in request]) // _BYTES_PER_WEIGHT
        published = await self._commits.submit(request, weight)
        self._signals.new_work(published.woken)
        return published.receipts
