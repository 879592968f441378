"""Which event types a webhook wants: exact names, and prefixes that end in `*`."""

from bisect import bisect_left
from collections.abc import Sequence

from hookwell.domain.errors import ErrorList, Invalid, quoted
from hookwell.domain.names import check_event_type

EVERYTHING = ("*",)
MAX_PATTERNS = 500


def check_patterns(patterns: Sequence[str]) -> list[str]:
    if not patterns:
        raise Invalid('Subscribe to at least one event type, or to "*" for all.', "events")
    if len(patterns) > MAX_PATTERNS:
        raise Invalid(f"List at most {MAX_PATTERNS} types. A prefix covers many.", "events")
    refusals = ErrorList()
    for pattern in patterns:
        with refusals.collect():
            check_pattern(pattern, "events")
    refusals.raise_any()
    return list(dict.fromkeys(patterns))


def check_pattern(pattern: str, field: str) -> str:
    stem = pattern.removesuffix("*")
    if "*" in stem:
        raise Invalid(f"{quoted(pattern)} has a * before its end. Write invoice.*", field)
    if pattern != "*":
        check_event_type(stem, field)
    return pattern


def unmatched(patterns: Sequence[str], event_types: Sequence[str]) -> list[str]:
    """Returns the patterns that none of these types meets."""
    ordered = sorted(event_types)

    def is_met(pattern: str) -> bool:
        at = bisect_left(ordered, pattern.removesuffix("*"))  # where the first match would be
        return any(map(Subscription([pattern]).wants, ordered[at : at + 1]))

    return [pattern for pattern in patterns if not is_met(pattern)]


class Subscription:
    __slots__ = ("_exact", "_prefixes")

    def __init__(self, patterns: Sequence[str]) -> None:
        self._exact = frozenset(patterns)
        self._prefixes = tuple(pattern[:-1] for pattern in patterns if pattern.endswith("*"))

    def wants(self, event_type: str) -> bool:
        return event_type in self._exact or event_type.startswith(self._prefixes)
