"""The console's pages for the outbox rows that were set aside."""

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
        # In this order, a row that is said to be set aside again is also in the list.
        retried = await _fate_of_the_retried(request)
        page = await outbox_rejections.list_all(request.context, request.caller, request.paging)
    return request.render("console/outbox.html", state=state, page=page, retried=retried)


async def retry(request: PageRequest) -> Done:
    """The address names the row and its event, so that the page can follow them."""
    row = await outbox_rejections.get(request.context, request.caller, request.id)
    was_taken = await _event(request, row.account or "", row.id or "") is not None
    await outbox_rejections.retry(request.context, request.caller, request.id)
    place = {name: request.field(name) for name in ("cursor", "newer") if request.field(name)}
    # An event that has the row's id already says nothing about what becomes of the row.
    event = {} if was_taken else {"account": row.account or "", "id": row.id or ""}
    followed = {"retried": row.pk, **event}
    return request.acted(f"{_PATH}?{urlencode(place | followed)}")


async def confirm_discard(request: PageRequest) -> Response:
    request.caller.require()
    row = await outbox_rejections.get(request.context, request.caller, request.id)
    return request.render("console/outbox_discard.html", row=row)


async def discard(request: PageRequest) -> Done:
    await outbox_rejections.discard(request.context, request.caller, request.id)
    return request.acted(_PATH, "discarded", seq=request.id)


async def _fate_of_the_retried(request: PageRequest) -> dict[str, Any] | None:
    context, caller = request.context, request.caller
    if (seq := request.number("retried")) is None:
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
    # Erasing a row leaves an event without a type, which only keeps the id taken.
    return next((one for one in found.items if one.id == event_id and one.type), None)
