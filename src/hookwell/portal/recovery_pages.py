"""Getting back what an outage cost."""

from starlette.responses import Response

from hookwell.actions import recoveries, webhooks
from hookwell.domain.errors import Invalid
from hookwell.portal.page_request import PageRequest
from hookwell.portal.times import typed_instant, zone_of


async def show_estimate(visit: PageRequest) -> Response:
    webhook, found, error = await webhooks.get(visit.context, visit.caller, visit.id), None, None
    try:
        found = await recoveries.estimate(visit.context, visit.caller, visit.id, _wish(visit, True))
    except Invalid as refusal:
        error = refusal.message
    return visit.render(
        "portal/recover.html", webhook=webhook, found=found, error=error, zone=str(zone_of(visit))
    )


async def recover(visit: PageRequest) -> Response:
    """The span is in the query, as it was for the count that was shown."""
    wish, resume = _wish(visit, bool(visit.field("missed"))), bool(visit.field("resume"))
    await recoveries.start(visit.context, visit.caller, visit.id, wish, resume=resume)
    return visit.redirect(f"/portal/webhooks/{visit.id}", done="recovering")


def _wish(visit: PageRequest, missed: bool) -> recoveries.RecoveryRequest:
    return recoveries.RecoveryRequest(
        typed_instant(visit, "since"), typed_instant(visit, "until"), missed
    )
