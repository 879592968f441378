"""A worker that does nothing by itself, for tests in which the order of single steps matters."""

from hookwell.domain.delivery.cycles import Reconciliation
from hookwell.domain.delivery.timing import Lease
from hookwell.scheduler.core import Scheduler
from hookwell.store.dispatch import cycles
from hookwell.worker.dispatch.completer import Completer
from hookwell.worker.dispatch.cycle_steps import CycleSteps


class Worker:
    def __init__(self, world):
        self.world, self.lease, self.completer = world, Lease(), Completer()
        self.scheduler = Scheduler(world.limits, world.policy, self.lease)
        self._steps = CycleSteps(self.scheduler, self.completer, world.serial, lambda stored: None)

    def run_cycle(self, woken=True, before_the_reply=lambda: None):
        """Wakes every lane, and runs a cycle, or a reconciliation if one is due."""
        world = self.world
        self.scheduler.woken(world.endpoints if woken else [], world.now)
        cycle = self._steps.plan(world.now.wall, world.now)
        work = cycles.reconcile if isinstance(cycle, Reconciliation) else cycles.run_cycle
        report = world.transact(work, cycle, world.policy)
        before_the_reply()
        self._steps.apply(cycle, report, world.now)
        return cycle

    def seconds_to_next_cycle(self):
        return self._steps.seconds_to_next(self.world.now, receives_remote_wakeups=True)

    def check(self, before_the_reply=lambda: None):
        """Returns whether a check was due."""
        world = self.world
        if check := self.scheduler.plan_check(world.now):
            report = world.transact(cycles.check, check)
            before_the_reply()
            self.scheduler.checked(report, world.now)
        return check is not None

    def starts(self):
        return self.scheduler.starts(self.world.now)

    def finish(self, start, end):
        _, attempt = self.scheduler.finished(start.id, end, self.world.now)
        if attempt:
            self.completer.add(attempt, self.world.time)

    def plan_handoff(self, account):
        return self._steps.plan_handoff([account], self.world.now)

    def handed_off(self, handoff, claims):
        self.scheduler.handed_off(handoff, claims, self.world.now)
