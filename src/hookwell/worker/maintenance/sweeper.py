"""Runs the sweeps of `store/maintenance/sweeps.py`: after pauses and erasures, and for retention.

It runs on every node that delivers, when a webhook has changed and otherwise every three seconds.
"""

from hookwell.domain.times import Clock
from hookwell.runtime.context import Context
from hookwell.store.maintenance import sweeps

_IDLE_SECONDS = 3.0
# A sweep that finds work runs up to this many times in a row. Otherwise, under load, the sweeps
# that find nothing would take most of the transactions that retention needs.
_REPEATS = 8


class Sweeper:
    name = "cleanup"
    stuck_after_seconds = 60.0

    def __init__(self, context: Context, retention_clock: Clock) -> None:
        self._sweeps: dict[sweeps.Sweep, Clock] = dict.fromkeys(sweeps.FOLLOW_UPS, context.clock)
        self._sweeps |= dict.fromkeys(sweeps.RETENTION, retention_clock)
        self._context = context
        self.wake = context.signals.sweeps

    async def round(self) -> float:
        context, policy = self._context, self._context.settings.policy
        found = False
        for sweep, clock in self._sweeps.items():
            for _ in range(_REPEATS):
                if not await context.database.write(sweeps.run, sweep, policy, clock()):
                    break
                found = True
        return 0 if found else _IDLE_SECONDS
