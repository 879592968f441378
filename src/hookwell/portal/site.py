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
class _Page:
    method: str
    path: str
    handle: Callable[[PageRequest], Awaitable[Response]]
    public: bool = False


_WEBHOOK = "/portal/webhooks/{id}"
PAGES = [
    _Page("GET", "/portal/enter", auth_pages.follow_link, public=True),
    _Page("GET", "/portal/arrive", auth_pages.arrive),
    _Page("POST", "/portal/sign-out", auth_pages.leave_portal),
    _Page("GET", "/portal", webhook_pages.list_webhooks),
    _Page("GET", "/portal/webhooks/new", webhook_form.show_new),
    _Page("POST", "/portal/webhooks/new", webhook_form.create),
    _Page("GET", _WEBHOOK, delivery_pages.show_log),
    _Page("POST", f"{_WEBHOOK}/test", delivery_pages.send_test),
    _Page("GET", f"{_WEBHOOK}/settings", webhook_form.show_settings),
    _Page("POST", f"{_WEBHOOK}/settings", webhook_form.save),
    _Page("GET", f"{_WEBHOOK}/secret", webhook_pages.show_secret),
    _Page("POST", f"{_WEBHOOK}/secret", webhook_pages.rotate_secret),
    _Page("GET", f"{_WEBHOOK}/history", webhook_pages.show_history),
    _Page("GET", f"{_WEBHOOK}/recover", recovery_pages.show_estimate),
    _Page("POST", f"{_WEBHOOK}/recover", recovery_pages.recover),
    _Page("POST", f"{_WEBHOOK}/pause", webhook_pages.pause),
    _Page("POST", f"{_WEBHOOK}/resume", webhook_pages.resume),
    _Page("POST", f"{_WEBHOOK}/delete", webhook_pages.delete),
    _Page("GET", "/portal/event", event_pages.show_event),
    _Page("GET", "/portal/event-types", event_pages.list_types),
    _Page("GET", "/portal/event-type", event_pages.show_type),
    _Page("GET", "/portal/event-types.json", event_pages.export_types),
    _Page("GET", "/portal/deliveries/{id}", delivery_pages.show_delivery),
    _Page("POST", "/portal/deliveries/{id}/resend", delivery_pages.resend),
    _Page("POST", "/console/sign-in", auth_pages.enter_console, public=True),
    _Page("POST", "/console/sign-out", auth_pages.leave_console),
    _Page("GET", "/console", console_pages.show_overview),
    _Page("GET", "/console/accounts", console_pages.list_accounts),
    _Page("POST", "/console/open", console_pages.open_portal),
    _Page("GET", "/console/events", event_pages.search_events),
    _Page("GET", "/console/outbox", console_pages.list_rejections),
    _Page("POST", "/console/outbox/{id}/retry", console_pages.retry_row),
    _Page("POST", "/console/outbox/{id}/discard", console_pages.discard_row),
    _Page("GET", "/console/tokens", console_pages.list_tokens),
    _Page("POST", "/console/tokens", console_pages.create_token),
    _Page("POST", "/console/tokens/{id}/revoke", console_pages.revoke_token),
]


def create_site(context: Context) -> Starlette:
    look = Theme(context.settings)

    def routes(page: _Page) -> list[Route]:
        async def endpoint(request: Request) -> Response:
            return await _serve(page, PageRequest(context, look, request))

        paths = {page.path} if page.public else {page.path, with_handle(page.path, "{handle}")}
        return [Route(path, endpoint, methods=[page.method]) for path in paths]

    async def no_page(request: Request, error: Exception) -> Response:
        visit = PageRequest(context, look, request)
        if request.method == "GET" and visit.path in ("/portal/", "/console/", "/console/sign-in"):
            return visit.redirect(f"/{visit.place}")
        return visit.refuse(NotFound("page"))

    assets = Route("/portal/assets/{name}", look.serve_asset)
    site = Starlette(
        routes=[assets, *(route for page in PAGES for route in routes(page))],
        exception_handlers={HTTPException: no_page},
    )
    site.router.redirect_slashes = False  # it would not know the public URL
    return site


async def _serve(page: _Page, visit: PageRequest) -> Response:
    try:
        # First, or a form that is slow to arrive could act after its sign-in has ended.
        await visit.read()
        if not page.public and (detour := await auth_pages.admit(visit)):
            return detour
        if page.method == "POST":
            _check_not_forged(visit, has_token=not page.public)
        return await page.handle(visit)
    except Unauthorized as refusal:
        return visit.render(f"{visit.place}/signed_out.html", 401, reason=refusal.message)
    except Refusal as refusal:
        return visit.refuse(refusal)
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception:
        log.exception("page failed", page=page.path)
        return visit.render("problem.html", 500, message="Something went wrong on our side.")


def _check_not_forged(visit: PageRequest, *, has_token: bool) -> None:
    from_here = visit.request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    if not from_here or (has_token and not visit.has_form_of(visit.token)):
        raise Forbidden("This form is out of date, or came from another site. Reload the page.")
