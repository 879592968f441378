"""Spaces out the attempts on stalled endpoints.

Those that start together time out together, and each then needs a new TLS connection. Hundreds of
handshakes at once would hold up everyone else, every TIMEOUT.
"""

import time

from hookwell.domain.slots import Slots
from hookwell.domain.times import SECOND
from hookwell.worker.lane import Lane

_HARMLESS = 4
_LONGEST_GAP_SECONDS = 0.01


class Trickle:
    def __init__(self, slots: Slots, timeout: int) -> None:
        self._slots = slots
        # Quick enough to keep all their slots in use.
        self._gap = min(timeout / SECOND / max(1, slots.stalled_sockets), _LONGEST_GAP_SECONDS)
        self._next_at = 0.0

    def wait_of(self, lane: Lane) -> float:
        """Gives the lane a place, unless it has one. Returns the seconds until then."""
        if lane.has_its_place or self._slots.stalled_in_flight < _HARMLESS:
            return 0
        now, lane.has_its_place = time.monotonic(), True
        self._next_at = max(self._next_at + self._gap, now)
        return self._next_at - now
