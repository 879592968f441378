"""Holds: a customer's maintenance window, and the console's list of all."""

from collections.abc import Sequence

from starlette.responses import Response

from hookwell.actions import bulk, holds
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import ErrorList, Invalid, RequestError
from hookwell.domain.jobs.selection import Selection
from hookwell.domain.times import HOUR, MINUTE
from hookwell.portal.customer.webhook_pages import path_of
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.portal.request.time_fields import typed_span

_PATH = "/console/holds"
_IN_THE_FORM = {"account": "target", "webhook": "target", "from": "since"}

_Span = tuple[int | None, int | None]


async def show_window_form(request: PageRequest) -> Response:
    in_an_hour = request.context.clock() // MINUTE * MINUTE + HOUR
    return await _window_form(request, (None, in_an_hour))


async def schedule_window(request: PageRequest) -> Response | Done:
    request.caller.require_full_access()
    webhook = await webhooks.get(request.context, request.caller, request.id)
    refusals = ErrorList()
    span = typed_span(request, refusals)
    if not request.field("until"):
        refusals.append(Invalid("Say when it ends. You can end it earlier.", "until"))
    only = None if request.field("all") else webhook.id
    if not refusals:
        await _place(request, webhook.account, only, span, refusals)
    if refusals:
        return await _window_form(request, span, refusals)
    return request.acted(path_of(request))


async def end_window(request: PageRequest) -> Done:
    await holds.lift(request.context, request.caller, request.id)
    return request.acted(request.next_or("/portal"), "hold_lifted")


async def list_holds(
    request: PageRequest, span: _Span = (None, None), errors: Sequence[RequestError] = ()
) -> Response:
    page = await holds.list_of(request.context, request.caller, request.paging)
    return request.render("console/holds.html", errors=errors, page=page, span=span)


async def place(request: PageRequest) -> Response | Done:
    """The scope is chosen apart from its id, so that an empty field cannot hold everything."""
    request.caller.require_full_access()
    scope, target, refusals = request.field("scope"), request.field("target"), ErrorList()
    span = typed_span(request, refusals)
    if scope not in ("everything", "account", "webhook"):
        refusals.append(Invalid("Choose what to hold.", "scope"))
    elif (scope == "everything") == bool(target):
        wanted = "Leave this empty to hold everything." if target else f"Give the {scope}'s id."
        refusals.append(Invalid(wanted, "target"))
    must_confirm = scope == "everything" and not request.field("confirmed")
    account, webhook = (target if scope == one else None for one in ("account", "webhook"))
    if not refusals:
        await _place(request, account, webhook, span, refusals, dry_run=must_confirm)
    if refusals:
        return await list_holds(request, span, refusals)
    if must_confirm:
        return request.render("console/hold_everything.html", span=span)
    return request.acted(_PATH)


async def confirm_lift(request: PageRequest) -> Response:
    request.caller.require_full_access()
    hold = await holds.get(request.context, request.caller, request.id)
    covered = Selection(hold.account, hold.webhook, since=0)
    counted = await bulk.cancel(request.context, request.caller, covered, dry_run=True)
    return request.render("console/lift_hold.html", hold=hold, found=counted.found)


async def lift(request: PageRequest) -> Done:
    await holds.lift(request.context, request.caller, request.id)
    return request.acted(_PATH, "hold_lifted")


async def _window_form(
    request: PageRequest, span: _Span, errors: Sequence[RequestError] = ()
) -> Response:
    request.caller.require_full_access()
    webhook = await webhooks.get(request.context, request.caller, request.id)
    return request.render("portal/maintenance.html", errors=errors, webhook=webhook, span=span)


async def _place(
    request: PageRequest,
    account: str | None,
    webhook: str | None,
    span: _Span,
    refusals: ErrorList,
    *,
    dry_run: bool = False,
) -> None:
    with refusals.collect(unknown=("account", "webhook")):
        await holds.place(
            request.context,
            request.caller,
            account,
            webhook,
            starts_at=span[0],
            ends_at=span[1],
            reason=request.field("reason"),
            dry_run=dry_run,
        )
    for refusal in refusals:
        refusal.field = _IN_THE_FORM.get(refusal.field or "", refusal.field)
