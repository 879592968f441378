"""Reads an HTTP response: its headers, the start of its body as text, and its Retry-After.

The other side controls every byte of a response, so nothing here raises on malformed input.
"""

import contextlib
import encodings
import pkgutil
import re
import zlib
from datetime import timezone
from email.utils import parsedate_to_datetime
from encodings.aliases import aliases

from hookwell.domain.http.urls import MAX_URL_LENGTH
from hookwell.domain.times import MAX_DURATION, SECOND

MAX_RESPONSE_BYTES = 1024

_LOCATION = "Location: "
_INTERIM_HEADS = re.compile(r"(?:HTTP/\S+\s+1\d\d.*?\n\r?\n)*", re.DOTALL | re.IGNORECASE)
_END_OF_HEAD = re.compile(r"\n\r?\n")

_WEEKDAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
_LONG_WEEKDAY = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_YEAR, _TIME = r"[1-9]\d{3}", r"\d\d:\d\d:\d\d"
_HTTP_DATE = re.compile(  # the three forms of RFC 9110, section 5.6.7
    rf"{_WEEKDAY}, \d\d {_MONTH} {_YEAR} {_TIME} GMT"
    rf"|{_LONG_WEEKDAY}, \d\d-{_MONTH}-\d\d {_TIME} GMT"
    rf"|{_WEEKDAY} {_MONTH} [ \d]\d {_TIME} {_YEAR}",
    re.ASCII,
)

_CHARSET = re.compile(r';\s*charset\s*=\s*"?([\w.:-]+)', re.ASCII | re.IGNORECASE)
# The codecs that a response may name. Python's other codecs are not character sets, can produce
# lone surrogates, or raise despite errors="replace". ASCII is read as UTF-8, which includes it.
_CHARSET_CODECS = frozenset(
    module.name
    for module in pkgutil.iter_modules(encodings.__path__)
    if re.fullmatch(
        r"(big5|cp|euc|gb|iso8859|koi8|latin|mac|shift_jis|tis|utf_(8|16|32)).*|iso2022_(jp|kr)",
        module.name,
    )
)
# These follow browsers. For example, a server that declares ISO-8859-1 usually sends Windows-1252.
_CODEC_OVERRIDES = {
    "latin_1": "cp1252",
    "cp31j": "cp932",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
}
_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"


def location_in(logged_text: str) -> str | None:
    """Returns a redirect's target, given the result of `Response.text_for_log`."""
    line = logged_text.partition("\n")[0]
    return line.removeprefix(_LOCATION) if line.startswith(_LOCATION) else None


class Response:
    def __init__(self, status: int, heads: bytes, body: bytes, *, incomplete: bool = False) -> None:
        """`heads` has all the raw header lines, including those of 1xx responses and trailers."""
        final = _INTERIM_HEADS.sub("", heads.decode("latin-1"), count=1)
        self._head = _END_OF_HEAD.split(final, maxsplit=1)[0]
        self._body = body
        self.status = status
        self.incomplete = incomplete  # the body was cut off, or did not arrive in time

    def text_for_log(self) -> str:
        """Returns the start of the body, after the Location header if this is a redirect.

        The Location can contain a key, so it is stored with the response and not in the error.
        """
        if not (300 <= self.status < 400 and (location := self.header("location"))):
            return self.text()
        location = location[:MAX_URL_LENGTH].encode("latin-1").decode(errors="replace")
        location = "".join(filter(str.isprintable, location))
        return f"{_LOCATION}{location}\n\n{self.text()}".rstrip("\n")

    def text(self) -> str:
        """Returns the first kilobyte of the body, as text that both databases can store."""
        if self._body and (coding := self.header("content-encoding").lower()) in ("br", "zstd"):
            return f"(compressed with {coding})"
        body = self.content(MAX_RESPONSE_BYTES)
        text = body[:MAX_RESPONSE_BYTES].decode(self._codec(), errors="replace")
        if len(body) > MAX_RESPONSE_BYTES:
            text = text.removesuffix(_REPLACEMENT)  # the limit split a character in two
        return text.replace("\0", _REPLACEMENT)  # PostgreSQL cannot store NUL in text

    def content(self, wanted: int) -> bytes:
        """Returns the body, decompressed only far enough to show if it exceeds `wanted` bytes."""
        if self.header("content-encoding").lower() in ("gzip", "x-gzip", "deflate"):
            with contextlib.suppress(zlib.error):  # the Content-Encoding header may be wrong
                decompressor = zlib.decompressobj(zlib.MAX_WBITS | 32)  # accepts gzip or zlib
                return decompressor.decompress(self._body, wanted + 1)
        return self._body

    def retry_after(self, now: int) -> int | None:
        """Returns the Retry-After header as a wait in milliseconds. A date in the past gives zero.

        Returns None unless the header is a whole number of seconds or an HTTP date.
        """
        value = self.header("retry-after")
        if value.isascii() and value.isdigit():
            # `float` accepts any number of digits, unlike `int`.
            return int(min(float(value) * SECOND, MAX_DURATION))
        if _HTTP_DATE.fullmatch(value):
            with contextlib.suppress(ValueError):  # such as 31 February
                moment = parsedate_to_datetime(value).replace(tzinfo=timezone.utc)
                return max(0, int(moment.timestamp()) * SECOND - now)
        return None

    def header(self, name: str) -> str:
        """Returns a header's value, or "" if it is missing or repeated with different values."""
        found = re.findall(rf"\n{name}:(.*)", self._head, re.IGNORECASE)
        values = {value.strip(" \t\r") for value in found}
        return values.pop() if len(values) == 1 else ""

    def _codec(self) -> str:
        declared = _CHARSET.search(self.header("content-type"))
        name = encodings.normalize_encoding(declared[1].lower()) if declared else ""
        codec = aliases.get(name, name.replace("windows_", "cp"))
        return _CODEC_OVERRIDES.get(codec, codec if codec in _CHARSET_CODECS else "utf_8")
