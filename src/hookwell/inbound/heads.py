"""Checks a request's line and headers, so that its length and credentials are unambiguous."""

import re
from urllib.parse import unquote

import httptools
import msgspec

from hookwell.domain.errors import BadRequest, RequestError, TooLarge, quoted

MAX_HEAD_BYTES = 32 * 1024
MAX_HEADERS = 100
END = b"\r\n\r\n"

_UPGRADE = re.compile(rb"\r\nupgrade:[^\r\n]*", re.IGNORECASE)
_NOT_A_METHOD = re.compile(rb"[\r\n]*[^A-Z\r\n]")
_METHODS_WITH_BODY = (b"POST", b"PUT", b"PATCH")
# The headers whose repeats are joined into a list. Of any other header, the first counts.
_LISTS = (b"transfer-encoding", b"content-encoding", b"expect", b"connection")
# Only compression is rejected, because some clients send a character set as Content-Encoding.
_COMPRESSED = re.compile(rb"\b(gzip|deflate|compress|br|zstd)\b", re.IGNORECASE)


class OtherProtocol(BadRequest):
    def __init__(self) -> None:
        super().__init__(
            "This server supports only plain HTTP/1.1 and 1.0, with CRLF line endings."
        )


class LengthRequired(BadRequest):
    status = 411

    def __init__(self) -> None:
        super().__init__("A request with a body needs a Content-Length or chunked encoding.")


class UnsupportedEncoding(RequestError):
    code = "unsupported_encoding"
    status = 415


class HeadTooLarge(TooLarge):
    status = 431

    def __init__(self) -> None:
        super().__init__(
            f"A request can have at most {MAX_HEADERS} headers. Its URL and headers together "
            f"can be at most {MAX_HEAD_BYTES // 1024} KiB."
        )


class Head(msgspec.Struct, frozen=True, gc=False):
    """Has no Content-Length, so that requests which differ only in that can share one object."""

    method: bytes
    path: str  # with its escapes decoded
    query: bytes
    version: str
    headers: list[tuple[bytes, bytes]]  # the names are in lower case
    values: dict[bytes, bytes]  # the same headers, by name
    keep_alive: bool
    wants_continue: bool
    takes_body: bool  # the method is POST, PUT or PATCH

    def check_what_follows(self, following: bytearray) -> None:
        """Rejects a body that follows a head that declared none."""
        if self.takes_body and _NOT_A_METHOD.match(following):
            raise LengthRequired


def find_end(received: bytearray) -> int | None:
    """Returns the size of the head at the start of `received`, or None if it is incomplete."""
    end = received.find(END, 0, MAX_HEAD_BYTES)
    if end >= 0:
        return end + len(END)
    if len(received) >= MAX_HEAD_BYTES:
        raise HeadTooLarge
    if _NOT_A_METHOD.match(received) or b"\n\n" in received:
        raise OtherProtocol
    return None


def without_upgrade(head: bytes) -> bytes:
    """Removes the Upgrade header, which would make the parser skip the request's body."""
    return _UPGRADE.sub(b"", head) if head.lower().find(b"upgrade") >= 0 else head


def check(
    method: bytes, target: bytes, version: str, headers: list[tuple[bytes, bytes]]
) -> tuple[Head, int | None]:
    """Returns the checked head, and the length of the body, which is None if it is chunked.

    The parser has already rejected a malformed Content-Length, and one that comes together with a
    Transfer-Encoding.
    """
    if len(headers) > MAX_HEADERS:
        raise HeadTooLarge
    if version not in ("1.1", "1.0"):
        raise OtherProtocol
    values = dict(headers)
    if len(values) < len(headers):
        values = _joined(headers)
    length: int | None = int(values.pop(b"content-length", 0))
    if b"transfer-encoding" in values:
        if version == "1.0" or values[b"transfer-encoding"].lower() != b"chunked":
            raise BadRequest("Only Transfer-Encoding: chunked is supported, and only in HTTP/1.1.")
        length = None
    encoding = values.get(b"content-encoding")
    if encoding and length != 0 and _COMPRESSED.search(encoding):
        named = quoted(encoding.decode("latin-1"))
        raise UnsupportedEncoding(f"Send the body uncompressed, not with Content-Encoding {named}.")
    url = httptools.parse_url(target)
    path = (url.path or b"/").decode("ascii")
    head = Head(
        method=method,
        path=unquote(path) if "%" in path else path,
        query=url.query or b"",
        version=version,
        headers=[header for header in headers if header[0] != b"content-length"],
        values=values,
        keep_alive=version == "1.1" and b"close" not in values.get(b"connection", b"").lower(),
        wants_continue=version == "1.1" and values.get(b"expect", b"").lower() == b"100-continue",
        takes_body=method in _METHODS_WITH_BODY,
    )
    return head, length


def _joined(headers: list[tuple[bytes, bytes]]) -> dict[bytes, bytes]:
    values: dict[bytes, bytes] = {}
    for name, value in headers:
        if name not in values:
            values[name] = value
        elif name in _LISTS:
            values[name] += b", " + value
        elif name == b"authorization":
            raise BadRequest("The request has more than one Authorization header.")
    return values
