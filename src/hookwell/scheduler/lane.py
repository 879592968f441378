"""A lane that this worker holds: one webhook's jobs in hand, and what they wait for."""

import math
from collections import deque
from enum import Enum, auto

from hookwell.domain.delivery.cycles import FEWEST_TO_CLAIM, AcquiredLane, Claim, LanePoll
from hookwell.domain.delivery.timing import LONGEST_GAP, ClockReading
from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.records import Webhook
from hookwell.scheduler.lane_limits import LaneLimits
from hookwell.scheduler.slots import AccountUsage

_MAX_UNSTARTED = 256
# An idle lane is kept for this long, so that its next event need not wait for a claim.
_LINGER_SECONDS = 1.0
_LAGS_AFTER_SECONDS = 1.0
_COUNTING_SECONDS = 2.0


class LaneState(Enum):
    """What keeps a lane from starting an attempt. The first that applies is its state."""

    DROPPED = auto()  # no longer held; its attempts in flight may still end
    DRAINING = auto()  # to be released when its attempts end, to another node or to make room
    AWAITING_RELOAD = auto()  # its webhook may have changed, and is to be read again
    BACKING_OFF = auto()  # after a fault on this side
    FULL = auto()  # as many attempts are open as its endpoint may have
    RATE_LIMITED = auto()  # a rate limit or pushback puts the next start later
    EMPTY = auto()  # it has no job in hand
    READY = auto()  # it needs only a slot


