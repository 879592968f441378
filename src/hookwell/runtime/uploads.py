"""Reading request bodies within a limit, for the API and for forms."""

from typing import NamedTuple

from starlette.types import Receive, Scope

from hookwell.domain.errors import BadRequest, TooLarge, Unavailable

MIB = 1024 * 1024


class BodyLimit(NamedTuple):
    size: int
    message: str


def header(scope: Scope, name: bytes) -> bytes:
    for key, value in scope["headers"]:
        if key == name:
            return bytes(value)
    return b""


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
