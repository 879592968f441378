"""An event type as an imported file has it."""

from typing import Any, NamedTuple

import msgspec

NULL = msgspec.Raw(b"null")


class EventTypeRow(NamedTuple):
    name: str
    description: str | None = None
    schema: msgspec.Raw = NULL
    example: msgspec.Raw = NULL
    line: int | None = None
    problem: str | None = None
    allows_any_data: bool = False  # by an empty schema, as opposed to giving none

    @property
    def entry(self) -> dict[str, Any]:
        """How a report names it."""
        return ({"line": self.line} if self.line else {}) | {"name": self.name}
