"""Routes for holds, which stop sending for a time without failing any delivery."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from hookwell.actions import holds
from hookwell.api import inputs, outputs
from hookwell.api.inputs import EXAMPLE_ACCOUNT, Body, Id, Instant, PageQuery, example
from hookwell.api.outputs import ListReply, Reply, Shape, list_reply, reply
from hookwell.api.routing import CurrentCaller, RequestContext, new_router

router = new_router("Holds")


class NewHold(Body):
    """If you give neither `account` nor `webhook`, the hold applies to all accounts."""

    model_config = example(account=EXAMPLE_ACCOUNT, reason="Moving to a new server")

    account: Id | None = None
    webhook: str | None = None
    from_: Instant | None = Field(
        None, alias="from", description="When the hold starts. By default it starts now"
    )
    until: Instant | None = Field(
        None,
        description="When the hold ends. By default it lasts until it is lifted. "
        "Only an admin's hold can last longer than 7 days",
    )
    reason: str | None = None


class HoldQuery(PageQuery):
    account: str | None = Field(None, description="Only holds that affect this account")
    webhook: str | None = Field(None, description="Only holds that affect this webhook")


class Hold(Shape):
    id: str
    account: str | None
    webhook: str | None
    starts_at: outputs.Instant = Field(serialization_alias="from")
    ends_at: outputs.Instant | None = Field(serialization_alias="until")
    reason: str | None = Field(description="Only staff can see the reason for an operator's hold")
    actor: str | None
    by_operator: bool = Field(description="If true, only an admin can lift the hold")
    created_at: outputs.Instant


@router.post("/holds", status_code=201, response_model=Reply[Hold])
async def place_hold(context: RequestContext, caller: CurrentCaller, body: NewHold) -> object:
    """Stops sending until the hold ends. Deliveries are still created, and use no attempts."""
    hold = await holds.place(
        context,
        caller,
        body.account,
        body.webhook,
        starts_at=inputs.instant(body.from_, "from"),
        ends_at=inputs.instant(body.until, "until"),
        reason=body.reason,
    )
    return reply(hold)


@router.get("/holds", response_model=ListReply[Hold])
async def list_holds(
    context: RequestContext, caller: CurrentCaller, query: Annotated[HoldQuery, Query()]
) -> object:
    """Lists the active and the scheduled holds."""
    return list_reply(
        await holds.list_of(context, caller, query.paging, query.account, query.webhook)
    )


@router.delete("/holds/{hold_id}", status_code=204)
async def lift_hold(context: RequestContext, caller: CurrentCaller, hold_id: str) -> None:
    """Ends a hold now."""
    await holds.lift(context, caller, hold_id)
