"""What the routes for holds and selections take and give."""

from datetime import datetime, timezone
from typing import TypedDict

from msgspec import Struct, field

from hookwell.client.models import Id, Time


class OpenSelection(TypedDict, total=False):
    """A selection without its start, for the calls that require one."""

    account: Id
    webhook: Id
    event: str
    event_id: Id
    tag: str
    until: Time


class Selection(OpenSelection, total=False):
    since: Time


class Cancellation(Struct):
    id: str | None
    status: str
    total: int
    exact: bool
    """False if counting ran out of time, and there are at least `total`."""
    done: int


class Hold(Struct):
    id: str
    account: str | None
    """None for a hold on everything."""
    webhook: str | None
    from_: datetime = field(name="from")
    until: datetime | None
    reason: str | None
    actor: str | None
    by_operator: bool
    created_at: datetime

    @property
    def has_begun(self) -> bool:
        # One that began when it was placed has begun even if this machine's clock is behind.
        return self.from_ <= max(self.created_at, datetime.now(timezone.utc))
