"""A webhook's log with its chart, and the page of one delivery."""

from typing import cast, get_args

from starlette.responses import Response

from hookwell.actions import deliveries, overviews, probes
from hookwell.domain.delivery.lifecycle import check_may_send_again
from hookwell.domain.delivery.tallies import ChartRange
from hookwell.domain.errors import Conflict, Invalid, TryLater
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.records import Delivery, DeliveryStatus, Page
from hookwell.domain.times import DAY, HOUR
from hookwell.portal.page_request import PageRequest
from hookwell.portal.typed_times import typed_instant, zone_of

_SPANS = {"24h": ChartRange(HOUR, 24), "7d": ChartRange(6 * HOUR, 28), "30d": ChartRange(DAY, 30)}
_FILTERS = ("q", "status", "event", "since", "until")


async def show_log(
    request: PageRequest, tested: Outcome | None = None, problem: str | None = None
) -> Response:
    span = request.query("span") if request.query("span") in _SPANS else "24h"
    activity = await overviews.of_webhook(request.context, request.caller, request.id, _SPANS[span])
    try:
        page, filter_error = await _filtered_log(request), None
    except Invalid as refusal:
        page, filter_error = Page([], None), refusal.message
    return request.render(
        "portal/log.html",
        webhook=activity.webhook,
        activity=activity,
        outage_losses=await overviews.outage_losses(request.context, request.caller, request.id),
        span=span,
        page=page,
        filtered=any(map(request.query, _FILTERS)),
        filter_error=filter_error,
        zone=str(zone_of(request)),
        tested=tested,
        problem=problem,
    )


async def send_test(request: PageRequest) -> Response:
    try:
        outcome = await probes.ping(request.context, request.caller, request.id)
    except TryLater as refusal:
        return await show_log(request, problem=refusal.message)
    return await show_log(request, tested=outcome)


async def show_delivery(request: PageRequest) -> Response:
    detail, obstacle = await deliveries.get(request.context, request.caller, request.id), None
    try:
        check_may_send_again(detail.webhook, detail.delivery, request.context.clock())
    except Conflict as refusal:
        obstacle = refusal.message
    if request.caller.read_only:
        obstacle = "This sign-in is read-only."
    return request.render("portal/delivery.html", detail=detail, obstacle=obstacle)


async def resend(request: PageRequest) -> Response:
    try:
        await deliveries.resend(request.context, request.caller, request.id)
    except Conflict:  # the page says why
        return request.redirect(f"/portal/deliveries/{request.id}")
    return request.redirect(f"/portal/deliveries/{request.id}", done="resent")


async def _filtered_log(request: PageRequest) -> Page[Delivery]:
    context, caller, status = request.context, request.caller, request.query("status")
    if request.query("q"):
        return Page(await deliveries.search(context, caller, request.id, request.query("q")), None)
    return await deliveries.list_of(
        context,
        caller,
        request.id,
        request.paging,
        status=cast(DeliveryStatus, status) if status in get_args(DeliveryStatus) else None,
        event=request.query("event") or None,
        since=typed_instant(request, "since"),
        until=typed_instant(request, "until"),
    )
