"""How fast a webhook may be sent to."""

import math
from collections.abc import Sequence

from hookwell.domain.errors import Invalid
from hookwell.domain.times import HOUR, SECOND, parse_duration

DEFAULT_MAX_IN_FLIGHT = 32
MAX_IN_FLIGHT = 256
MAX_RATE = 1_000_000
MAX_RETRIES = 50
MAX_RETRY_AFTER = HOUR

# Timers fire late. A start may make up this much, and all are spaced out a little to pay for it.
_CATCH_UP = 20
LONGEST_GAP = SECOND + _CATCH_UP


def check_max_in_flight(count: int) -> int:
    if not 1 <= count <= MAX_IN_FLIGHT:
        raise Invalid(f"Give a whole number from 1 to {MAX_IN_FLIGHT}.", "max_in_flight")
    return count


def check_rate_limit(rate: float | None) -> float | None:
    if rate is not None and not 1 <= rate <= MAX_RATE:
        raise Invalid(f"Give a number from 1 to {MAX_RATE:,}, or none.", "rate_limit")
    return rate


def check_retry_schedule(waits: Sequence[str] | None) -> list[int] | None:
    if waits is None:
        return None
    if len(waits) > MAX_RETRIES:
        raise Invalid(f"A schedule has at most {MAX_RETRIES} waits.", "retry_schedule")
    return [parse_duration(wait, "retry_schedule") for wait in waits]


def next_start(allowed_at: float, now: int, rate: float) -> float:
    """When the next attempt may start, after one that was allowed then and starts now."""
    return max(allowed_at, now - _CATCH_UP) + LONGEST_GAP / rate


def jobs_to_hold(rate: float | None) -> float:
    """Enough to keep the rate up from one turn to the next."""
    return math.inf if rate is None else math.ceil(rate / 4)
