"""The routes of portal and console, and the checks that every one of them passes through."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import structlog
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from hookwell.domain.errors import Forbidden, NotFound, Refusal, Unauthorized
from hookwell.portal import (
    auth_pages,
    console_pages,
    delivery_pages,
    event_pages,
    recovery_pages,
    webhook_form,
    webhook_pages,
)
from hookwell.portal.page_request import PageRequest, with_handle
from hookwell.portal.theme import Theme
from hookwell.runtime.context import Context

log = structlog.get_logger()


@dataclass(frozen=True)
class _PageRoute:
    method: str
    path: str
    respond: Callable[[PageRequest], Awaitable[Response]]
    public: bool = False


_WEBHOOK = "/portal/webhooks/{id}"
PAGES = [
    _PageRoute("GET", "/portal/enter", auth_pages.follow_link, public=True),
    _PageRoute("GET", "/portal/arrive", auth_pages.arrive),
    _PageRoute("POST", "/portal/sign-out", auth_pages.leave_portal),
    _PageRoute("GET", "/portal", webhook_pages.list_webhooks),
    _PageRoute("GET", "/portal/webhooks/new", webhook_form.show_new),
    _PageRoute("POST", "/portal/webhooks/new", webhook_form.create),
    _PageRoute("GET", _WEBHOOK, delivery_pages.show_log),
    _PageRoute("POST", f"{_WEBHOOK}/test", delivery_pages.send_test),
    _PageRoute("GET", f"{_WEBHOOK}/settings", webhook_form.show_settings),
    _PageRoute("POST", f"{_WEBHOOK}/settings", webhook_form.save),
    _PageRoute("GET", f"{_WEBHOOK}/secret", webhook_pages.show_secret),
    _PageRoute("POST", f"{_WEBHOOK}/secret", webhook_pages.rotate_secret),
    _PageRoute("GET", f"{_WEBHOOK}/history", webhook_pages.show_history),
    _PageRoute("GET", f"{_WEBHOOK}/recover", recovery_pages.show_estimate),
    _PageRoute("POST", f"{_WEBHOOK}/recover", recovery_pages.recover),
    _PageRoute("POST", f"{_WEBHOOK}/pause", webhook_pages.pause),
    _PageRoute("POST", f"{_WEBHOOK}/resume", webhook_pages.resume),
    _PageRoute("POST", f"{_WEBHOOK}/delete", webhook_pages.delete),
    _PageRoute("GET", "/portal/event", event_pages.show_event),
    _PageRoute("GET", "/portal/event-types", event_pages.list_types),
    _PageRoute("GET", "/portal/event-type", event_pages.show_type),
    _PageRoute("GET", "/portal/event-types.json", event_pages.export_types),
    _PageRoute("GET", "/portal/deliveries/{id}", delivery_pages.show_delivery),
    _PageRoute("POST", "/portal/deliveries/{id}/resend", delivery_pages.resend),
    _PageRoute("POST", "/console/sign-in", auth_pages.enter_console, public=True),
    _PageRoute("POST", "/console/sign-out", auth_pages.leave_console),
    _PageRoute("GET", "/console", console_pages.show_overview),
    _PageRoute("GET", "/console/accounts", console_pages.list_accounts),
    _PageRoute("POST", "/console/open", console_pages.open_portal),
    _PageRoute("GET", "/console/events", event_pages.search_events),
    _PageRoute("GET", "/console/outbox", console_pages.list_rejections),
    _PageRoute("POST", "/console/outbox/{id}/retry", console_pages.retry_row),
    _PageRoute("POST", "/console/outbox/{id}/discard", console_pages.discard_row),
    _PageRoute("GET", "/console/tokens", console_pages.list_tokens),
    _PageRoute("POST", "/console/tokens", console_pages.create_token),
    _PageRoute("POST", "/console/tokens/{id}/revoke", console_pages.revoke_token),
]


def create_site(context: Context) -> Starlette:
    theme = Theme(context.settings)

    def routes(page: _PageRoute) -> list[Route]:
        async def endpoint(http: Request) -> Response:
            return await _serve(page, PageRequest(context, theme, http))

        paths = {page.path} if page.public else {page.path, with_handle(page.path, "{handle}")}
        return [Route(path, endpoint, methods=[page.method]) for path in paths]

    async def no_page(http: Request, error: Exception) -> Response:
        request = PageRequest(context, theme, http)
        if http.method == "GET" and request.path in ("/portal/", "/console/", "/console/sign-in"):
            return request.redirect(f"/{request.area}")
        return request.refuse(NotFound("page"))

    assets = Route("/portal/assets/{name}", theme.serve_asset)
    site = Starlette(
        routes=[assets, *(route for page in PAGES for route in routes(page))],
        exception_handlers={HTTPException: no_page},
    )
    site.router.redirect_slashes = False  # it would not know the public URL
    return site


async def _serve(page: _PageRoute, request: PageRequest) -> Response:
    try:
        # The form is read first, or a slow one could act after its sign-in has ended.
        await request.read()
        if not page.public and (other_page := await auth_pages.admit(request)):
            return other_page
        if page.method == "POST":
            _check_not_forged(request, has_token=not page.public)
        return await page.respond(request)
    except Unauthorized as refusal:
        return request.render(f"{request.area}/signed_out.html", 401, reason=refusal.message)
    except Refusal as refusal:
        return request.refuse(refusal)
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception:
        log.exception("page failed", page=page.path)
        return request.render("problem.html", 500, message="Something went wrong on our side.")


def _check_not_forged(request: PageRequest, *, has_token: bool) -> None:
    from_here = request.http.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    if not from_here or (has_token and not request.has_form_of(request.token)):
        raise Forbidden("This form is out of date, or came from another site. Reload the page.")
