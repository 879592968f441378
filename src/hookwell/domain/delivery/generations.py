"""Lets a pause or a deletion fail any number of pending deliveries in one step.

The pause raises the webhook's *generation*. A pending delivery that was queued in an older
generation is *halted*: it is shown as failed and is never sent. The sweeper later stores it as
failed, in small batches.
"""

from typing import Any, Protocol, TypeVar

from hookwell.domain.records import DeliveryStatus

T_co = TypeVar("T_co", covariant=True)


class _Generation(Protocol[T_co]):
    def __lt__(self, other: Any, /) -> T_co: ...


def is_halted(queued_in: _Generation[T_co], generation: object) -> T_co:
    """Returns whether a pending delivery is halted. Given a column, returns the SQL condition."""
    return queued_in < generation


def shown_status(stored: DeliveryStatus, queued_in: int, generation: int) -> DeliveryStatus:
    return "failed" if stored == "pending" and is_halted(queued_in, generation) else stored
