"""The record of a background job. There are three kinds.

- A *recovery* sends one webhook the events that it has not received from a span of time.
- A *bulk recovery* starts a recovery for each selected webhook, and adds up their results.
- A *cancellation* ends the undelivered deliveries of the selected events.

Bulk recoveries and cancellations are together called *bulk actions*. `worker/job_runner.py`
runs all three kinds.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from hookwell.domain.jobs.selection import (
    RecoveryCounts,
    RecoverySpan,
    ResolvedSelection,
    SelectionCounts,
)

JobKind = Literal["recovery", "bulk_recovery", "cancellation"]
JobVerb = Literal["recover", "cancel"]


class JobCursor(NamedTuple):
    """How far a job has got. A job goes through groups of rows, and each group oldest first.

    The group is an account's pk for a cancellation, a webhook's pk for a bulk recovery, and a
    stage of `store/jobs/recovery_queueing.py` for a recovery.
    """

    group: int = 0
    at: int = -1  # the time of the last row seen in that group
    pk: int = 0  # the pk of that row


class Untried(NamedTuple):
    """Numbers of deliveries that had no attempt during a recovery, by reason."""

    cancelled: int = 0
    erased: int = 0
    filtered: int = 0  # the event did not match the webhook's filter
    stopped: int = 0  # the webhook was paused or deleted
    held_behind: int = 0  # still pending, because an earlier event with its ordering key failed
    other: int = 0  # any other reason, such as a resend during the recovery


NOTHING = RecoveryCounts()
ALL_TRIED = Untried()


@dataclass(frozen=True, kw_only=True)
class Job:
    """A row of `background_jobs`, or the result of a dry run."""

    pk: int = 0
    id: str | None = None  # None for a dry run
    kind: JobKind
    actor: str | None = None  # who started a bulk action
    selected: ResolvedSelection
    found: SelectionCounts
    cursor: JobCursor | None = None  # None once the job has gone through its whole selection
    generation: int | None = None  # of a recovery's webhook; a pause or deletion ends the recovery
    queued: RecoveryCounts = NOTHING  # what a recovery has queued so far
    done: int = 0  # deliveries that were cancelled, or that a recovery has stopped waiting for
    # The results of each delivery's first attempt during a recovery. Both are None for a recovery
    # that was started before schema 0004, which did not count them.
    delivered: int | None = 0
    failed_again: int | None = 0
    counted_untried: Untried = ALL_TRIED  # `other` is always 0 here; see `untried`
    started_at: int
    finished_at: int | None = None

    @property
    def verb(self) -> JobVerb:
        """The word in the job's API route and console URL."""
        return "cancel" if self.kind == "cancellation" else "recover"

    @property
    def span(self) -> RecoverySpan:
        return self.selected.span

    @property
    def webhook_pk(self) -> int:
        """The webhook of a recovery."""
        assert self.selected.webhook_pk is not None
        return self.selected.webhook_pk

    @property
    def status(self) -> Literal["running", "done"]:
        return "running" if self.finished_at is None else "done"

    @property
    def total(self) -> int:
        """A finished cancellation reports what it cancelled, which may differ from the count."""
        if self.kind == "cancellation" and self._has_run:
            return self.done
        return max(self.found.counts.total, self.done)

    @property
    def exact(self) -> bool:
        return self.found.exact or (self.kind == "cancellation" and self._has_run)

    @property
    def without_result(self) -> int:
        """How many of a recovery's deliveries have neither an attempt nor a reason for none."""
        if self.delivered is None or self.failed_again is None:
            return 0
        with_result = self.delivered + self.failed_again + sum(self.counted_untried)
        return max(0, self.found.counts.total - with_result)

    @property
    def untried(self) -> Untried:
        """Once a recovery has finished, all deliveries without a result count as `other`."""
        has_ended = self.verb == "recover" and self._has_run
        return self.counted_untried._replace(other=self.without_result if has_ended else 0)

    def stopped(self) -> Self:
        """Returns this recovery with its remaining deliveries counted as stopped by a pause."""
        untried = self.counted_untried._replace(stopped=self.without_result)
        return replace(self, counted_untried=untried)

    @property
    def _has_run(self) -> bool:
        return self.id is not None and self.finished_at is not None


# The wording for one delivery, and for several. The portal and the command line share it.
_UNTRIED = {
    "held_behind": ("is waiting behind an earlier event", "are waiting behind an earlier event"),
    "stopped": ("had no result yet when sending was stopped by a pause or deletion",) * 2,
    "cancelled": ("was cancelled", "were cancelled"),
    "erased": ("was erased", "were erased"),
    "filtered": ("did not meet the filter",) * 2,
    "other": ("had no result during the recovery",) * 2,
}


def describe_untried(untried: Mapping[str, int]) -> list[str]:
    """Returns a sentence for each reason that some of a recovery's deliveries had no attempt."""
    return [
        f"{untried[name]:,} {words[untried[name] > 1]}."
        for name, words in _UNTRIED.items()
        if untried[name]
    ]
