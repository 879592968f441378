"""Defines the record for one event type that has been read from an imported file."""

from typing import Any, NamedTuple

import msgspec

NULL = msgspec.Raw(b"null")


class EventTypeRow(NamedTuple):
    """An event type to import. If `problem` is set, the row is rejected for that reason."""

    name: str
    description: str | None = None
    schema: msgspec.Raw = NULL
    example: msgspec.Raw = NULL
    line: int | None = None
    problem: str | None = None
    # The file gives an empty schema, which differs from giving no schema.
    allows_any_data: bool = False

    @property
    def entry(self) -> dict[str, Any]:
        """Returns the fields that identify this row in an import report."""
        return ({"line": self.line} if self.line else {}) | {"name": self.name}
