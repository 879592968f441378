"""Routes for API tokens."""

from dataclasses import asdict

from hookwell.actions.access import tokens
from hookwell.api import inputs
from hookwell.api.outputs import CreatedToken, ListReply, Reply, Token, list_reply, reply
from hookwell.api.routing import CurrentCaller, Paged, RequestContext, new_router

router = new_router("Tokens")


@router.post("/tokens", status_code=201, response_model=Reply[CreatedToken])
async def create_token(
    context: RequestContext, caller: CurrentCaller, body: inputs.NewToken
) -> object:
    """Creates an API token. Only this response contains the token itself."""
    record, token = await tokens.create(
        context, caller, body.scope, body.account, body.name, body.expires_in
    )
    return reply(asdict(record) | {"token": token})


@router.get("/tokens", response_model=ListReply[Token])
async def list_tokens(context: RequestContext, caller: CurrentCaller, query: Paged) -> object:
    return list_reply(await tokens.list_all(context, caller, query.paging))


@router.delete("/tokens/{token_id}", status_code=204)
async def revoke_token(context: RequestContext, caller: CurrentCaller, token_id: str) -> None:
    await tokens.revoke(context, caller, token_id)
