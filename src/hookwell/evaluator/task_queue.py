"""The queue of tasks that wait for an evaluator process."""

from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from hookwell.evaluator.costs import allowance_for_size
from hookwell.evaluator.protocol import Result, Task

_TASKS_AT_ONCE, _BYTES_AT_ONCE = 256, 128 * 1024

Tenant = tuple[str, str]  # an account, and a kind of task


@dataclass(slots=True)
class CpuBudget:
    """CPU time that several tasks share. When it is used up, the remaining tasks are skipped.

    Each task adds the time that a cheap task of its size may take, so only expensive tasks use up
    the budget.
    """

    seconds: float
    extra_per_task: float = 0

    def charge(self, queued: "QueuedTask", seconds: float) -> None:
        allowed = allowance_for_size(queued.data_size, len(queued.task.sources))
        self.seconds += allowed + self.extra_per_task - seconds


class QueuedTask:
    """A task and the callback for its results.

    `on_done` is called with None if the process failed, or if the task was skipped because of its
    budget. To cancel the task, set `on_done` to None.
    """

    __slots__ = ("budget", "data_size", "on_done", "task", "tenant")

    def __init__(
        self,
        task: Task,
        on_done: Callable[[list[Result] | None], None],
        budget: CpuBudget | None = None,
    ) -> None:
        self.task, self.budget = task, budget
        self.on_done: Callable[[list[Result] | None], None] | None = on_done
        self.tenant: Tenant = (task.account, task.kind)
        self.data_size = len(task.message.data) if task.message else 0


class TaskQueue:
    """Serves tenants round-robin. A tenant that had nothing waiting goes first."""

    def __init__(self) -> None:
        self._queues = OrderedDict[Tenant, deque[QueuedTask]]()

    def __bool__(self) -> bool:
        return bool(self._queues)

    def add(self, queued: QueuedTask) -> None:
        (self._queues.get(queued.tenant) or self._new_queue_at_front(queued.tenant)).append(queued)

    def pop_batch(self) -> list[QueuedTask]:
        """Removes as many tasks as fit in one batch, with an equal share for each tenant."""
        batch: list[QueuedTask] = []
        share, room = max(1, _TASKS_AT_ONCE // len(self._queues)), _BYTES_AT_ONCE
        for tenant, queue in list(islice(self._queues.items(), _TASKS_AT_ONCE)):
            for _ in range(min(share, len(queue))):
                if room > 0:
                    batch.append(queued := queue.popleft())
                    room -= queued.data_size + sum(map(len, queued.task.sources))
            if not queue:
                del self._queues[tenant]
        return batch

    def put_back(self, batch: Sequence[QueuedTask]) -> None:
        """Returns tasks that did not run to the front of their tenants' queues.

        A tenant that has no other tasks waiting goes to the back, behind any new tenant.
        """
        for queued in reversed(batch):
            self._queues.setdefault(queued.tenant, deque()).appendleft(queued)

    def move_to_back(self, tenant: Tenant) -> None:
        if tenant in self._queues:
            self._queues.move_to_end(tenant)

    def _new_queue_at_front(self, tenant: Tenant) -> deque[QueuedTask]:
        queue = self._queues[tenant] = deque()
        self._queues.move_to_end(tenant, last=False)
        return queue
