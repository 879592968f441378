"""Works through the selections of cancellations, and of recoveries of many webhooks."""

import time

from hookwell.domain.jobs.selection import BulkAction, Place
from hookwell.runtime.context import Context
from hookwell.store.jobs import bulk_actions, bulk_recoveries, cancellations, selections

_IDLE_SECONDS = 1.0
_WAITING_SECONDS = 0.1
_PROGRESS_SECONDS = 0.5


class BulkRunner:
    """Each step finds the next rows on a reader, and changes them in one short transaction."""

    name = "bulk"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._counted_at = 0.0
        self.wake = context.signals.bulk_actions

    async def round(self) -> float:
        rest, running = _IDLE_SECONDS, await self._context.database.read(bulk_actions.running)
        if time.monotonic() - self._counted_at >= _PROGRESS_SECONDS:
            self._counted_at = time.monotonic()
            for action in (one for one in running if one.kind == "recover"):
                await self._note_progress(action)
        for action in running:
            if action.place is None:
                rest = min(rest, _PROGRESS_SECONDS)
            else:
                step = self._cancel if action.kind == "cancel" else self._recover
                rest = min(rest, await step(action, action.place))
        return rest

    async def _cancel(self, action: BulkAction, place: Place) -> float:
        context, database = self._context, self._context.database
        found = await database.read(selections.events_after, action.selected, place)
        changed = await database.write(cancellations.step, action, found, context.clock())
        context.signals.on_change(changed)
        context.signals.new_work(changed)
        return 0

    async def _recover(self, action: BulkAction, place: Place) -> float:
        context, database, now = self._context, self._context.database, self._context.clock()
        found = await database.read(bulk_recoveries.webhooks_after, action, place, now)
        if found is None:
            return _WAITING_SECONDS
        changed = await database.write(bulk_recoveries.start_next, action, found, now)
        context.signals.webhooks_changed(changed)
        return 0

    async def _note_progress(self, action: BulkAction) -> None:
        database = self._context.database
        counted = await database.read(bulk_recoveries.progress, action)
        if counted != (action.found, action.done, False):
            await database.write(
                bulk_recoveries.store_progress, action, counted, self._context.clock()
            )
