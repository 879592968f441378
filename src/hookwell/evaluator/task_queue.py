"""Tasks that wait for an evaluator's process, and whose turn is next."""

from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from hookwell.evaluator.costs import allowance_for_size
from hookwell.evaluator.protocol import Result, Task

_TASKS_AT_ONCE, _BYTES_AT_ONCE = 256, 128 * 1024

Tenant = tuple[str, str]  # an account, and a kind of task


@dataclass(slots=True)
class Budget:
    """CPU time that some tasks share, for a caller who can do without their results.

    Each task adds what a cheap one of its size may take, so only costly ones use it up.
    """

    seconds: float
    extra_per_task: float = 0

    def charge(self, queued: "QueuedTask", seconds: float) -> None:
        allowed = allowance_for_size(queued.data_size, len(queued.task.sources))
        self.seconds += allowed + self.extra_per_task - seconds


class QueuedTask:
    """`on_done` is given None if the process failed or the budget did not suffice.

    Set it to None to call the task off.
    """

    __slots__ = ("budget", "data_size", "on_done", "task", "tenant")

    def __init__(
        self,
        task: Task,
        on_done: Callable[[list[Result] | None], None],
        budget: Budget | None = None,
    ) -> None:
        self.task, self.budget = task, budget
        self.on_done: Callable[[list[Result] | None], None] | None = on_done
        self.tenant: Tenant = (task.account, task.kind)
        self.data_size = len(task.message.data) if task.message else 0


class TaskQueue:
    """Tenants take turns, and a newcomer goes first."""

    def __init__(self) -> None:
        self._lines = OrderedDict[Tenant, deque[QueuedTask]]()

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, queued: QueuedTask) -> None:
        (self._lines.get(queued.tenant) or self._first_line(queued.tenant)).append(queued)

    def take(self) -> list[QueuedTask]:
        """As many as fit in one request, and of each tenant as many."""
        taken: list[QueuedTask] = []
        share, room = max(1, _TASKS_AT_ONCE // len(self._lines)), _BYTES_AT_ONCE
        for tenant, line in list(islice(self._lines.items(), _TASKS_AT_ONCE)):
            for _ in range(min(share, len(line))):
                if room > 0:
                    taken.append(queued := line.popleft())
                    room -= queued.data_size + sum(map(len, queued.task.sources))
            if not line:
                del self._lines[tenant]
        return taken

    def put_back(self, batch: Sequence[QueuedTask]) -> None:
        """A tenant that had no others waiting goes to the back, and so behind any newcomer."""
        for queued in reversed(batch):
            self._lines.setdefault(queued.tenant, deque()).appendleft(queued)

    def had_a_turn(self, tenant: Tenant) -> None:
        if tenant in self._lines:
            self._lines.move_to_end(tenant)

    def _first_line(self, tenant: Tenant) -> deque[QueuedTask]:
        line = self._lines[tenant] = deque()
        self._lines.move_to_end(tenant, last=False)
        return line
