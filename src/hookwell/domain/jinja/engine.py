"""Checks and runs filters and templates, and caches them in compiled form."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from jinja2 import nodes

from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.endpoints.message import Message
from hookwell.domain.jinja import checks, fields, interpreter, json_shape, syntax
from hookwell.domain.jinja.errors import EvaluationError, Kind, SourceError, error_at
from hookwell.domain.jinja.output import TOO_LARGE, BodyTooLarge, Output
from hookwell.domain.jinja.values import as_json, from_json
from hookwell.domain.times import format_instant

T = TypeVar("T")

_MAX_COMPILED_BYTES = 48_000_000
_BYTES_PER_NODE, _BYTES_PER_CHARACTER = 400, 8


class _Program(NamedTuple):
    run: Callable[..., Any]
    members: frozenset[str] | None  # the top-level fields of the data that it reads; None for all


class Engine:
    def __init__(self) -> None:
        self._programs = BoundedCache[tuple[Kind, str], _Program](_MAX_COMPILED_BYTES)

    def check(self, kind: Kind, source: str, restoring: bool = False) -> EvaluationError | None:
        """Returns an error that the source would have for every event, or None."""

        def check() -> None:
            _compile(tree := syntax.parse(kind, source))
            checks.check_variables(kind, tree)
            if not restoring:  # a source that an earlier version saved can fail these checks
                checks.check_arguments(tree)
                json_shape.check(tree, source)

        return _result_or_error(kind, source, check)

    def fields_of(self, kind: Kind, source: str) -> bytes | EvaluationError:
        """Returns the paths of the fields that the source reads from the data, as JSON."""
        return _result_or_error(
            kind, source, lambda: as_json(fields.read_by(syntax.parse(kind, source)))
        )

    def prepare(self, kind: Kind, source: str) -> bool:
        """Compiles a source, and returns whether this call did so.

        If the source has an error, this returns False, and running the source reports the error.
        """
        if self._programs.get((kind, source)):
            return False
        return not isinstance(
            _result_or_error(kind, source, partial(self._program, kind, source)), EvaluationError
        )

    def matches(self, source: str, variables: dict[str, Any]) -> bool | EvaluationError:
        return _result_or_error(
            "filter", source, lambda: bool(self._program("filter", source).run(variables))
        )

    def render(
        self, source: str, variables: dict[str, Any], data: bytes
    ) -> bytes | EvaluationError:
        def render() -> bytes | EvaluationError:
            try:
                program = self._program("template", source)
            # Its reason may quote the template, so keep it out of the log.
            except SourceError as error:
                reason = "it is not valid here. Save it again to see why"
                raise SourceError(reason, error.offset) from None
            output = Output(variables["data"], data)
            program.run(variables.copy(), output)
            return output.body(source)

        return _result_or_error("template", source, render)

    def members_read_by(self, kind: Kind, sources: Sequence[str]) -> set[str] | None:
        """Returns the top-level fields of the data that the sources read, or None for all."""
        members = set[str]()
        for source in sources:
            program = _result_or_error(kind, source, partial(self._program, kind, source))
            if isinstance(program, EvaluationError) or program.members is None:
                return None
            members |= program.members
        return members

    def _program(self, kind: Kind, source: str) -> _Program:
        if (program := self._programs.get((kind, source))) is None:
            tree = syntax.parse(kind, source)
            program = _Program(_compile(tree), syntax.members_read(tree, "data"))
            size = sum(_BYTES_PER_NODE for _ in syntax.walk(tree))
            self._programs.put((kind, source), program, size + len(source) * _BYTES_PER_CHARACTER)
        return program


def variables_of(
    message: Message, account: str, members: Collection[str] | None = None
) -> dict[str, Any]:
    return {
        "data": from_json(message.data, members),
        "event": message.event_type,
        "event_id": message.event_id,
        "account": account,
        "occurred_at": format_instant(message.occurred_at),
        "id": message.delivery_id,
        "test": message.test,
    }


def _compile(tree: nodes.Node) -> Callable[..., Any]:
    if isinstance(tree, nodes.Template):
        return interpreter.block(tree.body)
    return interpreter.expression(tree)


def _result_or_error(kind: Kind, source: str, work: Callable[[], T]) -> T | EvaluationError:
    try:
        return work()
    except SourceError as error:
        if error.offset is None:
            return EvaluationError(f"The {kind} failed: {error.reason}.")
        return error_at(kind, source, error.offset, error.reason)
    except RecursionError:
        return EvaluationError(f"The {kind} failed: it is nested too deeply.")
    except BodyTooLarge:
        return TOO_LARGE
