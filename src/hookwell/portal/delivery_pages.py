"""The page of one delivery, and resending it."""

from urllib.parse import urlencode

from starlette.responses import Response

from hookwell.actions import deliveries
from hookwell.domain.delivery.lifecycle import check_may_send_again
from hookwell.domain.errors import Conflict, NotFound
from hookwell.portal.log_page import link_back
from hookwell.portal.page_request import Done, PageRequest


async def show_delivery(request: PageRequest) -> Response:
    detail, obstacle = await deliveries.get(request.context, request.caller, request.id), None
    try:
        check_may_send_again(detail.webhook, detail.delivery, request.context.clock())
    except Conflict as refusal:
        obstacle = refusal.message
    return request.render(
        "portal/delivery.html",
        detail=detail,
        obstacle=obstacle,
        back=link_back(request, detail.delivery),
        before_resend=request.number("resent"),
    )


async def download_body(request: PageRequest) -> Response:
    detail = await deliveries.get(request.context, request.caller, request.id)
    if detail.payload is None:
        raise NotFound("body")
    return request.download(detail.payload.encode(), f"{detail.delivery.id}.json")


async def resend(request: PageRequest) -> Done:
    """`resent` is how many attempts there were before, so the page can tell the resend's own."""
    detail = await deliveries.get(request.context, request.caller, request.id)
    page = f"/portal/deliveries/{detail.delivery.id}?{urlencode({'log': request.field('log')})}"
    try:
        await deliveries.resend(request.context, request.caller, request.id)
    except Conflict as refusal:
        return request.acted(page, "not_resent", reason=refusal.message)
    return request.acted(f"{page}&resent={len(detail.attempt_log)}")
