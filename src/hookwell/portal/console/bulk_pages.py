"""The console's pages to cancel or recover in bulk: select, confirm, and follow progress."""

from dataclasses import replace
from typing import cast

from starlette.responses import Response

from hookwell.actions import bulk, jobs, recoveries
from hookwell.actions.recoveries import RecoveryRequest
from hookwell.domain.errors import ErrorList
from hookwell.domain.jobs.job import Job, JobVerb
from hookwell.domain.jobs.selection import Selection
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.portal.request.time_fields import read_time_span

_TEXTS = ("account", "webhook", "event", "event_id", "tag")


async def show_form(request: PageRequest) -> Response:
    errors = ErrorList()
    return await _form(request, _selection(request, errors), errors)


async def confirm(request: PageRequest) -> Response:
    request.caller.require_full_access()
    errors = ErrorList()
    selection = _selection(request, errors)
    if not (counted := await _run(request, selection, errors, dry_run=True)):
        return await _form(request, selection, errors)
    return request.render("console/bulk_confirm.html", selection=selection, action=counted)


async def start(request: PageRequest) -> Response | Done:
    request.caller.require_full_access()
    errors = ErrorList()
    selection = _selection(request, errors)
    if not (started := await _run(request, selection, errors, dry_run=False)):
        return await _form(request, selection, errors)
    return request.succeeded(f"{request.path}/{started.id}")


async def show_progress(request: PageRequest) -> Response:
    context, caller = request.context, request.caller
    job = await jobs.find(context, caller, _kind(request), request.id)
    action, scope = await jobs.describe(context, caller, job)
    return request.render("console/bulk_progress.html", action=action, scope=scope)


def _kind(request: PageRequest) -> JobVerb:
    """Returns cancel or recover, from the path /console/bulk/<verb>."""
    return cast(JobVerb, request.path.split("/")[3])


def _selection(request: PageRequest, errors: ErrorList) -> Selection:
    account, webhook, event, event_id, tag = (request.param(name) or None for name in _TEXTS)
    selection = Selection(account, webhook, event, event_id, tag)
    with errors.collect():
        selection.checked()
    return Selection(account, webhook, event, event_id, tag, *read_time_span(request, errors))


async def _run(
    request: PageRequest, selection: Selection, errors: ErrorList, *, dry_run: bool
) -> Job | None:
    context, caller = request.context, request.caller
    if errors:
        return None
    with errors.collect(unknown=("account", "webhook")):
        if _kind(request) == "cancel":
            return await bulk.cancel(context, caller, selection, dry_run=dry_run)
        missed, resume = not request.param("no_missed"), bool(request.param("resume"))
        if selection.webhook and selection.since is None:
            # For one webhook, the start time defaults to the start of its latest outage.
            span = (
                await recoveries.estimate(
                    context, caller, selection.webhook, RecoveryRequest(selection)
                )
            ).span
            selection = replace(selection, since=min(span.since, span.until - 1))
        # A single webhook also uses the bulk action, which resumes it only if failures paused it.
        return await bulk.recover(
            context,
            caller,
            selection,
            missed=missed,
            filtered=bool(request.param("filtered")),
            resume=resume,
            dry_run=dry_run,
        )
    return None


async def _form(request: PageRequest, selection: Selection, errors: ErrorList) -> Response:
    page = await jobs.list_recent(request.context, request.caller, request.paging)
    return request.render("console/bulk.html", errors=errors, selection=selection, page=page)
