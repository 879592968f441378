"""The client's methods for events, the event feed and event types."""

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
        """Publishes an event, and returns once the server has stored it on disk.

        If `id` is omitted, the client generates one before the first try, so a retry cannot publish
        the event twice.
        """
        more = {"id": id, "occurred_at": occurred_at, "ordering_key": ordering_key, "tags": tags}
        more["traceparent"] = traceparent
        body = _publication({"account": account, "event": event, "data": data, **more})
        ids, path = (str(body["id"]),), route("/events")
        return Call(
            "POST", path, read_data(Receipt), body, event_ids=ids, publishes_to=str(account)
        )

    @operation
    def publish_batch(self, events: Iterable[NewEvent]) -> Call[list[Receipt]]:
        """Publishes up to 1,000 events. Either all of them are stored, or none is."""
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
        """Iterates over an account's events, newest first."""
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
        """Iterates over the events of all accounts, newest first."""
        query = given(id=id, event=event, tag=tag, since=since, until=until)
        return Listing(route("/events"), Event, query, limit)

    @operation
    def get_event(self, account: Id, event_id: Id) -> Call[EventDetail]:
        """Returns an event with its outcome at each webhook."""
        return Call(
            "GET", route("/accounts/{}/events/{}", account, event_id), read_data(EventDetail)
        )

    @operation
    def read_feed(
        self, account: Id, *, after: str | None = None, wait: float = 0, limit: int | None = None
    ) -> Call[FeedPage]:
        """Returns one page of an account's feed, oldest event first.

        If there are no new events, the server waits up to `wait` seconds (at most 30) for one.
        """
        query = given(after=after, wait=f"{round(wait * 1000)}ms", limit=limit)
        path = route("/accounts/{}/feed", account)
        return Call("GET", path, read_body(FeedPage), query=query, extra_timeout=wait)

    @operation
    def follow_feed(self, account: Id, *, after: str | None = None) -> Listing[Event]:
        """Yields an account's events as they are published, forever.

        `after` is a cursor or "now". By default, the feed starts at the oldest retained event.
        """
        return Feed(route("/accounts/{}/feed", account), Event, given(after=after))

    @operation
    def erase(
        self, account: Id, *, tag: str | None = None, event_id: Id | None = None
    ) -> Call[int]:
        """Erases the data of one event, or of all events with a tag. Returns the number erased."""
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
        """Registers an event type, or replaces its description, schema and example."""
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
        """Returns the event types as an OpenAPI 3.1 document."""
        return Call("GET", route("/catalogue"), read_body(dict[str, Any]))

    @operation
    def get_raw_catalogue(self) -> Call[msgspec.Raw]:
        """Returns the catalogue as unparsed JSON, in which numbers keep all their digits."""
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
