"""The console's Outbox page, where staff retry or discard rows that were rejected."""

from typing import Any
from urllib.parse import urlencode

from starlette.responses import Response

from hookwell.actions import events, outbox_rejections, status
from hookwell.domain import names
from hookwell.domain.paging import Paging
from hookwell.domain.records import StoredEvent
from hookwell.portal.request.page_request import Done, PageRequest

_PATH = "/console/outbox"


async def list_rejections(request: PageRequest) -> Response:
    state, page, retried = await status.outbox_state(request.context), None, None
    if state and (state.reachable or state.rejected):
        # Read the list last, so that it includes a row that is reported as rejected again.
        retried = await _retried_row(request)
        page = await outbox_rejections.list_all(request.context, request.caller, request.paging)
    return request.render("console/outbox.html", state=state, page=page, retried=retried)


async def retry(request: PageRequest) -> Done:
    """Retries a row. The redirect names the row and its event, so the page can show the result."""
    row = await outbox_rejections.get(request.context, request.caller, request.id)
    id_was_used = await _event(request, row.account or "", row.id or "") is not None
    await outbox_rejections.retry(request.context, request.caller, request.id)
    place = {name: request.field(name) for name in ("cursor", "newer") if request.field(name)}
    # If an event already had this id, finding it later would not mean that the row was published.
    event = {} if id_was_used else {"account": row.account or "", "id": row.id or ""}
    followed = {"retried": row.pk, **event}
    return request.succeeded(f"{_PATH}?{urlencode(place | followed)}")


async def confirm_discard(request: PageRequest) -> Response:
    request.caller.require()
    row = await outbox_rejections.get(request.context, request.caller, request.id)
    return request.render("console/outbox_discard.html", row=row)


async def discard(request: PageRequest) -> Done:
    await outbox_rejections.discard(request.context, request.caller, request.id)
    return request.succeeded(_PATH, "discarded", seq=request.id)


async def _retried_row(request: PageRequest) -> dict[str, Any] | None:
    """Returns the current state of the row that was just retried, if the URL names one."""
    context, caller = request.context, request.caller
    if (seq := request.int_param("retried")) is None:
        return None
    row, event = await outbox_rejections.find(context, caller, str(seq)), None
    discarded = row is None and await outbox_rejections.was_discarded(context, caller, seq)
    if row is None and not discarded:
        event = await _event(request, request.query("account"), request.query("id"))
    return {"seq": seq, "row": row, "discarded": discarded, "event": event}


async def _event(request: PageRequest, account: str, event_id: str) -> StoredEvent | None:
    if not names.is_id(account):
        return None
    found = await events.with_id(request.context, request.caller, account, event_id, Paging())
    # Erasing a row leaves an event without a type, which exists only to reserve the id.
    return next((one for one in found.items if one.id == event_id and one.type), None)
