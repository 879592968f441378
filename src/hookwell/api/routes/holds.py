from typing import Annotated

from fastapi import Query
from pydantic import Field

from hookwell.actions import holds
from hookwell.api import inputs, outputs
from hookwell.api.inputs import EXAMPLE_ACCOUNT, Body, Id, Instant, PageQuery, example
from hookwell.api.outputs import ListReply, Reply, Shape, list_reply, reply
from hookwell.api.routing import Server, Who, new_router

router = new_router("Holds")


class NewHold(Body):
    """With neither an account nor a webhook, it holds everything."""

    model_config = example(account=EXAMPLE_ACCOUNT, reason="Moving to a new server")

    account: Id | None = None
    webhook: str | None = None
    from_: Instant | None = Field(None, alias="from", description="By default, at once")
    until: Instant | None = Field(
        None, description="By default, until it is lifted. An account's own ends within 7 days"
    )
    reason: str | None = None


class HoldQuery(PageQuery):
    account: str | None = Field(None, description="Only those that affect this account")
    webhook: str | None = Field(None, description="Only those that affect this webhook")


class Hold(Shape):
    id: str
    account: str | None
    webhook: str | None
    starts_at: outputs.Instant = Field(serialization_alias="from")
    ends_at: outputs.Instant | None = Field(serialization_alias="until")
    reason: str | None = Field(description="That of an operator's hold is shown to staff alone")
    actor: str | None
    by_operator: bool = Field(description="If so, only an admin can lift it")
    created_at: outputs.Instant


@router.post("/holds", status_code=201, response_model=Reply[Hold])
async def place_hold(context: Server, caller: Who, body: NewHold) -> object:
    """Deliveries are made and wait, using no attempt, until the hold ends."""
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
async def list_holds(context: Server, caller: Who, query: Annotated[HoldQuery, Query()]) -> object:
    """Those in force, and those yet to begin."""
    return list_reply(
        await holds.list_of(context, caller, query.paging, query.account, query.webhook)
    )


@router.delete("/holds/{hold_id}", status_code=204)
async def lift_hold(context: Server, caller: Who, hold_id: str) -> None:
    await holds.lift(context, caller, hold_id)
