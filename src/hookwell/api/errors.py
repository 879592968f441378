"""Converts exceptions to the API's error responses."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import structlog
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException

from hookwell.api.inputs import OBJECT_MODELS
from hookwell.domain import errors
from hookwell.domain.errors import error_body
from hookwell.runtime.direct import INTERNAL_ERROR, JsonReply

Model = TypeVar("Model", bound=BaseModel)

log = structlog.get_logger()


def error_response(error: Exception) -> Response:
    return _response(error_reply(error))


def error_reply(error: Exception) -> JsonReply:
    if isinstance(error, errors.RequestError | RequestValidationError):
        # The traceback refers to the request's body through a reference cycle, which only a full
        # garbage collection would free.
        error.__traceback__ = error.__context__ = None
    if isinstance(error, RequestValidationError):
        error = invalid_field(error.errors()[0])
    if not isinstance(error, errors.RequestError):
        log.error("request failed", exc_info=error)
        return INTERNAL_ERROR
    return JsonReply.of_error(error)


async def handle(request: Request, error: Exception) -> Response:
    return _response(_no_route(request) if isinstance(error, HTTPException) else error_reply(error))


def batch_item(model: type[Model], item: object, index: int | None = None) -> Model:
    """Validates one item of a batch, with the same errors as for a request's whole body."""
    try:
        return model.model_validate(item)
    except ValidationError as error:
        problem = error.errors()[0]
    invalid = invalid_field({**problem, "loc": ("body", *problem["loc"])})
    invalid.index = index
    raise invalid


def invalid_field(problem: Mapping[str, Any]) -> errors.Invalid:
    location: Sequence[object] = problem["loc"]
    if len(location) < 2:
        return errors.not_an_object()
    field = str(location[1])
    if field in OBJECT_MODELS and len(location) > 2:
        inner = errors.quoted(f"{field}.{location[2]}")
        return errors.Invalid(f"{inner}: {problem['msg']}.", field)
    if problem["type"] == "extra_forbidden":
        return errors.unknown_field(field)
    if problem["type"] == "missing":
        return errors.missing_field(field)
    return errors.Invalid(f"{errors.quoted(field)}: {problem['msg']}.", field)


def _no_route(request: Request) -> JsonReply:
    # FastAPI treats each method as a separate route, so its own Allow header has only one.
    methods = {
        method
        for route in iter_route_contexts(request.app.routes)
        if route.path_regex.match(request.scope["path"])
        for method in route.methods or ()
    }
    if methods:
        allowed = ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
        message = f"This route accepts only these methods: {allowed}."
        return JsonReply(405, error_body("method_not_allowed", message), {"Allow": allowed})
    message = "There is no such route. See /docs for all routes."
    return JsonReply(404, error_body(errors.NotFound.code, message))


def _response(reply: JsonReply) -> Response:
    return Response(reply.body, reply.status, reply.headers, "application/json")
