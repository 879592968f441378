"""The record of a recovery, and its counts."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class RecoverySpan:
    since: int  # inclusive
    until: int  # exclusive
    missed: bool
    with_failed: bool = True
    event: str | None = None  # a type, or a prefix that ends in *
    event_id: str | None = None
    tag: str | None = None
    filtered: bool = False  # also the events that the webhook's filter left out

    @property
    def narrowing(self) -> tuple[str | None, ...]:
        return self.event, self.event_id, self.tag


class RecoveryCounts(NamedTuple):
    """How many deliveries of each kind a recovery sends."""

    failed: int = 0
    missed: int = 0  # events that a pause skipped
    waiting: int = 0  # for a retry, or behind an earlier event that does
    filtered: int = 0  # events that the filter left out; those that meet it now are sent

    @property
    def total(self) -> int:
        return sum(self)

    def plus(self, more: "RecoveryCounts") -> "RecoveryCounts":
        return RecoveryCounts(*map(operator.add, self, more))


class Untried(NamedTuple):
    """Why some of a recovery's deliveries had no attempt in it."""

    cancelled: int = 0
    erased: int = 0
    filtered: int = 0  # the event did not meet the webhook's filter
    stopped: int = 0  # the webhook was paused or deleted
    held_behind: int = 0  # still pending, as an earlier event with its ordering key has failed
    other: int = 0  # such as one that was resent meanwhile


@dataclass(slots=True)
class Recovery:
    pk: int
    id: str
    webhook_pk: int
    generation: int
    since: int
    until: int
    missed: bool
    with_failed: bool
    event: str | None
    event_id: str | None
    tag: str | None
    filtered: bool
    total: int
    total_missed: int
    total_waiting: int
    total_filtered: int
    earlier: int  # how many more lie before `since`
    done: int  # those that have had their first attempt
    delivered: int | None  # by that attempt; this and the next are unknown before schema 0004
    failed_again: int | None
    untried_cancelled: int
    untried_erased: int
    untried_filtered: int
    untried_stopped: int
    untried_held_behind: int
    expired_until: int | None  # undelivered events up to this time have passed RETENTION
    queued: int
    queued_missed: int
    queued_waiting: int
    queued_filtered: int
    all_queued: bool
    after_at: int
    after_pk: int
    skips_after_at: int
    skips_after_pk: int
    filtered_after_at: int
    filtered_after_pk: int
    started_at: int
    finished_at: int | None

    @property
    def span(self) -> RecoverySpan:
        return RecoverySpan(*(getattr(self, one.name) for one in fields(RecoverySpan)))

    @property
    def counts(self) -> RecoveryCounts:
        others = (self.total_missed, self.total_waiting, self.total_filtered)
        return RecoveryCounts(self.total - sum(others), *others)

    @property
    def queued_counts(self) -> RecoveryCounts:
        others = (self.queued_missed, self.queued_waiting, self.queued_filtered)
        return RecoveryCounts(self.queued - sum(others), *others)

    @property
    def open(self) -> int:
        """How many of the total have no outcome so far."""
        if self.delivered is None or self.failed_again is None:
            return 0
        return max(0, self.total - self.delivered - self.failed_again - sum(self._known_reasons))

    @property
    def untried(self) -> Untried:
        return self._known_reasons._replace(other=0 if self.finished_at is None else self.open)

    @property
    def _known_reasons(self) -> Untried:
        return Untried(*(getattr(self, f"untried_{name}") for name in Untried._fields[:-1]))

    @property
    def status(self) -> Literal["running", "done"]:
        return "running" if self.finished_at is None else "done"


# For one delivery, and for several.
_UNTRIED = {
    "held_behind": ("is waiting behind an earlier event", "are waiting behind an earlier event"),
    "stopped": ("had no result yet when sending was stopped by a pause or deletion",) * 2,
    "cancelled": ("was cancelled", "were cancelled"),
    "erased": ("was erased", "were erased"),
    "filtered": ("did not meet the filter",) * 2,
    "other": ("had no result in it",) * 2,
}


def describe_untried(untried: Mapping[str, int]) -> list[str]:
    """A sentence for each reason that some of its deliveries had no attempt."""
    return [
        f"{untried[name]:,} {words[untried[name] > 1]}."
        for name, words in _UNTRIED.items()
        if untried[name]
    ]
