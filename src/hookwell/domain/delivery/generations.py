"""How a pause or deletion fails any number of pending deliveries in one step.

It raises the webhook's *generation*. A pending delivery that was queued in an older one is
*halted*: it reads as failed and is never sent, though a sweep stores it as failed only later.
"""

from typing import Any, Protocol, TypeVar

from hookwell.domain.records import DeliveryStatus

T_co = TypeVar("T_co", covariant=True)


class _Generation(Protocol[T_co]):
    def __lt__(self, other: Any, /) -> T_co: ...


def is_halted(queued_in: _Generation[T_co], generation: object) -> T_co:
    """Whether a pending delivery is halted. Given a column, it returns the condition in SQL."""
    return queued_in < generation


def shown_status(stored: DeliveryStatus, queued_in: int, generation: int) -> DeliveryStatus:
    return "failed" if stored == "pending" and is_halted(queued_in, generation) else stored
