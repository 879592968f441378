"""Sends a test event, or the example of an event type, to one webhook."""

from collections.abc import Sequence
from urllib.parse import urlencode

from starlette.responses import Response

from hookwell.actions import catalogue, deliveries, previews, probes
from hookwell.actions.deliveries import LogFilter
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import ErrorList, RequestError, TryLater
from hookwell.domain.paging import Paging
from hookwell.domain.times import MINUTE
from hookwell.portal.customer.webhook_pages import path_of, render_tab
from hookwell.portal.request.page_request import Done, PageRequest


async def show_choice(request: PageRequest, errors: Sequence[RequestError] = ()) -> Response:
    request.caller.require_full_access()
    names = await catalogue.with_examples(request.context, request.caller)
    webhook = await webhooks.get(request.context, request.caller, request.id)
    chosen = request.param("event") or await previews.fitting_example(
        request.context, webhook.account, webhook.events, webhook.filter, webhook.template
    )
    return await render_tab(
        request, "portal/send_example.html", errors=errors, names=names, chosen=chosen
    )


async def send(request: PageRequest) -> Response | Done:
    event, errors = request.field("event") or None, ErrorList()
    page = request.next_or(path_of(request))
    if event:
        page = f"{path_of(request)}/test?{urlencode({'event': event})}"
    with errors.collect():
        if not request.field("queue"):
            return request.succeeded(page, "tested", **await ping(request, event))
        delivery = await probes.queue_test(request.context, request.caller, request.id, event)
        return request.succeeded(f"/portal/deliveries/{delivery.id}", "test_queued")
    return await show_choice(request, errors)


async def ping(request: PageRequest, event: str | None = None) -> dict[str, object]:
    """Sends a test request now, and returns the values for the flash message `tested`."""
    try:
        outcome = await probes.ping(request.context, request.caller, request.id, event)
    except TryLater as error:
        return {"obstacle": error.message}
    if outcome.error is None:
        return {"outcome": outcome, "outdated_by": ["health"]}
    # The next successful delivery normally makes this failure out of date. But an endpoint may
    # reject only test events, so if it is already accepting deliveries, the message stays.
    last_minute = LogFilter("delivered", since=request.context.clock() - MINUTE)
    accepted = await deliveries.list_of(
        request.context, request.caller, request.id, Paging(limit=1), last_minute
    )
    return {"outcome": outcome, "outdated_by": ["health" if accepted.items else "successes"]}
