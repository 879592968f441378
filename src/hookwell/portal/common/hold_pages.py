"""The pages for holds: a customer's maintenance window, and the console's Holds page."""

from collections.abc import Sequence

from starlette.responses import Response

from hookwell.actions import bulk, holds
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import ErrorList, Invalid, RequestError
from hookwell.domain.jobs.selection import Selection
from hookwell.domain.times import HOUR, MINUTE
from hookwell.portal.customer.webhook_pages import path_of
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.portal.request.time_fields import read_time_span

_PATH = "/console/holds"
# Maps the field names in the action's errors to the form's fields.
_FORM_FIELDS = {"account": "target", "webhook": "target", "from": "since"}

_Span = tuple[int | None, int | None]


async def show_window_form(request: PageRequest) -> Response:
    in_an_hour = request.context.clock() // MINUTE * MINUTE + HOUR
    return await _window_form(request, (None, in_an_hour))


async def schedule_window(request: PageRequest) -> Response | Done:
    request.caller.require_full_access()
    webhook = await webhooks.get(request.context, request.caller, request.id)
    errors = ErrorList()
    span = read_time_span(request, errors)
    if not request.field("until"):
        errors.append(Invalid("Enter an end time. You can end the hold earlier.", "until"))
    only = None if request.field("all") else webhook.id
    if not errors:
        await _place(request, webhook.account, only, span, errors)
    if errors:
        return await _window_form(request, span, errors)
    return request.succeeded(path_of(request))


async def end_window(request: PageRequest) -> Done:
    await holds.lift(request.context, request.caller, request.id)
    return request.succeeded(request.next_or("/portal"), "hold_lifted")


async def list_holds(
    request: PageRequest, span: _Span = (None, None), errors: Sequence[RequestError] = ()
) -> Response:
    page = await holds.list_of(request.context, request.caller, request.paging)
    return request.render("console/holds.html", errors=errors, page=page, span=span)


async def place(request: PageRequest) -> Response | Done:
    """Places a hold from the console. A hold on everything needs a confirmation first.

    The scope is a separate field from the id, so that an empty id cannot hold everything by
    mistake.
    """
    request.caller.require_full_access()
    scope, target, errors = request.field("scope"), request.field("target"), ErrorList()
    span = read_time_span(request, errors)
    if scope not in ("everything", "account", "webhook"):
        errors.append(Invalid("Choose what to hold.", "scope"))
    elif (scope == "everything") == bool(target):
        wanted = "Leave this empty to hold everything." if target else f"Enter the {scope}'s id."
        errors.append(Invalid(wanted, "target"))
    must_confirm = scope == "everything" and not request.field("confirmed")
    account, webhook = (target if scope == one else None for one in ("account", "webhook"))
    if not errors:
        await _place(request, account, webhook, span, errors, dry_run=must_confirm)
    if errors:
        return await list_holds(request, span, errors)
    if must_confirm:
        return request.render("console/hold_everything.html", span=span)
    return request.succeeded(_PATH)


async def confirm_lift(request: PageRequest) -> Response:
    request.caller.require_full_access()
    hold = await holds.get(request.context, request.caller, request.id)
    covered = Selection(hold.account, hold.webhook, since=0)
    counted = await bulk.cancel(request.context, request.caller, covered, dry_run=True)
    return request.render("console/lift_hold.html", hold=hold, found=counted.found)


async def lift(request: PageRequest) -> Done:
    await holds.lift(request.context, request.caller, request.id)
    return request.succeeded(_PATH, "hold_lifted")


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
    errors: ErrorList,
    *,
    dry_run: bool = False,
) -> None:
    with errors.collect(unknown=("account", "webhook")):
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
    for error in errors:
        error.field = _FORM_FIELDS.get(error.field or "", error.field)
