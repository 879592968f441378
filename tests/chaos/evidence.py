"""The evidence of a campaign: what publishers were told, what receivers saw, and the log."""

import time
import zlib
from dataclasses import dataclass, field

OUTAGE_SECONDS = 3  # How long a "down" endpoint fails each delivery.
# Each filter leaves out one group. Its second condition is always true, but is so slow on a long
# text that the filter is then applied after the publish.
FILTERS = [
    f'data.group != {group} and data.text | list | select("gt", "a") | list' for group in range(3)
]
LIMITS = {
    "ordered": {"ordered": True},
    "narrow": {"max_in_flight": 4},
    "rate_limited": {"rate_limit": 30},
}


@dataclass(frozen=True, slots=True)
class Arrival:
    webhook_id: str
    delivery_id: str
    event_id: str
    attempt: int
    signed_at: int  # milliseconds, rounded down to the second
    authentic: bool
    body_digest: bytes
    data_digest: bytes
    answer: int
    at: int = 0  # When it arrived. It is 0 if it came late, as from a node that was frozen.
    beside: int = 0  # How many other requests of its webhook were open. Also 0 if it came late.
    after_wait_at: int = 0  # when it arrived, if it may have waited for a token or a lookup

    @property
    def sent_at(self):
        """The earliest it can have been sent. It is signed before a wait for a token or lookup."""
        return max(self.signed_at, self.after_wait_at - 500)


@dataclass(frozen=True, slots=True)
class LogEntry:
    attempt: int
    status_code: int | None
    started_at: int
    ended_at: int
    # Stored by a node that had been frozen or cut off, and may have lost its lease.
    stored_late: bool
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Hold:
    webhooks: set
    placed_at: int  # When the API responded.
    ended_at: int  # The earliest time at which it may have ended.


@dataclass(frozen=True, slots=True)
class Cancellation:
    webhooks: set
    surely: set  # The events that it certainly selects. Empty if the API did not respond.
    perhaps: set  # Also includes the events that may have been accepted in time.
    answered_at: int


@dataclass(frozen=True, slots=True)
class FilterEdit:
    leaves_out: int  # The group that the filter leaves out.
    sent_at: int
    answered_at: int | None


@dataclass
class Evidence:
    webhooks: dict = field(default_factory=dict)  # account and kind, by webhook id
    offered: dict = field(default_factory=dict)  # account and digest of the data, by event id
    acknowledged: set = field(default_factory=set)
    wrong: set = field(default_factory=set)  # the events of the type that the operator cancels
    holds: list = field(default_factory=list)
    cancellations: list = field(default_factory=list)
    cancelled: set = field(default_factory=set)  # according to the log
    token_requests: int = 0
    extra_attempts: int = 0  # according to the log
    filter_edits: list = field(default_factory=list)  # in order, beginning with the first filter
    groups: dict = field(default_factory=dict)  # by event id
    offered_at: dict = field(default_factory=dict)  # by event id
    accepted_by: dict = field(default_factory=dict)  # when 202 came; none for the outbox's events
    replies: dict = field(default_factory=dict)  # how often each status came
    arrivals: list = field(default_factory=list)
    deliveries: dict = field(default_factory=dict)  # status and attempts, by delivery id
    log: dict = field(default_factory=dict)  # entries, by delivery id
    paused: set = field(default_factory=set)  # webhooks that were made to answer 410
    keys: dict = field(default_factory=dict)  # by event id
    told_in_order: list = field(default_factory=list)  # per publisher, the ids as acknowledged
    feeds: dict = field(default_factory=dict)  # event ids, by account
    emails: list = field(default_factory=list)  # message id and text


def now():
    return int(time.time() * 1000)


def attempts_needed(kind, event_id):
    """Receivers fail on purpose by this rule, so any other failure is Hookwell's fault."""
    return 1 + zlib.crc32(event_id.encode()) % 3 if kind in ("flaky", "ordered") else 1
