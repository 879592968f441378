"""The node's side of the evaluator: queues tasks, and shares two processes among the accounts.

Every task starts in the *quick* process, which stops a task after at most 20 ms of CPU time. That
is not a failure. The task moves to the *slow* process, which has the real limit and a lower
priority, and for about a minute the account's other tasks of that kind go there too. The same
happens to an account whose tasks keep taking long or produce too many bytes (see `costs.py`).

In both processes, accounts are served round-robin, and many tasks travel in one batch.
"""

import asyncio
import contextlib
import math
import time
from collections import Counter

import structlog

from hookwell.children.child import ChildFailed, OnDemandChild
from hookwell.domain.errors import Unavailable
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.evaluator.costs import BODY_BYTES_PER_SECOND, FREE_SECONDS_TO_COMPILE, Costs
from hookwell.evaluator.protocol import BatchResults, Result, Task, TaskBatch, body_bytes
from hookwell.evaluator.task_queue import QueuedTask, TaskQueue

MAX_SECONDS = 0.25  # of CPU time, for one filter or template on one event

_QUICK_SECONDS = 0.015  # the process adds the 5 ms that a batch may take
_SLOW_NICENESS = 10
_MAX_SILENT_SECONDS = 10
_REQUESTS_PER_ACCOUNT = 16  # each waiting API request keeps an event's data in memory
_LIMITS = {
    "time": f"it takes over {MAX_SECONDS * 1000:.0f} ms",
    "memory": "it needs too much memory",
}

log = structlog.get_logger()


class _Runner:
    """The quick or the slow process, and the tasks that wait for it."""

    def __init__(self, seconds_each: float, niceness: int) -> None:
        self.seconds_each, self.niceness = seconds_each, niceness
        self.child = OnDemandChild("hookwell.evaluator", _MAX_SILENT_SECONDS)
        self.waiting = TaskQueue()
        self.serving: asyncio.Task[None] | None = None


class Evaluator:
    def __init__(self, brand: str) -> None:
        self._brand = brand
        self._costs = Costs()
        self._requests = Counter[str]()  # the calls of `run` that are waiting, by account
        self._quick, self._slow = _Runner(_QUICK_SECONDS, 0), _Runner(MAX_SECONDS, _SLOW_NICENESS)

    async def run(self, task: Task) -> Result:
        """Runs a task with one source for an API request, and returns its result."""
        if task.message and self._requests[task.account] >= _REQUESTS_PER_ACCOUNT:
            raise Unavailable(
                "Too many requests are waiting for this account's filters and templates."
            )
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
        """Queues a task. Its `on_done` is never called before this returns."""
        self._add(self._quick, queued)

    async def close(self) -> None:
        for runner in (self._quick, self._slow):
            if runner.serving:
                runner.serving.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await runner.serving
            await runner.child.stop()

    def _add(self, runner: _Runner, queued: QueuedTask) -> None:
        runner.waiting.add(queued)
        if runner.serving is None:
            runner.serving = asyncio.create_task(self._serve(runner))

    async def _serve(self, runner: _Runner) -> None:
        try:
            while runner.waiting:
                now = time.monotonic()
                batch = [one for one in runner.waiting.pop_batch() if self._admit(runner, one, now)]
                while batch:
                    batch = await self._run_batch(runner, batch)
        finally:
            runner.serving = None

    def _admit(self, runner: _Runner, queued: QueuedTask, now: float) -> bool:
        """Returns whether the task runs here. If not, ends it or moves it to the slow process."""
        if queued.on_done is None:
            return False
        expensive = runner is self._quick and self._costs.is_expensive(queued.tenant, now)
        if queued.budget and (expensive or queued.budget.seconds <= 0):
            _finish(queued, None)
            return False
        if expensive:
            self._add(self._slow, queued)
        return not expensive

    async def _run_batch(self, runner: _Runner, batch: list[QueuedTask]) -> list[QueuedTask]:
        """Runs a batch, and returns the tasks that must run again immediately.

        When a task is stopped at a limit, the results of the tasks before it are lost too.
        """
        tasks = [queued.task for queued in batch]
        try:
            response = await runner.child.ask(
                TaskBatch(tasks, runner.seconds_each, runner.niceness, self._brand), BatchResults
            )
        except Exception as error:
            reason = str(error) if isinstance(error, ChildFailed) else type(error).__name__
            log.error("replacing the evaluator", reason=reason)
            for queued in batch:
                _finish(queued, None)
            return []
        if response.stopped:
            index, limit = response.stopped
            runner.waiting.put_back(batch[index + 1 :])
            self._on_stopped(runner, batch[index], _LIMITS[limit])
            return batch[:index]
        runner.waiting.put_back(batch[len(response.done) :])
        now, output_bytes = time.monotonic(), 0
        for queued, (results, seconds) in zip(batch, response.done, strict=False):
            runner.waiting.move_to_back(queued.tenant)
            self._costs.charge(queued.tenant, seconds, queued.data_size, now, len(results))
            if size := body_bytes(results):
                self._costs.charge_body(queued.tenant, size, now)
                output_bytes += size
            if queued.budget:
                queued.budget.charge(queued, seconds)
            _finish(queued, results)
        if response.compiled:
            tenant, (count, seconds) = batch[len(response.done)].tenant, response.compiled
            runner.waiting.move_to_back(tenant)
            self._costs.charge(tenant, seconds - count * FREE_SECONDS_TO_COMPILE, 0, now)
        if runner is self._slow:  # the log stores every body, so limit the rate of the output
            await asyncio.sleep(output_bytes / BODY_BYTES_PER_SECOND)
        return []

    def _on_stopped(self, runner: _Runner, queued: QueuedTask, reason: str) -> None:
        self._costs.charge(queued.tenant, math.inf, 0, time.monotonic())
        if runner is self._quick:
            # The tenant counts as expensive after that charge, so `_admit` moves the task on.
            runner.waiting.put_back([queued])
        else:
            runner.waiting.move_to_back(queued.tenant)
            error: Result = EvaluationError(f"The {queued.task.kind} failed: {reason}.")
            _finish(queued, [error] * len(queued.task.sources))


def _finish(queued: QueuedTask, results: list[Result] | None) -> None:
    try:
        if queued.on_done:
            queued.on_done(results)
    except Exception:  # the other tasks of the batch must still get their results
        log.exception("cannot handle the evaluator's results")
