"""The errors of a filter or template, when it is saved or when it runs on an event."""

from typing import Literal

import msgspec

from hookwell.domain.errors import Invalid

Kind = Literal["filter", "template"]


class EvaluationError(msgspec.Struct, frozen=True, array_like=True):
    """The result of a source that failed. This is a value, and is never raised.

    The message must not quote the event's data, because it is kept after the event is erased.
    """

    message: str
    line: int | None = None  # in the source; this and the column count from 1
    column: int | None = None
    output: str | None = None  # the output of a template that produced invalid JSON, for previews


class InvalidSource(Invalid):
    """Rejects a filter or template when it is saved. The portal's form marks where `cause` is."""

    def __init__(self, kind: Kind, cause: EvaluationError) -> None:
        super().__init__(cause.message, kind)
        self.cause = cause


class SourceError(Exception):
    """Raised inside the evaluator, and then turned into an `EvaluationError`.

    The reason must not quote the event's data.
    """

    def __init__(self, reason: str, offset: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.offset = reason, offset  # the offset counts characters in the source


def error_at(kind: Kind, source: str, offset: int, reason: str) -> EvaluationError:
    line, column = line_and_column(source, offset)
    message = f"The {kind} has an error at line {line}, column {column}: {reason}."
    return EvaluationError(message, line, column)


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    before = text[:offset]
    return before.count("\n") + 1, len(before) - before.rfind("\n")
