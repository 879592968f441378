"""Simulates an operator who holds, cancels and retries, and the loops that finish that work."""

import math
from dataclasses import dataclass

from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import (
    RecoveryCounts,
    RecoverySpan,
    ResolvedSelection,
    SelectionCounts,
)
from hookwell.domain.times import SECOND
from hookwell.store.jobs import cancellations, job_table, selections
from hookwell.store.queue import extra_attempts, holds, lanes

WATCH_SECONDS = 0.5


@dataclass(frozen=True)
class Scope:
    """Everything, an account, or one of its webhooks."""

    account_pk: int | None = None
    webhook_pk: int | None = None

    def covers(self, webhook):
        return self.account_pk in (None, webhook.account_pk) and self.webhook_pk in (
            None,
            webhook.pk,
        )


@dataclass
class PlacedHold:
    id: str
    scope: Scope
    placed_at: float
    starts_at: int  # The start and end are on the wall clock, which may jump.
    ends_at: int
    meant_to_end_at: float
    lifted_at: float = math.inf


@dataclass
class Cancellation:
    scope: Scope
    event_ids: set[str]  # Calculated independently of the store.
    at: float

    def selects(self, webhook, event_id):
        return self.scope.covers(webhook) and event_id in self.event_ids


class Operator:
    def __init__(self, world):
        self.world = world
        self.holds, self.cancellations, self.retries = [], [], 0
        self._watch_holds()

    @property
    def can_act(self):
        """False during a failover, which could lose the action and leave nothing to check."""
        world = self.world
        return world.database_works and all(end < world.time for _, end in world.failovers[-1:])

    def hold(self, scope, seconds, *, timed=False, begins_in=0):
        world, wall = self.world, self.world.now.wall
        starts_at = wall + round(begins_in * SECOND) if begins_in else 0
        ends_at = wall + round((begins_in + seconds) * SECOND) if timed else NEVER
        terms = {"starts_at": starts_at, "ends_at": ends_at, "actor": "admin", "by_operator": True}
        pks = (scope.account_pk or 0, scope.webhook_pk or 0)
        hold = world.transact(lambda conn: holds.add(conn, *pks, wall, **terms))
        end = world.time + begins_in + seconds
        self.holds.append(PlacedHold(hold.id, scope, world.time, starts_at, ends_at, end))

    def cancel(self, scope, prefix=None, since=0, *, reached_in=0):
        """`reached_in` delays the first step, as if a large selection reached these events late."""
        world = self.world
        span = RecoverySpan(since, NEVER, True, True, prefix and f"{prefix}*")
        newest = world.transact(selections.newest_event_pk)
        selected = ResolvedSelection(scope.account_pk, scope.webhook_pk, span, newest)
        counts = SelectionCounts(RecoveryCounts())
        job = Job(kind="cancellation", selected=selected, found=counts, started_at=world.now.wall)
        action = world.transact(job_table.add, job)
        event_ids = {
            one.id
            for one in world.accepted.values()
            if one.wall >= since and one.type.startswith(prefix or "")
        }
        self.cancellations.append(Cancellation(scope, event_ids, world.time))
        world.after(reached_in, self._run_cancellation, action.id)

    def retry_now(self):
        world, wall = self.world, self.world.now.wall
        waiting = world.sql(
            "SELECT delivery_pk, webhook_pk FROM queue WHERE claim_token = 0"
            " AND due_at > ? ORDER BY 1",
            wall,
        )
        if waiting:
            delivery_pk, webhook_pk = world.random.choice(waiting)
            world.transact(extra_attempts.grant, [delivery_pk], wall)
            world.transact(lanes.wake, [webhook_pk], wall)
            world.signal([webhook_pk])
            self.retries += 1

    def _run_cancellation(self, action_id):
        world = self.world
        action = world.transact(job_table.find, action_id)
        # Before that, a failover could still undo its last step.
        if action.cursor is None and self.can_act:
            return
        if action.cursor is not None and world.database_works:
            found = world.transact(selections.events_after, action.selected, action.cursor)
            changed = world.transact(cancellations.step, action, found, world.now.wall)
            world.random.choice(world.nodes).tell("changed", sorted(changed))
            world.signal(sorted(changed))
        world.after(0.1, self._run_cancellation, action_id)

    def _watch_holds(self):
        world, wall = self.world, self.world.now.wall
        world.after(WATCH_SECONDS, self._watch_holds)
        for one in self.holds if self.can_act else ():
            # This also lifts a timed hold that a clock jump has made last too long.
            is_overdue = one.meant_to_end_at < world.time < one.lifted_at and one.ends_at > wall
            if is_overdue:
                world.transact(holds.lift, world.transact(holds.find, one.id, wall).pk, wall)
                one.lifted_at = world.time
        if world.database_works and (free_again := world.transact(holds.lanes_to_wake, wall)):
            world.transact(lanes.wake, free_again, wall)
            world.signal(free_again)
