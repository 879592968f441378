"""The held lanes that a turn should look at, in the order in which they asked."""

from collections import Counter
from collections.abc import Iterable

from hookwell.worker.lane import Lane

# A lane costs a turn as much as several deliveries do, and everyone waits for the turn.
_LANES_PER_ACCOUNT = 32


class Agenda:
    def __init__(self) -> None:
        self._lanes: dict[Lane, None] = {}

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def __contains__(self, lane: Lane) -> bool:
        return lane in self._lanes

    def add(self, lanes: Iterable[Lane]) -> None:
        for lane in lanes:
            self._lanes[lane] = None

    def take(self) -> list[Lane]:
        """Some of each account's, and all that are in doubt. The rest come first next time."""
        taken: list[Lane] = []
        left: list[Lane] = []
        counts: Counter[int] = Counter()
        for lane in self._lanes:
            counts[lane.account_pk] += 1
            fits = counts[lane.account_pk] <= _LANES_PER_ACCOUNT
            (taken if fits or lane.doubts else left).append(lane)
        self._lanes = dict.fromkeys(left)
        return taken
