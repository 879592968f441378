"""What all ordinary /v1 routes share: a caller, a small JSON body, and paging."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.routing import APIRoute

from hookwell.api import reading
from hookwell.api.inputs import PageQuery
from hookwell.api.outputs import ErrorReply
from hookwell.domain import json_text
from hookwell.domain.access import Caller
from hookwell.domain.errors import Invalid, not_an_object, quoted, unknown_field
from hookwell.domain.json_text import BODY_TOO_LARGE, MAX_BODY_BYTES, decode_body
from hookwell.runtime.context import Context
from hookwell.runtime.uploads import BodyLimit, Uploads

BODY_LIMIT = BodyLimit(MAX_BODY_BYTES, BODY_TOO_LARGE)

Endpoint = TypeVar("Endpoint")

_OTHER_LIMITS: dict[object, BodyLimit] = {}  # by endpoint
_ANY_JSON = msgspec.json.Decoder()
_FREE_FORM = {"data", "example", "schema"}
# Both are well above what any valid request has.
_MAX_FIELDS = 100
_MAX_VALUES = 2000  # within one field
_ERRORS = {
    400: "The body is not JSON, or the request is not valid HTTP",
    401: "No valid token",
    403: "The token's scope does not allow this",
    404: "No such thing, or it belongs to another account",
    409: "The thing is in the wrong state",
    413: "Past a size limit",
    422: "An invalid or unknown field",
    429: "Too many pings and tests",
    503: "Overloaded, or the database is away; see Retry-After",
}
ERROR_REPLIES: dict[int | str, dict[str, Any]] = {
    status: {"model": ErrorReply, "description": meaning} for status, meaning in _ERRORS.items()
}


class _ReadRequest(Request):
    """Hands FastAPI a body that was read as JSON, whatever its Content-Type."""

    def __init__(self, request: Request, content: dict[str, Any]) -> None:
        request.scope["headers"] = [(b"content-type", b"application/json")]
        super().__init__(request.scope)
        self._content = content

    async def body(self) -> bytes:
        return b"{}"

    async def json(self) -> dict[str, Any]:
        return self._content


class JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        run_endpoint = super().get_route_handler()
        limit = _OTHER_LIMITS.get(self.endpoint, BODY_LIMIT)
        takes_query = bool(self.dependant.query_params)  # its model then refuses unknown names

        async def handle(request: Request) -> Response:
            context = await _context(request)
            caller = request.state.caller = await reading.identify(context, request.scope)
            reading.check_query(request.scope, takes_one=takes_query)
            content = await _read_object(request, limit)
            await reading.confirm_after_body(context, caller, request.state.body)
            if content and self.body_field is None:
                raise unknown_field(next(iter(content)))
            context = context.for_caller(caller)
            account = await request.app.state.attribution.account_of(context, request, caller)
            request.state.context = context.for_tenant(account) if account else context
            response = await run_endpoint(_ReadRequest(request, content))
            response.headers["Cache-Control"] = "no-store"
            return response

        return handle


def new_router(tag: str, prefix: str = "/v1") -> APIRouter:
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=JsonRoute,
        responses=ERROR_REPLIES,
        generate_unique_id_function=operation_id,
    )


def operation_id(route: APIRoute) -> str:
    return route.name


def body_limit(size: int, message: str) -> Callable[[Endpoint], Endpoint]:
    """For an endpoint that takes more than the usual. It goes below the route's decorator."""

    def register(endpoint: Endpoint) -> Endpoint:
        _OTHER_LIMITS[endpoint] = BodyLimit(size, message)
        return endpoint

    return register


async def _read_object(request: Request, limit: BodyLimit) -> dict[str, Any]:
    uploads: Uploads = request.app.state.uploads
    body = request.state.body = await uploads.read(request.scope, request.receive, limit)
    try:
        content = decode_body(_ANY_JSON, body)
    except msgspec.ValidationError as error:
        raise Invalid(f"{error}.") from None
    if not isinstance(content, dict):
        raise not_an_object()
    if content:
        _check_counts(content)
        json_text.check_no_repeated_names(body)
    return content


def _check_counts(content: dict[str, Any]) -> None:
    """Pydantic builds an error for each bad value, which for a long list takes much memory."""
    if len(content) > _MAX_FIELDS:
        raise Invalid("The body has too many fields.")
    for field in content.keys() - _FREE_FORM:
        values = [content[field]]
        for value in values:
            if isinstance(value, dict | list):
                if len(values) + len(value) > _MAX_VALUES:
                    raise Invalid(f"{quoted(field)} has too many values.", field[:255])
                values.extend(value.values() if isinstance(value, dict) else value)


async def _context(request: Request) -> Context:
    context: Context = request.state.context
    return context


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


Server = Annotated[Context, Depends(_context)]
Who = Annotated[Caller, Depends(_caller)]
Paged = Annotated[PageQuery, Query()]
