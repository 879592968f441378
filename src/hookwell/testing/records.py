"""The records that the test helpers return, for tests to make assertions on."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from hookwell.domain.event.events import Event
from hookwell.domain.times import as_datetime


@dataclass(frozen=True)
class PublishedEvent:
    """An event as the server would store it. Ids are strings, and `data` is parsed from JSON."""

    account: str
    event: str
    data: Any
    id: str
    occurred_at: datetime
    ordering_key: str | None
    tags: list[str]
    traceparent: str | None


class OpenedPortal(msgspec.Struct):
    """The arguments of one call to `create_portal_link`, and the link that it returned."""

    account: str
    url: str
    read_only: bool = False
    actor: str | None = None
    webhook: str | None = None


def as_published(event: Event) -> PublishedEvent:
    return PublishedEvent(
        account=event.account,
        event=event.type,
        data=json.loads(event.data),
        id=event.id,
        occurred_at=as_datetime(event.occurred_at),
        ordering_key=event.ordering_key,
        tags=sorted(event.tags),
        traceparent=event.traceparent,
    )
