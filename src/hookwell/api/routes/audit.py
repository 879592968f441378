"""The route for the audit log."""

from dataclasses import asdict
from typing import Annotated

from fastapi import Query

from hookwell.actions.access import audit_log
from hookwell.api import inputs
from hookwell.api.outputs import AuditEntry, ListReply, list_reply
from hookwell.api.routing import CurrentCaller, RequestContext, new_router
from hookwell.domain import audit
from hookwell.domain.records import Page

router = new_router("Audit")


@router.get("/audit", response_model=ListReply[AuditEntry])
async def list_audit(
    context: RequestContext, caller: CurrentCaller, query: Annotated[inputs.AuditQuery, Query()]
) -> object:
    """Lists who made a change, read a secret or signed in, newest first."""
    page = await audit_log.list_all(
        context,
        caller,
        query.paging,
        actor=query.actor,
        account=query.account,
        action=query.action,
        target=query.target,
        since=inputs.instant(query.since, "since"),
        until=inputs.instant(query.until, "until"),
    )
    described = [
        asdict(entry)
        | {
            "summary": audit.summary(entry),
            "details": entry.details or {},
            "link": entry.page and context.settings.base_url + entry.page,
        }
        for entry in page.items
    ]
    return list_reply(Page(described, page.next_cursor))
