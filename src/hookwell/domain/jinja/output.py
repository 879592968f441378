"""Puts a template's values into its text, so that no value can change the body's structure."""

import re
from typing import NamedTuple, Self

import msgspec

from hookwell.domain.jinja.faults import Fault, place_of
from hookwell.domain.jinja.values import Json, as_json, is_absent

_SPARE_BYTES = 32 * 1024
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_BYTE_OFFSET = re.compile(r"\s*\(byte (\d+)\)")
_check = msgspec.json.Decoder(msgspec.Raw).decode

TOO_LARGE = Fault(
    f"The template gave too much: a body is at most {_SPARE_BYTES // 1024} KiB "
    "plus twice the size of the event's data."
)


class BodyTooLarge(Exception):
    pass


class Piece(NamedTuple):
    """A part of a body: some of the template's own text, or one value."""

    encoded: bytes
    offset: int  # in the template
    is_text: bool = False
    has_odd_quotes: bool = False  # and so it opens or closes a JSON string

    @classmethod
    def of_text(cls, text: str, offset: int) -> Self:
        return cls(text.encode(), offset, True, _ESCAPE.sub("", text).count('"') % 2 == 1)


class Output:
    """One body, while it is being made."""

    def __init__(self, data: object, data_as_published: bytes) -> None:
        self._data, self._data_as_published = data, data_as_published
        self._pieces: list[Piece] = []
        self._room = _SPARE_BYTES + 2 * len(data_as_published)
        self._in_a_string = False

    def add_text(self, piece: Piece) -> None:
        self._pieces.append(piece)
        self._in_a_string ^= piece.has_odd_quotes
        self._room -= len(piece.encoded)
        if self._room < 0:
            raise BodyTooLarge

    def add_value(self, value: object, offset: int) -> None:
        """It comes out as JSON. Between a JSON string's quotes, it becomes part of that string."""
        if value is self._data and isinstance(value, (dict, list)):
            value = msgspec.Raw(self._data_as_published)
        self.add_text(Piece((_in_a_string if self._in_a_string else _as_json)(value), offset))

    def body(self, source: str) -> bytes | Fault:
        body = b"".join([piece.encoded for piece in self._pieces])
        try:
            _check(body)
        except (msgspec.DecodeError, RecursionError) as error:
            return self._not_json(body, str(error), source)
        return body

    def _not_json(self, body: bytes, complaint: str, source: str) -> Fault:
        output, found = body.decode(), _BYTE_OFFSET.search(complaint)
        if not (found and output.strip()):
            reason = "it ends too early" if output.strip() else "it is empty"
            return Fault(f"The template gave no JSON: {reason}.", output=output)
        what = complaint[: found.start()].removeprefix("JSON is malformed: ")
        line, column = place_of(source, self._offset_in_source(int(found[1])))
        message = f"The template gave no JSON: {what} at line {line}, column {column}."
        return Fault(message, line, column, output)

    def _offset_in_source(self, byte: int) -> int:
        for piece in self._pieces:
            if byte < len(piece.encoded):
                break
            byte -= len(piece.encoded)
        before = piece.encoded[:byte].decode(errors="ignore") if piece.is_text else ""
        return piece.offset + len(before)


def _as_json(value: object) -> bytes:
    if type(value) is Json:
        try:  # another filter may have followed `tojson`
            return bytes(_check(value.encode()))
        except msgspec.DecodeError:
            pass
    return as_json(value)


def _in_a_string(value: object) -> bytes:
    if is_absent(value):
        return b""
    return as_json(value if isinstance(value, str) else as_json(value).decode())[1:-1]
