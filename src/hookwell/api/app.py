from collections.abc import Sequence
from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from hookwell.actions.context import Context
from hookwell.api import accounts, deliveries, errors, openapi, tokens, webhooks
from hookwell.api.publishing import PublishRoutes
from hookwell.domain.errors import Refusal

_ROUTERS = (
    openapi.publish_routes,
    accounts.router,
    webhooks.router,
    deliveries.router,
    tokens.router,
)


def create_app(context: Context, more_routers: Sequence[APIRouter]) -> ASGIApp:
    app = FastAPI(
        title=f"{context.settings.brand} API",
        version=version("hookwell"),
        servers=[{"url": context.settings.base_url}],
        docs_url=None,  # FastAPI's pages load their scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.context = context
    for router in (*_ROUTERS, *more_routers):
        app.include_router(router)
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, errors.handle)
    openapi.add_security(app)
    return PublishRoutes(context, app)
