"""Builds the FastAPI application from the routers."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from hookwell.api import errors, openapi
from hookwell.api.admission import Attribution
from hookwell.api.routes import (
    accounts,
    audit,
    deliveries,
    event_types,
    events,
    holds,
    metrics,
    operations,
    recoveries,
    tokens,
    webhooks,
)
from hookwell.api.routes.reference import reference_router
from hookwell.domain.errors import RequestError
from hookwell.runtime.context import Context
from hookwell.runtime.uploads import MIB, Uploads

_ROUTERS = (
    openapi.publish_routes,
    accounts.router,
    webhooks.router,
    deliveries.router,
    events.router,
    recoveries.router,
    holds.router,
    event_types.router,
    tokens.router,
    audit.router,
    operations.router,
    metrics.router,
)


def create_app(context: Context, health: APIRouter) -> ASGIApp:
    app = _new_app(
        title=f"{context.settings.brand} API",
        version=version("hookwell"),
        # The URL is relative, so it works from whichever address a reader of /docs used.
        servers=[{"url": context.settings.path_prefix or "/"}],
    )
    app.state.attribution = Attribution()
    # Publishing has its own memory budget, so that other requests cannot use that up.
    app.state.uploads = Uploads(
        16 * MIB, "Too many large request bodies are being uploaded. Try again shortly."
    )
    for router in (*_ROUTERS, health, reference_router(context.settings)):
        _add_routes(app, router)
    openapi.complete(app)
    return app


def create_health_app(health: APIRouter) -> ASGIApp:
    """Builds the application of a worker node, which has only the health checks."""
    app = _new_app()
    _add_routes(app, health)
    return app


def _add_routes(app: FastAPI, router: APIRouter) -> None:
    """Adds the routes. `include_router` would rebuild them all during the first request."""
    app.router.routes.extend(router.routes)


def _new_app(**description: Any) -> FastAPI:
    app = FastAPI(
        docs_url=None,  # FastAPI's own page loads scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        # Telemetry would load the providers that OTEL_* variables name, and record request URLs.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        **description,
    )
    for kind in (RequestError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, errors.handle)
    return app
