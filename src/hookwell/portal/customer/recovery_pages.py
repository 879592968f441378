"""The page that counts what a recovery would send, and starts it."""

from starlette.responses import Response

from hookwell.actions import recoveries
from hookwell.actions.recoveries import RecoveryRequest
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import Conflict, ErrorList, Invalid
from hookwell.domain.jobs.selection import Selection
from hookwell.portal.customer.webhook_pages import path_of, render_tab
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.portal.request.time_fields import typed_span

_FIELDS = ("since", "until", "zone", "no_missed", "filtered")


async def show_estimate(request: PageRequest) -> Response:
    await webhooks.get(request.context, request.caller, request.id)
    refusals = ErrorList()
    return await _render(request, typed_span(request, refusals), refusals)


async def recover(request: PageRequest) -> Response | Done:
    """One form has both buttons, so that neither can ignore the times in it."""
    if request.field("count"):
        typed = {name: request.field(name) for name in _FIELDS}
        return request.redirect(f"{path_of(request)}/recover", **typed)
    request.caller.require_full_access()
    refusals, resume = ErrorList(), bool(request.field("resume"))
    span = typed_span(request, refusals)
    asked = RecoveryRequest(
        Selection(since=span[0], until=span[1]),
        missed=not request.field("no_missed"),
        filtered=bool(request.field("filtered")),
    )
    if not refusals and span != (request.number("counted_since"), request.number("counted_until")):
        refusals.append(Conflict("You changed the times, so this is a new count. Check it first."))
    if not refusals and request.field("filtered") != request.field("counted_filtered"):
        refusals.append(
            Conflict("You changed what to send, so this is a new count. Check it first.")
        )
    if not refusals:
        with refusals.collect():
            await recoveries.start(
                request.context, request.caller, request.id, asked, resume=resume
            )
            return request.acted(path_of(request))
    return await _render(request, span, refusals)


async def retry_all(request: PageRequest) -> Done:
    """A recovery of nothing but what waits for a retry."""
    asked = RecoveryRequest(Selection(since=0), missed=False, with_failed=False)
    await recoveries.start(request.context, request.caller, request.id, asked)
    return request.acted(request.next_or(path_of(request)))


async def _render(
    request: PageRequest, span: tuple[int | None, int | None], refusals: ErrorList
) -> Response:
    asked, found = Selection(since=span[0], until=span[1]), None
    if not any(refusal.field for refusal in refusals):
        wanted = RecoveryRequest(asked, filtered=bool(request.typed("filtered")))
        try:
            found = await recoveries.estimate(request.context, request.caller, request.id, wanted)
        except Invalid as refusal:
            refusals.append(refusal)
    return await render_tab(
        request, "portal/recover.html", errors=refusals, asked=asked, found=found
    )
