"""A worker with the real scheduler, completer and cycle steps, and simulated I/O and timers."""

import math

from sqlalchemy import exc

from hookwell.domain.delivery.cycles import Reconciliation
from hookwell.domain.delivery.timing import Lease, WorkerCensus, lease_length
from hookwell.domain.endpoints.message import Message
from hookwell.domain.http.outcomes import Filtered
from hookwell.domain.http.send_requests import NotSent
from hookwell.domain.times import SECOND
from hookwell.scheduler.core import Scheduler
from hookwell.store.dispatch import cycles, takeovers
from hookwell.worker.dispatch.completer import Completer
from hookwell.worker.dispatch.cycle_steps import CycleSteps
from tests.simulation.endpoints import meets_filters
from tests.simulation.executor import Executor

GRACE_SECONDS = 3
SECONDS_PER_ROW = 0.00005


class Node:
    def __init__(self, world):
        self.world = world
        self.lease_seconds = lease_length(world.limits.timeout) / SECOND
        self.is_cut_off = False  # True while it cannot reach any endpoint.
        self.start()

    def start(self):
        world = self.world
        self.alive, self.life = True, next(world.serial)
        self.lease = Lease(f"node-{self.life}", ends_at=-math.inf)
        self.scheduler = Scheduler(world.limits, world.policy, self.lease)
        self.completer = Completer()
        self.steps = CycleSteps(self.scheduler, self.completer, world.serial, lambda stored: None)
        self.frozen_until = self.silent_until = 0
        self.unsure_until = 0  # Until then, it does not learn whether its publishes committed.
        self.cycle_fates = []  # What happens to the next cycles: "lost", "unknown" or "known".
        self.slow_cycles_until = 0
        self.executor = Executor(self, self._report)
        self.unstored = {}  # Requests by delivery pk and claim token.
        self._joined_as = self._renewal = None
        self._first_seen, self._block_timer = {}, takeovers.BlockTimer()
        self._in_a_cycle = False
        self._timer_at = math.inf
        self._beat()
        self._react()

    def tell(self, what, webhook_pks):
        self._later(0, self._on_signal, what, webhook_pks)

    def publish(self, what, longest_step):
        """Publishes with random delays around the commit, during which anything may happen."""
        world, life = self.world, self.life
        handoff = self.steps.plan_handoff([what[0]], world.now)

        def commit():
            claims = world.publish(*what, handoff=handoff)
            world.claims_handed_off += len(claims)
            if handoff and self.life == life:
                known = world.database_works and world.time >= self.unsure_until
                delay = world.random.uniform(0, longest_step)
                self._later(delay, self._handed_off, handoff, claims if known else None)

        world.after(world.random.uniform(0, longest_step), commit)

    # Faults

    def crash(self):
        self.excuse_repeats()
        self.executor.kill()
        self.alive, self.life = False, None

    def stop(self, down):
        """Stops as on SIGTERM, and starts again `down` seconds after it has exited."""
        self.scheduler.stop()
        self._later(0, self._react)
        self._later(0, self._leave, down, self.world.time)

    def _leave(self, down, stopped_at):
        world = self.world
        awaited = math.inf if world.time < stopped_at + world.timeout else world.limits.timeout
        if self.scheduler.awaits_attempts(awaited) or self._in_a_cycle:
            self._later(0.01, self._leave, down, stopped_at)
            return
        if world.database_works:
            reconciliation = self.steps.reconciliation(world.now)
            self._note_stored(reconciliation, self._transact(reconciliation))
            world.sql("DELETE FROM nodes WHERE id = ?", self.lease.owner)
            # Only a long attempt that the stop cuts off may be repeated.
            self.unstored = {key: one for key, one in self.unstored.items() if one.outlasts_a_stop}
        self.crash()
        world.after(down, self.start)

    def kill_the_executor(self):
        lost, self.executor = self.executor.kill(), Executor(self, self._report)
        for start_id, request in lost:
            if request:
                request.may_be_repeated = True
            self._later(0.05, self._finished, start_id, NotSent("the executor died"))

    def excuse_repeats(self):
        for request in self.unstored.values():
            request.may_be_repeated = True

    def _later(self, seconds, action, *args):
        """Schedules an action on the node's event loop, which a freeze delays and a crash ends."""
        life = self.life

        def act():
            if not self.alive or self.life != life:
                return
            if self.frozen_until > self.world.time:
                self.world.after(self.frozen_until - self.world.time + 1e-6, act)
            else:
                action(*args)

        self.world.after(seconds, act)

    # The dispatcher

    def _on_signal(self, what, webhook_pks):
        getattr(self.scheduler, what)(webhook_pks, self.world.now)
        self._react()

    def _handed_off(self, handoff, claims):
        self.scheduler.handed_off(handoff, claims, self.world.now)
        self._react()

    def _finished(self, start_id, end):
        _, attempt = self.scheduler.finished(start_id, end, self.world.now)
        if attempt:
            self.completer.add(attempt, self.world.time)
        self._react()

    def _react(self):
        now, scheduler = self.world.now, self.scheduler
        starts = scheduler.starts(now)
        if recalls := scheduler.recalls():
            self.executor.gate.recall(set(recalls))
        self.executor.gate.renew(scheduler.permit(), {})
        for start in starts:
            if start.claim.needs_preparing(start.webhook):
                self._later(self.world.random.uniform(0.001, 0.1), self._prepare, start)
            else:
                self._submit(start)
        if check := scheduler.plan_check(now):
            self._later(self.world.random.uniform(0.001, 0.01), self._check, check)
        wait = scheduler.seconds_to_next_timer(now)
        if not self._in_a_cycle:
            for_a_cycle = self.steps.seconds_to_next(now, receives_remote_wakeups=True)
            if for_a_cycle > 0:
                wait = min(wait, for_a_cycle)
            else:
                self._in_a_cycle = True
                self._later(self.world.random.uniform(0.0005, 0.005), self._plan)
        if now.monotonic + wait < self._timer_at:
            self._timer_at = now.monotonic + wait
            self._later(max(0, wait) + 0.001, self._on_timer, self._timer_at)

    def _on_timer(self, set_for):
        if set_for == self._timer_at:
            self._timer_at = math.inf
            self._react()

    def _check(self, check):
        world = self.world
        report = world.transact(cycles.check, check) if world.database_works else None
        self._later(0.001, self._checked, report)

    def _checked(self, report):
        self.scheduler.checked(report, self.world.now)
        self._react()

    def _plan(self):
        world = self.world
        cycle = self.steps.plan(world.now.wall, world.now)
        rows = len(cycle.attempts) + (
            0 if isinstance(cycle, Reconciliation) else 3 * len(cycle.polls)
        )
        before, after = world.random.uniform(0.001, 0.01), rows * SECONDS_PER_ROW
        if world.time < self.slow_cycles_until:
            before, after = world.random.uniform(0, 1), world.random.uniform(0, 2)
        self._later(before, self._store, cycle, after)

    def _store(self, cycle, seconds):
        world, fate = self.world, self.cycle_fates.pop() if self.cycle_fates else "known"
        if world.database_works and fate != "lost":
            report = self._transact(cycle)
            self._note_stored(cycle, report)
            if fate == "known":
                self._later(seconds + 0.001, self._apply, cycle, report)
                return
        self.scheduler.cycle_failed()
        self._later(0.1, self._plan)

    def _note_stored(self, cycle, report):
        rejected = {(one.delivery_pk, one.claim_token) for one, _ in report.rejected}
        for key in [(one.delivery_pk, one.claim_token) for one in cycle.attempts]:
            if key not in rejected:
                self.unstored.pop(key, None)
            elif key in self.unstored:
                self.unstored[key].may_be_repeated |= isinstance(cycle, Reconciliation)

    def _transact(self, cycle):
        world = self.world
        if isinstance(cycle, Reconciliation):
            return world.transact(cycles.reconcile, cycle, world.policy)
        try:
            return world.transact(cycles.run_cycle, cycle, world.policy)
        except exc.IntegrityError as error:  # Any other error is a bug, and must end the run.
            if not self.steps.prepare_retry(cycle, error):
                raise
        return world.transact(cycles.run_cycle, cycle, world.policy)

    def _apply(self, cycle, report):
        self.steps.apply(cycle, report, self.world.now)
        self.world.signal(report.left_due)
        self._in_a_cycle = False
        self._react()

    # Send requests and their results

    def _prepare(self, start):
        renewed = self.scheduler.prepared(start.id, self.world.now)
        if renewed is None:
            self._finished(start.id, NotSent())
        elif start.claim.unfiltered and not meets_filters(start.claim.event_id):
            self._finished(start.id, Filtered(0))
        else:
            self._submit(renewed)

    def _submit(self, start):
        self.executor.submit(
            start,
            start.send_request(
                Message(delivery_id="", event_type="", event_id="", occurred_at=0, data=b"")
            ),
        )

    def _report(self, start_id, end):
        self._later(0.0005, self._finished, start_id, end)

    # The heartbeat, and taking over from others

    def _beat(self):
        self._later(1, self._beat)
        if self.world.database_works and self.world.time >= self.silent_until:
            self._renew()
            self._take_over()
        else:
            self._first_seen = {}

    def _renew(self):
        world, lease = self.world, self.lease
        if self._joined_as != lease.owner:
            self._joined_as, self._renewal, self._server = lease.owner, 0, world.servers
            world.sql(
                "INSERT INTO nodes (id, expires_at, key_fingerprint) VALUES (?, 0, '')",
                lease.owner,
            )
        before = world.sql("SELECT expires_at FROM nodes WHERE id = ?", lease.owner)
        if not before:
            self.excuse_repeats()
            lease.start_over()
            lease.owner = f"node-{next(world.serial)}"
            self._renew()
            return
        lease.rewinds += before != [(self._renewal,)] or self._server != world.servers
        self._server = world.servers
        lease.ends_at = world.time + self.lease_seconds
        self._renewal, fault = round(lease.ends_at * SECOND), self.scheduler.cannot_send
        world.sql(
            "UPDATE nodes SET expires_at = ?, busy_lanes = ?, cannot_send_since = ? WHERE id = ?",
            *(self._renewal, self.scheduler.busy_lanes(world.now), fault and fault.since),
            lease.owner,
        )
        [census] = world.sql(
            "SELECT count(*), coalesce(sum(busy_lanes), 0), count(*) - count(cannot_send_since)"
            " FROM nodes WHERE expires_at > ? AND busy_lanes IS NOT NULL",
            world.time * SECOND,
        )
        lease.census = WorkerCensus(*census)

    def _take_over(self):
        world, seen = self.world, self._first_seen
        leases = world.sql("SELECT id, expires_at FROM nodes")
        self._first_seen = {one: seen.get(one, world.time) for one in leases}
        for (owner, expires_at), since in self._first_seen.items():
            if expires_at <= world.time * SECOND and world.time - since > GRACE_SECONDS:
                world.sql("DELETE FROM nodes WHERE id = ?", owner)
                for node in world.nodes:
                    if node.lease.owner == owner:
                        node.excuse_repeats()
        while freed := world.transact(takeovers.free_orphans, world.limits.timeout, world.now.wall):
            world.signal(freed)
        blocks = world.transact(takeovers.blocks)
        if ended := self._block_timer.ended(blocks, round(world.time * SECOND)):
            world.signal(world.transact(takeovers.unblock, ended, world.now.wall))
