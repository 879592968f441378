"""Runs one task in an evaluator process."""

import msgspec

from hookwell.domain.endpoints.registry import KINDS
from hookwell.domain.jinja.engine import Engine, variables_of
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.evaluator.protocol import Result, Task


def run(engine: Engine, task: Task, brand: str) -> list[Result]:
    try:
        return _results(engine, task, brand)
    except msgspec.ValidationError:
        reason = "the event has a number that is too large"
    except MemoryError:
        reason = "it needs too much memory"
    except Exception:  # the exception's text may quote the event's data
        reason = "it gave a value that JSON cannot represent"
    return [EvaluationError(f"The {task.kind} failed: {reason}.")] * len(task.sources)


def _results(engine: Engine, task: Task, brand: str) -> list[Result]:
    kind, sources, message = task.kind, task.sources, task.message
    if kind == "format":
        assert message, "a format needs no check"
        return [KINDS[name].build_body(message, task.account, brand) for name in sources]
    if message is None:
        if task.asks == "fields":
            return [engine.fields_of(kind, source) for source in sources]
        restoring = task.asks == "check for a restore"
        return [engine.check(kind, source, restoring) or True for source in sources]
    variables = variables_of(message, task.account, engine.members_read_by(kind, sources))
    if kind == "filter":
        variables["tags"] = sorted(task.tags)
        return [engine.matches(source, variables) for source in sources]
    return [engine.render(source, variables, message.data) for source in sources]
