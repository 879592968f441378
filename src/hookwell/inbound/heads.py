"""Checks a request's head, so that its body's length and its credentials are unambiguous."""

import re

import msgspec

from hookwell.domain.errors import BadRequest, RequestError, TooLarge, quoted

MAX_HEAD_BYTES = 32 * 1024
MAX_HEADERS = 100
END = b"\r\n\r\n"

_UPGRADE = re.compile(rb"\r\nupgrade:[^\r\n]*", re.IGNORECASE)
_NOT_A_METHOD = re.compile(rb"[\r\n]*[^A-Z\r\n]")
_METHODS_WITH_BODY = (b"POST", b"PUT", b"PATCH")
# Some clients name the character set as their Content-Encoding, and encode nothing.
_COMPRESSED = re.compile(rb"\b(gzip|deflate|compress|br|zstd)\b", re.IGNORECASE)


class OtherProtocol(BadRequest):
    def __init__(self) -> None:
        super().__init__("This server speaks plain HTTP/1.1 or 1.0, with lines that end in CRLF.")


class LengthRequired(BadRequest):
    status = 411

    def __init__(self) -> None:
        super().__init__("A body needs a Content-Length, or HTTP/1.1 and chunks.")


class UnsupportedEncoding(RequestError):
    code = "unsupported_encoding"
    status = 415


class HeadTooLarge(TooLarge):
    status = 431

    def __init__(self) -> None:
        super().__init__(
            f"A request has at most {MAX_HEADERS} headers, and {MAX_HEAD_BYTES // 1024} KiB "
            "with its address."
        )


class Head(msgspec.Struct, gc=False):
    length: int | None  # of the body; None if it comes in chunks
    wants_continue: bool
    takes_body: bool  # by its method
    may_persist: bool  # by its version

    def check_what_follows(self, following: bytearray) -> None:
        """Refuses a body that follows a head which announced none."""
        if self.takes_body and _NOT_A_METHOD.match(following):
            raise LengthRequired


def find_end(received: bytearray) -> int | None:
    """The size of the head that this begins with, once it is all there."""
    end = received.find(END, 0, MAX_HEAD_BYTES)
    if end >= 0:
        return end + len(END)
    if len(received) >= MAX_HEAD_BYTES:
        raise HeadTooLarge
    if _NOT_A_METHOD.match(received) or b"\n\n" in received:
        raise OtherProtocol
    return None


def without_upgrade(head: bytearray) -> bytes | bytearray:
    """Removes the Upgrade header, with which the parser would skip the request's body."""
    return _UPGRADE.sub(b"", head) if head.lower().find(b"upgrade") >= 0 else head


def check(method: bytes, version: str, headers: list[tuple[bytes, bytes]]) -> Head:
    """The parser has refused malformed lengths, and a length beside a Transfer-Encoding."""
    if len(headers) > MAX_HEADERS:
        raise HeadTooLarge
    if version not in ("1.1", "1.0"):
        raise OtherProtocol
    values = dict(headers)
    if len(values) < len(headers):
        values = _joined(headers)
    takes_body = method in _METHODS_WITH_BODY
    length: int | None = int(values.get(b"content-length", 0))
    if b"transfer-encoding" in values:
        if version == "1.0" or values[b"transfer-encoding"].lower() != b"chunked":
            raise BadRequest("The only Transfer-Encoding is chunked, and it needs HTTP/1.1.")
        length = None
    encoding = values.get(b"content-encoding")
    if encoding and length != 0 and _COMPRESSED.search(encoding):
        named = quoted(encoding.decode("latin-1"))
        raise UnsupportedEncoding(f"Send the body as it is, not with Content-Encoding {named}.")
    wants_continue = version == "1.1" and values.get(b"expect", b"").lower() == b"100-continue"
    return Head(length, wants_continue, takes_body, version == "1.1")


def _joined(headers: list[tuple[bytes, bytes]]) -> dict[bytes, bytes]:
    values: dict[bytes, bytes] = {}
    for name, value in headers:
        if name == b"authorization" and name in values:
            raise BadRequest("The request has more than one Authorization header.")
        values[name] = values[name] + b", " + value if name in values else value
    return values
