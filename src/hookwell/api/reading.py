"""Reads the token and the query string of a request."""

from collections.abc import Awaitable
from urllib.parse import parse_qsl

from hookwell.domain import json_text
from hookwell.domain.access import Caller
from hookwell.domain.errors import Invalid, Unauthorized, quoted
from hookwell.domain.json_text import check_given_once
from hookwell.runtime.context import Context


def bearer_token(authorization: bytes) -> str:
    kind, _, token = authorization.decode("latin-1").partition(" ")
    return token.strip() if kind.lower() == "bearer" else ""


def identify(context: Context, authorization: bytes) -> Awaitable[Caller]:
    if not (token := bearer_token(authorization)):
        raise Unauthorized("Send the admin key or a token, as Authorization: Bearer <token>.")
    return context.authenticator.identify(token)


async def confirm_after_body(context: Context, caller: Caller, body: bytes) -> None:
    """Checks the token again after a large body, because it may have been revoked meanwhile.

    A small body arrives whole before the request starts, so the first check covers it.
    """
    if len(body) > json_text.MAX_BODY_BYTES:
        await context.authenticator.confirm(caller)


def check_query(query: bytes, *, takes_query: bool) -> None:
    """Rejects query parameters that would be silently ignored, such as `dry_run` on a POST."""
    if not query:
        return
    pairs = parse_qsl(query.decode("latin-1"), keep_blank_values=True)
    names = [name for name, _ in pairs]
    if names and not takes_query:
        message = f"This route takes no query parameters, so {quoted(names[0])} has no effect."
        raise Invalid(message, names[0][:255])
    check_given_once(names)
