"""What the scheduler and the store tell each other.

A turn is one transaction: it stores results, claims lanes, takes deliveries and releases lanes.
A handoff lets a publish take its new deliveries for the worker, which saves them that turn.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.records import PauseReason, Webhook

# Larger data is read only when its attempt starts, so that what waits in memory stays small.
SMALL_DATA_BYTES = 8 * 1024
# Asking for two and getting one shows that a lane has no backlog.
FEWEST_TO_CLAIM = 2
UNKNOWN_REVISION = -1  # of no webhook, so that a poll that gives it has the webhook read


class Claim(NamedTuple):
    """A delivery that a worker has taken. Its result counts only while the queue has its ticket."""

    webhook_pk: int
    delivery_pk: int
    claim_token: int
    generation: int
    delivery_id: str
    run: int
    attempts: int
    rendering: Rendering
    created_at: int
    event_pk: int
    event_id: str
    event_type: str
    occurred_at: int
    size: int
    data: str | None  # None unless it is small
    chain: str | None = None
    test: bool = False
    unfiltered: bool = False
    traceparent: str | None = None

    def needs_preparing(self, webhook: Webhook) -> bool:
        """Whether its data must be read, or the evaluator asked, before it can be sent."""
        return self.data is None or self.unfiltered or webhook.has_own_body


class SavedLimits(NamedTuple):
    """What was learnt of an endpoint, kept in its lane's row for the next holder."""

    concurrency: int
    next_start_at: int
    backpressure_rate: float | None
    lags: bool


@dataclass(slots=True)
class LanePoll:
    """A request to look into a lane that the worker holds."""

    account_pk: int
    want: int  # deliveries to take
    revision: int | None = None  # of the worker's copy of the webhook
    rotation: int = 0  # see `lines.share_out`
    release: bool = False  # unless something is taken
    limits: SavedLimits | None = None  # to be saved


@dataclass(slots=True)
class LaneRequest:
    """A request for free lanes that are due: those named first, then those due for longest."""

    limit: int
    want_each: int
    first: Collection[int] = ()
    excluded: Collection[int] = ()


class AcquiredLane(NamedTuple):
    webhook_pk: int
    account_pk: int
    limits: SavedLimits


@dataclass(slots=True)
class Cycle:
    owner: str
    claim_token: int
    now: int
    retention_time: int  # by the clock that things expire by
    attempts: Sequence[Attempt] = ()
    returned: Sequence[Claim] = ()
    polls: Mapping[int, LanePoll] = field(default_factory=dict)  # by webhook pk
    lane_request: LaneRequest | None = None
    budget: int = 0  # deliveries to take in all, as far as every lane can still have a few
    check_changes: bool = False
    erased_accounts: int = 0  # how many there had been when it last collected news
    isolate: bool = False  # store the other results even if one is refused, which costs more

    @property
    def may_release(self) -> bool:
        """A lane that it claims is released at once if it has nothing due."""
        return self.lane_request is not None or any(poll.release for poll in self.polls.values())


@dataclass(slots=True)
class Reconciliation:
    """Stores results, and releases all that the holder has, except for what is in flight.

    It follows a turn whose fate is unknown, and ends a worker's life.
    """

    owner: str
    now: int
    attempts: Sequence[Attempt]
    in_flight: Sequence[Claim]
    limits_by_lane: Mapping[int, SavedLimits]  # by webhook pk


class HandoffQuota(NamedTuple):
    """How many new deliveries a lane wants, provided its webhook still has this revision."""

    want: int
    revision: int


@dataclass(slots=True)
class Handoff:
    """A request to one publish, to take the deliveries that it makes for these lanes."""

    owner: str
    claim_token: int
    planned_at: float  # on the worker's monotonic clock
    quotas: Mapping[int, HandoffQuota]  # by webhook pk
    budget: int  # deliveries to take in all


@dataclass(slots=True)
class LaneResult:
    """What a poll or a claim found in a lane that the worker still holds."""

    revision: int
    failing_since: int | None
    claims: Sequence[Claim]
    due_at: int | None  # of what is left
    webhook: Webhook | None  # set when the worker's copy is out of date
    saved: bool  # whether the poll's pace was


class Pause(NamedTuple):
    webhook_id: str
    reason: PauseReason


class RejectedResult(NamedTuple):
    """A result that the database would not store."""

    attempt: Attempt
    reason: str


class ChangeCheck(NamedTuple):
    """A request to read what has changed for a worker's lanes, while its turns are late."""

    owner: str
    now: int


@dataclass(slots=True)
class CycleReport:
    pauses: Sequence[Pause] = ()
    rejected: Sequence[RejectedResult] = ()
    acquired: Sequence[AcquiredLane] = ()
    lanes: Mapping[int, LaneResult] = field(default_factory=dict)
    woken: Mapping[int, int] = field(
        default_factory=dict
    )  # revisions of held lanes that were woken
    left_due: Sequence[int] = ()  # lanes that were released with work to do
    first_due: float | None = None  # of the free lanes, or infinity; None if it did not look
    on_hold: set[int] = field(default_factory=set)  # of the worker's lanes
    cancelled: Collection[int] = ()  # its lanes from which it has taken something that now is
    erased_accounts: int = 0  # as of the latest news
    # Of all the lanes that it still holds, where the news may not name every one that has changed.
    revisions: Mapping[int, int] | None = None
