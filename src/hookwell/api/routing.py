"""Handles what the /v1 routes have in common: authentication, a JSON body and paging."""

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
from hookwell.runtime.uploads import BodyLimit, Uploads, header

BODY_LIMIT = BodyLimit(MAX_BODY_BYTES, BODY_TOO_LARGE)

Endpoint = TypeVar("Endpoint")

_OTHER_LIMITS: dict[object, BodyLimit] = {}  # by endpoint
_ANY_JSON = msgspec.json.Decoder()
_FREE_FORM = {"data", "example", "schema"}
# Both limits are far above what any valid request needs.
_MAX_FIELDS = 100
_MAX_VALUES = 2000  # within one field
_ERRORS = {
    400: "The body is not valid JSON, or the request is not valid HTTP",
    401: "The token is missing, unknown, expired or revoked",
    403: "The token's scope does not allow this request",
    404: "The resource does not exist, or it belongs to another account",
    409: "The resource's current state does not allow this request",
    413: "The request exceeds a size limit",
    422: "A field is invalid or unknown",
    429: "The account has too many recent pings and tests, or too many open feed requests",
    503: "The server is overloaded or cannot reach its database. See the Retry-After header",
}
_ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": ErrorReply, "description": meaning} for status, meaning in _ERRORS.items()
}


class _ParsedRequest(Request):
    """Gives FastAPI a body that is already parsed as JSON, regardless of its Content-Type."""

    def __init__(self, request: Request, content: dict[str, Any]) -> None:
        request.scope["headers"] = [(b"content-type", b"application/json")]
        super().__init__(request.scope)
        self._content = content

    async def body(self) -> bytes:
        return b"{}"

    async def json(self) -> dict[str, Any]:
        return self._content


class JsonRoute(APIRoute):
    """A route that authenticates the caller and checks the request before FastAPI validates it."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        run_endpoint = super().get_route_handler()
        limit = _OTHER_LIMITS.get(self.endpoint, BODY_LIMIT)
        takes_query = bool(self.dependant.query_params)  # its model rejects unknown names

        async def handle(request: Request) -> Response:
            context = await _context(request)
            authorization = header(request.scope, b"authorization")
            caller = request.state.caller = await reading.identify(context, authorization)
            reading.check_query(request.scope["query_string"], takes_query=takes_query)
            content = await _read_object(request, limit)
            await reading.confirm_after_body(context, caller, request.state.body)
            if content and self.body_field is None:
                raise unknown_field(next(iter(content)))
            context = context.for_caller(caller)
            account = await request.app.state.attribution.account_of(context, request, caller)
            request.state.context = context.for_tenant(account) if account else context
            response = await run_endpoint(_ParsedRequest(request, content))
            response.headers["Cache-Control"] = "no-store"
            return response

        return handle


def new_router(tag: str, prefix: str = "/v1") -> APIRouter:
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=JsonRoute,
        responses=_ERROR_RESPONSES,
        generate_unique_id_function=operation_id,
    )


def operation_id(route: APIRoute) -> str:
    return route.name


def body_limit(size: int, message: str) -> Callable[[Endpoint], Endpoint]:
    """Raises the body size limit of one route. Put this decorator below the route's decorator."""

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
    """Limits the number of values, because pydantic allocates an error for each invalid one."""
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


RequestContext = Annotated[Context, Depends(_context)]
CurrentCaller = Annotated[Caller, Depends(_caller)]
Paged = Annotated[PageQuery, Query()]
