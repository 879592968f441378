"""Creates, lists and revokes API tokens."""

from hookwell.domain import audit as details
from hookwell.domain import names
from hookwell.domain.access import Caller, hash_token, new_token
from hookwell.domain.errors import ErrorList, Invalid, NotFound, quoted
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, Scope, Token
from hookwell.domain.times import parse_duration
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit, tokens


async def create(
    context: Context,
    caller: Caller,
    scope: Scope,
    account: str | int | None,
    name: str | None,
    expires_in: str | None,
    *,
    account_must_exist: bool = False,
) -> tuple[Token, str]:
    """Returns the record and the token itself, which is not stored and cannot be shown again."""
    caller.require()
    errors, owner, lifetime = ErrorList(), None, None
    with errors.collect():
        owner = _check_account(scope, account)
        if owner and account_must_exist and not await context.database.read(accounts.find, owner):
            raise _no_such_account(owner)
    with errors.collect():
        names.check_label(name, "name", names.MAX_NAME_LENGTH)
    with errors.collect():
        lifetime = None if expires_in is None else parse_duration(expires_in, "expires_in")
        if lifetime == 0:
            raise Invalid(
                "Give more than 0s, or omit it for a token that never expires.", "expires_in"
            )
    errors.raise_any()
    token = new_token()

    def save(conn: Connection) -> Token:
        now, account_pk = context.clock(), None
        if owner:
            if account_must_exist and not accounts.lock(conn, [owner]):
                raise _no_such_account(owner)
            account_pk = accounts.lock_or_create(conn, owner, now)
        expires_at = None if lifetime is None else now + lifetime
        record = tokens.create(conn, hash_token(token), scope, account_pk, name, now, expires_at)
        audit.add(conn, caller, "token.created", owner, record.id, now, details.of_token(record))
        return record

    return await context.database.write(save), token


async def get(context: Context, caller: Caller, token_id: str) -> Token:
    caller.require()
    return context.authenticator.uses.up_to_date(await context.database.read(_existing, token_id))


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[Token]:
    caller.require()
    page = await context.database.read(tokens.list_page, paging)
    return Page(list(map(context.authenticator.uses.up_to_date, page.items)), page.next_cursor)


async def revoke(context: Context, caller: Caller, token_id: str) -> None:
    caller.require()

    def remove(conn: Connection) -> None:
        token = _existing(conn, token_id)
        if not tokens.revoke(conn, token.id):
            raise NotFound("token")
        now, named = context.clock(), details.of_token(token)
        audit.add(conn, caller, "token.revoked", token.account, token.id, now, named)

    await context.database.write(remove)
    context.authenticator.forget()


def _check_account(scope: Scope, account: str | int | None) -> str | None:
    if account is None:
        if scope == "account":
            raise Invalid("A token with the scope account needs an account.", "account")
        return None
    if scope not in ("account", "publish"):
        raise Invalid(f"A token with the scope {scope} cannot be limited to an account.", "account")
    return names.check_customer_account(account)


def _no_such_account(account: str) -> Invalid:
    return Invalid(f"There is no account {quoted(account)}.", "account")


def _existing(conn: Connection, token_id: str) -> Token:
    found = tokens.find_by_id(conn, names.existing_uuid(token_id, "token"))
    if found is None:
        raise NotFound("token")
    return found
