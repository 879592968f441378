"""Portal links, and sign-ins to the portal and the console.

Each ends when the credential that opened it does.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from hookwell.domain import names
from hookwell.domain.access import (
    CONSOLE_CREDENTIAL,
    TOKEN_CREDENTIAL,
    Caller,
    hash_token,
    new_token,
)
from hookwell.domain.errors import Invalid, Unauthorized
from hookwell.domain.records import SignIn
from hookwell.domain.times import HOUR, MINUTE
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, sign_ins, webhooks

LINK_LIFE = 15 * MINUTE
SIGN_IN_LIFE = 12 * HOUR


@dataclass(frozen=True)
class Link:
    token: str
    url: str
    expires_at: int


@dataclass(frozen=True)
class BrowserSignIn:
    """A sign-in to the portal, with the token by which a browser holds it."""

    token: str
    sign_in: SignIn

    @property
    def caller(self) -> Caller:
        return Caller("account", self.sign_in.actor, self.sign_in.account, self.sign_in.read_only)

    @property
    def is_from_the_console(self) -> bool:
        return (self.sign_in.opened_by or "").startswith(CONSOLE_CREDENTIAL)


def support_actor(context: Context) -> str:
    return f"{context.settings.brand} support"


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
    # An application might pass on an account's id that a user chose.
    if not caller.credential.startswith(CONSOLE_CREDENTIAL):
        names.check_customer_account(account)
    names.check_label(actor, "actor", names.MAX_NAME_LENGTH)
    webhook_id, now, token = webhook and names.as_uuid(webhook), context.clock(), new_token()
    link = SignIn(
        "link", account, _known_as(actor), read_only, webhook_id, now + LINK_LIFE, caller.credential
    )

    def save(conn: Connection) -> None:
        account_pk = accounts.lock_or_create(conn, account, now)
        page = webhooks.find(conn, webhook_id) if webhook_id else None
        if webhook is not None and (page is None or page.account_pk != account_pk):
            raise Invalid("The account has no such webhook.", "webhook")
        sign_ins.add(conn, _hash_to_store(context, token, link), link, account_pk)

    await context.database.write(save)
    return Link(token, f"{context.settings.base_url}/portal/enter?token={token}", link.expires_at)


async def follow_link(
    context: Context, link_token: str, in_browser: Sequence[BrowserSignIn]
) -> tuple[str, str]:
    """Returns the sign-in's token, and the link's hash for `use_up_link`.

    A used link opens no new sign-in. It still leads the browser that used it to its sign-in, so
    that a frame can be reloaded.
    """
    now = context.clock()

    def find(conn: Connection) -> tuple[str, SignIn]:
        for hashed, link in _find(conn, context, _hashes(context, link_token)).items():
            if link.kind in ("link", "used_link"):
                return hashed, link
        raise Unauthorized("This link has expired.")

    hashed, link = await context.database.read(find)
    account = link.account or ""
    # The same person keeps their sign-in, so a link for each page view adds no cookie.
    kept = next((one.token for one in reversed(in_browser) if one.sign_in.who == link.who), None)
    if kept and link.kind == "used_link":
        return kept, hashed

    def save(conn: Connection) -> str:
        # The link is read again under the locks, as `end_all` may have removed it meanwhile.
        account_pk = accounts.lock(conn, [account]).get(account)
        sign_ins.lock(conn, hashed)
        if find(conn)[1].kind == "used_link" and not kept:
            raise Unauthorized("This link has been used.")
        if kept:
            sign_ins.extend(conn, _hashes(context, kept), now + SIGN_IN_LIFE)
            return kept
        token, sign_in = new_token(), replace(link, kind="portal", expires_at=now + SIGN_IN_LIFE)
        sign_ins.add(conn, _hash_to_store(context, token, sign_in), sign_in, account_pk)
        return token

    return await context.database.write(save), hashed


async def use_up_link(context: Context, holder: BrowserSignIn, link_hash: str) -> str | None:
    """Marks the link as used, so that a copy of it, as in a proxy's log, opens nothing.

    Returns the id of the webhook whose page the link names, if any.
    """
    if not names.is_id(link_hash):
        return None
    link = (await context.database.read(_find, context, [link_hash])).get(link_hash)
    if link is None or link.who != holder.sign_in.who:
        return None
    if link.kind == "link":
        await context.database.write(sign_ins.mark_used, link_hash)
    return link.webhook_id


async def find_in_browser(context: Context, tokens: Collection[str]) -> list[BrowserSignIn]:
    """The portal sign-ins among these that have not ended. The last was opened most recently."""
    by_hash = {hashed: token for token in tokens for hashed in _hashes(context, token)}
    found = await context.database.read(_find, context, by_hash) if by_hash else {}
    in_browser = [
        BrowserSignIn(token, found[hashed]) for hashed, token in by_hash.items() if hashed in found
    ]
    return sorted(
        (one for one in in_browser if one.sign_in.kind == "portal"),
        key=lambda one: one.sign_in.expires_at,
    )


async def leave_portal(context: Context, tokens: Collection[str]) -> None:
    hashes = [hashed for token in tokens for hashed in _hashes(context, token)]
    await context.database.write(sign_ins.end, hashes)


async def enter_console(context: Context, admin_key: str, former_token: str) -> str:
    if not context.authenticator.is_admin_key(admin_key.strip()):
        raise Invalid("That is not the admin key.", "key")
    # The new cookie replaces the former one, whose sign-in could then never be ended.
    await leave_console(context, former_token)
    token = new_token()
    sign_in = SignIn("console", None, "admin", False, None, context.clock() + SIGN_IN_LIFE, None)
    hashed = context.authenticator.console_hash(token)
    await context.database.write(sign_ins.add, hashed, sign_in, None)
    return token


async def identify_operator(context: Context, token: str) -> Caller:
    hashed = context.authenticator.console_hash(token)
    found = (await context.database.read(_find, context, [hashed])).get(hashed)
    if found is None or found.kind != "console":
        raise Unauthorized("You are not signed in.")
    return Caller("admin", found.actor, credential=CONSOLE_CREDENTIAL + hashed)


async def leave_console(context: Context, token: str) -> None:
    await context.database.write(sign_ins.end, [context.authenticator.console_hash(token)])


async def end_all(context: Context, caller: Caller, account: str) -> None:
    caller.require()
    names.check_id(account, "account")

    def end(conn: Connection) -> None:
        for account_pk in accounts.lock(conn, [account]).values():
            sign_ins.end_all(conn, account_pk)

    await context.database.write(end)


def _known_as(actor: str | None) -> str:
    """The prefix keeps a name that the application passes on from posing as "admin" or "system"."""
    return f"portal:{actor}" if actor else "portal"


def _find(conn: Connection, context: Context, hashes: Collection[str]) -> dict[str, SignIn]:
    support = _known_as(support_actor(context))
    found = sign_ins.find(conn, hashes, context.clock())
    # Before schema 0002 no opener was recorded. Such a row of support staff counts as ended, as
    # the console sign-in that opened it may have.
    return {hashed: one for hashed, one in found.items() if one.opened_by or one.actor != support}


def _hash_to_store(context: Context, token: str, sign_in: SignIn) -> str:
    """Uses a hash that depends on the admin key, unless an API token opened the sign-in.

    A change of that key therefore ends all the others.
    """
    if sign_in.opened_by and sign_in.opened_by.startswith(TOKEN_CREDENTIAL):
        return hash_token(token)
    return context.authenticator.portal_hashes(token)[0]


def _hashes(context: Context, token: str) -> list[str]:
    """Returns every hash that a link or a portal sign-in may be stored under."""
    return [hash_token(token), *context.authenticator.portal_hashes(token)]
