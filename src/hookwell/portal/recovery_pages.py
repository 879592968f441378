"""The page that counts what a recovery would send, and starts it."""

from starlette.responses import Response

from hookwell.actions import recoveries, webhooks
from hookwell.domain.errors import Invalid
from hookwell.portal.page_request import PageRequest
from hookwell.portal.typed_times import typed_instant, zone_of


async def show_estimate(request: PageRequest) -> Response:
    webhook, found, error = (
        await webhooks.get(request.context, request.caller, request.id),
        None,
        None,
    )
    try:
        found = await recoveries.estimate(
            request.context, request.caller, request.id, _recovery_request(request, True)
        )
    except Invalid as refusal:
        error = refusal.message
    return request.render(
        "portal/recover.html", webhook=webhook, found=found, error=error, zone=str(zone_of(request))
    )


async def recover(request: PageRequest) -> Response:
    """The span is in the query, as it was for the count that was shown."""
    asked, resume = (
        _recovery_request(request, bool(request.field("missed"))),
        bool(request.field("resume")),
    )
    await recoveries.start(request.context, request.caller, request.id, asked, resume=resume)
    return request.redirect(f"/portal/webhooks/{request.id}", done="recovering")


def _recovery_request(request: PageRequest, missed: bool) -> recoveries.RecoveryRequest:
    return recoveries.RecoveryRequest(
        typed_instant(request, "since"), typed_instant(request, "until"), missed
    )
