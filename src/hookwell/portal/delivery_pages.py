"""A webhook's log with its chart, and the page of one delivery."""

from typing import cast, get_args

from starlette.responses import Response

from hookwell.actions import deliveries, overviews, probes
from hookwell.domain.delivery.lifecycle import check_may_send_again
from hookwell.domain.delivery.tallies import Span
from hookwell.domain.errors import Conflict, Invalid, TryLater
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.records import Delivery, DeliveryStatus, Page
from hookwell.domain.times import DAY, HOUR
from hookwell.portal.page_request import PageRequest
from hookwell.portal.times import typed_instant, zone_of

_SPANS = {"24h": Span(HOUR, 24), "7d": Span(6 * HOUR, 28), "30d": Span(DAY, 30)}
_FILTERS = ("q", "status", "event", "since", "until")


async def show_log(
    visit: PageRequest, tested: Outcome | None = None, problem: str | None = None
) -> Response:
    span = visit.query("span") if visit.query("span") in _SPANS else "24h"
    activity = await overviews.of_webhook(visit.context, visit.caller, visit.id, _SPANS[span])
    try:
        page, filter_error = await _filtered_log(visit), None
    except Invalid as refusal:
        page, filter_error = Page([], None), refusal.message
    return visit.render(
        "portal/log.html",
        webhook=activity.webhook,
        activity=activity,
        arrears=await overviews.arrears(visit.context, visit.caller, visit.id),
        span=span,
        page=page,
        filtered=any(map(visit.query, _FILTERS)),
        filter_error=filter_error,
        zone=str(zone_of(visit)),
        tested=tested,
        problem=problem,
    )


async def send_test(visit: PageRequest) -> Response:
    try:
        outcome = await probes.ping(visit.context, visit.caller, visit.id)
    except TryLater as refusal:
        return await show_log(visit, problem=refusal.message)
    return await show_log(visit, tested=outcome)


async def show_delivery(visit: PageRequest) -> Response:
    detail, obstacle = await deliveries.get(visit.context, visit.caller, visit.id), None
    try:
        check_may_send_again(detail.webhook, detail.delivery, visit.context.clock())
    except Conflict as refusal:
        obstacle = refusal.message
    if visit.caller.read_only:
        obstacle = "This sign-in is read-only."
    return visit.render("portal/delivery.html", detail=detail, obstacle=obstacle)


async def resend(visit: PageRequest) -> Response:
    try:
        await deliveries.resend(visit.context, visit.caller, visit.id)
    except Conflict:  # the page says why
        return visit.redirect(f"/portal/deliveries/{visit.id}")
    return visit.redirect(f"/portal/deliveries/{visit.id}", done="resent")


async def _filtered_log(visit: PageRequest) -> Page[Delivery]:
    context, caller, status = visit.context, visit.caller, visit.query("status")
    if visit.query("q"):
        return Page(await deliveries.search(context, caller, visit.id, visit.query("q")), None)
    return await deliveries.list_of(
        context,
        caller,
        visit.id,
        visit.paging,
        status=cast(DeliveryStatus, status) if status in get_args(DeliveryStatus) else None,
        event=visit.query("event") or None,
        since=typed_instant(visit, "since"),
        until=typed_instant(visit, "until"),
    )
