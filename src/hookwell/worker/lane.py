"""A lane that this worker holds: one webhook's deliveries in hand, and its width."""

import time
from collections import deque

from hookwell.domain.outcomes import Outcome
from hookwell.domain.request import Target
from hookwell.domain.scheduling import MAX_IN_FLIGHT
from hookwell.domain.slots import Kind
from hookwell.store.lanes import Claimed
from hookwell.store.queue import Job
from hookwell.store.turns import Visit

_MAX_AHEAD = 256
_MAX_WAIT_SECONDS = 2.0


class Lane:
    def __init__(self, claimed: Claimed) -> None:
        self.webhook_pk, self.account_pk, self.width, self.stalled = claimed
        self.target: Target | None = None
        self.waiting: deque[Job] = deque()
        self.in_flight = 0
        self.due_at: int | None = None  # of the first delivery that is still on disk
        self.doubts = 0  # reasons to start nothing until a turn has looked at the webhook
        self.queued = False  # for a slot
        self.claimed_at = time.monotonic()
        self.loaded_at = self.claimed_at
        self._answered_at = -1.0
        self._started_lately = 0
        self._retries_first = True

    @property
    def can_start(self) -> bool:
        return bool(self.waiting) and self.in_flight < self.width and not self.doubts

    @property
    def idle(self) -> bool:
        return not self.in_flight and not self.waiting

    @property
    def hoards(self) -> bool:
        """Whether it took ahead for a pace that the endpoint has not kept up."""
        full = bool(self.waiting) and self.in_flight >= self.width
        return full and time.monotonic() - self.loaded_at > _MAX_WAIT_SECONDS

    @property
    def kind(self) -> Kind:
        return "stalled" if self.stalled else "extra" if self.in_flight else "first"

    def start_next(self) -> Job:
        self.in_flight += 1
        self._started_lately += 1
        return self.waiting.popleft()

    def adapt(self, outcome: Outcome, started_at: float) -> None:
        """Widens on an answer and narrows on a timeout, so that dead endpoints hold few sockets."""
        if not outcome.timed_out:
            self._answered_at = time.monotonic()
            self.width, self.stalled = min(self.width + 1, MAX_IN_FLIGHT), False
        elif self._answered_at < started_at:
            self.width, self.stalled = 1, True
        else:
            self.width = max(1, self.width // 2)

    def start_afresh(self) -> None:
        self.width, self.stalled = MAX_IN_FLIGHT, False

    def want(self) -> int:
        """How many more to take: enough to fill its width, or to keep up its recent pace."""
        free = self.width - self.in_flight
        if self.stalled:
            return max(0, free - len(self.waiting))
        if self.waiting and not self._started_lately:
            return 0
        finished = max(0, self._started_lately - self.in_flight)
        enough = min(max(free, 2 * finished), _MAX_AHEAD)
        return enough - len(self.waiting) if 2 * len(self.waiting) <= enough else 0

    def plan_visit(self, want: int) -> Visit:
        if want:
            self._started_lately = 0
            self._retries_first = not self._retries_first
        return Visit(
            width=self.width,
            stalled=self.stalled,
            want=want,
            idle=self.idle,
            retries_first=self._retries_first,
            revision=self.target.webhook.revision if self.target else None,
        )
