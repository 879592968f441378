"""Tells whose filters or templates cost too much to share a process with everyone's."""

from collections.abc import Hashable

# A task may take this much CPU time. What it takes beyond that is debt, which is slowly forgiven.
_FREE_SECONDS, _FREE_SECONDS_PER_BYTE = 0.001, 20e-9
_COSTLY_FROM, _MOST_DEBT = 0.02, 0.08
_FORGIVEN_PER_SECOND = 0.001
# On a busy machine, some of thousands of cheap tasks seem to take milliseconds.
_FORGIVEN_PER_CHEAP_TASK = 0.00005


class Costs:
    """Times are seconds on the monotonic clock."""

    def __init__(self) -> None:
        self._clear_at: dict[Hashable, float] = {}  # when each party's debt will be gone

    def charge(self, party: Hashable, seconds: float, data_size: int, now: float) -> None:
        excess = seconds - _FREE_SECONDS - data_size * _FREE_SECONDS_PER_BYTE
        if excess > 0:
            debt = min(self._debt(party, now) + excess, _MOST_DEBT)
            self._clear_at[party] = now + debt / _FORGIVEN_PER_SECOND
        elif party in self._clear_at and 0 < self._debt(party, now) <= _COSTLY_FROM:
            self._clear_at[party] -= _FORGIVEN_PER_CHEAP_TASK / _FORGIVEN_PER_SECOND

    def is_costly(self, party: Hashable, now: float) -> bool:
        return party in self._clear_at and self._debt(party, now) > _COSTLY_FROM

    def _debt(self, party: Hashable, now: float) -> float:
        debt = (self._clear_at.get(party, now) - now) * _FORGIVEN_PER_SECOND
        if debt <= 0:
            self._clear_at.pop(party, None)
        return max(debt, 0)
