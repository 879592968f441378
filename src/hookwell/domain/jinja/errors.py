"""Why a filter or a template cannot be saved, or has failed on an event."""

from typing import Literal

import msgspec

from hookwell.domain.errors import Invalid

Kind = Literal["filter", "template"]


class EvaluationError(msgspec.Struct, frozen=True, array_like=True):
    """Its message quotes none of the event's data, as it outlives an erasure."""

    message: str
    line: int | None = None  # in the source; this and the column count from 1
    column: int | None = None
    output: str | None = None  # of a template that gave no JSON, for a preview


class InvalidSource(Invalid):
    def __init__(self, kind: Kind, fault: EvaluationError) -> None:
        super().__init__(fault.message, kind)
        self.fault = fault


class SourceError(Exception):
    """Becomes an `EvaluationError`. The reason must not quote data from the event."""

    def __init__(self, reason: str, offset: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.offset = reason, offset  # in the source, in characters


def error_at(kind: Kind, source: str, offset: int, reason: str) -> EvaluationError:
    line, column = line_and_column(source, offset)
    message = f"The {kind} has an error at line {line}, column {column}: {reason}."
    return EvaluationError(message, line, column)


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    before = text[:offset]
    return before.count("\n") + 1, len(before) - before.rfind("\n")
