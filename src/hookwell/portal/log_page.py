"""A webhook's delivery log, with its chart and filters."""

from typing import cast, get_args
from urllib.parse import parse_qsl, urlencode

from starlette.responses import Response

from hookwell.actions import deliveries, overviews
from hookwell.actions.deliveries import LogFilter
from hookwell.domain.delivery.tallies import ChartRange
from hookwell.domain.errors import Refusals
from hookwell.domain.event.subscriptions import check_pattern
from hookwell.domain.paging import pack, unpack
from hookwell.domain.records import Delivery, DeliveryStatus, Page
from hookwell.domain.times import DAY, HOUR
from hookwell.portal.page_request import PageRequest
from hookwell.portal.typed_times import typed_span
from hookwell.portal.webhook_pages import render_tab

_SPANS = {"24h": ChartRange(HOUR, 24), "7d": ChartRange(6 * HOUR, 28), "30d": ChartRange(DAY, 30)}
_FILTERS = ("q", "status", "event", "since", "until")
_PLACE = (*_FILTERS, "zone", "span", "cursor", "newer")  # what a visit to a delivery keeps


async def show_log(request: PageRequest) -> Response:
    context, caller, refusals = request.context, request.caller, Refusals()
    wanted, page = _read_filter(request, refusals), Page[Delivery]([], None)
    hidden: list[Delivery] = []  # found by id, and not wanted
    if not refusals and (pasted := request.query("q")):
        for found in await deliveries.search(context, caller, request.id, pasted):
            (page.items if wanted.admits(found) else hidden).append(found)
    elif not refusals:
        with refusals.noting():
            page = await deliveries.list_of(context, caller, request.id, request.paging, wanted)
    if _has_left_the_page(request, page):
        return request.redirect_to(request.older_page(request.query("at")))
    span = request.query("span") if request.query("span") in _SPANS else "24h"
    return await render_tab(
        request,
        "portal/log.html",
        errors=refusals,
        activity=await overviews.activity(context, caller, request.id, _SPANS[span]),
        span=span,
        wanted=wanted,
        filtered=any(map(request.query, _FILTERS)),
        page=page,
        hidden=hidden,
        place=urlencode({name: request.query(name) for name in _PLACE if request.query(name)}),
    )


def link_back(request: PageRequest, delivery: Delivery) -> str:
    """From a delivery's page to its row, in the log as it was left."""
    place = {name: value for name, value in parse_qsl(request.query("log")) if name in _PLACE}
    just_above = pack((delivery.created_at, delivery.pk + 1))
    path = f"/portal/webhooks/{delivery.webhook_id}"
    return f"{request.href(path, **place, at=just_above)}#row-{delivery.id}"


def _has_left_the_page(request: PageRequest, page: Page[Delivery]) -> bool:
    """Whether newer rows have pushed the row that the user comes back to onto a later page."""
    if not (request.query("at") and page.next_cursor):
        return False
    return unpack(request.query("at"), 2, "at") <= unpack(page.next_cursor, 2, "cursor")


def _read_filter(request: PageRequest, refusals: Refusals) -> LogFilter:
    status, event = request.query("status"), request.query("event") or None
    if event:
        with refusals.noting():
            check_pattern(event, "event")
    known = cast(DeliveryStatus, status) if status in get_args(DeliveryStatus) else None
    return LogFilter(known, event, *typed_span(request, refusals))
