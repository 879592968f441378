"""Reads request bodies within a size limit, for the API and for the portal's forms."""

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
    """Reads bodies, and limits the total memory of those that are still arriving.

    A body may grow only while it is no larger than the remaining budget, so large uploads that
    stall leave room for smaller ones. A body that arrives in one piece, as all up to 64 KiB do, is
    not counted.
    """

    def __init__(self, size: int, when_full: str) -> None:
        self._free = size
        self._when_full = when_full

    async def read(self, scope: Scope, receive: Receive, limit: BodyLimit) -> bytes:
        return await self.collect(int(header(scope, b"content-length") or 0), receive, limit)

    async def collect(self, content_length: int, receive: Receive, limit: BodyLimit) -> bytes:
        if content_length > limit.size:
            raise TooLarge(limit.message)
        chunks: list[bytes] = []
        received = 0
        try:
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise BadRequest("The connection closed before the end of the body.")
                chunks.append(chunk := message.get("body", b""))
                if received + len(chunk) > limit.size:
                    raise TooLarge(limit.message)
                if not message.get("more_body"):
                    return b"".join(chunks)
                received += len(chunk)
                self._free -= len(chunk)
                if received > self._free:
                    raise Unavailable(self._when_full)
        finally:
            self._free += received
            chunks.clear()  # an error's traceback would keep them in memory
