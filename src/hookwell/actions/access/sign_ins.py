"""Creates portal links, and signs browsers in to and out of the portal and the console.

Every link and sign-in ends when the credential that opened it ends.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from hookwell.domain import names
from hookwell.domain.access import (
    ADMIN,
    CONSOLE_CREDENTIAL,
    STAFF,
    STAFF_ACTOR,
    TOKEN_CREDENTIAL,
    Caller,
    hash_token,
    new_token,
    support_actor,
)
from hookwell.domain.errors import Invalid, NotFound, Unauthorized
from hookwell.domain.records import SignIn
from hookwell.domain.times import HOUR, MINUTE
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit, sign_ins, webhooks

LINK_LIFE = 15 * MINUTE
SIGN_IN_LIFE = 12 * HOUR


@dataclass(frozen=True)
class Link:
    token: str
    url: str
    expires_at: int


@dataclass(frozen=True)
class BrowserSignIn:
    """A sign-in to the portal, with the token that the browser's cookie contains."""

    token: str
    sign_in: SignIn

    @property
    def caller(self) -> Caller:
        return _in_portal(self.sign_in)

    @property
    def is_from_the_console(self) -> bool:
        return _is_console(self.sign_in.opened_by)


async def create_link(
    context: Context,
    caller: Caller,
    account: str,
    *,
    read_only: bool = False,
    actor: str | None = None,
    webhook: str | None = None,
) -> Link:
    """Creates a link that signs a browser in. A link made by `support` is always read-only."""
    caller.require("application", "support")
    from_console = _is_console(caller.credential)
    # An application might pass on an account id that a user chose, such as `_system`.
    if not from_console:
        names.check_customer_account(account)
    names.check_id(account, "account")
    names.check_label(actor, "actor", names.MAX_NAME_LENGTH)
    webhook_id, now, token = webhook and names.as_uuid(webhook), context.clock(), new_token()
    actor_name = support_actor(context.settings.brand) if from_console else _portal_actor(actor)
    read_only = read_only or caller.read_only
    link = SignIn(
        "link", account, actor_name, read_only, webhook_id, now + LINK_LIFE, caller.credential
    )

    def save(conn: Connection) -> None:
        # Support must not create an account, and the console may show one that has been erased.
        if (from_console or caller.read_only) and not accounts.lock(conn, [account]):
            raise NotFound("account")
        account_pk = accounts.lock_or_create(conn, account, now)
        page = webhooks.find(conn, webhook_id) if webhook_id else None
        if webhook is not None and (page is None or page.account_pk != account_pk):
            raise Invalid("The account has no such webhook.", "webhook")
        sign_ins.add(conn, _hash_to_store(context, token, link), link, account_pk)
        rights = {"read_only": read_only or None}
        audit.add(conn, caller, "portal.link_created", account, actor_name, now, rights)

    await context.database.write(save)
    return Link(token, f"{context.settings.base_url}/portal/enter?token={token}", link.expires_at)


async def follow_link(
    context: Context, link_token: str, in_browser: Sequence[BrowserSignIn]
) -> tuple[str, str]:
    """Signs the browser in. Returns the sign-in's token, and the link's hash for `use_up_link`.

    A used link opens no new sign-in. It still leads the browser that used it to its existing
    sign-in, so that an iframe can be reloaded.
    """
    now = context.clock()

    def find(conn: Connection) -> tuple[str, SignIn]:
        for hashed, link in sign_ins.find(
            conn, _hashes(context, link_token), context.clock()
        ).items():
            if link.kind in ("link", "used_link"):
                return hashed, link
        raise Unauthorized("This link has expired.")

    hashed, link = await context.database.read(find)
    account = link.account or ""
    # The same person keeps their sign-in, so a new link for each page view adds no cookie.
    kept = next((one.token for one in reversed(in_browser) if one.sign_in.who == link.who), None)
    if kept and link.kind == "used_link":
        return kept, hashed

    def save(conn: Connection) -> str:
        # Read the link again under the locks, because `end_all` may have removed it meanwhile.
        account_pk = accounts.lock(conn, [account]).get(account)
        sign_ins.lock(conn, hashed)
        if find(conn)[1].kind == "used_link" and not kept:
            raise Unauthorized("This link has been used.")
        audit.add(conn, _in_portal(link), "portal.signed_in", account, None, now)
        if kept:
            sign_ins.extend(conn, _hashes(context, kept), now + SIGN_IN_LIFE)
            return kept
        token, sign_in = new_token(), replace(link, kind="portal", expires_at=now + SIGN_IN_LIFE)
        sign_ins.add(conn, _hash_to_store(context, token, sign_in), sign_in, account_pk)
        return token

    return await context.database.write(save), hashed


async def use_up_link(context: Context, browser: BrowserSignIn, link_hash: str) -> str | None:
    """Marks the link as used, so that a copy of it, such as in a proxy's log, is useless.

    Returns the id of the webhook whose page the link names, if any.
    """
    if not names.is_id(link_hash):
        return None
    found = await context.database.read(sign_ins.find, [link_hash], context.clock())
    link = found.get(link_hash)
    if link is None or link.who != browser.sign_in.who:
        return None
    if link.kind == "link":
        await context.database.write(sign_ins.mark_used, link_hash)
    return link.webhook_id


