"""How fast a webhook may be sent to, and how soon a change stops its requests."""

from hookwell.domain.times import HOUR, SECOND

MAX_RETRY_AFTER = HOUR

# Timers fire late. A start may make up this much, and all are spaced out a little to pay for it.
CATCH_UP = 20
LONGEST_GAP = SECOND + CATCH_UP  # between two starts, at the lowest rate

# A request is written only this long after a check for changes began, so that a change made on
# any node holds within a second. The check is repeated at the shorter interval.
PERMIT_SECONDS = 0.9
CHECK_SECONDS = 0.25
