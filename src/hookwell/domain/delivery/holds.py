"""The record of a hold, and the limits on placing one.

During a hold, deliveries wait and lose no attempts. `store/queue/holds.py` enforces holds.
"""

from dataclasses import dataclass

from hookwell.domain.errors import ErrorList, Invalid
from hookwell.domain.names import check_label
from hookwell.domain.times import DAY

NEVER = 2**52  # The end of a hold that has none, and the due time of a lane that is on hold.
MAX_REASON_LENGTH = 1000
LONGEST_FOR_AN_ACCOUNT = 7 * DAY
MOST_FOR_AN_ACCOUNT = 100
_FURTHEST_START = 366 * DAY


@dataclass(slots=True)
class Hold:
    pk: int
    id: str
    account: str | None  # None for a hold on everything.
    webhook: str | None
    starts_at: int
    ends_at: int | None
    reason: str | None
    actor: str | None  # Accounts do not see this if an operator placed the hold.
    by_operator: bool
    created_at: int


def check_terms(
    starts_at: int | None, ends_at: int | None, reason: str | None, *, by_operator: bool, now: int
) -> tuple[int, int]:
    """Validates a new hold, and returns the start and end to store.

    A hold that begins immediately is stored with the start 0, so that it also applies on a node
    whose clock is behind.
    """
    errors, start = ErrorList(), max(starts_at or 0, now)
    latest_end = NEVER if by_operator else start + LONGEST_FOR_AN_ACCOUNT
    if start > now + _FURTHEST_START:
        errors.append(Invalid("A hold must begin within a year.", "from"))
    if ends_at is not None and ends_at <= start:
        which = "after the start" if start > now else "in the future"
        errors.append(Invalid(f"The end must be {which}.", "until"))
    elif ends_at is not None and ends_at > latest_end:
        errors.append(Invalid("An account's hold lasts at most 7 days.", "until"))
    with errors.collect():
        check_label(reason, "reason", MAX_REASON_LENGTH)
    errors.raise_any()
    return start if start > now else 0, ends_at or latest_end
