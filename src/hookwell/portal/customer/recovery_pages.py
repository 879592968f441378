"""A webhook's Recover tab, which counts undelivered events and starts a recovery."""

from starlette.responses import Response

from hookwell.actions import recoveries
from hookwell.actions.recoveries import RecoveryRequest
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import Conflict, ErrorList, Invalid
from hookwell.domain.jobs.selection import Selection
from hookwell.portal.customer.webhook_pages import path_of, render_tab
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.portal.request.time_fields import read_time_span

_FIELDS = ("since", "until", "zone", "no_missed", "filtered")


async def show_estimate(request: PageRequest) -> Response:
    await webhooks.get(request.context, request.caller, request.id)
    errors = ErrorList()
    return await _render(request, read_time_span(request, errors), errors)


async def recover(request: PageRequest) -> Response | Done:
    """Handles both the Count button and the Recover button.

    They share one form, so that both use the times that are typed in it. If the input changed after
    the count, nothing starts and the user sees the new count.
    """
    if request.field("count"):
        typed = {name: request.field(name) for name in _FIELDS}
        return request.redirect(f"{path_of(request)}/recover", **typed)
    request.caller.require_full_access()
    errors, resume = ErrorList(), bool(request.field("resume"))
    span = read_time_span(request, errors)
    asked = RecoveryRequest(
        Selection(since=span[0], until=span[1]),
        missed=not request.field("no_missed"),
        filtered=bool(request.field("filtered")),
    )
    counted_span = request.int_param("counted_since"), request.int_param("counted_until")
    if not errors and span != counted_span:
        errors.append(Conflict("You changed the times. Check the new count below, then try again."))
    if not errors and request.field("filtered") != request.field("counted_filtered"):
        errors.append(
            Conflict("You changed what to send. Check the new count below, then try again.")
        )
    if not errors:
        with errors.collect():
            await recoveries.start(
                request.context, request.caller, request.id, asked, resume=resume
            )
            return request.succeeded(path_of(request))
    return await _render(request, span, errors)


async def retry_all(request: PageRequest) -> Done:
    """Starts a recovery of only the deliveries that are waiting for a retry."""
    asked = RecoveryRequest(Selection(since=0), missed=False, with_failed=False)
    await recoveries.start(request.context, request.caller, request.id, asked)
    return request.succeeded(request.next_or(path_of(request)))


async def _render(
    request: PageRequest, span: tuple[int | None, int | None], errors: ErrorList
) -> Response:
    asked, estimate = Selection(since=span[0], until=span[1]), None
    if not any(error.field for error in errors):
        wanted = RecoveryRequest(asked, filtered=bool(request.param("filtered")))
        try:
            estimate = await recoveries.estimate(
                request.context, request.caller, request.id, wanted
            )
        except Invalid as error:
            errors.append(error)
    return await render_tab(
        request, "portal/recover.html", errors=errors, asked=asked, estimate=estimate
    )
