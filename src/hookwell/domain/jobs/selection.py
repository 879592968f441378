"""A selection names the events that a recovery or a cancellation works on.

A caller gives a `Selection`, which uses public ids. The action turns it into a
`ResolvedSelection`, which a job stores, and counts its deliveries in `SelectionCounts`.
"""

import operator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from hookwell.domain import names
from hookwell.domain.errors import ErrorList
from hookwell.domain.event.subscriptions import check_pattern
from hookwell.domain.times import check_span


@dataclass(frozen=True)
class Selection:
    """A selection as the caller gives it. An event must match every field that is not None."""

    account: str | None = None
    webhook: str | None = None
    event: str | None = None  # an event type, or a prefix that ends in *
    event_id: str | None = None
    tag: str | None = None
    since: int | None = None  # inclusive; compared with the time when the event was accepted
    until: int | None = None  # exclusive

    def checked(self) -> Self:
        errors, tag = ErrorList(), self.tag
        for name, check in (
            ("account", names.check_id),
            ("webhook", names.check_uuid),
            ("event", check_pattern),
            ("event_id", names.check_id),
        ):
            with errors.collect():
                if (given := getattr(self, name)) is not None:
                    check(given, name)
        with errors.collect():
            tag = tag if tag is None else names.check_tag(tag)
        with errors.collect():
            check_span(self.since, self.until)
        errors.raise_any()
        return replace(self, tag=tag)


@dataclass(frozen=True)
class RecoverySpan:
    """A time range of events, and which of their deliveries to include."""

    since: int  # inclusive
    until: int  # exclusive
    missed: bool  # include the events that a pause skipped
    with_failed: bool = True  # include failed deliveries; false only for "Retry all now"
    event: str | None = None  # an event type, or a prefix that ends in *
    event_id: str | None = None
    tag: str | None = None
    filtered: bool = False  # include the events that the webhook's filter left out

    @property
    def criteria(self) -> tuple[str | None, ...]:
        """The fields that select events by something other than time."""
        return self.event, self.event_id, self.tag


@dataclass(frozen=True)
class ResolvedSelection:
    """A selection as a job stores it, with pks in place of ids."""

    account_pk: int | None
    webhook_pk: int | None
    span: RecoverySpan
    newest_event_pk: int  # a cancellation leaves out events that are published after it started
    resume: bool = False  # a bulk recovery resumes the webhooks that were paused for failures

    def without_personal_data(self, placeholder: str | None) -> Self:
        """Replaces the tag and the event id, if they were given, with `placeholder`.

        Either may identify a person, and an erasure does not search the jobs. A job therefore
        drops both as soon as it has gone through its selection.
        """
        tag, event_id = (one and placeholder for one in (self.span.tag, self.span.event_id))
        return replace(self, span=replace(self.span, tag=tag, event_id=event_id))


class RecoveryCounts(NamedTuple):
    """Numbers of undelivered events, by the reason that they are undelivered."""

    failed: int = 0
    missed: int = 0  # skipped while the webhook was paused
    # Waiting for a retry, or behind an earlier event that waits for a retry. For a cancellation,
    # this is every pending delivery.
    waiting: int = 0
    filtered: int = 0  # left out by the filter; a recovery sends those that meet the current filter

    @property
    def total(self) -> int:
        return sum(self)

    def plus(self, more: "RecoveryCounts") -> "RecoveryCounts":
        return RecoveryCounts(*map(operator.add, self, more))


@dataclass(frozen=True)
class SelectionCounts:
    """What a selection contains, and what a recovery of it would not send."""

    counts: RecoveryCounts
    exact: bool = True  # false if counting ran out of time, so that `counts` is a lower bound
    earlier: int = 0  # undelivered events from before the selection's start
    left_out: int = 0  # undelivered events of the webhooks that stay paused
    left_out_webhooks: int = 0  # how many webhooks stay paused
    others_exact: bool = True  # false if `earlier` and `left_out` are lower bounds
    resumed_webhooks: int = 0
    expired_until: int | None = None  # retention has removed undelivered events up to this time
