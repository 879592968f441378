"""Describes API requests as values, so that each method is written once for both clients.

A method that is decorated with `@operation` returns a `Call` or a `Listing`. The decorator passes
that to the client, which performs it either synchronously or asynchronously.
"""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload
from urllib.parse import quote
from uuid import UUID

import msgspec
from typing_extensions import Self

from hookwell.client.encoding import format_time
from hookwell.client.errors import InvalidError
from hookwell.client.models import Id, Page

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_PAGE_SIZE = 200


@dataclass(frozen=True)
class Call(Generic[T]):
    """One request, with the function that reads its response."""

    method: str
    path: str
    read: Callable[[bytes], T]
    body: Mapping[str, object] | None = None
    query: Mapping[str, Any] = field(default_factory=dict)
    # Whether sending the request twice has the same effect as sending it once.
    idempotent: bool = True
    # Seconds to add to the timeout, for a request that the server may keep waiting.
    extra_timeout: float = 0
    # An error status whose body is read as a normal response.
    accepted_error_status: int | None = None
    event_ids: tuple[str, ...] = ()
    # The account, if the call publishes one event. Such a call may be sent in a batch with others.
    publishes_to: str | None = None


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A list that is fetched one page at a time."""

    path: str
    item: type[T]
    query: Mapping[str, Any] = field(default_factory=dict)
    limit: int | None = None

    def page(self, cursor: str | None) -> Call[Page[T]]:
        size = min(self.limit or _PAGE_SIZE, _PAGE_SIZE)
        query = {**self.query, **given(cursor=cursor), "limit": size}
        return Call("GET", self.path, read_body(Page[self.item]), query=query)  # type: ignore[name-defined]

    def wanted(self, page: Page[T], earlier: int) -> tuple[Sequence[T], bool]:
        """Returns the items to yield after `earlier` items, and whether to fetch another page."""
        items = page.data if self.limit is None else page.data[: self.limit - earlier]
        return items, page.next_cursor is not None and earlier + len(items) != self.limit


class Feed(Listing[T]):
    """An account's event feed, which has no last page."""

    def page(self, cursor: str | None) -> Call[Page[T]]:
        call = super().page(None)
        if cursor is None:
            # The first request does not wait. If a long wait that started at "now" were retried, it
            # would skip the events published in between.
            return call
        return replace(call, query={**call.query, "after": cursor, "wait": "30s"}, extra_timeout=30)


class _SyncClient(Protocol):
    def close(self) -> None: ...


class _AsyncClient(Protocol):
    async def aclose(self) -> None: ...


class Operation(Protocol[P, T_co]):
    """Tells type checkers that a method must be awaited on `AsyncClient` but not on `Client`."""

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: _SyncClient, owner: type) -> Callable[P, T_co]: ...
    @overload
    def __get__(
        self, client: _AsyncClient, owner: type
    ) -> Callable[P, Coroutine[Any, Any, T_co]]: ...


class Iteration(Protocol[P, T_co]):
    """Tells type checkers that a list is an async iterator on `AsyncClient` only."""

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: _SyncClient, owner: type) -> Callable[P, Iterator[T_co]]: ...
    @overload
    def __get__(self, client: _AsyncClient, owner: type) -> Callable[P, AsyncIterator[T_co]]: ...


@overload
def operation(describe: Callable[Concatenate[Any, P], Call[T]]) -> Operation[P, T]: ...
@overload
def operation(describe: Callable[Concatenate[Any, P], Listing[T]]) -> Iteration[P, T]: ...
def operation(describe: Callable[..., Any]) -> Any:
    """Turns a method that describes a request into a method that performs it."""

    @wraps(describe)
    def method(client: Any, /, *args: Any, **kwargs: Any) -> Any:
        described = describe(client, *args, **kwargs)
        return (
            client._iterate(described)
            if isinstance(described, Listing)
            else client._perform(described)
        )

    return method


class _DataResponse(msgspec.Struct, Generic[T]):
    data: T


def read_data(shape: type[T]) -> Callable[[bytes], T]:
    """Returns a reader for a response of the form `{"data": ...}`."""
    response_type: type[_DataResponse[T]] = _DataResponse[shape]  # type: ignore[valid-type]
    return lambda content: msgspec.json.decode(content, type=response_type).data


def read_member(name: str, shape: type[T]) -> Callable[[bytes], T]:
    """Returns a reader for one member of a response's `data`."""
    return lambda content: msgspec.convert(read_data(dict)(content).get(name), shape)


def read_body(shape: type[T]) -> Callable[[bytes], T]:
    """Returns a reader for a response that is not wrapped in `data`."""
    return lambda content: msgspec.json.decode(content, type=shape)


def read_nothing(content: bytes) -> None:
    # Parse the body anyway. Otherwise any web page with status 200 would count as success.
    if content:
        read_data(object)(content)


def given(**fields: object) -> dict[str, Any]:
    """Returns the fields that are not None, with datetimes in the API's format."""
    return {
        name: format_time(value) if isinstance(value, datetime) else value
        for name, value in fields.items()
        if value is not None
    }


def route(template: str, *ids: Id, slashes: bool = False) -> str:
    """Returns the API path with the escaped ids filled in. `slashes` allows "/" in an id."""
    return "/v1" + template.format(*(_segment(one, slashes) for one in ids))


def _segment(value: Id, slashes: bool) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | UUID):
        raise TypeError(
            f"An id must be a string, an integer or a UUID, not {type(value).__name__}."
        )
    text = str.__str__(value) if isinstance(value, str) else str(value)
    # Servers decode %2F before routing, so such an id would reach another route.
    if not text or ("/" in text and not slashes):
        raise InvalidError(f"{text!r} is not an id: it cannot be empty or contain '/'.")
    # Unescaped, "." and ".." would be resolved as relative path segments.
    return quote(text, safe="", errors="replace") if text.strip(".") else "%2E" * len(text)
