"""Checks and matches the event types that a webhook subscribes to.

A pattern is an exact type, such as `invoice.paid`, or a prefix that ends in `*`.
"""

from bisect import bisect_left
from collections.abc import Sequence

from hookwell.domain.errors import ErrorList, Invalid, quoted
from hookwell.domain.names import check_event_type

EVERYTHING = ("*",)
MAX_PATTERNS = 500


def check_patterns(patterns: Sequence[str]) -> list[str]:
    """Returns the patterns without duplicates, or raises an error for each invalid one."""
    if not patterns:
        raise Invalid('Subscribe to at least one event type, or to "*" for all.', "events")
    if len(patterns) > MAX_PATTERNS:
        raise Invalid(
            f"List at most {MAX_PATTERNS} types. A prefix such as invoice.* covers many types.",
            "events",
        )
    errors = ErrorList()
    for pattern in patterns:
        with errors.collect():
            check_pattern(pattern, "events")
    errors.raise_any()
    return list(dict.fromkeys(patterns))


def check_pattern(pattern: str, field: str) -> str:
    stem = pattern.removesuffix("*")
    if "*" in stem:
        raise Invalid(
            f"{quoted(pattern)} has a * before its end. A * can only be last, as in invoice.*",
            field,
        )
    if pattern != "*":
        check_event_type(stem, field)
    return pattern


def unmatched(patterns: Sequence[str], event_types: Sequence[str]) -> list[str]:
    """Returns the patterns that match none of these types."""
    ordered = sorted(event_types)

    def matches_any(pattern: str) -> bool:
        index = bisect_left(ordered, pattern.removesuffix("*"))  # where the first match would be
        return any(map(Subscription([pattern]).wants, ordered[index : index + 1]))

    return [pattern for pattern in patterns if not matches_any(pattern)]


class Subscription:
    __slots__ = ("_exact", "_prefixes")

    def __init__(self, patterns: Sequence[str]) -> None:
        self._exact = frozenset(patterns)
        self._prefixes = tuple(pattern[:-1] for pattern in patterns if pattern.endswith("*"))

    def wants(self, event_type: str) -> bool:
        return event_type in self._exact or event_type.startswith(self._prefixes)
