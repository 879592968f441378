"""A webhook's delivery log, the page of one delivery, and resending or retrying it."""

from collections.abc import Awaitable, Callable
from typing import cast, get_args
from urllib.parse import parse_qsl, urlencode

from starlette.responses import Response

from hookwell.actions import deliveries, overviews
from hookwell.actions.deliveries import LogFilter
from hookwell.domain.access import Caller
from hookwell.domain.delivery.counters import ChartRange
from hookwell.domain.errors import Conflict, ErrorList, Forbidden, NotFound
from hookwell.domain.event.catalogue import MAX_EVENT_TYPES
from hookwell.domain.event.subscriptions import check_pattern
from hookwell.domain.paging import pack
from hookwell.domain.records import Delivery, DeliveryStatus, Page
from hookwell.domain.redaction import HIDDEN
from hookwell.domain.times import DAY, HOUR
from hookwell.portal.customer.webhook_pages import render_tab
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.portal.request.time_fields import read_time_span
from hookwell.runtime.context import Context

_SPANS = {"24h": ChartRange(HOUR, 24), "7d": ChartRange(6 * HOUR, 28), "30d": ChartRange(DAY, 30)}
_FILTERS = ("q", "status", "event", "since", "until")
# The query parameters that are restored when the viewer comes back from a delivery.
_LOG_PARAMETERS = (*_FILTERS, "zone", "span", "cursor", "newer", "at")


async def show_log(request: PageRequest) -> Response:
    context, caller, errors = request.context, request.caller, ErrorList()
    wanted, page = _read_filter(request, errors), Page[Delivery]([], None)
    hidden: list[Delivery] = []  # found by id, but excluded by the other filters
    if not errors and (pasted := request.query("q")):
        for found in await deliveries.search(context, caller, request.id, pasted):
            (page.items if wanted.admits(found) else hidden).append(found)
    elif not errors:
        with errors.collect():
            page = await deliveries.list_of(context, caller, request.id, request.paging, wanted)
    top = _first_page_cursor(request, page)
    if top and request.query("at") not in ("", top) and not request.is_refresh:
        # The viewer is back from a delivery and newer rows exist, so show the rows that they left.
        return request.redirect_to(request.href_with(cursor=request.query("at")))
    place = {name: request.query(name) for name in _LOG_PARAMETERS} | {"at": top}
    span = request.query("span") if request.query("span") in _SPANS else "24h"
    return await render_tab(
        request,
        "portal/delivery_log.html",
        errors=errors,
        activity=await overviews.activity(
            context,
            caller,
            request.id,
            _SPANS[span],
            most_types=1 if request.is_refresh else MAX_EVENT_TYPES,
        ),
        span=span,
        wanted=wanted,
        filtered=any(map(request.query, _FILTERS)),
        page=page,
        hidden=hidden,
        place=urlencode({name: value for name, value in place.items() if value}),
        top=top,
    )


def link_back(request: PageRequest, delivery: Delivery) -> str:
    """Returns the link from a delivery's page to its row, with the log's filters restored."""
    place = {
        name: value for name, value in parse_qsl(request.query("log")) if name in _LOG_PARAMETERS
    }
    path = f"/portal/webhooks/{delivery.webhook_id}"
    return f"{request.href(path, **place)}#row-{delivery.id}"


def _first_page_cursor(request: PageRequest, page: Page[Delivery]) -> str:
    """Returns a cursor that shows this first page again after newer rows have been added.

    Later pages and search results do not shift, so they need no such cursor.
    """
    if request.query("cursor") or request.query("q") or not page.items:
        return ""
    return pack((page.items[0].created_at, page.items[0].pk + 1))


def _read_filter(request: PageRequest, errors: ErrorList) -> LogFilter:
    status, event = request.query("status"), request.query("event") or None
    if event:
        with errors.collect():
            check_pattern(event, "event")
    known = cast(DeliveryStatus, status) if status in get_args(DeliveryStatus) else None
    return LogFilter(known, event, *read_time_span(request, errors))


async def show_delivery(request: PageRequest) -> Response:
    detail = await deliveries.get(request.context, request.caller, request.id)
    state = f"{detail.delivery.status}/{len(detail.attempt_log)}/{detail.webhook.status}"
    return request.render(
        "portal/delivery.html",
        facts={"delivery": state},
        detail=detail,
        back=link_back(request, detail.delivery),
        asked_for="retry" if request.query("retried") else "resend",
        before=request.int_param("retried" if request.query("retried") else "resent"),
    )


async def download_body(request: PageRequest) -> Response:
    detail = await deliveries.get(request.context, request.caller, request.id)
    bodies = dict(enumerate((one.payload for one in detail.attempt_log), start=1))
    attempt = request.int_param("attempt")
    body = detail.payload if attempt is None else bodies.get(attempt)
    if not body:
        raise NotFound("body")
    if body == HIDDEN:
        raise Forbidden("Read-only access does not show a body that a template generated.")
    return request.download(body.encode(), f"{detail.delivery.id}.json")


async def resend(request: PageRequest) -> Done:
    return await _send(request, deliveries.resend, "resent")


async def retry(request: PageRequest) -> Done:
    return await _send(request, deliveries.retry_now, "retried")


async def _send(
    request: PageRequest, send: Callable[[Context, Caller, str], Awaitable[None]], marker: str
) -> Done:
    """Resends or retries a delivery, and redirects to its page.

    The URL carries the earlier number of attempts, so that the page can identify the new attempt.
    """
    detail = await deliveries.get(request.context, request.caller, request.id)
    page = f"/portal/deliveries/{detail.delivery.id}?{urlencode({'log': request.field('log')})}"
    try:
        await send(request.context, request.caller, request.id)
    except Conflict as error:
        return request.succeeded(page, "not_sent", reason=error.message)
    return request.succeeded(f"{page}&{marker}={len(detail.attempt_log)}")
