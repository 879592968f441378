"""The page of one delivery, and sending it again."""

from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

from starlette.responses import Response

from hookwell.actions import deliveries
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, Forbidden, NotFound
from hookwell.domain.redaction import HIDDEN
from hookwell.portal.log_page import link_back
from hookwell.portal.page_request import Done, PageRequest
from hookwell.runtime.context import Context


async def show_delivery(request: PageRequest) -> Response:
    detail = await deliveries.get(request.context, request.caller, request.id)
    state = f"{detail.delivery.status}/{len(detail.attempt_log)}/{detail.webhook.status}"
    return request.render(
        "portal/delivery.html",
        facts={"delivery": state},
        detail=detail,
        back=link_back(request, detail.delivery),
        asked_for="retry" if request.query("retried") else "resend",
        before=request.number("retried" if request.query("retried") else "resent"),
    )


async def download_body(request: PageRequest) -> Response:
    detail = await deliveries.get(request.context, request.caller, request.id)
    bodies = dict(enumerate((one.payload for one in detail.attempt_log), start=1))
    attempt = request.number("attempt")
    body = detail.payload if attempt is None else bodies.get(attempt)
    if not body:
        raise NotFound("body")
    if body == HIDDEN:
        raise Forbidden("Read-only access does not show a body that a template made.")
    return request.download(body.encode(), f"{detail.delivery.id}.json")


async def resend(request: PageRequest) -> Done:
    return await _send(request, deliveries.resend, "resent")


async def retry(request: PageRequest) -> Done:
    return await _send(request, deliveries.retry_now, "retried")


async def _send(
    request: PageRequest, send: Callable[[Context, Caller, str], Awaitable[None]], marker: str
) -> Done:
    """The address says how many attempts there were before, so the page can tell the new one."""
    detail = await deliveries.get(request.context, request.caller, request.id)
    page = f"/portal/deliveries/{detail.delivery.id}?{urlencode({'log': request.field('log')})}"
    try:
        await send(request.context, request.caller, request.id)
    except Conflict as refusal:
        return request.acted(page, "not_sent", reason=refusal.message)
    return request.acted(f"{page}&{marker}={len(detail.attempt_log)}")
