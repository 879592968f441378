"""Routes that return events. They encode their own JSON, so that event data stays unchanged."""

from typing import Annotated, Any

import msgspec
from fastapi import Query, Response
from pydantic import Field

from hookwell.actions import events
from hookwell.api import inputs
from hookwell.api.outputs import (
    EventDetail,
    EventOutcome,
    FeedReply,
    ListReply,
    Reply,
    StoredEvent,
    json_response,
)
from hookwell.api.routing import CurrentCaller, RequestContext, new_router
from hookwell.domain import records
from hookwell.domain.times import format_instant

router = new_router("Events")


class EventSearch(inputs.TagQuery):
    id: str | None = Field(None, description="Only events with this id")

    @property
    def filters(self) -> dict[str, Any]:
        return super().filters | {"tag": self.tag, "event_id": self.id}


@router.get("/accounts/{account}/events", response_model=ListReply[StoredEvent])
async def list_events(
    context: RequestContext,
    caller: CurrentCaller,
    account: str,
    query: Annotated[EventSearch, Query()],
) -> Response:
    """Lists the account's events, newest first."""
    return _page(await events.list_of(context, caller, account, query.paging, **query.filters))


@router.get("/events", response_model=ListReply[StoredEvent])
async def search_events(
    context: RequestContext, caller: CurrentCaller, query: Annotated[EventSearch, Query()]
) -> Response:
    """Searches the events of all accounts. Events of different accounts can have the same `id`."""
    return _page(await events.list_of(context, caller, None, query.paging, **query.filters))


@router.get("/accounts/{account}/events/{event_id}", response_model=Reply[EventDetail])
async def get_event(
    context: RequestContext, caller: CurrentCaller, account: str, event_id: str
) -> Response:
    """Returns an event and its outcome at each webhook that existed when it was accepted."""
    found = await events.get(context, caller, account, event_id)
    outcomes = [
        {name: value for name in EventOutcome.model_fields if (value := getattr(one, name))}
        for one in found.outcomes
    ]
    more = {"outcomes": outcomes, "traceparent": found.event.traceparent}
    return json_response({"data": _shown(found.event) | more})


@router.get("/accounts/{account}/feed", response_model=FeedReply)
async def follow_events(
    context: RequestContext,
    caller: CurrentCaller,
    account: str,
    query: Annotated[inputs.FeedQuery, Query()],
) -> Response:
    """Returns the account's events, oldest first.

    Pass `next_cursor` as `after` in the next request to get every event exactly once.
    """
    return _page(
        await events.follow(context, caller, account, query.after, query.wait, query.limit)
    )


def _shown(event: records.StoredEvent) -> dict[str, Any]:
    return {
        "id": event.id,
        "account": event.account,
        "event": event.type,
        "tags": event.tags,
        "erased": event.erased,
        "cancelled": event.cancelled,
        "ordering_key": event.ordering_key,
        "occurred_at": format_instant(event.occurred_at),
        "created_at": format_instant(event.accepted_at),
        "data": None if event.erased else msgspec.Raw(event.data),
    }


def _page(page: records.Page[records.StoredEvent]) -> Response:
    return json_response({"data": list(map(_shown, page.items)), "next_cursor": page.next_cursor})
