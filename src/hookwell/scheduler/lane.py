"""One lane that this worker owns: a webhook's unstarted claims, and what they are waiting for.

Each webhook has its own lane, because a single queue in order of due time would put a dead
endpoint's million deliveries in front of everyone else's.
"""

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
# An idle lane is kept for this long, so that its next event need not wait for it to be acquired.
_LINGER_SECONDS = 1.0
_LAGS_AFTER_SECONDS = 1.0  # A lane lags after its endpoint has limited it for this long.
_COUNTING_SECONDS = 2.0  # With handoffs, throughput is measured over this period.


class LaneState(Enum):
    """What keeps a lane from starting an attempt. Its state is the first one that applies."""

    DROPPED = auto()  # The worker has given it up. Its attempts may still be in flight.
    DRAINING = auto()  # It is released when its attempts end.
    AWAITING_RELOAD = auto()  # A cycle must read its webhook, which may be changed or paused.
    BACKING_OFF = auto()  # It waits for a second, or for a fault on Hookwell's side to end.
    FULL = auto()  # It has as many attempts open as its concurrency allows.
    RATE_LIMITED = auto()  # Its rate limit or backpressure delays the next attempt.
    EMPTY = auto()  # It has no claim. After a second with nothing due, it is released.
    READY = auto()  # It needs only a slot.


