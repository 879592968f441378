"""Which event types a webhook wants: exact names, and prefixes that end in `*`."""

from collections.abc import Sequence

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.names import check_event_type

EVERYTHING = ("*",)
MAX_PATTERNS = 500


def check_patterns(patterns: Sequence[str]) -> list[str]:
    if not patterns:
        raise Invalid('Subscribe to at least one event type, or to "*" for all.', "events")
    if len(patterns) > MAX_PATTERNS:
        raise Invalid(f"List at most {MAX_PATTERNS} types. A prefix covers many.", "events")
    for pattern in patterns:
        stem = pattern.removesuffix("*")
        if "*" in stem:
            raise Invalid(f"{quoted(pattern)} has a * before its end. Write invoice.*", "events")
        if pattern != "*":
            check_event_type(stem, "events")
    return list(dict.fromkeys(patterns))


class Subscription:
    __slots__ = ("_exact", "_prefixes")

    def __init__(self, patterns: Sequence[str]) -> None:
        self._exact = frozenset(patterns)
        self._prefixes = tuple(pattern[:-1] for pattern in patterns if pattern.endswith("*"))

    def wants(self, event_type: str) -> bool:
        return event_type in self._exact or event_type.startswith(self._prefixes)
