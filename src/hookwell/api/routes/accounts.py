from hookwell.actions import accounts, erasures
from hookwell.actions.access import sign_ins
from hookwell.api import inputs
from hookwell.api.outputs import Account, Erased, ListReply, PortalLink, Reply, list_reply, reply
from hookwell.api.routing import Paged, Server, Who, new_router

router = new_router("Accounts")


@router.get("/accounts", response_model=ListReply[Account])
async def list_accounts(context: Server, caller: Who, query: Paged) -> object:
    return list_reply(await accounts.list_all(context, caller, query.paging))


@router.put("/accounts/{account}", response_model=Reply[Account])
async def put_account(
    context: Server, caller: Who, account: str, body: inputs.AccountChanges
) -> object:
    """Creates the account if need be. A field that is left out stays as it is."""
    return reply(await accounts.put(context, caller, account, body.given(), body.dry_run))


@router.get("/accounts/{account}", response_model=Reply[Account])
async def get_account(context: Server, caller: Who, account: str) -> object:
    return reply(await accounts.get(context, caller, account))


@router.delete("/accounts/{account}", status_code=204)
async def erase_account(context: Server, caller: Who, account: str) -> None:
    """Erases the account with its webhooks, events, deliveries and tokens."""
    await erasures.erase_account(context, caller, account)


@router.post("/accounts/{account}/erase", response_model=Reply[Erased])
async def erase_events(context: Server, caller: Who, account: str, body: inputs.Erasure) -> object:
    """Removes the events' data, tags and stored answers. Their ids stay taken."""
    count = await erasures.erase_events(context, caller, account, body.tag, body.event_id)
    return reply({"erased": count})


@router.post("/accounts/{account}/portal-links", status_code=201, response_model=Reply[PortalLink])
async def create_portal_link(
    context: Server, caller: Who, account: str, body: inputs.NewPortalLink
) -> object:
    """The link is good for 15 minutes, and opens a 12-hour sign-in to the account's portal."""
    return reply(await sign_ins.create_link(context, caller, account, **body.model_dump()))


@router.delete("/accounts/{account}/portal-sessions", status_code=204)
async def end_portal_sessions(context: Server, caller: Who, account: str) -> None:
    """Ends all of the account's links and sign-ins."""
    await sign_ins.end_all(context, caller, account)
