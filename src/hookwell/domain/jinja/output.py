"""Puts a template's values into its text, so that no value can change the body's structure."""

import re
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from minijinja import safe

from hookwell.domain.jinja.faults import Fault, place_of

GAP = "\0"  # stands for a value in the text; no source can hold it

_MAX_INDENT = 8
_SPARE_BYTES = 32 * 1024
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_BYTE_OFFSET = re.compile(r"\s*\(byte (\d+)\)")
_encode = msgspec.json.Encoder().encode
_check = msgspec.json.Decoder(msgspec.Raw).decode


def assemble(text: str, values: Sequence[object], data_size: int) -> bytes | Fault:
    """A value comes out as JSON. Between a JSON string's quotes, it becomes part of that string."""
    most = _SPARE_BYTES + 2 * data_size
    body, in_a_string, (first, *rest) = bytearray(), False, text.split(GAP)
    body += first.encode()
    for before, value, after in zip([first, *rest], values, rest, strict=False):
        if len(body) > most:
            break
        in_a_string ^= (_ESCAPE.sub("", before) if "\\" in before else before).count('"') % 2 == 1
        body += _as_part_of_a_string(value) if in_a_string else _as_json(value)
        body += after.encode()
    if len(body) > most:
        return Fault(
            f"The template gave too much: a body is at most {_SPARE_BYTES // 1024} KiB "
            "plus twice the size of the event's data."
        )
    try:
        _check(body)
    except (msgspec.DecodeError, RecursionError) as error:
        return _not_json(bytes(body), str(error))
    return bytes(body)


def to_json(value: object, indent: int | None = None) -> str:
    """The filter `tojson`. Values come out as JSON anyway, so its result is not encoded again."""
    spaces = -1 if indent is None else min(indent, _MAX_INDENT)
    return safe(msgspec.json.format(_encode(value), indent=spaces).decode())


def _as_json(value: object) -> bytes:
    if hasattr(value, "__html__"):  # marked by `to_json`, though another filter may have followed
        with suppress(msgspec.DecodeError):
            return bytes(_check(str(value).encode()))
    return _encode(str(value) if isinstance(value, str) else value)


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
