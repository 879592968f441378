"""Reading a request: who sent it, and its JSON body, within a limit."""

import re
from collections.abc import AsyncIterator
from typing import NamedTuple, TypeVar

import msgspec
from starlette.types import Receive, Scope

from hookwell.actions.context import Context
from hookwell.domain import json_text
from hookwell.domain.access import Caller
from hookwell.domain.errors import Malformed, TooLarge, Unauthorized

T = TypeVar("T")

_EMPTY = re.compile(rb"(\xef\xbb\xbf)?\s*+")


class BodyLimit(NamedTuple):
    size: int
    message: str


def header(scope: Scope, name: bytes) -> bytes:
    for key, value in scope["headers"]:
        if key == name:
            return bytes(value)
    return b""


async def identify(context: Context, scope: Scope) -> Caller:
    kind, _, token = header(scope, b"authorization").decode("latin-1").partition(" ")
    if kind.lower() != "bearer" or not token.strip():
        raise Unauthorized("Send the admin key or a token, as Authorization: Bearer <token>.")
    return await context.authenticator.identify(token.strip())


async def body_chunks(scope: Scope, receive: Receive, limit: BodyLimit) -> AsyncIterator[bytes]:
    if int(header(scope, b"content-length") or 0) > limit.size:
        raise TooLarge(limit.message)
    size, more = 0, True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Malformed("The connection closed before the end of the body.")
        chunk, more = message.get("body", b""), message.get("more_body", False)
        size += len(chunk)
        if size > limit.size:
            raise TooLarge(limit.message)
        yield chunk


def decode(decoder: msgspec.json.Decoder[T], body: bytes, deep_field: str | None = None) -> T:
    """Raises msgspec's ValidationError for JSON of the wrong shape."""
    empty = _EMPTY.fullmatch(body)
    return json_text.decode(decoder, b"{}" if empty else body, "The body", deep_field)
