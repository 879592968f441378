"""Creating, listing and revoking API tokens."""

from hookwell.domain import names
from hookwell.domain.access import Caller, hash_token, new_token
from hookwell.domain.errors import Invalid, NotFound, Refusals
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, Scope, Token
from hookwell.runtime.context import Context
from hookwell.store.admin import tokens


async def create(
    context: Context, caller: Caller, scope: Scope, account: str | int | None, name: str | None
) -> tuple[Token, str]:
    """Returns the record and the token itself, which is not stored and cannot be shown again."""
    caller.require()
    refusals, owner = Refusals(), None
    with refusals.noting():
        if scope == "account" and account is None:
            raise Invalid("A token with the scope account needs an account.", "account")
        if scope != "account" and account is not None:
            raise Invalid(
                f"A token with the scope {scope} is not limited to an account.", "account"
            )
        owner = None if account is None else names.check_customer_account(account)
    with refusals.noting():
        names.check_label(name, "name", names.MAX_NAME_LENGTH)
    refusals.raise_any()
    token = new_token()
    record = await context.database.write(
        tokens.create, hash_token(token), scope, owner, name, context.clock()
    )
    return record, token


async def get(context: Context, caller: Caller, token_id: str) -> Token:
    caller.require()
    found = await context.database.read(tokens.find_by_id, names.existing_uuid(token_id, "token"))
    if found is None:
        raise NotFound("token")
    return found


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[Token]:
    caller.require()
    return await context.database.read(tokens.list_page, paging)


async def revoke(context: Context, caller: Caller, token_id: str) -> None:
    caller.require()
    if not await context.database.write(tokens.revoke, names.existing_uuid(token_id, "token")):
        raise NotFound("token")
    context.authenticator.forget()
