"""Serves /docs (Swagger UI, with nothing loaded from other sites) and the redirect from /."""

from functools import cache
from html import escape
from importlib.resources import files

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from hookwell.domain.errors import NotFound
from hookwell.settings import Settings

_FILES = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
# The URLs are relative, so the page works under any path prefix.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{brand} API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<main id="reference"></main>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
_START = 'SwaggerUIBundle({url: "openapi.json", dom_id: "#reference", deepLinking: true});'


def reference_router(settings: Settings) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.api_route("/", methods=["GET", "HEAD"])
    async def to_the_console() -> Response:
        return RedirectResponse(f"{settings.path_prefix}/console")

    @router.get("/docs/")
    async def to_the_page() -> Response:
        return RedirectResponse(f"{settings.path_prefix}/docs")

    @router.get("/docs")
    async def page() -> Response:
        text = _PAGE.format(brand=escape(settings.brand))
        return HTMLResponse(text, headers={"Content-Security-Policy": _POLICY})

    @router.get("/docs/{name}")
    async def asset(name: str) -> Response:
        if name == "start.js":
            return Response(_START, media_type="text/javascript")
        if name not in _FILES:
            raise NotFound("file")
        return Response(_read(name), media_type=_FILES[name])

    return router


@cache
def _read(name: str) -> bytes:
    """Reads the file into memory, so that a slow client keeps no second file descriptor open."""
    return (files("fastapi_swagger.resources") / name).read_bytes()
