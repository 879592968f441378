"""Encodes responses, and checks that no header can end a head early or add another."""

import re
from collections.abc import Iterable
from email.utils import formatdate
from http import HTTPStatus

from hookwell.runtime.direct import JsonReply

CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"

_PHRASES = {status.value: status.phrase.encode() for status in HTTPStatus}
_STATUS_LINES = {
    status: b"HTTP/1.1 %d %b\r\n" % (status, _PHRASES.get(status, b""))
    for status in range(200, 600)
}
_JSON_HEADERS = b"content-type: application/json\r\ncontent-length: %d\r\n"
_NAME = re.compile(rb"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_CONTROL = re.compile(rb"[\x00-\x08\x0a-\x1f\x7f]")


class InvalidResponse(Exception):
    """A route tried to send something that is not a valid response."""


def header_lines(headers: Iterable[tuple[bytes, bytes]]) -> bytes:
    lines = []
    for name, value in headers:
        if not _NAME.fullmatch(name) or _CONTROL.search(value):
            raise InvalidResponse(f"The header {name!r} has a character that HTTP does not allow.")
        lines.append(b"%b: %b\r\n" % (name, value))
    return b"".join(lines)


def lines_of(reply: JsonReply) -> bytes:
    lines = _JSON_HEADERS % len(reply.body)
    if reply.headers:
        lines += header_lines((k.encode(), v.encode()) for k, v in reply.headers.items())
    return lines


class Encoder:
    """Adds the status line, and the headers that the server itself sets."""

    def __init__(self) -> None:
        self.update_date()

    def update_date(self) -> None:
        self._date = b"date: %b\r\n" % formatdate(usegmt=True).encode()

    def encode(self, status: int, lines: bytes, body: bytes, keep_alive: bool) -> bytes:
        end = b"\r\n" if keep_alive else b"connection: close\r\n\r\n"
        return b"".join((_STATUS_LINES[status], self._date, lines, end, body))
