"""Computes the bars of a stacked bar chart, in an SVG view box of 100 by 100."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from hookwell.domain.delivery.counters import AttemptCounts, add_up

_GAP = 0.2  # as a fraction of the width per bar
_THINNEST = 1.5  # the minimum height, so that one failure among thousands still shows


class Bar(NamedTuple):
    counts: AttemptCounts
    x: float
    width: float
    succeeded: float  # the height of this part of the bar
    failed: float


class Chart(NamedTuple):
    bars: list[Bar]
    top: int
    sum: AttemptCounts


def lay_out(buckets: Sequence[AttemptCounts]) -> Chart:
    top, room = _round_up(max(counts.total for counts in buckets)), 100 / len(buckets)

    def height(count: int) -> float:
        return round(max(100 * count / top, _THINNEST), 2) if count else 0

    bars = [
        Bar(
            one,
            round((index + _GAP / 2) * room, 2),
            round((1 - _GAP) * room, 2),
            height(one.succeeded),
            height(one.failed),
        )
        for index, one in enumerate(buckets)
    ]
    return Chart(bars, top, add_up(list(buckets)))


def _round_up(count: int) -> int:
    """Rounds up to the top of the scale: a round number whose half is also round."""
    scale = 10 ** int(math.log10(max(count, 1)))
    return int(next(step * scale for step in (2, 4, 6, 8, 10) if step * scale >= count))
