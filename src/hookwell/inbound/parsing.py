"""Parses heads and chunked bodies with httptools."""

import re

import httptools

from hookwell.domain.bounded_cache import BoundedCache
from hookwell.inbound import heads
from hookwell.inbound.heads import Head

_CONTENT_LENGTH = re.compile(rb"\r\n[Cc]ontent-[Ll]ength: ([1-9][0-9]{0,8})(?=\r\n)")
_MAX_REMEMBERED_BYTES = 128 * 1024
# A chunked body ends with an empty line, part of which may have arrived in the previous read.
_POSSIBLE_END = re.compile(rb"\A\r?\n|\r\n\r\n")


class _Parts:
    """Collects what the parser finds in one request."""

    def __init__(self) -> None:
        self.target = b""
        self.headers: list[tuple[bytes, bytes]] = []  # after the head, these are the trailers
        self.body = bytearray()
        self.has_head = self.whole = False

    def on_url(self, target: bytes) -> None:
        self.target += target

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers.append((name.lower(), value))

    def on_headers_complete(self) -> None:
        self.has_head = True

    def on_body(self, piece: bytes) -> None:
        self.body += piece

    def on_message_complete(self) -> None:
        self.whole = True


class Chunks:
    """Decodes one chunked body. Its trailers are ignored."""

    def __init__(self, parser: httptools.HttpRequestParser, parts: _Parts) -> None:
        self._parser, self._parts = parser, parts
        self._framing_size = 0  # since the last byte of the body

    def take_from(self, received: bytearray) -> tuple[bytearray, bool]:
        """Removes chunks from `received`. Returns their content, and whether the body has ended."""
        parts = self._parts
        while received and not parts.whole:
            # Feed one piece at a time, or the parser would continue into the next request.
            end = _POSSIBLE_END.search(received, 0, heads.MAX_HEAD_BYTES)
            piece, before = received[: end.end() if end else heads.MAX_HEAD_BYTES], len(parts.body)
            del received[: len(piece)]
            self._parser.feed_data(piece)
            self._framing_size = 0 if len(parts.body) > before else self._framing_size + len(piece)
            if self._framing_size > heads.MAX_HEAD_BYTES or len(parts.headers) > heads.MAX_HEADERS:
                raise heads.HeadTooLarge
        content, parts.body = parts.body, bytearray()
        return content, parts.whole


class HeadParser:
    """Parses and checks heads, and remembers the recent ones that announced a body.

    A publisher sends the same head each time, apart from the Content-Length. Looking that head up
    costs much less than parsing it.
    """

    def __init__(self) -> None:
        # By the bytes before and after the Content-Length header.
        self._recent = BoundedCache[tuple[bytes, bytes], Head](_MAX_REMEMBERED_BYTES)

    def parse(self, text: bytes) -> tuple[Head, int | Chunks]:
        """Returns the head, and either the length of the body or a decoder for its chunks."""
        split = _CONTENT_LENGTH.split(text, 1)
        if len(split) == 1:
            return _parse(text)
        before, length, after = split
        if (head := self._recent.get((before, after))) is None:
            head, _ = _parse(text)
            self._recent.put((before, after), head, len(text))
        return head, int(length)


def _parse(text: bytes) -> tuple[Head, int | Chunks]:
    parts = _Parts()
    parser = httptools.HttpRequestParser(parts)
    parser.feed_data(heads.without_upgrade(text))
    if not parts.has_head:  # as after the preface of HTTP/2
        raise heads.OtherProtocol
    headers, parts.headers = parts.headers, []
    head, length = heads.check(
        parser.get_method(), parts.target, parser.get_http_version(), headers
    )
    return head, Chunks(parser, parts) if length is None else length
