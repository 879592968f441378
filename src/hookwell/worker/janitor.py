"""Runs the sweeps: after pauses and erasures, and for retention."""

from hookwell.actions.context import Context
from hookwell.store import sweeps

_IDLE_SECONDS = 3.0
_REPEATS = 8  # or the idle sweeps would take most of the turns that retention needs under load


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
            for _ in range(_REPEATS):
                if not await context.database.write(sweeps.run, sweep, policy, context.clock()):
                    break
                found = True
        return 0 if found else _IDLE_SECONDS
