"""Defines direct handlers, which the HTTP server calls without the cost of an ASGI cycle."""

from collections.abc import Awaitable, Callable, Mapping

import msgspec
from starlette.types import Receive

from hookwell.domain.errors import RequestError, error_body, error_headers


class JsonReply(msgspec.Struct, gc=False):
    """A whole response. `headers` are those besides Content-Type and Content-Length."""

    status: int
    body: bytes
    headers: Mapping[str, str] | None = None

    @classmethod
    def of_error(cls, error: RequestError) -> "JsonReply":
        body = error_body(error.code, error.message, error.field)
        return cls(error.status, body, error_headers(error))


INTERNAL_ERROR = JsonReply(
    500, error_body("internal", "An internal error occurred. The server's log has the details.")
)

# Takes the headers by their lower-case names, the query string, the Content-Length (0 if there is
# none), and a function that reads the body.
DirectHandler = Callable[[Mapping[bytes, bytes], bytes, int, Receive], Awaitable[JsonReply]]
