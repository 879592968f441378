"""Puts a template's values into its text, so that no value can change the body's structure."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import msgspec
from minijinja import Markup

from hookwell.domain.jinja.faults import Fault, place_of

GAP = "\0"  # stands for a value in the text; no source can hold it

_MAX_INDENT = 8
_SPARE_BYTES = 32 * 1024
_TOO_LARGE = Fault(
    f"The template gave too much: a body is at most {_SPARE_BYTES // 1024} KiB "
    "plus twice the size of the event's data."
)
_SHORT_TEXT = 2048
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_BYTE_OFFSET = re.compile(r"\s*\(byte (\d+)\)")
_encode = msgspec.json.Encoder().encode
_check = msgspec.json.Decoder(msgspec.Raw).decode


def assemble(text: str, values: Sequence[object], data_size: int) -> bytes | Fault:
    """A value comes out as JSON. Between a JSON string's quotes, it becomes part of that string."""
    most = _SPARE_BYTES + 2 * data_size
    first, gaps = (_remembered_gaps if len(text) < _SHORT_TEXT else _gaps)(text)
    parts, size = [first], len(text)
    for index, value in enumerate(values[: len(gaps)]):
        in_a_string, after = gaps[index]
        encoded = _as_part_of_a_string(value) if in_a_string else _as_json(value)
        parts += (encoded, after)
        if (size := size + len(encoded) - 1) > most:
            return _TOO_LARGE
    if len(body := b"".join(parts)) > most:
        return _TOO_LARGE
    try:
        _check(body)
    except (msgspec.DecodeError, RecursionError) as error:
        return _not_json(body, str(error))
    return body


def _gaps(text: str) -> tuple[bytes, list[tuple[bool, bytes]]]:
    """The text before the first gap. For each gap, whether it is in a string, and what follows."""
    pieces, gaps, in_a_string = text.split(GAP), [], False
    for before, after in pairwise(pieces):
        in_a_string ^= _ESCAPE.sub("", before).count('"') % 2 == 1
        gaps.append((in_a_string, after.encode()))
    return pieces[0].encode(), gaps


_remembered_gaps = lru_cache(maxsize=512)(_gaps)  # most templates give the same text every time


def to_json(value: object, indent: int | None = None) -> str:
    """The filter `tojson`. Values come out as JSON anyway, so its result is not encoded again."""
    spaces = -1 if indent is None else min(indent, _MAX_INDENT)
    return Markup(msgspec.json.format(_encode(value), indent=spaces).decode())


def _as_json(value: object) -> bytes:
    if type(value) is not Markup:
        return _encode(value)
    try:  # from `to_json`, but another filter may have followed
        return bytes(_check(str(value)))
    except msgspec.DecodeError:
        return _encode(str(value))


def _as_part_of_a_string(value: object) -> bytes:
    if value is None:
        return b""
    return _encode(str(value) if isinstance(value, str) else _encode(value).decode())[1:-1]


def _not_json(body: bytes, complaint: str) -> Fault:
    output, reason = body.decode(), "it ends too early"
    if not output.strip():
        reason = "it is empty"
    elif offset := _BYTE_OFFSET.search(complaint):
        before = body[: int(offset[1])].decode(errors="ignore")
        line, column = place_of(before, len(before))
        what = complaint[: offset.start()].removeprefix("JSON is malformed: ")
        reason = f"{what} at line {line}, column {column} of its output"
    return Fault(f"The template gave no JSON: {reason}.", output=output)
