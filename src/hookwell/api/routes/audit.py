from typing import Annotated

from fastapi import Query

from hookwell.actions import audit_log
from hookwell.api import inputs
from hookwell.api.outputs import AuditEntry, ListReply, list_reply
from hookwell.api.routing import Server, Who, new_router

router = new_router("Audit")


@router.get("/audit", response_model=ListReply[AuditEntry])
async def list_audit(
    context: Server, caller: Who, query: Annotated[inputs.AuditQuery, Query()]
) -> object:
    """Who changed what, read a secret or signed in."""
    page = await audit_log.list_all(
        context,
        caller,
        query.paging,
        actor=query.actor,
        account=query.account,
        action=query.action,
        since=inputs.instant(query.since, "since"),
        until=inputs.instant(query.until, "until"),
    )
    return list_reply(page)
