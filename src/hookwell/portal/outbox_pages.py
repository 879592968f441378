"""The console's pages for the outbox rows that were set aside."""

from typing import Any
from urllib.parse import urlencode

from starlette.responses import Response

from hookwell.actions import events, outbox_rejections, status
from hookwell.domain import names
from hookwell.domain.paging import Paging
from hookwell.portal.page_request import Done, PageRequest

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
    await outbox_rejections.retry(request.context, request.caller, request.id)
    place = {name: request.field(name) for name in ("cursor", "newer") if request.field(name)}
    followed = {"retried": row.pk, "account": row.account or "", "id": row.id or ""}
    return request.acted(f"{_PATH}?{urlencode(place | followed)}")


async def confirm_discard(request: PageRequest) -> Response:
    request.caller.require()
    row = await outbox_rejections.get(request.context, request.caller, request.id)
    return request.render("console/discard.html", row=row)


async def discard(request: PageRequest) -> Done:
    await outbox_rejections.discard(request.context, request.caller, request.id)
    return request.acted(_PATH, "discarded", seq=request.id)


async def _fate_of_the_retried(request: PageRequest) -> dict[str, Any] | None:
    context, caller, account = request.context, request.caller, request.query("account")
    if (seq := request.number("retried")) is None:
        return None
    row, published = await outbox_rejections.find(context, caller, str(seq)), []
    if row is None and names.is_id(account):
        published = (
            await events.with_id(context, caller, account, request.query("id"), Paging())
        ).items
    return {"seq": seq, "row": row, "event": next(iter(published), None)}