class Lane:
    def __init__(
        self, acquired: AcquiredLane, account: "AccountUsage[Lane]", now: ClockReading
    ) -> None:
        self.pk = acquired.webhook_pk
        self.account = account
        self.state = LaneState.EMPTY
        self.webhook: Webhook | None = None  # None until it has had a job
        self.revision: int | None = None  # of that copy
        self.failing_since: int | None = None  # also by failures that cost no attempt
        self.limits = LaneLimits(acquired.limits, now)
        self.saved = acquired.limits  # as its row has it
        self.acquired_at = now.monotonic
        # A handoff counts only if it was planned since. Infinity while a turn may change the lane.
        self.unchanged_since = math.inf

        # Its deliveries: in the database, in hand, in flight, and with a result that was refused.
        self.due_at: int | None = None  # of the first, as the last poll found it
        self.may_have_more = False  # more may be due than that poll saw
        self.claims: deque[Claim] = deque()
        self.in_flight = 0
        self.unstored: set[tuple[int, int]] = set()  # delivery pks and tickets

        # Reasons to start nothing.
        self.draining = False
        self.reload_in_cycle = 0  # the number of the first turn that can clear this
        self.backing_off = False
        self._could_overtake = (
            False  # ordered, and its next start could pass one from before a pause
        )

        # Its recent past.
        self._newest_start = 0
        self.recalled_up_to = 0  # the id of its newest start when it last became stale
        self.lags = acquired.limits.lags  # its backlog is the endpoint's doing, not Hookwell's
        self.successes = 0
        self.backoffs = 0  # rests in a row
        self.active_at = now.monotonic  # when it last got jobs, or an attempt started or ended
        self.late_since: float | None = None  # since when its orders keep missing `start_by`
        self.timer_at: int | None = None
        self._limited_since = math.inf
        self._fetched_at = now.monotonic
        self._started = self._finished = 0  # attempts, since it last asked for jobs
        self._rotation = 0  # decides which line a poll favours

    def state_at(self, wall: int) -> LaneState:
        if self.draining:
            return LaneState.DRAINING
        if self.reload_in_cycle:
            return LaneState.AWAITING_RELOAD
        if self.backing_off:
            return LaneState.BACKING_OFF
        if self.room <= 0:
            return LaneState.FULL
        if self.limits.wait(wall) > 0:
            return LaneState.RATE_LIMITED
        return LaneState.READY if self.claims else LaneState.EMPTY

    @property
    def room(self) -> int:
        """For more attempts in flight. One whose result was refused still takes its place."""
        concurrency = 1 if self._could_overtake or self.backoffs > 1 else self.limits.concurrency
        return concurrency - self.in_flight - len(self.unstored)

    def has_due(self, wall: int) -> bool:
        """Whether the database may have deliveries for it to take."""
        return self.may_have_more or self._is_behind(wall)

    def has_backlog(self, wall: int) -> bool:
        """Whether it is known to have more than one delivery due."""
        return len(self.claims) > 1 or self._is_behind(wall)

    def _is_behind(self, wall: int) -> bool:
        """Whether the last poll left something that is due by now."""
        return self.due_at is not None and self.due_at <= wall

    def set_webhook(self, webhook: Webhook | None) -> None:
        """Takes on the webhook's limits. What was learnt of another endpoint is forgotten."""
        old, self.webhook = self.webhook, webhook
        self.revision = webhook.revision if webhook else None
        self.unchanged_since = math.inf
        if webhook is None:
            return
        self.limits.limit(webhook.max_in_flight, webhook.rate_limit)
        if old and _endpoint_of(old) != _endpoint_of(webhook):
            self.limits.reset()
        if old and old.generation != webhook.generation:
            self._could_overtake = webhook.ordered

    def start_next(self, start_id: int, now: ClockReading) -> Claim:
        claim = self.claims.popleft()
        self.limits.note_start(now.wall)
        self.in_flight += 1
        self._started += 1
        self._newest_start, self._could_overtake, self.active_at = start_id, False, now.monotonic
        return claim

    def recall_starts(self) -> None:
        self.recalled_up_to = self._newest_start

    def undo_start(self, start_id: int) -> None:
        # Only the newest start's place in the rate is still free. Reusing another would exceed it.
        if start_id == self._newest_start:
            self.limits.undo_start()

    def note_end(self, now: ClockReading) -> None:
        self.in_flight -= 1
        self.active_at = now.monotonic

    def note_outcome(self, outcome: Outcome, started: float, now: ClockReading) -> None:
        self.limits.note_outcome(outcome, started, now)
        self._finished += 1
        if outcome.error is None:
            self.successes += 1
            self.failing_since = None
        self.lags |= outcome.timed_out and self.limits.concurrency == 1
        self.backoffs, self.late_since = 0, None

    def note_lag(self, now: ClockReading) -> None:
        """Once a lane lags, it does so until it has caught up."""
        behind = bool(self.claims) or self.has_due(now.wall)
        # With attempts open, it would not need another slot if they ended quickly.
        held_back = self.state in (LaneState.FULL, LaneState.RATE_LIMITED) or (
            self.state is LaneState.READY and self.in_flight > 0
        )
        if behind and held_back and not (self.backoffs or self.unstored):
            self._limited_since = min(self._limited_since, now.monotonic)
            self.lags |= now.monotonic - self._limited_since >= _LAGS_AFTER_SECONDS
        else:
            self._limited_since = math.inf
            self.lags &= behind or self.in_flight > 0

    def max_unstarted_claims(self, wall: int) -> int:
        """Under a rate, enough to keep it up from one turn to the next."""
        if self.draining or self.backing_off or self.limits.wait(wall) > LONGEST_GAP:
            return 0
        rate = self.limits.rate
        return _MAX_UNSTARTED if rate is None else min(_MAX_UNSTARTED, math.ceil(rate / 4))

    def want(self, now: ClockReading, slots: int) -> int:
        """How many more jobs to take: to fill the slots that it may get, or to keep up its pace."""
        if len(self.claims) >= FEWEST_TO_CLAIM and not self._started:
            return 0
        room = min(slots, self.room)
        # Twice as many as it has finished since the last time, but only a second's worth.
        keeping_up = self._finished / max(0.5, now.monotonic - self._fetched_at)
        enough = min(
            int(max(room, 0 if self.unstored else keeping_up)), self.max_unstarted_claims(now.wall)
        )
        return enough - len(self.claims) if 2 * len(self.claims) <= enough else 0

    def accepts_handoffs(self, now: ClockReading) -> bool:
        """Not with a backlog, which new events must not pass.

        It does if only `look_again` is set, or under steady traffic one event that was left to a
        turn would leave all later ones to turns. That flag brings a poll, which finds any backlog.
        """
        is_unordered = self.webhook is not None and not self.webhook.ordered
        return (
            is_unordered and not self._is_behind(now.wall) and self.unchanged_since <= now.monotonic
        )

    def note_handoff(self, now: ClockReading) -> None:
        # Handoffs come too often to measure its pace from one to the next.
        if now.monotonic - self._fetched_at > _COUNTING_SECONDS:
            self._count_anew(now)

    def _count_anew(self, now: ClockReading) -> None:
        self._fetched_at, self._started, self._finished = now.monotonic, 0, 0

    def may_be_released(self, now: ClockReading) -> bool:
        if self.in_flight or self.claims or self.unstored:
            return False
        lingered = now.monotonic - self.active_at >= _LINGER_SECONDS
        if self.draining:
            # Its last requests may have been written late, and the next holder cannot know when.
            return lingered or self.limits.rate is None
        return lingered and not self.has_due(now.wall)

    @property
    def has_unsaved_limits(self) -> bool:
        """Whether its row lacks what the API shows, or what a successor must respect."""
        return self.lags != self.saved.lags or self.limits.differs_from(self.saved)

    def poll(self, now: ClockReading, want: int) -> LanePoll:
        release = self.may_be_released(now)
        if release and not self.draining:
            want = 1  # in case something has come that this worker has not heard of
        if release:
            self.unchanged_since = math.inf
        if want:
            self._count_anew(now)
            self._rotation += 1
        self.may_have_more = False
        limits = self.limits.saved(self.lags)
        return LanePoll(
            self.account.pk,
            want,
            self.revision,
            self._rotation,
            release,
            limits if limits != self.saved and (release or self.has_unsaved_limits) else None,
        )


def _endpoint_of(webhook: Webhook) -> tuple[EndpointKey, int, int]:
    return webhook.endpoint_key, webhook.generation, webhook.max_in_flight
