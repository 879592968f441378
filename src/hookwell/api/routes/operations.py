"""Routes about the installation as a whole."""

from importlib.metadata import version

from hookwell.actions import outbox_rejections, status
from hookwell.api.outputs import About, ListReply, Rejection, Reply, Status, list_reply, reply
from hookwell.api.routing import Paged, Server, Who, new_router
from hookwell.domain.access import MANAGERS
from hookwell.domain.delivery.counters import add_up

router = new_router("Operations")


@router.get("/about", response_model=Reply[About])
async def get_about(context: Server, caller: Who) -> object:
    """The server, and the token that is asking."""
    caller.require(*MANAGERS)
    server = {"brand": context.settings.brand, "max_webhooks": context.settings.max_webhooks}
    token = {"scope": caller.scope, "account": caller.account}
    return reply({"version": version("hookwell"), **server, **token})


@router.get("/status", response_model=Reply[Status])
async def get_status(context: Server, caller: Who) -> object:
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
async def list_rejected_rows(context: Server, caller: Who, query: Paged) -> object:
    return list_reply(await outbox_rejections.list_all(context, caller, query.paging))


@router.post("/outbox/rejected/{seq}/retry", status_code=204)
async def retry_rejected_row(context: Server, caller: Who, seq: str) -> None:
    """Has the row read again, after it or its type's schema was mended."""
    await outbox_rejections.retry(context, caller, seq)


@router.delete("/outbox/rejected/{seq}", status_code=204)
async def discard_rejected_row(context: Server, caller: Who, seq: str) -> None:
    await outbox_rejections.discard(context, caller, seq)
