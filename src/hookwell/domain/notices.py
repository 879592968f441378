"""The emails that tell an account about a paused, failing or lagging webhook."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hookwell.domain.records import PauseReason, Webhook


class PauseForecast(NamedTuple):
    """What a failing webhook has ahead of it."""

    retries_end_at: int | None  # for the first of its pending deliveries, if it has any
    failures_to_pause: int | None  # None if failures never pause it
    pause_at: int | None  # at the earliest, if that can be told


class FailingWebhook(NamedTuple):
    webhook: Webhook
    forecast: PauseForecast


class LaggingWebhook(NamedTuple):
    webhook: Webhook
    oldest_due_at: int


@dataclass(slots=True)
class Notice:
    """An automatic pause, failures or a lag that the account has yet to be told of."""

    pk: int
    id: str
    account_pk: int
    account: str
    emails: list[str]
    partly_sent: bool  # `emails` are those that are left
    webhook_pk: int
    webhook_id: str
    url: str
    description: str | None
    reason: PauseReason | Literal["failing", "warning"]
    failures: int
    last_error: str
    at: int
    tries: int
    # What a warning describes, and how many webhooks it only counts.
    failing: list[FailingWebhook] = field(default_factory=list)
    more_failing: int = 0
    lagging: list[LaggingWebhook] = field(default_factory=list)
    more_lagging: int = 0

    @property
    def is_warning(self) -> bool:
        return self.reason in ("failing", "warning")
