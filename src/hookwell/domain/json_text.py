"""Reading JSON that someone else wrote, with errors that name the cause."""

import codecs
import re
from typing import TypeVar

import msgspec

from hookwell.domain.errors import Malformed
from hookwell.domain.event.events import too_deep

T = TypeVar("T")

MAX_BODY_BYTES = 64 * 1024  # of a request whose route sets no other limit
BODY_TOO_LARGE = "This request's body is at most 64 KiB."

# Reads an object's names, and leaves each value as it was written.
RAW_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])

_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89abAB][0-9a-fA-F]{2}(?!\\u[dD][c-fC-F])")
_BYTE_OFFSET = re.compile(r"\(byte (\d+)\)")


def decode(
    decoder: msgspec.json.Decoder[T], text: bytes, subject: str, deep_field: str | None = None
) -> T:
    """Raises msgspec's ValidationError for JSON of the wrong shape."""
    text = text.removeprefix(codecs.BOM_UTF8)
    try:
        text.decode()  # msgspec does not look inside the values that it keeps raw
        return decoder.decode(text)
    except UnicodeDecodeError as error:
        raise Malformed(f"{subject} is not UTF-8 text (byte {error.start}).") from None
    except RecursionError:
        raise too_deep(deep_field) from None
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        raise Malformed(f"{subject} is not JSON: {_cause(str(error), text)}.") from None


def decode_body(decoder: msgspec.json.Decoder[T], body: bytes, deep_field: str | None = None) -> T:
    """The same for a request's body, where an empty one stands for an empty object."""
    text = body.removeprefix(codecs.BOM_UTF8)
    return decode(decoder, b"{}" if not text or text.isspace() else body, "The body", deep_field)


def _cause(complaint: str, text: bytes) -> str:
    offset = _BYTE_OFFSET.search(complaint)
    if offset and text[int(offset[1]) :].startswith((b"NaN", b"Infinity")):
        return f"JSON has no NaN or Infinity {offset[0]}"
    if not offset and _SURROGATE_ESCAPE.search(text):
        return "a \\u escape is half of a surrogate pair"
    return complaint.removeprefix("JSON is malformed: ").replace("Input data", "it")