async def find_in_browser(context: Context, tokens: Collection[str]) -> list[BrowserSignIn]:
    """Returns the tokens' portal sign-ins that have not ended, with the most recent last."""
    by_hash = {hashed: token for token in tokens for hashed in _hashes(context, token)}
    found = await context.database.read(sign_ins.find, by_hash, context.clock()) if by_hash else {}
    in_browser = [
        BrowserSignIn(token, found[hashed]) for hashed, token in by_hash.items() if hashed in found
    ]
    return sorted(
        (one for one in in_browser if one.sign_in.kind == "portal"),
        key=lambda one: one.sign_in.expires_at,
    )


async def leave_portal(context: Context, caller: Caller, tokens: Collection[str]) -> None:
    def end(conn: Connection) -> None:
        sign_ins.end(conn, [hashed for token in tokens for hashed in _hashes(context, token)])
        audit.add(conn, caller, "portal.signed_out", caller.account, None, context.clock())

    await context.database.write(end)


async def enter_console(context: Context, key: str, former_token: str) -> str:
    """Signs in with the admin key or a staff token, and returns the sign-in's token."""
    try:
        caller = await context.authenticator.identify(key.strip())
    except Unauthorized:
        raise Invalid("That is not the admin key or a valid token.", "key") from None
    if caller.scope not in STAFF:
        raise Invalid(
            f"A token with the scope {caller.scope} cannot sign in. It needs admin or support.",
            "key",
        )
    token, now = new_token(), context.clock()
    by_token, by_key = _console_hashes(context, token)
    hashed, opener = (by_key, None) if caller is ADMIN else (by_token, caller.credential)
    sign_in = SignIn(
        "console", None, caller.actor, caller.read_only, None, now + SIGN_IN_LIFE, opener
    )

    def save(conn: Connection) -> None:
        # End the former sign-in. Its cookie is about to be replaced, so it could not be ended
        # later.
        sign_ins.end(conn, _console_hashes(context, former_token))
        sign_ins.add(conn, hashed, sign_in, None)
        audit.add(conn, caller, "console.signed_in", None, None, now)

    await context.database.write(save)
    return token


async def identify_operator(context: Context, token: str) -> Caller:
    hashes = _console_hashes(context, token)
    found = await context.database.read(sign_ins.find, hashes, context.clock())
    for hashed, sign_in in found.items():
        if sign_in.kind == "console":
            if sign_in.token is None:
                return replace(ADMIN, credential=CONSOLE_CREDENTIAL + hashed)
            context.authenticator.uses.note(sign_in.token)
            return Caller.of_token(sign_in.token, CONSOLE_CREDENTIAL + hashed)
    raise Unauthorized("You are not signed in.")


async def leave_console(context: Context, caller: Caller, token: str) -> None:
    def end(conn: Connection) -> None:
        sign_ins.end(conn, _console_hashes(context, token))
        audit.add(conn, caller, "console.signed_out", None, None, context.clock())

    await context.database.write(end)


async def end_all(context: Context, caller: Caller, account: str) -> None:
    caller.require_provider(account)
    names.check_id(account, "account")

    def end(conn: Connection) -> None:
        for account_pk in accounts.lock(conn, [account]).values():
            sign_ins.end_all(conn, account_pk)
            audit.add(conn, caller, "portal.all_signed_out", account, None, context.clock())

    await context.database.write(end)


def _in_portal(sign_in: SignIn) -> Caller:
    """Returns the caller for a portal sign-in. Staff always act under their own names."""
    caller, token = (
        Caller("account", sign_in.actor, sign_in.account, sign_in.read_only),
        sign_in.token,
    )
    from_console = _is_console(sign_in.opened_by)
    if token and (from_console or token.scope == "support"):
        actor = STAFF_ACTOR + (token.name or token.id)
        return replace(caller, actor=actor, name=token.name, staff=token.actor)
    return replace(caller, staff=ADMIN.actor) if from_console else caller


def _is_console(credential: str | None) -> bool:
    return (credential or "").startswith(CONSOLE_CREDENTIAL)


def _portal_actor(actor: str | None) -> str:
    """Adds a prefix, so that a name from the application cannot pose as "admin" or "system"."""
    return f"portal:{actor}" if actor else "portal"


def _hash_to_store(context: Context, token: str, sign_in: SignIn) -> str:
    """Returns a hash that depends on the admin key, unless an API token opened the sign-in.

    Changing the admin key therefore ends every sign-in that no API token opened.
    """
    if sign_in.opened_by and sign_in.opened_by.startswith(TOKEN_CREDENTIAL):
        return hash_token(token)
    return context.authenticator.portal_hashes(token)[0]


def _console_hashes(context: Context, token: str) -> list[str]:
    """Returns the hash for a sign-in made with an API token, and the hash for the admin key."""
    return [hash_token(token), context.authenticator.console_hash(token)]


def _hashes(context: Context, token: str) -> list[str]:
    """Returns every hash that a link or a portal sign-in may be stored under."""
    return [hash_token(token), *context.authenticator.portal_hashes(token)]
