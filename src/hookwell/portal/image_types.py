"""Tells from its bytes what kind of image a file is, and whether all of it is there.

Only the outer structure is read. No pixels are decoded.
"""

import re
import struct
import zlib
from collections.abc import Callable
from typing import NamedTuple
from xml.etree import ElementTree

_SVG_NAMESPACE = "http://www.w3.org/2000/svg"


class NotAnImage(ValueError):
    """The message continues a sentence that begins with the file's name."""


def media_type(content: bytes) -> str:
    if not content.strip():
        raise NotAnImage("is empty")
    for kind in _KINDS:
        if re.match(kind.signature, content, re.DOTALL):
            if not _is_whole(kind, content):
                raise NotAnImage(f"is cut short or damaged ({kind.name})")
            return kind.media_type
    _check_svg(content)
    return "image/svg+xml"


class _Kind(NamedTuple):
    name: str
    media_type: str
    signature: bytes
    length: Callable[[bytes], int]  # that the file's own structure calls for


def _is_whole(kind: _Kind, content: bytes) -> bool:
    try:
        return kind.length(content) <= len(content)
    except (IndexError, ValueError, struct.error):
        return False


def _png_length(content: bytes) -> int:
    at, name = 8, b""
    while name != b"IEND":
        size, name = struct.unpack_from(">I4s", content, at)
        end = at + 8 + size
        # Browsers pass over a bad chunk whose name begins in lower case.
        (checksum,) = struct.unpack_from(">I", content, end)
        if name[:1].isupper() and checksum != zlib.crc32(content[at + 4 : end]):
            raise ValueError("wrong checksum")
        at = end + 4
    return at


def _jpeg_length(content: bytes) -> int:
    # The segments before the first scan may hold a thumbnail, which has an end marker of its own.
    at = 2
    while (marker := content[at + 1]) != 0xDA:
        at += 1 if marker == 0xFF else 2 + struct.unpack_from(">H", content, at + 2)[0]
    return content.index(b"\xff\xd9", at) + 2


def _gif_length(content: bytes) -> int:
    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at = 13 + palette(content[10])
    while content[at] != ord(";"):
        at += 11 + palette(content[at + 9]) if content[at] == ord(",") else 2
        while content[at]:
            at += 1 + content[at]
        at += 1
    return at + 1


def _webp_length(content: bytes) -> int:
    return 8 + int.from_bytes(content[4:8], "little")


def _avif_length(content: bytes) -> int:
    at, names = 0, set[bytes]()
    while at < len(content) or b"mdat" not in names:
        size, name = struct.unpack_from(">I4s", content, at)
        if size == 1:
            (size,) = struct.unpack_from(">Q", content, at + 8)
        names.add(name)
        at += size or len(content) - at
    return at


def _ico_length(content: bytes) -> int:
    (count,) = struct.unpack_from("<H", content, 4)
    return max(sum(struct.unpack_from("<II", content, 14 + 16 * one)) for one in range(count))


def _bmp_length(content: bytes) -> int:
    return int.from_bytes(content[2:6], "little")


_KINDS = (
    _Kind("PNG", "image/png", rb"\x89PNG\r\n\x1a\n", _png_length),
    _Kind("JPEG", "image/jpeg", rb"\xff\xd8\xff", _jpeg_length),
    _Kind("GIF", "image/gif", rb"GIF8[79]a", _gif_length),
    _Kind("WebP", "image/webp", rb"RIFF....WEBP", _webp_length),
    _Kind("AVIF", "image/avif", rb"....ftyp(....){0,8}avi[fs]", _avif_length),
    _Kind("ICO", "image/x-icon", rb"\x00\x00\x01\x00", _ico_length),
    _Kind("BMP", "image/bmp", rb"BM....\x00{4}", _bmp_length),
)


def _check_svg(content: bytes) -> None:
    try:
        root = ElementTree.fromstring(content).tag
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # also for its encoding
        if b"<svg" in content:
            raise NotAnImage(f"is not well-formed SVG ({error})") from None
        root = ""
    if root.rpartition("}")[2] != "svg":
        names = ", ".join(kind.name for kind in _KINDS)
        raise NotAnImage(f"is not an image that browsers show ({names} or SVG)")
    if root != f"{{{_SVG_NAMESPACE}}}svg":
        raise NotAnImage(f'lacks xmlns="{_SVG_NAMESPACE}" on <svg>, which browsers need')
