"""Routes about the installation as a whole."""

from importlib.metadata import version

from hookwell.actions import outbox_rejections, status
from hookwell.api.outputs import About, ListReply, Rejection, Reply, Status, list_reply, reply
from hookwell.api.routing import CurrentCaller, Paged, RequestContext, new_router
from hookwell.domain.access import MANAGERS
from hookwell.domain.delivery.counters import add_up

router = new_router("Operations")


@router.get("/about", response_model=Reply[About])
async def get_about(context: RequestContext, caller: CurrentCaller) -> object:
    """Returns the server's version and limits, and the scope of the token in use."""
    caller.require(*MANAGERS)
    server = {"brand": context.settings.brand, "max_webhooks": context.settings.max_webhooks}
    token = {"scope": caller.scope, "account": caller.account}
    return reply({"version": version("hookwell"), **server, **token})


@router.get("/status", response_model=Reply[Status])
async def get_status(context: RequestContext, caller: CurrentCaller) -> object:
    """Returns the backlog, the delays and the health of the whole installation."""
    found = await status.report(context, caller)
    last_hour = add_up(found.last_hour)
    derived = {
        "failing_webhooks": found.failing_webhooks,
        "lagging_webhooks": found.lagging_webhooks,
        "paused_webhooks": found.paused_webhooks,
        "own_delay_ms": found.delays.own,
        "endpoint_delay_ms": found.delays.endpoint,
        "succeeded_last_hour": last_hour.succeeded,
        "failed_last_hour": last_hour.failed,
    }
    return reply(vars(found) | derived)


@router.get("/outbox/rejected", response_model=ListReply[Rejection])
async def list_rejected_rows(
    context: RequestContext, caller: CurrentCaller, query: Paged
) -> object:
    """Lists the outbox rows that could not be published."""
    return list_reply(await outbox_rejections.list_all(context, caller, query.paging))


@router.post("/outbox/rejected/{seq}/retry", status_code=204)
async def retry_rejected_row(context: RequestContext, caller: CurrentCaller, seq: str) -> None:
    """Tries to publish the row again. Use it after you fix the row or its event type's schema."""
    await outbox_rejections.retry(context, caller, seq)


@router.delete("/outbox/rejected/{seq}", status_code=204)
async def discard_rejected_row(context: RequestContext, caller: CurrentCaller, seq: str) -> None:
    """Deletes a rejected row from the outbox."""
    await outbox_rejections.discard(context, caller, seq)
