"""Runs the sweeps: after pauses and erasures, and for retention."""

from hookwell.actions.context import Context
from hookwell.store.sweeps import SWEEPS

_IDLE_SECONDS = 10.0


class Janitor:
    name = "cleanup"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self.wake = context.signals.sweeps

    async def round(self) -> float:
        context = self._context
        found = False
        for job in SWEEPS:
            found |= await context.database.write(job, context.settings.policy, context.clock())
        return 0 if found else _IDLE_SECONDS
