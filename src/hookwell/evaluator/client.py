"""The node's side of the evaluator: takes tasks, and shares two processes among the accounts.

All tasks begin in the *quick* process, where one is stopped after a moment. An account whose
tasks are stopped there, or keep taking long, is served by the *slow* process for a while.
"""

import asyncio
import contextvars
import math
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import structlog

from hookwell.domain.errors import Unavailable
from hookwell.domain.jinja.faults import Fault
from hookwell.evaluator.costs import Costs
from hookwell.evaluator.process import EvaluatorProcess
from hookwell.evaluator.protocol import Reply, Request, Result, Task

MAX_SECONDS = 0.25  # of CPU time, for one filter or template on one event

_QUICK_SECONDS = 0.025
_TASKS_AT_ONCE, _BYTES_AT_ONCE = 256, 128 * 1024
_REQUESTS_PER_ACCOUNT = 16  # each holds an event's data
_LIMITS = {
    "time": f"it takes over {MAX_SECONDS * 1000:.0f} ms",
    "memory": "it needs too much memory",
}

_Party = tuple[str, str]  # an account, and a kind of task

log = structlog.get_logger()


@dataclass(slots=True)
class Budget:
    """CPU time that some tasks share, for a caller who can do without their results."""

    seconds: float


@dataclass(slots=True, eq=False)
class Ticket:
    task: Task
    # Is given None if there are no results: the process failed, or the budget did not suffice.
    # Set it to None to call the task off.
    on_done: Callable[[list[Result] | None], None] | None
    budget: Budget | None = None


class _Queue:
    """What waits for one process. Parties take turns, and a newcomer goes first."""

    def __init__(self, seconds_each: float, niceness: int) -> None:
        self.seconds_each, self.niceness = seconds_each, niceness
        self.process = EvaluatorProcess()
        self.waiting: OrderedDict[_Party, deque[Ticket]] = OrderedDict()
        self.serving: asyncio.Task[None] | None = None

    def add(self, ticket: Ticket, *, again: bool = False) -> None:
        party = _party_of(ticket)
        if party not in self.waiting:
            self.waiting[party] = deque()
            self.waiting.move_to_end(party, last=False)
        (self.waiting[party].appendleft if again else self.waiting[party].append)(ticket)

    def take(self) -> list[Ticket]:
        taken: list[Ticket] = []
        share, room = max(1, _TASKS_AT_ONCE // len(self.waiting)), _BYTES_AT_ONCE
        for party, line in list(islice(self.waiting.items(), _TASKS_AT_ONCE)):
            for _ in range(min(share, len(line))):
                if room > 0:
                    taken.append(line.popleft())
                    room -= _data_size(taken[-1].task) + sum(map(len, taken[-1].task.sources))
            if not line:
                del self.waiting[party]
        return taken

    def had_a_turn(self, party: _Party) -> None:
        if party in self.waiting:
            self.waiting.move_to_end(party)


class Evaluator:
    def __init__(self, brand: str) -> None:
        self._brand = brand
        self._costs = Costs()
        self._requests = Counter[str]()  # that wait here, by account
        self._quick, self._slow = _Queue(_QUICK_SECONDS, 0), _Queue(MAX_SECONDS, 10)

    async def run(self, task: Task) -> Result:
        """For a request's task, which has one source."""
        if task.message and self._requests[task.account] >= _REQUESTS_PER_ACCOUNT:
            raise Unavailable("Too many requests wait for this account's filters and templates.")
        done: asyncio.Future[list[Result] | None] = asyncio.get_running_loop().create_future()
        ticket = Ticket(task, lambda results: None if done.done() else done.set_result(results))
        self.submit(ticket)
        self._requests[task.account] += 1
        try:
            results = await done
        finally:
            ticket.on_done = None
            self._requests -= Counter([task.account])
        if results is None:
            raise Unavailable("Filters and templates cannot be evaluated right now. Try again.")
        return results[0]

    def submit(self, ticket: Ticket) -> None:
        """Its `on_done` is never called from within this."""
        self._add(self._quick, ticket)

    def close(self) -> None:
        for queue in (self._quick, self._slow):
            if queue.serving:
                queue.serving.cancel()
            queue.process.stop()

    def _add(self, queue: _Queue, ticket: Ticket) -> None:
        queue.add(ticket)
        if queue.serving is None:
            queue.serving = asyncio.create_task(self._serve(queue), context=contextvars.Context())

    async def _serve(self, queue: _Queue) -> None:
        try:
            while queue.waiting:
                if tickets := [one for one in queue.take() if self._admit(queue, one)]:
                    await self._ask(queue, tickets)
        finally:
            queue.serving = None

    def _admit(self, queue: _Queue, ticket: Ticket) -> bool:
        if ticket.on_done is None:
            return False
        costly = queue is self._quick and self._costs.is_costly(_party_of(ticket), time.monotonic())
        if ticket.budget and (costly or ticket.budget.seconds <= 0):
            _finish(ticket, None)
            return False
        if costly:
            self._add(self._slow, ticket)
        return not costly

    async def _ask(self, queue: _Queue, tickets: list[Ticket]) -> None:
        tasks = [ticket.task for ticket in tickets]
        try:
            reply = await queue.process.ask(
                Request(tasks, queue.seconds_each, queue.niceness, self._brand)
            )
        except Exception as error:
            log.error("replacing the evaluator", reason=type(error).__name__)
            for ticket in tickets:
                _finish(ticket, None)
            return
        served = self._results_by_ticket(queue, tickets, reply)
        for ticket in reversed(tickets):
            if ticket not in served:
                queue.add(ticket, again=True)
        now = time.monotonic()
        for ticket, (results, seconds) in served.items():
            party = _party_of(ticket)
            queue.had_a_turn(party)
            self._costs.charge(party, seconds, _data_size(ticket.task), now)
            if ticket.budget:
                ticket.budget.seconds -= seconds
            if results is None:  # its party is costly now
                queue.add(ticket, again=True)
            else:
                _finish(ticket, results)

    def _results_by_ticket(
        self, queue: _Queue, tickets: list[Ticket], reply: Reply
    ) -> dict[Ticket, tuple[list[Result] | None, float]]:
        if reply.stopped is None:
            return dict(zip(tickets, reply.done, strict=False))
        ticket, limit = tickets[reply.stopped[0]], _LIMITS[reply.stopped[1]]
        fault: Result = Fault(f"The {ticket.task.kind} failed: {limit}.")
        results = [fault] * len(ticket.task.sources) if queue is self._slow else None
        return {ticket: (results, math.inf)}


def _finish(ticket: Ticket, results: list[Result] | None) -> None:
    try:
        if ticket.on_done:
            ticket.on_done(results)
    except Exception:  # it must not strand the other tickets
        log.exception("cannot take the evaluator's results")


def _party_of(ticket: Ticket) -> _Party:
    return ticket.task.account, ticket.task.kind


def _data_size(task: Task) -> int:
    return len(task.message.data) if task.message else 0
