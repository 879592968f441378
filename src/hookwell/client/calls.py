"""Requests as values. An operation describes one, and either kind of client carries it out."""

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
    method: str
    path: str
    read: Callable[[bytes], T]
    body: Mapping[str, object] | None = None
    query: Mapping[str, Any] = field(default_factory=dict)
    idempotent: bool = True  # whether doing it twice has the same effect as doing it once
    extra_timeout: float = 0  # seconds for which the server may hold its answer back
    accepted_error_status: int | None = None  # an error status that comes with an ordinary reply
    event_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A list that is read page by page."""

    path: str
    item: type[T]
    query: Mapping[str, Any] = field(default_factory=dict)
    limit: int | None = None

    def page(self, cursor: str | None) -> Call[Page[T]]:
        size = min(self.limit or _PAGE_SIZE, _PAGE_SIZE)
        query = {**self.query, **given(cursor=cursor), "limit": size}
        return Call("GET", self.path, read_body(Page[self.item]), query=query)  # type: ignore[name-defined]

    def wanted(self, page: Page[T], earlier: int) -> tuple[Sequence[T], bool]:
        """The items to hand out after `earlier` others, and whether to read another page."""
        items = page.data if self.limit is None else page.data[: self.limit - earlier]
        return items, page.next_cursor is not None and earlier + len(items) != self.limit


class Feed(Listing[T]):
    def page(self, cursor: str | None) -> Call[Page[T]]:
        call = super().page(None)
        if cursor is None:
            # No waiting yet: a retry of a long wait from "now" would skip what came meanwhile.
            return call
        return replace(call, query={**call.query, "after": cursor, "wait": "30s"}, extra_timeout=30)


class _SyncClient(Protocol):
    def close(self) -> None: ...


class _AsyncClient(Protocol):
    async def aclose(self) -> None: ...


class Operation(Protocol[P, T_co]):
    """Tells type checkers that a method is awaited on one client and not on the other."""

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: _SyncClient, owner: type) -> Callable[P, T_co]: ...
    @overload
    def __get__(
        self, client: _AsyncClient, owner: type
    ) -> Callable[P, Coroutine[Any, Any, T_co]]: ...


class Iteration(Protocol[P, T_co]):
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
    reply: type[_DataResponse[T]] = _DataResponse[shape]  # type: ignore[valid-type]
    return lambda content: msgspec.json.decode(content, type=reply).data


def read_member(name: str, shape: type[T]) -> Callable[[bytes], T]:
    """Returns a reader for a reply whose `data` has just this one member."""
    return lambda content: msgspec.convert(read_data(dict)(content).get(name), shape)


def read_body(shape: type[T]) -> Callable[[bytes], T]:
    return lambda content: msgspec.json.decode(content, type=shape)


def read_nothing(content: bytes) -> None:
    # The reply is still parsed, or any web page that answers 200 would count as success.
    if content:
        read_data(object)(content)


def given(**fields: object) -> dict[str, Any]:
    """Returns the fields that are not None, with times spelled as the API takes them."""
    return {
        name: format_time(value) if isinstance(value, datetime) else value
        for name, value in fields.items()
        if value is not None
    }


def route(template: str, *ids: Id, slashes: bool = False) -> str:
    return "/v1" + template.format(*(_segment(one, slashes) for one in ids))


def _segment(value: Id, slashes: bool) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | UUID):
        raise TypeError(f"An id is a string, an integer or a UUID, not {type(value).__name__}.")
    text = str.__str__(value) if isinstance(value, str) else str(value)
    # Servers decode %2F before routing, so such an id would reach another route.
    if not text or ("/" in text and not slashes):
        raise InvalidError(f"{text!r} is not an id: it cannot be empty or hold '/'.")
    # Left as they are, . and .. would be resolved away.
    return quote(text, safe="", errors="replace") if text.strip(".") else "%2E" * len(text)
