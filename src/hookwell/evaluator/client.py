"""The node's side of the evaluator: takes tasks, and shares two processes among the accounts.

All tasks begin in the *quick* process, where one is stopped after a moment. An account whose
tasks are stopped there, keep taking long or make many bytes is served by the *slow* process for a
while.
"""

import asyncio
import math
import time
from collections import Counter
from dataclasses import dataclass, field

import structlog

from hookwell.domain.errors import Unavailable
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.evaluator.costs import BODY_BYTES_PER_SECOND, FREE_SECONDS_TO_COMPILE, Costs
from hookwell.evaluator.process import EvaluatorProcess, ProcessFailed
from hookwell.evaluator.protocol import Request, Result, Task, size_of
from hookwell.evaluator.task_queue import QueuedTask, TaskQueue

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
    waiting: TaskQueue = field(default_factory=TaskQueue)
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
        queued = QueuedTask(task, lambda results: None if done.done() else done.set_result(results))
        self.submit(queued)
        self._requests[task.account] += 1
        try:
            results = await done
        finally:
            queued.on_done = None
            self._requests -= Counter([task.account])
        if results is None:
            raise Unavailable("Filters and templates cannot be evaluated right now. Try again.")
        return results[0]

    def submit(self, queued: QueuedTask) -> None:
        """Its `on_done` is never called from within this."""
        self._add(self._quick, queued)

    def close(self) -> None:
        for tier in (self._quick, self._slow):
            if tier.serving:
                tier.serving.cancel()
            tier.process.stop()

    def _add(self, tier: _Tier, queued: QueuedTask) -> None:
        tier.waiting.add(queued)
        if tier.serving is None:
            tier.serving = asyncio.create_task(self._serve(tier))

    async def _serve(self, tier: _Tier) -> None:
        try:
            while tier.waiting:
                now = time.monotonic()
                batch = [one for one in tier.waiting.take() if self._admit(tier, one, now)]
                while batch:
                    batch = await self._ask(tier, batch)
        finally:
            tier.serving = None

    def _admit(self, tier: _Tier, queued: QueuedTask, now: float) -> bool:
        if queued.on_done is None:
            return False
        costly = tier is self._quick and self._costs.is_costly(queued.tenant, now)
        if queued.budget and (costly or queued.budget.seconds <= 0):
            _finish(queued, None)
            return False
        if costly:
            self._add(self._slow, queued)
        return not costly

    async def _ask(self, tier: _Tier, batch: list[QueuedTask]) -> list[QueuedTask]:
        """Returns those whose results were lost with a worker, to be asked again at once."""
        tasks = [queued.task for queued in batch]
        try:
            reply = await tier.process.ask(
                Request(tasks, tier.seconds_each, tier.niceness, self._brand)
            )
        except Exception as error:
            reason = str(error) if isinstance(error, ProcessFailed) else type(error).__name__
            log.error("replacing the evaluator", reason=reason)
            for queued in batch:
                _finish(queued, None)
            return []
        if reply.stopped:
            index, limit = reply.stopped
            tier.waiting.put_back(batch[index + 1 :])
            self._note_stopped(tier, batch[index], _LIMITS[limit])
            return batch[:index]
        tier.waiting.put_back(batch[len(reply.done) :])
        now, made = time.monotonic(), 0
        for queued, (results, seconds) in zip(batch, reply.done, strict=False):
            tier.waiting.had_a_turn(queued.tenant)
            self._costs.charge(queued.tenant, seconds, queued.data_size, now, len(results))
            if size := size_of(results):
                self._costs.charge_body(queued.tenant, size, now)
                made += size
            if queued.budget:
                queued.budget.charge(queued, seconds)
            _finish(queued, results)
        if reply.compiled:
            tenant, (count, seconds) = batch[len(reply.done)].tenant, reply.compiled
            tier.waiting.had_a_turn(tenant)
            self._costs.charge(tenant, seconds - count * FREE_SECONDS_TO_COMPILE, 0, now)
        if tier is self._slow:
            await asyncio.sleep(made / BODY_BYTES_PER_SECOND)
        return []

    def _note_stopped(self, tier: _Tier, queued: QueuedTask, reason: str) -> None:
        self._costs.charge(queued.tenant, math.inf, 0, time.monotonic())
        if tier is self._quick:
            tier.waiting.put_back([queued])  # to be passed on, as its tenant is costly now
        else:
            tier.waiting.had_a_turn(queued.tenant)
            fault: Result = EvaluationError(f"The {queued.task.kind} failed: {reason}.")
            _finish(queued, [fault] * len(queued.task.sources))


def _finish(queued: QueuedTask, results: list[Result] | None) -> None:
    try:
        if queued.on_done:
            queued.on_done(results)
    except Exception:  # it must not strand the other tickets
        log.exception("cannot take the evaluator's results")
