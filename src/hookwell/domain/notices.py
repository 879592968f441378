"""The emails that tell an account about a paused, failing or lagging webhook."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hookwell.domain.records import PauseReason, Webhook


class PauseForecast(NamedTuple):
    """What will happen to a webhook if it keeps failing."""

    retries_end_at: int | None  # when the first pending delivery runs out of retries, if any
    failures_to_pause: int | None  # None if failures never pause it
    pause_at: int | None  # the earliest time of the pause, if it is known


class FailingWebhook(NamedTuple):
    webhook: Webhook
    forecast: PauseForecast


class LaggingWebhook(NamedTuple):
    webhook: Webhook
    oldest_due_at: int


@dataclass(slots=True)
class Notice:
    """An email that is waiting to be sent, about an automatic pause, failures or a lag."""

    pk: int
    id: str
    account_pk: int
    account: str
    emails: list[str]
    partly_sent: bool  # if true, `emails` lists only the addresses that still need it
    webhook_pk: int
    webhook_id: str
    url: str
    description: str | None
    reason: PauseReason | Literal["failing", "warning"]
    failures: int
    last_error: str
    at: int
    tries: int
    # A warning describes some webhooks in detail, and gives only the number of the others.
    failing: list[FailingWebhook] = field(default_factory=list)
    more_failing: int = 0
    lagging: list[LaggingWebhook] = field(default_factory=list)
    more_lagging: int = 0

    @property
    def is_warning(self) -> bool:
        return self.reason in ("failing", "warning")
