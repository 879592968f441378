"""A lane that this worker holds: one webhook's deliveries in hand, and its width."""

import math
import random
import time
from collections import deque

from hookwell.domain.delivery import flow
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.records import Webhook
from hookwell.domain.slots import Kind
from hookwell.store.queue.lanes import Claimed
from hookwell.store.queue.pending import Job
from hookwell.store.queue.turns import Visit
from hookwell.worker.targets import Target

LOOK_AGAIN = 0  # as a due time: something may be due that the last survey did not see

_MAX_AHEAD = 256
_MAX_WAIT_SECONDS = 2.0
_POLLS_TO_LAG = 4
_ROTATIONS = 6  # a multiple of any number of lines that share a lane


class Lane:
    def __init__(self, claimed: Claimed) -> None:
        self.webhook_pk, self.account_pk, self.width, self.stalled, next_start_at, lags = claimed
        self.lags = self.stored_lags = lags  # whether its backlog is the endpoint's doing
        self.next_start_at = float(next_start_at)
        self.rate: float | None = None
        self.paced = False  # waiting for `next_start_at`
        self._max_width = self.width
        self._overtakes = False  # new attempts could pass those from before a pause
        self.target: Target | None = None
        self.waiting: deque[Job] = deque()
        self.in_flight = 0
        self.successes = 0
        self.due_at: int | None = None  # of the first delivery that is still on disk
        self.doubts = 0  # reasons to start nothing until a turn has looked at the webhook
        self.has_its_place = False  # in the trickle of stalled lanes
        self.queued = False  # for a slot
        self.blocked = False  # because there is none
        self.resting = 0  # of those in flight, how many hit a fault on this side
        self.claimed_at = time.monotonic()
        self.loaded_at = self.claimed_at
        self._answered_at = -1.0
        self._started_lately = 0
        self._held_back_for = 0  # polls
        # Random, or a lane that is held for one turn would always favour one line.
        self._rotation = random.randrange(_ROTATIONS)

    @property
    def can_start(self) -> bool:
        width = 1 if self._overtakes else self.width
        return bool(self.waiting) and self.in_flight < width and not (self.doubts or self.paced)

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

    def time_to_next_start(self, now: int) -> float:
        # It can be further off only by a clock that has since been set back, or another node's.
        self.next_start_at = min(self.next_start_at, now + flow.LONGEST_GAP)
        return self.next_start_at - now

    def start_next(self, now: int) -> Job:
        self._overtakes = False
        if self.rate is not None:
            self.next_start_at = flow.next_start(self.next_start_at, now, self.rate)
        self.in_flight += 1
        self._started_lately += 1
        return self.waiting.popleft()

    def adapt(self, outcome: Outcome, started_at: float) -> None:
        """Widens on an answer and narrows on a timeout, so that dead endpoints hold few sockets."""
        if not outcome.timed_out:
            self._answered_at = time.monotonic()
            self.width, self.stalled = min(self.width + 1, self._max_width), False
        elif self._answered_at < started_at:
            self.width, self.stalled = 1, True
        else:
            self.width = max(1, self.width // 2)

    def note_wait(self, now: int) -> None:
        """At each poll. Once it lags, it does so until it has caught up."""
        behind = bool(self.waiting) or (self.due_at is not None and self.due_at <= now)
        sending = self.in_flight - self.resting
        full = sending >= self.width or (sending > 0 and self.blocked)
        held_back = self.stalled or full or (self.rate is not None and not self.resting)
        self._held_back_for = self._held_back_for + 1 if behind and held_back else 0
        if self.stalled or self._held_back_for >= _POLLS_TO_LAG:
            self.lags = True
        elif not (behind or self.in_flight):
            self.lags = False

    def follow(self, webhook: Webhook, target: Target | None) -> None:
        """Takes on the webhook's limits. What was learnt of another endpoint is forgotten."""
        old = self.target.webhook if self.target else webhook
        self.target = target
        if webhook.ordered and old.generation != webhook.generation:
            self._overtakes = True
        self.rate, self._max_width = webhook.rate_limit, webhook.max_in_flight
        if any(
            getattr(old, name) != getattr(webhook, name)
            for name in ("url", "generation", "max_in_flight")
        ):
            self.width, self.stalled = self._max_width, False
        self.width = min(self.width, self._max_width)

    def want(self) -> int:
        """How many more to take: enough to fill its width, or to keep up its recent pace."""
        free = self.width - self.in_flight
        if self.stalled:
            return max(0, free - len(self.waiting))
        if self.waiting and not self._started_lately:
            return 0
        finished = max(0, self._started_lately - self.in_flight)
        enough = int(min(max(free, 2 * finished), _MAX_AHEAD, flow.jobs_to_hold(self.rate)))
        return enough - len(self.waiting) if 2 * len(self.waiting) <= enough else 0

    def plan_visit(self, want: int) -> Visit:
        if want:
            self._started_lately = 0
            self._rotation += 1
        return Visit(
            account_pk=self.account_pk,
            width=self.width,
            stalled=self.stalled,
            want=want,
            idle=self.idle,
            rotation=self._rotation,
            next_start_at=math.ceil(self.next_start_at),
            revision=self.target.webhook.revision if self.target else None,
        )
