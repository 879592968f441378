"""The routes of portal and console, and the checks that every one of them passes through."""

import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl

import structlog
from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from hookwell.actions import sign_ins
from hookwell.actions.context import Context
from hookwell.domain.errors import Forbidden, NotFound, Refusal, TooLarge, Unauthorized
from hookwell.domain.json_text import MAX_BODY_BYTES
from hookwell.portal import (
    console_pages,
    delivery_pages,
    entrances,
    event_pages,
    recovery_pages,
    webhook_form,
    webhook_pages,
)
from hookwell.portal.look import Look
from hookwell.portal.visit import Visit

log = structlog.get_logger()


@dataclass(frozen=True)
class _Page:
    method: str
    path: str
    handle: Callable[[Visit], Awaitable[Response]]
    public: bool = False


_WEBHOOK = "/portal/webhooks/{id}"
PAGES = [
    _Page("GET", "/portal/enter", entrances.follow_link, public=True),
    _Page("POST", "/portal/sign-out", entrances.sign_out),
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
    _Page("POST", "/console/sign-in", entrances.enter_console, public=True),
    _Page("POST", "/console/sign-out", entrances.sign_out),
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
    look = Look(context.settings)

    def route(page: _Page) -> Route:
        async def endpoint(request: Request) -> Response:
            return await _serve(page, Visit(context, look, request))

        return Route(page.path, endpoint, methods=[page.method])

    async def no_page(request: Request, error: Exception) -> Response:
        visit, path = Visit(context, look, request), request.scope["path"]
        if request.method == "GET" and path in ("/portal/", "/console/", "/console/sign-in"):
            return visit.redirect(f"/{visit.place}")
        return visit.refuse(NotFound("page"))

    assets = Route("/portal/assets/{name}", look.serve_asset)
    site = Starlette(
        routes=[assets, *map(route, PAGES)], exception_handlers={HTTPException: no_page}
    )
    site.router.redirect_slashes = False  # it would not know the public URL
    return site


async def _serve(page: _Page, visit: Visit) -> Response:
    try:
        if not page.public:
            await visit.sign_in(await sign_ins.identify(visit.context, visit.place, visit.token))
        if page.method == "POST":
            visit.form = await _read_form(visit.request)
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


async def _read_form(request: Request) -> FormData:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise TooLarge("A form holds at most 64 KiB.")
    return FormData(list(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))


def _check_not_forged(visit: Visit, *, has_token: bool) -> None:
    from_here = visit.request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    proven = hmac.compare_digest(visit.field("csrf").encode(), visit.csrf.encode())
    if not from_here or (has_token and not proven):
        raise Forbidden("This form is out of date, or came from another site. Reload the page.")
