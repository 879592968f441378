"""Inserts values into a template's text, so that no value can change the body's structure."""

import re
from typing import NamedTuple, Self

import msgspec

from hookwell.domain.jinja.errors import EvaluationError, line_and_column
from hookwell.domain.jinja.values import Json, as_json, is_absent

_SPARE_BYTES = 32 * 1024
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_BYTE_OFFSET = re.compile(r"\s*\(byte (\d+)\)")
_check = msgspec.json.Decoder(msgspec.Raw).decode

TOO_LARGE = EvaluationError(
    f"The template produced too much: a body can be at most {_SPARE_BYTES // 1024} KiB "
    "plus twice the size of the event's data."
)


class BodyTooLarge(Exception):
    pass


class Text(NamedTuple):
    """A piece of the template's literal text."""

    encoded: bytes
    offset: int  # in the template
    has_odd_quotes: bool  # if so, it opens or closes a JSON string

    @classmethod
    def of(cls, text: str, offset: int) -> Self:
        return cls(text.encode(), offset, _ESCAPE.sub("", text).count('"') % 2 == 1)


class Output:
    """A body that is being rendered."""

    def __init__(self, data: object, data_as_published: bytes) -> None:
        self._data, self._data_as_published = data, data_as_published
        # Each piece is a `Text`, or for a value a tuple of the same shape that ends in None.
        self._pieces: list[tuple[bytes, int, bool | None]] = []
        self._room = _SPARE_BYTES + 2 * len(data_as_published)
        self._in_a_string = False

    def add_text(self, text: Text) -> None:
        self._pieces.append(text)
        self._in_a_string ^= text.has_odd_quotes
        self._room -= len(text.encoded)
        if self._room < 0:
            raise BodyTooLarge

    def add_value(self, value: object, offset: int) -> None:
        """Adds a value as JSON. Inside the quotes of a JSON string, it joins that string."""
        if value is self._data and isinstance(value, (dict, list)):
            value = msgspec.Raw(self._data_as_published)
        if self._in_a_string:
            encoded = _in_a_string(value)
        else:
            encoded = _if_still_json(value) if type(value) is Json else as_json(value)
        self._pieces.append((encoded, offset, None))
        self._room -= len(encoded)
        if self._room < 0:
            raise BodyTooLarge

    def body(self, source: str) -> bytes | EvaluationError:
        body = b"".join([piece[0] for piece in self._pieces])
        try:
            _check(body)
        except (msgspec.DecodeError, RecursionError) as error:
            return self._not_json(body, str(error), source)
        return body

    def _not_json(self, body: bytes, decode_error: str, source: str) -> EvaluationError:
        output, found = body.decode(), _BYTE_OFFSET.search(decode_error)
        if not (found and output.strip()):
            reason = "it ends too early" if output.strip() else "it is empty"
            return EvaluationError(
                f"The template did not produce valid JSON: {reason}.", output=output
            )
        what = decode_error[: found.start()].removeprefix("JSON is malformed: ")
        line, column = line_and_column(source, self._offset_in_source(int(found[1])))
        message = (
            f"The template did not produce valid JSON: {what} at line {line}, column {column}."
        )
        return EvaluationError(message, line, column, output)

    def _offset_in_source(self, byte: int) -> int:
        for piece in self._pieces:
            if byte < len(piece[0]):
                break
            byte -= len(piece[0])
        encoded, offset, _ = piece
        before = encoded[:byte].decode(errors="ignore") if isinstance(piece, Text) else ""
        return offset + len(before)


def _if_still_json(value: Json) -> bytes:
    try:  # another filter may have followed `tojson`
        return bytes(_check(value.encode()))
    except msgspec.DecodeError:
        return as_json(value)


def _in_a_string(value: object) -> bytes:
    if is_absent(value):
        return b""
    return as_json(value if isinstance(value, str) else as_json(value).decode())[1:-1]
