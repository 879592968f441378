"""The ways into the portal and the console."""

from dataclasses import dataclass, replace
from typing import Literal

from hookwell.actions.context import Context
from hookwell.domain import names
from hookwell.domain.access import Caller, hash_token, new_token
from hookwell.domain.errors import Invalid, Unauthorized
from hookwell.domain.records import SignIn
from hookwell.domain.times import HOUR, MINUTE
from hookwell.store import Connection, accounts, sign_ins, webhooks

LINK_LIFE = 15 * MINUTE
SIGN_IN_LIFE = 12 * HOUR

Place = Literal["portal", "console"]


@dataclass(frozen=True)
class Link:
    token: str
    url: str
    expires_at: int


async def create_link(
    context: Context,
    caller: Caller,
    account: str,
    *,
    read_only: bool = False,
    actor: str | None = None,
    webhook: str | None = None,
) -> Link:
    caller.require()
    names.check_customer_account(account)
    names.check_label(actor, "actor", names.MAX_NAME_LENGTH)
    # The prefix keeps a name that the application passes on from posing as "admin" or "system".
    known_as, token = f"portal:{actor}" if actor else "portal", new_token()
    webhook_id, now = webhook and names.as_uuid(webhook), context.clock()
    link = SignIn("link", account, known_as, read_only, webhook_id, now + LINK_LIFE)

    def save(conn: Connection) -> None:
        account_pk = accounts.lock_or_create(conn, account, now)
        page = webhooks.find(conn, webhook_id) if webhook_id else None
        if webhook is not None and (page is None or page.account_pk != account_pk):
            raise Invalid("The account has no such webhook.", "webhook")
        sign_ins.add(conn, hash_token(token), link, account_pk)

    await context.database.write(save)
    return Link(token, f"{context.settings.base_url}/portal/enter?token={token}", link.expires_at)


async def follow_link(context: Context, link_token: str, current_token: str) -> tuple[str, SignIn]:
    """The token of the sign-in. A link may be followed again, as a reloaded frame does."""
    hashed, now = hash_token(link_token), context.clock()

    def find(conn: Connection) -> SignIn:
        link = sign_ins.find(conn, hashed, "link", now)
        if link is None:
            raise Unauthorized("This link has expired.")
        return link

    account = (await context.database.read(find)).account or ""

    def save(conn: Connection) -> tuple[str, SignIn]:
        # Found again under the lock, or it could outlive the ending of all links and sign-ins.
        account_pk = accounts.lock(conn, [account]).get(account)
        sign_in = replace(find(conn), kind="portal", expires_at=now + SIGN_IN_LIFE)
        current = sign_ins.find(conn, hash_token(current_token), "portal", now)
        # The same person keeps their token, and so the forms that they have open in other tabs.
        same = (
            current
            and replace(current, webhook_id=sign_in.webhook_id, expires_at=sign_in.expires_at)
            == sign_in
        )
        token = current_token if same else new_token()
        sign_ins.end(conn, hash_token(token))
        sign_ins.add(conn, hash_token(token), sign_in, account_pk)
        return token, sign_in

    return await context.database.write(save)


async def enter_console(context: Context, admin_key: str) -> str:
    if not context.authenticator.is_admin_key(admin_key.strip()):
        raise Invalid("That is not the admin key.", "key")
    token = new_token()
    sign_in = SignIn("console", None, "admin", False, None, context.clock() + SIGN_IN_LIFE)
    await context.database.write(sign_ins.add, _hashed(context, "console", token), sign_in, None)
    return token


async def identify(context: Context, place: Place, token: str) -> Caller:
    hashed = _hashed(context, place, token)
    found = await context.database.read(sign_ins.find, hashed, place, context.clock())
    if found is None:
        raise Unauthorized("You are not signed in.")
    scope: Literal["admin", "account"] = "admin" if place == "console" else "account"
    return Caller(scope, found.actor, found.account, found.read_only)


async def sign_out(context: Context, place: Place, token: str) -> None:
    await context.database.write(sign_ins.end, _hashed(context, place, token))


async def end_all(context: Context, caller: Caller, account: str) -> None:
    caller.require()
    names.check_id(account, "account")

    def end(conn: Connection) -> None:
        for account_pk in accounts.lock(conn, [account]).values():
            sign_ins.end_all(conn, account_pk)

    await context.database.write(end)


def _hashed(context: Context, place: Place, token: str) -> str:
    return (
        context.authenticator.tied_to_admin_key(token) if place == "console" else hash_token(token)
    )
