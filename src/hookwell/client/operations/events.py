"""Publishing, reading and erasing events, and their catalogue."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from hookwell.client.calls import (
    Call,
    Feed,
    Listing,
    given,
    operation,
    read_body,
    read_data,
    read_member,
    read_nothing,
    route,
)
from hookwell.client.encoding import encode_data
from hookwell.client.models import (
    Event,
    EventDetail,
    EventType,
    FeedPage,
    Id,
    NewEvent,
    Receipt,
    Time,
)
from hookwell.domain.names import new_event_id


class EventOperations:
    @operation
    def publish(
        self,
        account: Id,
        event: str,
        data: object,
        *,
        id: Id | None = None,  # noqa: A002
        occurred_at: Time | None = None,
        ordering_key: Id | None = None,
        tags: Sequence[str] | None = None,
        traceparent: str | None = None,
    ) -> Call[Receipt]:
        """Returns once the event is on disk. Without an `id` it gets one before the first try."""
        more = {"id": id, "occurred_at": occurred_at, "ordering_key": ordering_key, "tags": tags}
        more["traceparent"] = traceparent
        body = _publication({"account": account, "event": event, "data": data, **more})
        ids = (str(body["id"]),)
        return Call("POST", route("/events"), read_data(Receipt), body, event_ids=ids)

    @operation
    def publish_batch(self, events: Iterable[NewEvent]) -> Call[list[Receipt]]:
        """Up to 1,000 events, all or nothing."""
        bodies = [_publication(event) for event in events]
        ids = tuple(str(body["id"]) for body in bodies)
        path = route("/events/batch")
        return Call("POST", path, read_data(list[Receipt]), {"events": bodies}, event_ids=ids)

    @operation
    def list_events(
        self,
        account: Id,
        *,
        id: Id | None = None,  # noqa: A002
        event: str | None = None,
        tag: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        limit: int | None = None,
    ) -> Listing[Event]:
        query = given(id=id, event=event, tag=tag, since=since, until=until)
        return Listing(route("/accounts/{}/events", account), Event, query, limit)

    @operation
    def find_events(
        self,
        tag: str | None = None,
        *,
        id: Id | None = None,  # noqa: A002
        event: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        limit: int | None = None,
    ) -> Listing[Event]:
        """The events of all accounts."""
        query = given(id=id, event=event, tag=tag, since=since, until=until)
        return Listing(route("/events"), Event, query, limit)

    @operation
    def get_event(self, account: Id, event_id: Id) -> Call[EventDetail]:
        return Call(
            "GET", route("/accounts/{}/events/{}", account, event_id), read_data(EventDetail)
        )

    @operation
    def read_feed(
        self, account: Id, *, after: str | None = None, wait: float = 0, limit: int | None = None
    ) -> Call[FeedPage]:
        """One page, oldest first. With nothing new it waits for `wait` seconds, 30 at most."""
        query = given(after=after, wait=f"{round(wait * 1000)}ms", limit=limit)
        path = route("/accounts/{}/feed", account)
        return Call("GET", path, read_body(FeedPage), query=query, extra_timeout=wait)

    @operation
    def follow_feed(self, account: Id, *, after: str | None = None) -> Listing[Event]:
        """Events as they come, without end. `after` is a cursor or "now"; else the oldest kept."""
        return Feed(route("/accounts/{}/feed", account), Event, given(after=after))

    @operation
    def erase(
        self, account: Id, *, tag: str | None = None, event_id: Id | None = None
    ) -> Call[int]:
        """Removes the data of one event, or of all with a tag. Returns how many there were."""
        path, body = route("/accounts/{}/erase", account), given(tag=tag, event_id=event_id)
        return Call("POST", path, read_member("erased", int), body, idempotent=False)

    @operation
    def put_event_type(
        self,
        name: str,
        description: str | None = None,
        *,
        schema: object = None,
        example: object = None,
        dry_run: bool = False,
    ) -> Call[EventType]:
        """Registers the type, or replaces all that is registered about it."""
        body = given(description=description)
        body |= given(dry_run=dry_run or None)
        for field, value in (("schema", schema), ("example", example)):
            if value is not None:
                body[field] = msgspec.Raw(encode_data(value, name=field))
        return Call("PUT", _event_type(name), read_data(EventType), body)

    @operation
    def get_event_type(self, name: str) -> Call[EventType]:
        return Call("GET", _event_type(name), read_data(EventType))

    @operation
    def delete_event_type(self, name: str) -> Call[None]:
        return Call("DELETE", _event_type(name), read_nothing)

    @operation
    def list_event_types(self, *, limit: int | None = None) -> Listing[EventType]:
        return Listing(route("/event-types"), EventType, limit=limit)

    @operation
    def get_catalogue(self) -> Call[dict[str, Any]]:
        """The event types as an OpenAPI 3.1 document."""
        return Call("GET", route("/catalogue"), read_body(dict[str, Any]))

    @operation
    def get_raw_catalogue(self) -> Call[msgspec.Raw]:
        """The same as JSON, in which numbers keep all their digits."""
        return Call("GET", route("/catalogue"), read_body(msgspec.Raw))


def _event_type(name: str) -> str:
    return route("/event-types/{}", name, slashes=True)


def _publication(event: Mapping[str, object]) -> dict[str, object]:
    body = given(**{name: value for name, value in event.items() if name != "data"})
    if "data" in event:
        body["data"] = msgspec.Raw(encode_data(event["data"]))
    if "id" not in body:
        body["id"] = new_event_id(time.time_ns() // 1_000_000)
    return body
