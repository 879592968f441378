"""Reading a request: who sent it, and its JSON body, within a limit."""

import codecs
import re
from collections.abc import AsyncIterator
from typing import NamedTuple, TypeVar

import msgspec
from starlette.types import Receive, Scope

from hookwell.actions.context import Context
from hookwell.domain.access import Caller
from hookwell.domain.errors import Malformed, TooLarge, Unauthorized
from hookwell.domain.events import too_deep

T = TypeVar("T")

_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89abAB][0-9a-fA-F]{2}(?!\\u[dD][c-fC-F])")
_BYTE_OFFSET = re.compile(r"\(byte (\d+)\)")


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
    body = body.removeprefix(codecs.BOM_UTF8)
    try:
        body.decode()  # msgspec does not look inside the values that it keeps raw
        return decoder.decode(body if body and not body.isspace() else b"{}")
    except UnicodeDecodeError as error:
        raise Malformed(f"The body is not UTF-8 text (byte {error.start}).") from None
    except RecursionError:
        raise too_deep(deep_field) from None
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        raise Malformed(f"The body is not JSON: {_cause(str(error), body)}.") from None


def _cause(complaint: str, body: bytes) -> str:
    offset = _BYTE_OFFSET.search(complaint)
    if offset and body[int(offset[1]) :].startswith((b"NaN", b"Infinity")):
        return f"JSON has no NaN or Infinity {offset[0]}"
    if not offset and _SURROGATE_ESCAPE.search(body):
        return "a \\u escape is half of a surrogate pair"
    return complaint.removeprefix("JSON is malformed: ").replace("Input data", "it")
