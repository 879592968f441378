"""The node's side of the evaluator: takes tasks, and shares two processes among the accounts.

All tasks begin in the *quick* process, where one is stopped after a moment. An account whose
tasks are stopped there, keep taking long or make many bytes is served by the *slow* process for a
while.
"""

import asyncio
import contextvars
import math
import time
from collections import Counter
from dataclasses import dataclass, field

import structlog

from hookwell.domain.errors import Unavailable
from hookwell.domain.jinja.faults import Fault
from hookwell.evaluator.costs import BODY_BYTES_PER_SECOND, FREE_SECONDS_TO_COMPILE, Costs
from hookwell.evaluator.process import EvaluatorProcess, ProcessFailed
from hookwell.evaluator.protocol import Request, Result, Task, size_of
from hookwell.evaluator.tickets import Ticket, TicketQueue

MAX_SECONDS = 0.25  # of CPU time, for one filter or template on one event

_QUICK_SECONDS = 0.015
_REQUESTS_PER_ACCOUNT = 16  # each holds an event's data
_LIMITS = {
    "time": f"it takes over {MAX_SECONDS * 1000:.0f} ms",
    "memory": "it needs too much memory",
}


log = structlog.get_logger()


@dataclass
class _Tier:
    seconds_each: float
    niceness: int
    process: EvaluatorProcess = field(default_factory=EvaluatorProcess)
    waiting: TicketQueue = field(default_factory=TicketQueue)
    serving: asyncio.Task[None] | None = None


class Evaluator:
    def __init__(self, brand: str) -> None:
        self._brand = brand
        self._costs = Costs()
        self._requests = Counter[str]()  # that wait here, by account
        self._quick, self._slow = _Tier(_QUICK_SECONDS, 0), _Tier(MAX_SECONDS, 10)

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
        for tier in (self._quick, self._slow):
            if tier.serving:
                tier.serving.cancel()
            tier.process.stop()

    def _add(self, tier: _Tier, ticket: Ticket) -> None:
        tier.waiting.add(ticket)
        if tier.serving is None:
            tier.serving = asyncio.create_task(self._serve(tier), context=contextvars.Context())

    async def _serve(self, tier: _Tier) -> None:
        try:
            while tier.waiting:
                now = time.monotonic()
                tickets = [one for one in tier.waiting.take() if self._admit(tier, one, now)]
                while tickets:
                    tickets = await self._ask(tier, tickets)
        finally:
            tier.serving = None

    def _admit(self, tier: _Tier, ticket: Ticket, now: float) -> bool:
        if ticket.on_done is None:
            return False
        costly = tier is self._quick and self._costs.is_costly(ticket.party, now)
        if ticket.budget and (costly or ticket.budget.seconds <= 0):
            _finish(ticket, None)
            return False
        if costly:
            self._add(self._slow, ticket)
        return not costly

    async def _ask(self, tier: _Tier, tickets: list[Ticket]) -> list[Ticket]:
        """Returns those whose results were lost with a worker, to be asked again at once."""
        tasks = [ticket.task for ticket in tickets]
        try:
            reply = await tier.process.ask(
                Request(tasks, tier.seconds_each, tier.niceness, self._brand)
            )
        except Exception as error:
            reason = str(error) if isinstance(error, ProcessFailed) else type(error).__name__
            log.error("replacing the evaluator", reason=reason)
            for ticket in tickets:
                _finish(ticket, None)
            return []
        if reply.stopped:
            index, limit = reply.stopped
            tier.waiting.put_back(tickets[index + 1 :])
            self._note_stopped(tier, tickets[index], _LIMITS[limit])
            return tickets[:index]
        tier.waiting.put_back(tickets[len(reply.done) :])
        now, made = time.monotonic(), 0
        for ticket, (results, seconds) in zip(tickets, reply.done, strict=False):
            tier.waiting.had_a_turn(ticket.party)
            self._costs.charge(ticket.party, seconds, ticket.data_size, now, len(results))
            if size := size_of(results):
                self._costs.charge_body(ticket.party, size, now)
                made += size
            if ticket.budget:
                ticket.budget.charge(ticket, seconds)
            _finish(ticket, results)
        if reply.compiled:
            party, (count, seconds) = tickets[len(reply.done)].party, reply.compiled
            tier.waiting.had_a_turn(party)
            self._costs.charge(party, seconds - count * FREE_SECONDS_TO_COMPILE, 0, now)
        if tier is self._slow:
            await asyncio.sleep(made / BODY_BYTES_PER_SECOND)
        return []

    def _note_stopped(self, tier: _Tier, ticket: Ticket, reason: str) -> None:
        self._costs.charge(ticket.party, math.inf, 0, time.monotonic())
        if tier is self._quick:
            tier.waiting.put_back([ticket])  # to be passed on, as its party is costly now
        else:
            tier.waiting.had_a_turn(ticket.party)
            fault: Result = Fault(f"The {ticket.task.kind} failed: {reason}.")
            _finish(ticket, [fault] * len(ticket.task.sources))


def _finish(ticket: Ticket, results: list[Result] | None) -> None:
    try:
        if ticket.on_done:
            ticket.on_done(results)
    except Exception:  # it must not strand the other tickets
        log.exception("cannot take the evaluator's results")
