"""Routes for reading the delivery log and for sending a delivery again."""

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
from hookwell.api.routing import CurrentCaller, RequestContext, new_router

router = new_router("Deliveries")


@router.get("/webhooks/{webhook_id}/deliveries", response_model=ListReply[Delivery])
async def list_deliveries(
    context: RequestContext,
    caller: CurrentCaller,
    webhook_id: str,
    query: Annotated[inputs.LogQuery, Query()],
) -> object:
    """Lists the webhook's deliveries, newest first."""
    wanted = deliveries.LogFilter(query.status, **query.filters)
    return list_reply(await deliveries.list_of(context, caller, webhook_id, query.paging, wanted))


@router.get("/webhook-deliveries/{delivery_id}", response_model=Reply[DeliveryDetail])
async def get_delivery(context: RequestContext, caller: CurrentCaller, delivery_id: str) -> object:
    """Returns a delivery with its body and its attempts."""
    found = await deliveries.get(context, caller, delivery_id)
    detail = {
        "payload": found.payload,
        "attempt_log": found.attempt_log,
        "held_behind": found.held_behind,
    }
    return reply(asdict(found.delivery) | detail)


@router.post("/webhook-deliveries/{delivery_id}/resend", response_model=Reply[Requeued])
async def resend_delivery(
    context: RequestContext, caller: CurrentCaller, delivery_id: str
) -> object:
    """Sends the delivery again now. Its attempt numbers and retry schedule continue."""
    await deliveries.resend(context, caller, delivery_id)
    return reply({"requeued": True})


@router.post("/webhook-deliveries/{delivery_id}/replay", response_model=Reply[Requeued])
async def replay_delivery(
    context: RequestContext, caller: CurrentCaller, delivery_id: str
) -> object:
    """Sends the delivery again, and restarts its retry schedule from attempt 1."""
    await deliveries.replay(context, caller, delivery_id)
    return reply({"requeued": True})


@router.post("/webhook-deliveries/{delivery_id}/retry", response_model=Reply[Requeued])
async def retry_delivery(
    context: RequestContext, caller: CurrentCaller, delivery_id: str
) -> object:
    """Makes an extra attempt now for a delivery that is waiting for a retry.

    The delivery keeps its retry schedule.
    """
    await deliveries.retry_now(context, caller, delivery_id)
    return reply({"requeued": True})
