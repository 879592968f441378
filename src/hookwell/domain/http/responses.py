"""Reads an endpoint's answer: the start of its body as text, and the wait that it asks for."""

import contextlib
import encodings
import pkgutil
import re
import zlib
from datetime import UTC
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
# Python's other codecs are no charsets, or can yield lone surrogates, or raise in spite of
# errors="replace". ASCII is read as UTF-8, of which it is a part.
_CHARSET_CODECS = frozenset(
    module.name
    for module in pkgutil.iter_modules(encodings.__path__)
    if re.fullmatch(
        r"(big5|cp|euc|gb|iso8859|koi8|latin|mac|shift_jis|tis|utf_(8|16|32)).*|iso2022_(jp|kr)",
        module.name,
    )
)
# As browsers read them. Servers that say ISO-8859-1 mostly send Windows' extension of it.
_AS_MEANT = {"latin_1": "cp1252", "cp31j": "cp932", "shift_jis": "cp932", "gb2312": "gb18030"}
_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"


def location_in(stored_answer: str) -> str | None:
    """Where a redirect leads, given what `Answer.to_store` made of it."""
    line = stored_answer.partition("\n")[0]
    return line.removeprefix(_LOCATION) if line.startswith(_LOCATION) else None


class Response:
    def __init__(self, status: int, heads: bytes, body: bytes, *, incomplete: bool = False) -> None:
        """`heads` has all header lines as they came, with those of 1xx answers and trailers."""
        final = _INTERIM_HEADS.sub("", heads.decode("latin-1"), count=1)
        self._head = _END_OF_HEAD.split(final, maxsplit=1)[0]
        self._body = body
        self.status = status
        self.incomplete = incomplete  # the body ended early, or was too late

    def text_for_log(self) -> str:
        """The start of the body. A redirect's `Location` comes first, as it may hold a key too."""
        if not (300 <= self.status < 400 and (location := self.header("location"))):
            return self.text()
        location = location[:MAX_URL_LENGTH].encode("latin-1").decode(errors="replace")
        location = "".join(filter(str.isprintable, location))
        return f"{_LOCATION}{location}\n\n{self.text()}".rstrip("\n")

    def text(self) -> str:
        """The first kilobyte of the body, fit for any database."""
        if self._body and (coding := self.header("content-encoding").lower()) in ("br", "zstd"):
            return f"(compressed with {coding})"
        body = self.content(MAX_RESPONSE_BYTES)
        text = body[:MAX_RESPONSE_BYTES].decode(self._codec(), errors="replace")
        if len(body) > MAX_RESPONSE_BYTES:
            text = text.removesuffix(_REPLACEMENT)  # a character that the cut went through
        return text.replace("\0", _REPLACEMENT)  # PostgreSQL cannot hold NUL in text

    def content(self, wanted: int) -> bytes:
        """The body, unpacked far enough to tell whether it has over `wanted` bytes."""
        if self.header("content-encoding").lower() in ("gzip", "x-gzip", "deflate"):
            with contextlib.suppress(zlib.error):  # the header may be false
                unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip's wrapping or zlib's
                return unpacker.decompress(self._body, wanted + 1)
        return self._body

    def retry_after(self, now: int) -> int | None:
        """None unless `Retry-After` is whole seconds or an HTTP date. A past date gives zero."""
        value = self.header("retry-after")
        if value.isascii() and value.isdigit():
            return int(min(float(value) * SECOND, MAX_DURATION))  # int() refuses very long ones
        if _HTTP_DATE.fullmatch(value):
            with contextlib.suppress(ValueError):  # such as 31 February
                moment = parsedate_to_datetime(value).replace(tzinfo=UTC)
                return max(0, int(moment.timestamp()) * SECOND - now)
        return None

    def header(self, name: str) -> str:
        """Empty if it is missing, or given several times with different values."""
        found = re.findall(rf"\n{name}:(.*)", self._head, re.IGNORECASE)
        values = {value.strip(" \t\r") for value in found}
        return values.pop() if len(values) == 1 else ""

    def _codec(self) -> str:
        declared = _CHARSET.search(self.header("content-type"))
        name = encodings.normalize_encoding(declared[1].lower()) if declared else ""
        codec = aliases.get(name, name.replace("windows_", "cp"))
        return _AS_MEANT.get(codec, codec if codec in _CHARSET_CODECS else "utf_8")