class Lane:
    def __init__(
        self, acquired: AcquiredLane, account: "AccountUsage[Lane]", now: ClockReading
    ) -> None:
        self.pk = acquired.webhook_pk
        self.account = account
        self.state = LaneState.EMPTY
        self.webhook: Webhook | None = None  # None until the lane has had a claim.
        self.revision: int | None = None  # The revision of `webhook`.
        self.failing_since: int | None = None  # Includes failures that did not count as attempts.
        self.limits = LaneLimits(acquired.limits, now)
        self.saved = acquired.limits  # The limits as they are in the lane's row.
        self.acquired_at = now.monotonic
        # A handoff is accepted only if it was planned at or after this time. It is infinity while a
        # cycle may be changing the lane.
        self.unchanged_since = math.inf

        # Its deliveries are in the database, claimed, in flight, or have a rejected result.
        self.due_at: int | None = None  # When the next one is due, according to the last poll.
        self.may_have_more = False  # True if more may be due than that poll found.
        self.claims: deque[Claim] = deque()
        self.in_flight = 0
        self.unstored: set[tuple[int, int]] = set()  # Delivery pks and claim tokens.

        # Reasons not to start an attempt.
        self.draining = False
        # If not 0, the number of the first cycle that can reload the webhook.
        self.reload_in_cycle = 0
        self.backing_off = False
        # True on an ordered webhook if its next attempt could overtake one from before a pause.
        self._could_overtake = False

        # Recent history.
        self._newest_start = 0
        self.recalled_up_to = 0  # Starts with an id up to this one have been recalled.
        # True if the endpoint causes the backlog, and not Hookwell.
        self.lags = acquired.limits.lags
        self.successes = 0
        self.backoffs = 0  # The number of backoffs in a row.
        self.active_at = now.monotonic  # When it last got claims, or an attempt started or ended.
        # Since when its requests have been missing `start_by`.
        self.late_since: float | None = None
        self.timer_at: int | None = None
        self._limited_since = math.inf
        self._fetched_at = now.monotonic
        self._started = self._finished = 0  # Attempts since it last asked for claims.
        self._rotation = 0  # Decides which tier the next poll favours.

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
        """How many more attempts may start. An attempt with a rejected result counts as open."""
        concurrency = 1 if self._could_overtake or self.backoffs > 1 else self.limits.concurrency
        return concurrency - self.in_flight - len(self.unstored)

    def has_due(self, wall: int) -> bool:
        """Returns whether the database may have due deliveries for this lane."""
        return self.may_have_more or self._is_behind(wall)

    def has_backlog(self, wall: int) -> bool:
        """Returns whether the lane is known to have several claims, or unclaimed due work."""
        return len(self.claims) > 1 or self._is_behind(wall)

    def _is_behind(self, wall: int) -> bool:
        """Returns whether the last poll left a delivery that is due by now."""
        return self.due_at is not None and self.due_at <= wall

    def set_webhook(self, webhook: Webhook | None) -> None:
        """Adopts the webhook's limits. If its endpoint has changed, learned limits are reset."""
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
        self.limits.allowance.note_start(start_id, self.in_flight)
        self._started += 1
        self._newest_start, self._could_overtake, self.active_at = start_id, False, now.monotonic
        return claim

    def recall_starts(self) -> None:
        self.recalled_up_to = self._newest_start

    def undo_start(self, start_id: int) -> None:
        # Only the newest start's place in the rate can be reused without exceeding the rate.
        if start_id == self._newest_start:
            self.limits.undo_start()

    def note_end(self, now: ClockReading) -> None:
        self.in_flight -= 1
        self.active_at = now.monotonic

    def note_outcome(
        self, start_id: int, outcome: Outcome, started: float, timeout: int, now: ClockReading
    ) -> None:
        if self.limits.allowance.note_outcome(start_id, outcome, now.monotonic - started):
            self.limits.end_round(bool(self.claims) or self._is_behind(now.wall), timeout, now)
        self.limits.note_outcome(outcome, started, now)
        self._finished += 1
        if outcome.error is None:
            self.successes += 1
            self.failing_since = None
        self.lags |= outcome.timed_out and self.limits.concurrency == 1
        self.backoffs, self.late_since = 0, None

    def note_lag(self, now: ClockReading) -> None:
        """Updates `lags`. Once it is set, it stays set until the lane has caught up."""
        behind = bool(self.claims) or self.has_due(now.wall)
        # A lane that waits for a slot with attempts open is limited by its endpoint too: it would
        # need no further slot if they ended quickly.
        limited = self.state in (LaneState.FULL, LaneState.RATE_LIMITED) or (
            self.state is LaneState.READY and self.in_flight > 0
        )
        if behind and limited and not (self.backoffs or self.unstored):
            self._limited_since = min(self._limited_since, now.monotonic)
            self.lags |= now.monotonic - self._limited_since >= _LAGS_AFTER_SECONDS
        else:
            self._limited_since = math.inf
            self.lags &= behind or self.in_flight > 0

    def max_unstarted_claims(self, wall: int) -> int:
        """Returns how many claims may wait. Under a rate, they need only last until a poll."""
        if self.draining or self.backing_off or self.limits.wait(wall) > LONGEST_GAP:
            return 0
        rate = self.limits.rate
        return _MAX_UNSTARTED if rate is None else min(_MAX_UNSTARTED, math.ceil(rate / 4))

    def want(self, now: ClockReading, slots: int) -> int:
        """Returns how many more claims it needs, to fill `slots` or to keep up its throughput."""
        if len(self.claims) >= FEWEST_TO_CLAIM and not self._started:
            return 0
        room = min(slots, self.room)
        # Twice the attempts that have finished since it last asked, but at most a second's worth.
        keeping_up = self._finished / max(0.5, now.monotonic - self._fetched_at)
        enough = min(
            int(max(room, 0 if self.unstored else keeping_up)), self.max_unstarted_claims(now.wall)
        )
        return enough - len(self.claims) if 2 * len(self.claims) <= enough else 0

    def accepts_handoffs(self, now: ClockReading) -> bool:
        """Returns False for an ordered webhook, or for a backlog, which new events must not pass.

        `may_have_more` alone does not prevent a handoff. If it did, then under steady traffic one
        event that was left to a cycle would leave all later events to cycles too. That flag causes
        a poll, which finds any real backlog.
        """
        unordered = self.webhook is not None and not self.webhook.ordered
        return unordered and not self._is_behind(now.wall) and self.unchanged_since <= now.monotonic

    def note_handoff(self, now: ClockReading) -> None:
        # Handoffs are too frequent to measure the throughput from one to the next.
        if now.monotonic - self._fetched_at > _COUNTING_SECONDS:
            self._count_anew(now)

    def _count_anew(self, now: ClockReading) -> None:
        self._fetched_at, self._started, self._finished = now.monotonic, 0, 0

    def may_be_released(self, now: ClockReading) -> bool:
        if self.in_flight or self.claims or self.unstored:
            return False
        lingered = now.monotonic - self.active_at >= _LINGER_SECONDS
        if self.draining:
            # Its last requests may have been written late, and the next owner cannot know when.
            # Waiting keeps the next owner within the rate limit.
            return lingered or self.limits.rate is None
        return lingered and not self.has_due(now.wall)

    @property
    def has_unsaved_limits(self) -> bool:
        """Whether its row lacks something that the API shows or that the next owner must obey."""
        return self.lags != self.saved.lags or self.limits.differs_from(self.saved)

    def poll(self, now: ClockReading, want: int) -> LanePoll:
        """Returns what the next cycle should do with this lane."""
        release = self.may_be_released(now)
        if release and not self.draining:
            want = 1  # A delivery may have arrived without this worker being woken.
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
