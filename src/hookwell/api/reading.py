"""Reading a request: who sent it, and its JSON body, within a limit."""

import re
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl

import msgspec
from starlette.types import Receive, Scope

from hookwell.domain import json_text
from hookwell.domain.access import Caller
from hookwell.domain.errors import BadRequest, Invalid, TooLarge, Unauthorized, Unavailable, quoted
from hookwell.domain.repeated_names import check_given_once
from hookwell.runtime.context import Context

T = TypeVar("T")

MIB = 1024 * 1024

_EMPTY = re.compile(rb"(\xef\xbb\xbf)?\s*+")


class BodyLimit(NamedTuple):
    size: int
    message: str


def header(scope: Scope, name: bytes) -> bytes:
    for key, value in scope["headers"]:
        if key == name:
            return bytes(value)
    return b""


def bearer_token(scope: Scope) -> str:
    kind, _, token = header(scope, b"authorization").decode("latin-1").partition(" ")
    return token.strip() if kind.lower() == "bearer" else ""


async def identify(context: Context, scope: Scope) -> Caller:
    if not (token := bearer_token(scope)):
        raise Unauthorized("Send the admin key or a token, as Authorization: Bearer <token>.")
    return await context.authenticator.identify(token)


async def confirm_after_body(context: Context, caller: Caller, body: bytes) -> None:
    """A token may be revoked while a long body arrives. A short one came before it was checked."""
    if len(body) > json_text.MAX_BODY_BYTES:
        await context.authenticator.confirm(caller)


def check_query(scope: Scope, *, takes_one: bool) -> None:
    """Refuses what would be passed over in silence, such as `dry_run` in the query of a POST."""
    if not scope["query_string"]:
        return
    pairs = parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)
    names = [name for name, _ in pairs]
    if names and not takes_one:
        message = f"This route takes no query, so {quoted(names[0])} would have no effect there."
        raise Invalid(message, names[0][:255])
    check_given_once(names)


class Uploads:
    """Reads bodies, and bounds the memory of those that are still arriving.

    One may grow only while it holds no more than is left, so large ones that stall leave room for
    smaller ones. A body that arrives in one piece, as all up to 64 KiB do, needs no room.
    """

    def __init__(self, size: int, when_full: str) -> None:
        self._free = size
        self._when_full = when_full

    async def read(self, scope: Scope, receive: Receive, limit: BodyLimit) -> bytes:
        if int(header(scope, b"content-length") or 0) > limit.size:
            raise TooLarge(limit.message)
        chunks: list[bytes] = []
        held = 0
        try:
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise BadRequest("The connection closed before the end of the body.")
                chunks.append(chunk := message.get("body", b""))
                if held + len(chunk) > limit.size:
                    raise TooLarge(limit.message)
                if not message.get("more_body"):
                    return b"".join(chunks)
                held += len(chunk)
                self._free -= len(chunk)
                if held > self._free:
                    raise Unavailable(self._when_full)
        finally:
            self._free += held
            chunks.clear()  # a refusal's traceback would keep them


def decode(decoder: msgspec.json.Decoder[T], body: bytes, deep_field: str | None = None) -> T:
    """Raises msgspec's ValidationError for JSON of the wrong shape."""
    empty = _EMPTY.fullmatch(body)
    return json_text.decode(decoder, b"{}" if empty else body, "The body", deep_field)
