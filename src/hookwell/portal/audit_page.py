"""The console's page for the audit log."""

from starlette.responses import Response

from hookwell.actions import audit_log
from hookwell.domain import audit
from hookwell.domain.errors import Refusals
from hookwell.domain.records import AuditEntry, Page
from hookwell.portal.page_request import PageRequest
from hookwell.portal.typed_times import typed_span

_FILTERS = ("actor", "account", "action", "target")


async def list_entries(request: PageRequest) -> Response:
    request.caller.require()
    page, refusals = Page[AuditEntry]([], None), Refusals()
    filters = {name: request.query(name) or None for name in _FILTERS}
    since, until = typed_span(request, refusals)
    if not refusals:
        with refusals.noting():
            page = await audit_log.list_all(
                request.context,
                request.caller,
                request.paging,
                since=since,
                until=until,
                **filters,
            )
    filtered = bool(refusals) or any((*filters.values(), since, until))
    return request.render(
        "console/audit.html",
        errors=refusals,
        page=page,
        since=since,
        until=until,
        filtered=filtered,
        headline=audit.headline,
        details_of=audit.facts,
    )
