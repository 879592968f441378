"""Reads the objects of a JSON or JSON Lines file one at a time, each as written and with its line.

Objects and arrays of objects may follow one another with any white space between, which covers
one object, one array and JSON Lines alike. Memory does not grow with the file.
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
_SPACE = re.compile("[ \t\r\n\ufeff]*")  # files that were joined have byte order marks inside


class JsonItem(NamedTuple):
    line: int
    json: bytes


class LineError(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line

    def in_file(self, file: Path) -> CommandFailed:
        """For an import, which reads all of its file first."""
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
    """Raises ValueError, also for a name that is there twice: either value may be the one meant."""
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, **options)
    except RecursionError:
        raise ValueError("This JSON is nested too deep.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    check_given_once(name for name, _ in pairs)
    return dict(pairs)


def reject_constant(name: str) -> NoReturn:
    raise ValueError(f"JSON has no {name}.")


def describe_json_error(error: json.JSONDecodeError) -> str:
    """The fault and the text at it, which shows a comment or a character that cannot be seen."""
    rest = _rest_of_line(error)
    return f"{error.msg.removesuffix(' at')} at {repr(rest) if rest else 'the end of the line'}"


def _rest_of_line(error: json.JSONDecodeError) -> str:
    return error.doc[error.pos : error.pos + 20].partition("\n")[0].removesuffix("\r")


# It only finds where an object ends, so numbers need not be converted.
_DECODER = json.JSONDecoder(parse_int=len, parse_float=len, parse_constant=reject_constant)


class _ObjectScanner:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._text, self._at, self._line = stream, "", 0, 1

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space is not None, "the pattern matches any text"
            self._move_to(space.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def consume(self, character: str) -> bool:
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
                # No token spans lines, so with a line break after the fault more text is no help.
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
                raise LineError(self._line, "This JSON is nested too deep.") from None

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
        # Doubling keeps the work on a long object linear, though each try parses it anew.
        more = self._stream.read(max(_CHUNK_CHARACTERS, len(self._text) - self._at))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
