"""The console's bulk actions: selecting, then the count and the question, then the progress."""

from typing import cast

from starlette.responses import Response

from hookwell.actions import bulk, recoveries
from hookwell.actions.recoveries import Estimate
from hookwell.domain.delivery.selection import BulkAction, BulkCounts, BulkKind, Selection
from hookwell.domain.errors import Refusals
from hookwell.domain.records import Recovery
from hookwell.portal.page_request import Done, PageRequest
from hookwell.portal.typed_times import typed_span

_TEXTS = ("account", "webhook", "event", "event_id", "tag")


async def show_form(request: PageRequest) -> Response:
    refusals = Refusals()
    return await _form(request, _selection(request, refusals), refusals)


async def confirm(request: PageRequest) -> Response:
    request.caller.require_full_access()
    refusals = Refusals()
    selection = _selection(request, refusals)
    if not (counted := await _run(request, selection, refusals, dry_run=True)):
        return await _form(request, selection, refusals)
    found = (
        counted.found
        if isinstance(counted, BulkAction)
        else BulkCounts(counted.counts, earlier=counted.earlier)
    )
    return request.render(
        "console/bulk_confirm.html", kind=_kind(request), selection=selection, found=found
    )


async def start(request: PageRequest) -> Response | Done:
    request.caller.require_full_access()
    refusals = Refusals()
    selection = _selection(request, refusals)
    started = await _run(request, selection, refusals, dry_run=False)
    if started is None or isinstance(started, Estimate):
        return await _form(request, selection, refusals)
    return request.acted(f"{request.path}/{started.id}")


async def show_progress(request: PageRequest) -> Response:
    context, caller = request.context, request.caller
    if _kind(request) == "cancel":
        action: BulkAction | Recovery = await bulk.find(context, caller, "cancel", request.id)
    else:
        action = await recoveries.get(context, caller, request.id)
    scope = (
        await bulk.name_scope(context, caller, action) if isinstance(action, BulkAction) else None
    )
    return request.render(
        "console/bulk_progress.html", kind=_kind(request), action=action, scope=scope
    )


def _kind(request: PageRequest) -> BulkKind:
    return cast(BulkKind, request.path.split("/")[3])


def _selection(request: PageRequest, refusals: Refusals) -> Selection:
    account, webhook, event, event_id, tag = (request.typed(name) or None for name in _TEXTS)
    selection = Selection(account, webhook, event, event_id, tag)
    with refusals.noting():
        selection.checked()
    return Selection(account, webhook, event, event_id, tag, *typed_span(request, refusals))


async def _run(
    request: PageRequest, selection: Selection, refusals: Refusals, *, dry_run: bool
) -> BulkAction | Recovery | Estimate | None:
    context, caller = request.context, request.caller
    if refusals:
        return None
    with refusals.noting(unknown=("account", "webhook")):
        if _kind(request) == "cancel":
            return await bulk.cancel(context, caller, selection, dry_run=dry_run)
        missed, resume = not request.typed("no_missed"), bool(request.typed("resume"))
        return await recoveries.of_selection(
            context,
            caller,
            selection,
            missed=missed,
            filtered=bool(request.typed("filtered")),
            resume=resume,
            dry_run=dry_run,
        )
    return None


async def _form(request: PageRequest, selection: Selection, refusals: Refusals) -> Response:
    page = await bulk.list_all(request.context, request.caller, request.paging)
    return request.render("console/bulk.html", errors=refusals, selection=selection, page=page)
