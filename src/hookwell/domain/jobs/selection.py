"""Selections of events, and the bulk actions that work through one."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from hookwell.domain import names
from hookwell.domain.errors import ErrorList
from hookwell.domain.event.subscriptions import check_pattern
from hookwell.domain.jobs.recoveries import RecoveryCounts, RecoverySpan, Untried
from hookwell.domain.times import check_span

BulkKind = Literal["cancel", "recover"]


@dataclass(frozen=True)
class Selection:
    """As a caller gives it. An event is selected if it meets every part that is given."""

    account: str | None = None
    webhook: str | None = None
    event: str | None = None  # a type, or a prefix that ends in *
    event_id: str | None = None
    tag: str | None = None
    since: int | None = None  # inclusive, by when the event was accepted
    until: int | None = None  # exclusive

    def checked(self) -> Self:
        refusals, tag = ErrorList(), self.tag
        for name, check in (
            ("account", names.check_id),
            ("webhook", names.check_uuid),
            ("event", check_pattern),
            ("event_id", names.check_id),
        ):
            with refusals.collect():
                if (given := getattr(self, name)) is not None:
                    check(given, name)
        with refusals.collect():
            tag = tag if tag is None else names.check_tag(tag)
        with refusals.collect():
            check_span(self.since, self.until)
        refusals.raise_any()
        return replace(self, tag=tag)


@dataclass(frozen=True)
class Selected:
    """A selection as it is stored. It takes in no event that is published after it was made."""

    account_pk: int | None
    webhook_pk: int | None
    span: RecoverySpan
    newest_event_pk: int
    resume: bool = False  # for a recovery: those that were paused for failures


class Place(NamedTuple):
    """How far a bulk action has got: the last event of an account, or a whole webhook."""

    owner_pk: int = 0
    accepted_at: int = -1
    event_pk: int = 0


@dataclass(frozen=True)
class BulkCounts:
    """For a cancellation, `waiting` is all that is pending."""

    counts: RecoveryCounts
    exact: bool = True  # or else there are at least so many
    earlier: int = 0
    delivered: int = 0
    failed_again: int = 0
    untried: Untried = field(default_factory=Untried)
    left_out: int = 0  # what the webhooks that stay paused lack
    left_out_webhooks: int = 0  # how many of those there are
    others_exact: bool = True  # or else `earlier` and `left_out` are at least so many
    resumed_webhooks: int = 0
    expired_until: int | None = None  # undelivered events up to this time have passed RETENTION


@dataclass(frozen=True)
class BulkAction:
    pk: int
    id: str | None  # None for a dry run
    kind: BulkKind
    actor: str
    selected: Selected
    found: BulkCounts
    done: int
    place: Place | None  # None once it has been through all
    started_at: int
    finished_at: int | None

    @property
    def status(self) -> Literal["running", "done"]:
        return "running" if self.finished_at is None else "done"

    @property
    def total(self) -> int:
        """A cancellation ends with what it found, which may differ from what was counted."""
        if self.kind == "cancel" and self._has_ended:
            return self.done
        return max(self.found.counts.total, self.done)

    @property
    def exact(self) -> bool:
        return self.found.exact or (self.kind == "cancel" and self._has_ended)

    @property
    def _has_ended(self) -> bool:
        return self.id is not None and self.finished_at is not None
