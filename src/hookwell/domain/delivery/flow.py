"""How fast a webhook may be sent to."""

import math

from hookwell.domain.times import HOUR, SECOND

MAX_RETRY_AFTER = HOUR

# Timers fire late. A start may make up this much, and all are spaced out a little to pay for it.
_CATCH_UP = 20
LONGEST_GAP = SECOND + _CATCH_UP


def next_start(allowed_at: float, now: int, rate: float) -> float:
    """When the next attempt may start, after one that was allowed then and starts now."""
    return max(allowed_at, now - _CATCH_UP) + LONGEST_GAP / rate


def jobs_to_hold(rate: float | None) -> float:
    """Enough to keep the rate up from one turn to the next."""
    return math.inf if rate is None else math.ceil(rate / 4)
