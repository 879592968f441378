"""The console's page for the audit log."""

from starlette.responses import Response

from hookwell.actions import audit_log
from hookwell.domain.errors import Refusals
from hookwell.domain.records import AuditEntry, Page
from hookwell.portal.page_request import PageRequest
from hookwell.portal.typed_times import typed_span


async def list_entries(request: PageRequest) -> Response:
    request.caller.require()
    page, refusals = Page[AuditEntry]([], None), Refusals()
    actor, account, action = (request.query(one) or None for one in ("actor", "account", "action"))
    since, until = typed_span(request, refusals)
    if not refusals:
        with refusals.noting():
            page = await audit_log.list_all(
                request.context,
                request.caller,
                request.paging,
                actor=actor,
                account=account,
                action=action,
                since=since,
                until=until,
            )
    filtered = bool(refusals) or any((actor, account, action, since, until))
    return request.render(
        "console/audit.html",
        errors=refusals,
        page=page,
        since=since,
        until=until,
        filtered=filtered,
    )
