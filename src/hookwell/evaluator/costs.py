"""Decides which tenants' filters or templates are too expensive for the quick process.

There are two costs: CPU time, and the size of the rendered bodies, which the database stores for
the log. Whatever a tenant uses beyond a free allowance becomes a debt, which shrinks over time. A
tenant is expensive while one of its debts is above a threshold.
"""

from collections.abc import Hashable

BODY_BYTES_PER_SECOND = 3_000_000

_BODY_BYTES_AT_ONCE = 300_000
# Each task may use this much CPU time for free, plus `allowance_for_size`.
FREE_SECONDS = 0.001
_FREE_SECONDS_PER_SOURCE, _FREE_SECONDS_PER_BYTE = 0.0001, 20e-9
FREE_SECONDS_TO_COMPILE = 0.002  # for each filter; a filter is compiled only once
_EXPENSIVE_FROM, _MAX_DEBT = 0.02, 0.08  # seconds of CPU time
_FORGIVEN_PER_SECOND = 0.001
# On a busy machine, a few among thousands of cheap tasks appear to take milliseconds. The other
# cheap tasks pay that debt off.
_FORGIVEN_PER_CHEAP_TASK = 0.00005


def allowance_for_size(data_size: int, sources: int) -> float:
    """Returns the extra CPU seconds that a task may use for a large event or for many filters."""
    return data_size * _FREE_SECONDS_PER_BYTE + sources * _FREE_SECONDS_PER_SOURCE


class _Debts:
    def __init__(self, forgiven_per_second: float, maximum: float) -> None:
        self._rate, self._maximum = forgiven_per_second, maximum
        self._clear_at: dict[Hashable, float] = {}

    def of(self, tenant: Hashable, now: float) -> float:
        debt = (self._clear_at.get(tenant, now) - now) * self._rate
        if debt <= 0:
            self._clear_at.pop(tenant, None)
        return max(debt, 0)

    def add(self, tenant: Hashable, amount: float, now: float) -> None:
        self._clear_at[tenant] = (
            now + min(self.of(tenant, now) + amount, self._maximum) / self._rate
        )


class Costs:
    """The debts of all tenants. `now` is in seconds on the monotonic clock."""

    def __init__(self) -> None:
        self._seconds = _Debts(_FORGIVEN_PER_SECOND, _MAX_DEBT)
        self._bytes = _Debts(BODY_BYTES_PER_SECOND, maximum=BODY_BYTES_PER_SECOND)

    def charge(
        self, tenant: Hashable, seconds: float, data_size: int, now: float, sources: int = 1
    ) -> None:
        excess = seconds - FREE_SECONDS - allowance_for_size(data_size, sources)
        if excess > 0:
            self._seconds.add(tenant, excess, now)
        elif 0 < self._seconds.of(tenant, now) <= _EXPENSIVE_FROM:
            self._seconds.add(tenant, -_FORGIVEN_PER_CHEAP_TASK, now)

    def charge_body(self, tenant: Hashable, size: int, now: float) -> None:
        self._bytes.add(tenant, size, now)

    def is_expensive(self, tenant: Hashable, now: float) -> bool:
        return (
            self._seconds.of(tenant, now) > _EXPENSIVE_FROM
            or self._bytes.of(tenant, now) > _BODY_BYTES_AT_ONCE
        )
