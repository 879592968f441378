from hookwell.actions import accounts
from hookwell.api import inputs
from hookwell.api.outputs import Account, ListReply, Reply, list_reply, reply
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
    return reply(await accounts.put(context, caller, account, body.given()))


@router.get("/accounts/{account}", response_model=Reply[Account])
async def get_account(context: Server, caller: Who, account: str) -> object:
    return reply(await accounts.get(context, caller, account))


@router.delete("/accounts/{account}", status_code=204)
async def erase_account(context: Server, caller: Who, account: str) -> None:
    """Erases the account with its webhooks, events, deliveries and tokens."""
    await accounts.erase(context, caller, account)
