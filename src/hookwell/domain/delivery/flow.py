"""How fast a webhook may be sent to."""

from hookwell.domain.times import HOUR, SECOND

MAX_RETRY_AFTER = HOUR

# Timers fire late. A start may make up this much, and all are spaced out a little to pay for it.
CATCH_UP = 20
LONGEST_GAP = SECOND + CATCH_UP  # between two starts, at the lowest rate
