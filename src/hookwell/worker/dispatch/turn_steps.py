"""The steps before and after a turn's transaction, which join the scheduler and the completer.

They have no I/O and no clock, so the simulation runs them too.
"""

from collections.abc import Callable, Iterable, Iterator

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.delivery.turns import Handoff, Report, Settlement, Turn
from hookwell.domain.errors import Unavailable
from hookwell.scheduler.core import Scheduler
from hookwell.scheduler.moment import Moment
from hookwell.worker.dispatch.completer import Completer


class TurnSteps:
    def __init__(
        self,
        scheduler: Scheduler,
        completer: Completer,
        tickets: Iterator[int],
        on_stored: Callable[[list[Attempt]], None],
    ) -> None:
        self._scheduler, self._completer = scheduler, completer
        self._tickets = tickets
        self._on_stored = on_stored

    def seconds_to_next(self, now: Moment, hears_all: bool) -> float:
        for_lanes = self._scheduler.seconds_to_next_turn(now, hears_all)
        return max(0, min(for_lanes, self._completer.seconds_to_next(now.steady)))

    def plan(self, retention_time: int, now: Moment) -> Turn | Settlement:
        if self._scheduler.must_settle:
            return self.settlement(now)
        turn = self._scheduler.plan(next(self._tickets), retention_time, now)
        # Storing results would double the time that a new event waits for its turn. But a lane
        # must not be released before its results are in, or their deliveries would be sent again.
        if turn.may_release or not self._completer.can_wait(now.steady):
            turn.attempts = self._completer.offer(now.steady, everything=False)
            turn.isolate = self._completer.retrying
        return turn

    def plan_handoff(self, accounts: Iterable[str], now: Moment) -> Handoff | None:
        return self._scheduler.plan_handoff(accounts, next(self._tickets), now)

    def settlement(self, now: Moment) -> Settlement:
        return self._scheduler.settlement(self._completer.offer(now.steady, everything=True), now)

    def prepare_retry(self, turn: Turn, error: Exception) -> bool:
        """Returns whether to run a failed turn again, now set to isolate its results.

        It may have been rolled back for a single result, which must not hold up the others.
        """
        if isinstance(error, Unavailable) or turn.isolate or not turn.attempts:
            return False
        turn.isolate = True
        return True

    def apply(self, turn: Turn | Settlement, report: Report, now: Moment) -> None:
        self._on_stored(self._completer.stored(turn, report, now.steady))
        self._scheduler.apply(turn, report, now)
