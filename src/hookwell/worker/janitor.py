"""Runs the sweeps: after pauses and erasures, and for retention."""

from hookwell.actions.context import Context
from hookwell.store import sweeps

_IDLE_SECONDS = 3.0


class Janitor:
    name = "cleanup"
    patience = 60.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self.wake = context.signals.sweeps

    async def round(self) -> float:
        context, policy = self._context, self._context.settings.policy
        found = False
        for sweep in sweeps.SWEEPS:
            found |= await context.database.write(sweeps.run, sweep, policy, context.clock())
        return 0 if found else _IDLE_SECONDS
