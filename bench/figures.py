"""Collects measurements, and compares the median of the runs with each goal."""

import math
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import median


def percentile(values, percent):
    """Returns the percentile by nearest rank, so the result is always a value that was measured."""
    return sorted(values)[max(1, math.ceil(len(values) * percent / 100)) - 1]


def peak_overlap(spans):
    """Returns the most spans that were open at once. Each is a start and an end."""
    changes = sorted(change for began, ended in spans for change in ((began, 1), (ended, -1)))
    return max(accumulate(step for _, step in changes))


def number(value):
    if value >= 100 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 10 else f"{value:.2f}"


@dataclass
class Figure:
    name: str
    unit: str  # with its leading space, if it takes one
    runs: list[float]
    goal: str = ""
    met: bool | None = None
    beyond: str = "never"  # what to say for infinity

    @property
    def median(self):
        return median(self.runs)

    def text(self):
        middle = self._show(self.median) + (self.unit if self.median < math.inf else "")
        low, high = self._show(min(self.runs)), self._show(max(self.runs))
        return middle if low == high else f"{middle} ({low} to {high})"

    def _show(self, value):
        return number(value) if value < math.inf else self.beyond

    def against(self, other, name, unit=" times"):
        """Divides run by run, so that a slow period on the machine affects both sides."""
        factor = 100 if unit == "%" else 1
        pairs = zip(self.runs, other.runs, strict=True)
        return Figure(
            name, unit, [factor * ours / theirs if theirs else math.inf for ours, theirs in pairs]
        )

    def at_least(self, bound):
        return replace(self, goal=f"at least {bound:g}{self.unit}", met=self.median >= bound)

    def at_most(self, bound):
        return replace(self, goal=f"at most {bound:g}{self.unit}", met=self.median <= bound)

    def under(self, bound):
        return replace(self, goal=f"under {bound:g}{self.unit}", met=self.median < bound)


def undisturbed(p99, quiet):
    met = p99.against(quiet, "").median <= 3 or p99.median < 50
    return replace(p99, goal="within 3 times quiet, or under 50 ms", met=met)


class Runs:
    """Collects each figure's values, one for each run."""

    def __init__(self):
        self._figures = {}

    def add(self, name, unit, value):
        self._figures.setdefault(name, Figure(name, unit, [])).runs.append(value)

    @contextmanager
    def timing(self, name):
        began = time.monotonic()
        yield
        self.add(name, " ms", 1000 * (time.monotonic() - began))

    def add_latencies(self, name, times):
        for percent in (50, 99):
            self.add(f"{name}, p{percent}", " ms", percentile(times, percent))

    def __contains__(self, name):
        return name in self._figures

    def __getitem__(self, name):
        return self._figures[name]

    def report(self, *judged):
        """Returns all figures. A figure with a goal replaces the plain figure of the same name."""
        return list((self._figures | {figure.name: figure for figure in judged}).values())
