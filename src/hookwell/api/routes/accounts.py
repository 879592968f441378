"""Routes for accounts, erasure and portal links."""

from hookwell.actions import accounts, erasures
from hookwell.actions.access import sign_ins
from hookwell.api import inputs
from hookwell.api.errors import batch_item
from hookwell.api.outputs import Account, Erased, ListReply, PortalLink, Reply, list_reply, reply
from hookwell.api.routing import CurrentCaller, Paged, RequestContext, new_router
from hookwell.domain.errors import RequestError

router = new_router("Accounts")


@router.get("/accounts", response_model=ListReply[Account])
async def list_accounts(context: RequestContext, caller: CurrentCaller, query: Paged) -> object:
    """Lists accounts, newest first."""
    return list_reply(await accounts.list_all(context, caller, query.paging))


@router.put("/accounts/{account}", response_model=Reply[Account])
async def put_account(
    context: RequestContext, caller: CurrentCaller, account: str, body: inputs.AccountChanges
) -> object:
    """Creates or updates an account. Fields that you omit keep their values."""
    return reply(await accounts.put(context, caller, account, body.given(), body.dry_run))


@router.post("/accounts/batch", response_model=Reply[list[Account]])
async def put_accounts(
    context: RequestContext, caller: CurrentCaller, body: inputs.AccountBatch
) -> object:
    """Creates or updates up to 100 accounts. Either all of them are saved, or none is."""
    try:
        items = [batch_item(inputs.BatchAccount, one, n) for n, one in enumerate(body.accounts)]
        batch = [(one.id, one.given()) for one in items]
        return reply(await accounts.put_all(context, caller, batch, body.dry_run))
    except RequestError as error:
        error.locate_in("accounts")
        raise


@router.get("/accounts/{account}", response_model=Reply[Account])
async def get_account(context: RequestContext, caller: CurrentCaller, account: str) -> object:
    return reply(await accounts.get(context, caller, account))


@router.delete("/accounts/{account}", status_code=204)
async def erase_account(context: RequestContext, caller: CurrentCaller, account: str) -> None:
    """Erases the account, including its webhooks, events, deliveries and tokens."""
    await erasures.erase_account(context, caller, account)


@router.post("/accounts/{account}/erase", response_model=Reply[Erased])
async def erase_events(
    context: RequestContext, caller: CurrentCaller, account: str, body: inputs.Erasure
) -> object:
    """Erases the data, tags and stored responses of the events with a tag, or of one event.

    The ids of erased events cannot be used again.
    """
    count = await erasures.erase_events(context, caller, account, body.tag, body.event_id)
    return reply({"erased": count})


@router.post("/accounts/{account}/portal-links", status_code=201, response_model=Reply[PortalLink])
async def create_portal_link(
    context: RequestContext, caller: CurrentCaller, account: str, body: inputs.NewPortalLink
) -> object:
    """Creates a link to the account's portal.

    The link is valid for 15 minutes, and signs the user in for 12 hours.
    """
    return reply(await sign_ins.create_link(context, caller, account, **body.model_dump()))


@router.delete("/accounts/{account}/portal-sessions", status_code=204)
async def end_portal_sessions(context: RequestContext, caller: CurrentCaller, account: str) -> None:
    """Ends all portal links and sign-ins of the account."""
    await sign_ins.end_all(context, caller, account)
