"""Whether a URL may be saved."""

from hookwell.domain.access import Caller
from hookwell.domain.errors import Invalid, Unavailable
from hookwell.domain.http.outcomes import OwnFault
from hookwell.domain.http.urls import parse_url
from hookwell.outbound.lookups import NoAddress
from hookwell.outbound.resolver import Blocked
from hookwell.runtime.context import Context

_DEV_HINT = " For a receiver on this machine, start the server with --dev (make dev)."


async def check_url(context: Context, caller: Caller, typed: str, restore: bool = False) -> str:
    """With `restore`, the host may have no address at present."""
    dev_hint = _DEV_HINT if caller.scope != "account" else ""  # of no use to a customer
    url = typed.strip()
    endpoint = parse_url(url)
    if endpoint.scheme == "http" and not context.settings.allow_http:
        hint = dev_hint if endpoint.is_local else ""
        raise Invalid(f"The URL must start with https://.{hint}", "url")
    try:
        await context.resolver.allowed_addresses(endpoint, fresh=True)
    except NoAddress as error:
        if restore and not isinstance(error, Blocked):
            return url
        local = isinstance(error, Blocked) and error.address.is_loopback
        raise Invalid(f"{error}{dev_hint if local else ''}", "url") from None
    except OwnFault:
        message = "Host names cannot be looked up right now. Try again shortly."
        raise Unavailable(message, field="url") from None
    return url


async def check_token_url(context: Context, caller: Caller, typed: str, restore: bool) -> None:
    try:
        await check_url(context, caller, typed, restore)
    except Invalid as refusal:
        message = f"The token URL cannot be used. {refusal.message}"
        raise Invalid(message, "auth", "token_url") from None
    except Unavailable as refusal:
        refusal.field, refusal.entry = "auth", "token_url"
        raise
