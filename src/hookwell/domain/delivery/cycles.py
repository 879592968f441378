"""The messages that the scheduler and the database layer exchange.

A *dispatch cycle* is one transaction that does everything the scheduler has planned. It stores
results, acquires free lanes, polls owned lanes to claim their due deliveries, and releases idle
lanes. The scheduler describes it in a `Cycle`, and gets a `CycleReport` back.
`store/dispatch/cycles.py` runs it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.event.compression import StoredData
from hookwell.domain.records import PauseReason, Webhook

# Event data that is larger when stored is read only when its attempt starts, so that waiting claims
# use little memory.
SMALL_DATA_BYTES = 8 * 1024
# A poll that asks for two deliveries and gets one has shown that the lane has no backlog.
FEWEST_TO_CLAIM = 2
UNKNOWN_REVISION = -1  # No webhook has this revision, so a poll that sends it reloads the webhook.


class Claim(NamedTuple):
    """A delivery that a worker has reserved and loaded into memory, in order to send it.

    The delivery's row in the queue stores the same claim token. A result counts only if the row
    still has that token. Otherwise the result is late.
    """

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
    data: StoredData | None  # None if it is larger than SMALL_DATA_BYTES.
    chain: str | None = None
    test: bool = False
    unfiltered: bool = False
    traceparent: str | None = None

    def needs_preparing(self, webhook: Webhook) -> bool:
        """Returns whether its data must be read, or the evaluator run, before it is sent."""
        return self.data is None or self.unfiltered or webhook.has_own_body


class SavedLimits(NamedTuple):
    """What a worker has learned about an endpoint, saved in the lane's row for the next owner."""

    concurrency: int
    next_start_at: int
    backpressure_rate: float | None
    lags: bool  # True if the endpoint causes the backlog, and not Hookwell.


@dataclass(slots=True)
class LanePoll:
    """A request to claim due deliveries from a lane that the worker owns."""

    account_pk: int
    want: int  # The number of deliveries to claim.
    revision: int | None = None  # The revision of the worker's copy of the webhook.
    rotation: int = 0  # See `tiers.share_out`.
    release: bool = False  # Release the lane, unless the poll claims something.
    limits: SavedLimits | None = None  # Limits to save in the lane's row.


@dataclass(slots=True)
class LaneRequest:
    """A request to acquire free lanes that are due: those in `first`, then the longest due."""

    limit: int
    want_each: int  # The number of deliveries to claim from each new lane.
    first: Collection[int] = ()
    excluded: Collection[int] = ()


class AcquiredLane(NamedTuple):
    webhook_pk: int
    account_pk: int
    limits: SavedLimits


@dataclass(slots=True)
class Cycle:
    """The plan for one dispatch cycle."""

    owner: str
    claim_token: int
    now: int
    retention_time: int  # The time on the retention clock, which ignores jumps in system time.
    attempts: Sequence[Attempt] = ()  # Results to store.
    returned: Sequence[Claim] = ()  # Claims to put back in the queue unsent.
    polls: Mapping[int, LanePoll] = field(default_factory=dict)  # By webhook pk.
    lane_request: LaneRequest | None = None
    budget: int = 0  # The total to claim. It can be exceeded, because every lane gets at least one.
    check_changes: bool = False  # Also read the wake-ups, holds and cancellations of owned lanes.
    erased_accounts: int = 0  # The count of erased accounts at the last check for changes.
    isolate: bool = False  # Store the other results even if one is rejected. This is slower.

    @property
    def may_release(self) -> bool:
        """Whether it may release a lane. A new lane is released at once if nothing is due."""
        return self.lane_request is not None or any(poll.release for poll in self.polls.values())


@dataclass(slots=True)
class Reconciliation:
    """A transaction that brings the database back in line with the worker's memory.

    It stores the worker's results again, which is harmless. It then frees all the worker's claims
    and lanes, except those with an attempt in flight. It runs in these cases:

    - It is unknown whether a cycle or a handoff committed, for example because the connection
      dropped during the commit.
    - The worker has lost its lease, or the database may have lost commits in a failover.
    - The worker is stopping.
    """

    owner: str
    now: int
    attempts: Sequence[Attempt]
    in_flight: Sequence[Claim]
    limits_by_lane: Mapping[int, SavedLimits]  # By webhook pk.


class HandoffQuota(NamedTuple):
    """How many new deliveries a lane accepts, if its webhook still has this revision."""

    want: int
    revision: int


@dataclass(slots=True)
class Handoff:
    """Permission for one publish to claim its new deliveries for this node's worker.

    Before the publish's transaction, the scheduler works out how many new deliveries each owned
    lane of those accounts has room for. The transaction stores that many with a claim token. After
    the commit they go straight to the scheduler. Under steady traffic an event is therefore never
    read back, and cycles mostly just store results.

    A publish leaves a delivery to a cycle in these cases:

    - The lane has a backlog, or the webhook is ordered. New events must not pass a backlog or break
      the order. On an unordered webhook, a new event may still pass one that is only waiting for
      the next cycle.
    - The lane's row shows another owner, another revision, a hold or a block, or any cancellation
      is running. Only a cycle handles these.

    If the lane was changed or was being released while the publish ran, the scheduler puts the
    claims back. If it is unknown whether the publish committed, a `Reconciliation` follows.
    `store/publish/handoffs.py` has the publish's side and its locking.
    """

    owner: str
    claim_token: int
    planned_at: float  # On the worker's monotonic clock.
    quotas: Mapping[int, HandoffQuota]  # By webhook pk.
    budget: int  # The total number of deliveries to claim.


@dataclass(slots=True)
class LaneResult:
    """What a cycle found in a lane that the worker still owns afterwards."""

    revision: int
    failing_since: int | None
    claims: Sequence[Claim]
    due_at: int | None  # When the first unclaimed delivery is due.
    webhook: Webhook | None  # Set if the worker's copy is out of date.
    saved: bool  # Whether the poll's limits were saved.


class Pause(NamedTuple):
    webhook_id: str
    reason: PauseReason


class RejectedResult(NamedTuple):
    """An attempt whose result the database would not store."""

    attempt: Attempt
    reason: str


class ChangeCheck(NamedTuple):
    """A request to read what has changed in a worker's lanes, while its cycles are late."""

    owner: str
    now: int


@dataclass(slots=True)
class CycleReport:
    """The result of a cycle, a reconciliation or a read-only check."""

    pauses: Sequence[Pause] = ()
    rejected: Sequence[RejectedResult] = ()
    acquired: Sequence[AcquiredLane] = ()
    lanes: Mapping[int, LaneResult] = field(default_factory=dict)
    # The owned lanes that were woken, each with its webhook's revision.
    woken: Mapping[int, int] = field(default_factory=dict)
    left_due: Sequence[int] = ()  # Lanes that were released with due deliveries.
    # When the first free lane is due: infinity if there is none, and None if it was not read.
    first_due: float | None = None
    on_hold: set[int] = field(default_factory=set)  # The worker's lanes that are on hold.
    cancelled: Collection[int] = ()  # The worker's lanes with a claim that has been cancelled.
    erased_accounts: int = 0  # The count of erased accounts at the latest check for changes.
    # The revisions of all the worker's lanes. It is set only when `woken` may be missing a lane
    # that has changed.
    revisions: Mapping[int, int] | None = None
