"""The messages between a node and an evaluator process.

The node sends a `TaskBatch`, and waits for its `BatchResults` before it sends the next batch.
"""

from collections.abc import Sequence
from typing import Literal

import msgspec

from hookwell.domain.endpoints.message import Message
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.domain.webhook.options import ENVELOPE

# A bool says whether a filter matches, or that a source passed its check. Bytes are a rendered
# body, or the list of the fields that a source reads.
Result = bool | bytes | EvaluationError


class Task(msgspec.Struct, array_like=True, gc=False):
    """Sources to run on one event, or to check. Each source gets one `Result`."""

    kind: Literal["filter", "template", "format"]
    sources: Sequence[str]  # for the kind "format", the names of formats
    account: str
    message: Message | None  # None if the sources are only checked or inspected
    tags: Sequence[str] = ()  # the event's tags, which filters can read
    asks: Literal["check", "check for a restore", "fields"] = "check"  # used without a message


class TaskBatch(msgspec.Struct, array_like=True, gc=False):
    tasks: list[Task]
    seconds_each: float  # the limit on CPU time for each task
    niceness: int
    brand: str


class BatchResults(msgspec.Struct, array_like=True, gc=False):
    # The results and CPU seconds of the first tasks. The remaining tasks were not started.
    done: list[tuple[list[Result], float]]
    # The index of a task that was stopped, and the limit that it reached. `done` is then empty.
    stopped: tuple[int, Literal["time", "memory"]] | None = None
    # Set if the task after `done` did not run because its filters had to be compiled first: how
    # many were compiled, and the CPU seconds that it took.
    compiled: tuple[int, float] | None = None


def body_task(
    template: str | None, format_name: str, account: str, message: Message
) -> Task | None:
    """Returns the task that renders a body, or None for the envelope, which needs no task."""
    if template is not None:
        return Task("template", [template], account, message)
    return None if format_name == ENVELOPE else Task("format", [format_name], account, message)


def body_bytes(results: Sequence[Result]) -> int:
    """Returns the total size of the rendered bodies among the results."""
    return sum(len(result) for result in results if isinstance(result, bytes))
