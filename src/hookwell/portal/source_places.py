"""The part of a filter or template that an error is at."""

import re
from typing import NamedTuple

_AROUND = 60  # characters to each side, as a template may be one long line
_SPOT = re.compile(r"\w{1,30}|[&|=!<>]{1,3}|.")


class Place(NamedTuple):
    before: str
    spot: str
    after: str


def locate(source: str, line: int | None, column: int | None) -> Place | None:
    """Both count from 1. Past the end of the line, the spot is a space."""
    lines = source.split("\n")
    if line is None or not 1 <= line <= len(lines):
        return None
    text, start = lines[line - 1], (column or 1) - 1
    found = _SPOT.match(text, start)
    spot = "" if column is None else found[0] if found else " "
    before, after = text[:start].lstrip(), text[start + len(spot) :]
    return Place(
        before if len(before) <= _AROUND else f"…{before[-_AROUND:]}",
        spot,
        after if len(after) <= _AROUND else f"{after[:_AROUND]}…",
    )
