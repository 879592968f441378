from dataclasses import asdict
from typing import Annotated

from fastapi import Query

from hookwell.actions import deliveries
from hookwell.api import inputs
from hookwell.api.outputs import (
    Delivery,
    DeliveryDetail,
    ListReply,
    Reply,
    Requeued,
    list_reply,
    reply,
)
from hookwell.api.routing import Server, Who, new_router

router = new_router("Deliveries")


@router.get("/webhooks/{webhook_id}/deliveries", response_model=ListReply[Delivery])
async def list_deliveries(
    context: Server, caller: Who, webhook_id: str, query: Annotated[inputs.LogQuery, Query()]
) -> object:
    wanted = deliveries.LogFilter(query.status, **query.filters)
    return list_reply(await deliveries.list_of(context, caller, webhook_id, query.paging, wanted))


@router.get("/webhook-deliveries/{delivery_id}", response_model=Reply[DeliveryDetail])
async def get_delivery(context: Server, caller: Who, delivery_id: str) -> object:
    found = await deliveries.get(context, caller, delivery_id)
    detail = {
        "payload": found.payload,
        "attempt_log": found.attempt_log,
        "held_behind": found.held_behind,
    }
    return reply(asdict(found.delivery) | detail)


@router.post("/webhook-deliveries/{delivery_id}/resend", response_model=Reply[Requeued])
async def resend_delivery(context: Server, caller: Who, delivery_id: str) -> object:
    """Sends now. The attempts are numbered on, and the schedule goes on from there."""
    await deliveries.resend(context, caller, delivery_id)
    return reply({"requeued": True})


@router.post("/webhook-deliveries/{delivery_id}/replay", response_model=Reply[Requeued])
async def replay_delivery(context: Server, caller: Who, delivery_id: str) -> object:
    """Runs the whole schedule again, from attempt 1."""
    await deliveries.replay(context, caller, delivery_id)
    return reply({"requeued": True})


@router.post("/webhook-deliveries/{delivery_id}/retry", response_model=Reply[Requeued])
async def retry_delivery(context: Server, caller: Who, delivery_id: str) -> object:
    """A delivery that waits for a retry makes an extra attempt now, and keeps its schedule."""
    await deliveries.retry_now(context, caller, delivery_id)
    return reply({"requeued": True})
