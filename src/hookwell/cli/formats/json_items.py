"""Reads the objects in a JSON or JSON Lines file one at a time, with their line numbers.

The file may contain any sequence of objects and arrays of objects, separated by white space. Memory
use does not grow with the size of the file.

Each object is returned as its original text, so `1e2` and `-0` are published as they were written.
A streaming parser such as ijson returns only parsed values, without line numbers.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TextIO

from hookwell.cli.formats.files import NOT_UTF8
from hookwell.cli.session import CommandFailed
from hookwell.domain.json_text import check_given_once

MAX_ITEM_CHARACTERS = 16 * 1024 * 1024

_CHUNK_CHARACTERS = 256 * 1024
# Concatenated files can have byte order marks in the middle.
_SPACE = re.compile("[ \t\r\n\ufeff]*")


class JsonItem(NamedTuple):
    """The original text of one object, and the line on which it starts."""

    line: int
    json: bytes


class LineError(Exception):
    """An error at one line of an input file."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line

    def in_file(self, file: Path) -> CommandFailed:
        """Returns the error for an import, which reads its whole file before it stores anything."""
        return CommandFailed(f"{file}, line {self.line:,}: {self} Nothing was imported.")


def read_items(stream: TextIO) -> Iterator[JsonItem]:
    scanner = _ObjectScanner(stream)
    while scanner.peek():
        if not scanner.consume("["):
            yield scanner.item()
            continue
        while not scanner.consume("]"):
            yield scanner.item()
            if not scanner.consume(",") and scanner.peek() != "]":
                scanner.fail("a comma or ]")


def parse_json(text: str | bytes, **options: Any) -> Any:
    """Parses JSON, and raises ValueError if it is invalid.

    A repeated key is also an error, because either of its values could be the intended one.
    """
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, **options)
    except RecursionError:
        raise ValueError("This JSON is nested too deeply.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    check_given_once(name for name, _ in pairs)
    return dict(pairs)


def reject_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not allowed in JSON.")


def describe_json_error(error: json.JSONDecodeError) -> str:
    """Describes an error and quotes the text there, which reveals invisible characters."""
    rest = _rest_of_line(error)
    return f"{error.msg.removesuffix(' at')} at {repr(rest) if rest else 'the end of the line'}"


def _rest_of_line(error: json.JSONDecodeError) -> str:
    return error.doc[error.pos : error.pos + 20].partition("\n")[0].removesuffix("\r")


# This decoder only finds the end of an object, so it does not need to convert numbers.
_DECODER = json.JSONDecoder(parse_int=len, parse_float=len, parse_constant=reject_constant)


class _ObjectScanner:
    """Reads a stream in chunks, and keeps track of the current line."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._text, self._at, self._line = stream, "", 0, 1

    def peek(self) -> str:
        """Skips white space and returns the next character, or "" at the end of the file."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space is not None, "the pattern matches any text"
            self._move_to(space.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def consume(self, character: str) -> bool:
        """Skips the next character if it is `character`, and returns whether it was."""
        found = self.peek() == character
        self._at += found
        return found

    def item(self) -> JsonItem:
        if self.peek() != "{":
            self.fail("a JSON object")
        line, end = self._line, self._end_of_object()
        try:
            written = self._text[self._at : end].encode()
        except UnicodeEncodeError:
            raise LineError(line, NOT_UTF8) from None
        self._move_to(end)
        return JsonItem(line, written)

    def fail(self, expected: str) -> NoReturn:
        found = self._text[self._at : self._at + 20].partition("\n")[0]
        if re.search("[\0\udc80-\udcff]", found):
            raise LineError(self._line, NOT_UTF8)
        instead = f"found {found!r}" if found else "the file ends"
        raise LineError(self._line, f"Expected {expected}, but {instead}.")

    def _end_of_object(self) -> int:
        while True:
            try:
                return _DECODER.raw_decode(self._text, self._at)[1]
            except json.JSONDecodeError as error:
                # A JSON token cannot span lines. If a line break follows the error, the error is
                # real and was not caused by the end of the chunk.
                if self._text.find("\n", error.pos) >= 0:
                    raise self._not_json(error) from None
                if len(self._text) - self._at > MAX_ITEM_CHARACTERS:
                    reason = f"No JSON object ends within {MAX_ITEM_CHARACTERS // 2**20} MiB."
                    raise LineError(self._line, reason) from None
                if not self._read_more():
                    raise self._not_json(error) from None
            except ValueError as error:
                raise LineError(self._line, str(error)) from None
            except RecursionError:
                raise LineError(self._line, "This JSON is nested too deeply.") from None

    def _not_json(self, error: json.JSONDecodeError) -> LineError:
        if "\0" in _rest_of_line(error):
            return LineError(self._line, NOT_UTF8)
        if error.pos >= len(self._text):
            return LineError(self._line, "The file ends in the middle of this object.")
        line = self._line + self._text.count("\n", self._at, error.pos)
        place = f" (line {line:,})" if line != self._line else ""
        return LineError(self._line, f"This is not JSON: {describe_json_error(error)}{place}.")

    def _move_to(self, end: int) -> None:
        self._line += self._text.count("\n", self._at, end)
        self._at = end

    def _read_more(self) -> bool:
        # Each try parses the object from its start. Doubling the text keeps the total work linear.
        more = self._stream.read(max(_CHUNK_CHARACTERS, len(self._text) - self._at))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
