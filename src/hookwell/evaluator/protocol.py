"""What a node and an evaluator's process say to each other.

Each frame is a length and then that much MessagePack. The node sends a `Request`, and waits for its
`Reply` before it sends the next.
"""

import struct
from collections.abc import Sequence
from typing import Literal

import msgspec

from hookwell.domain.endpoints.message import Message
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.domain.webhook.options import ENVELOPE

LENGTH = struct.Struct("!I")

# Whether a filter matches or a source is sound, the body or list of fields, or why there is none.
Result = bool | bytes | EvaluationError


class Task(msgspec.Struct, array_like=True, gc=False):
    kind: Literal["filter", "template", "format"]
    sources: Sequence[str]  # or formats' names; each gets a result
    account: str
    message: Message | None  # without one, the sources are not run
    tags: Sequence[str] = ()  # the event's, for filters
    asks: Literal["check", "check for a restore", "fields"] = "check"  # if there is no message


class Request(msgspec.Struct, array_like=True, gc=False):
    tasks: list[Task]
    seconds_each: float  # of CPU time
    niceness: int
    brand: str


class Reply(msgspec.Struct, array_like=True, gc=False):
    # The results and CPU seconds of the first tasks. The others were not begun.
    done: list[tuple[list[Result], float]]
    # Instead: the index of a task that was stopped, and the limit that it had reached.
    stopped: tuple[int, Literal["time", "memory"]] | None = None
    # How many of the next task's filters were compiled instead of running it, and the CPU seconds.
    compiled: tuple[int, float] | None = None


def body_task(
    template: str | None, format_name: str, account: str, message: Message
) -> Task | None:
    """None for the envelope, which needs no evaluator."""
    if template is not None:
        return Task("template", [template], account, message)
    return None if format_name == ENVELOPE else Task("format", [format_name], account, message)


def size_of(results: Sequence[Result]) -> int:
    """Of the bodies among them."""
    return sum(len(result) for result in results if isinstance(result, bytes))


def frame(message: Request | Reply) -> bytes:
    encoded = msgspec.msgpack.encode(message)
    return LENGTH.pack(len(encoded)) + encoded
