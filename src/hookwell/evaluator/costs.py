"""Tells whose filters or templates cost too much to share a process with everyone's.

They cost CPU time, and the bodies that they make cost the database, which keeps each for the log.
"""

from collections.abc import Hashable

BODY_BYTES_PER_SECOND = 3_000_000

_BODY_BYTES_AT_ONCE = 300_000
# A task may take this much CPU time, and more for its size. Beyond that is debt, which is slowly
# forgiven.
FREE_SECONDS = 0.001
_FREE_SECONDS_PER_SOURCE, _FREE_SECONDS_PER_BYTE = 0.0001, 20e-9
FREE_SECONDS_TO_COMPILE = 0.002  # for each filter, which happens once
_COSTLY_FROM, _MOST_DEBT = 0.02, 0.08
_FORGIVEN_PER_SECOND = 0.001
# On a busy machine, some of thousands of cheap tasks seem to take milliseconds.
_FORGIVEN_PER_CHEAP_TASK = 0.00005


def allowance_for_size(data_size: int, sources: int) -> float:
    """The CPU seconds that cheap filters may take, as there are many or the event is large."""
    return data_size * _FREE_SECONDS_PER_BYTE + sources * _FREE_SECONDS_PER_SOURCE


class _Debts:
    def __init__(self, forgiven_per_second: float, most: float) -> None:
        self._rate, self._most = forgiven_per_second, most
        self._clear_at: dict[Hashable, float] = {}

    def of(self, tenant: Hashable, now: float) -> float:
        debt = (self._clear_at.get(tenant, now) - now) * self._rate
        if debt <= 0:
            self._clear_at.pop(tenant, None)
        return max(debt, 0)

    def add(self, tenant: Hashable, amount: float, now: float) -> None:
        self._clear_at[tenant] = now + min(self.of(tenant, now) + amount, self._most) / self._rate


class Costs:
    """Times are seconds on the monotonic clock."""

    def __init__(self) -> None:
        self._seconds = _Debts(_FORGIVEN_PER_SECOND, _MOST_DEBT)
        self._bytes = _Debts(BODY_BYTES_PER_SECOND, most=BODY_BYTES_PER_SECOND)

    def charge(
        self, tenant: Hashable, seconds: float, data_size: int, now: float, sources: int = 1
    ) -> None:
        excess = seconds - FREE_SECONDS - allowance_for_size(data_size, sources)
        if excess > 0:
            self._seconds.add(tenant, excess, now)
        elif 0 < self._seconds.of(tenant, now) <= _COSTLY_FROM:
            self._seconds.add(tenant, -_FORGIVEN_PER_CHEAP_TASK, now)

    def charge_body(self, tenant: Hashable, size: int, now: float) -> None:
        self._bytes.add(tenant, size, now)

    def is_costly(self, tenant: Hashable, now: float) -> bool:
        return (
            self._seconds.of(tenant, now) > _COSTLY_FROM
            or self._bytes.of(tenant, now) > _BODY_BYTES_AT_ONCE
        )
