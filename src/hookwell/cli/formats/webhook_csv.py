"""Reads and writes webhooks as CSV, allowing for the changes that spreadsheets make.

Spreadsheets run cells as formulas and reformat values that look like numbers or dates. An export
therefore puts an apostrophe before any value that looks like a formula or like a reformatted value.
An import removes that apostrophe, and rejects a reformatted value that lacks it.
"""

import csv
import difflib
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from hookwell.cli.formats.json_items import LineError, parse_json
from hookwell.cli.formats.webhook_rows import FIELDS, KNOWN, SYNTAXES, WebhookRow
from hookwell.cli.output import as_json, warn
from hookwell.domain.errors import quoted
from hookwell.domain.json_text import check_given_once
from hookwell.domain.webhook.option_types import FreeText, Jinja, Syntax
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS

_MAX_TITLE_LINES = 50
# Members such as `auth.password` may have their own columns, so that a password or a PEM file does
# not have to be written inside JSON.
_MEMBERS = [member for option, _ in SECRET_OPTIONS for member in option.members]
_COLUMNS = {*KNOWN, *_MEMBERS}
_FREE_TEXTS = {
    "secret",
    *_MEMBERS,
    *(name for name, one in OPTIONS.items() if isinstance(one.type, FreeText | Jinja)),
}
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def write_csv(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> str:
    text = io.StringIO()
    text.write(",".join(columns) + "\r\n")
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
    return text.getvalue()


def _cell(value: Any) -> str:
    if value is None or value == {}:
        return ""
    is_texts = isinstance(value, list) and value and isinstance(value[0], str)
    if is_texts and not _is_json_list(", ".join(value)):
        value = ", ".join(value)
    return _escape_cell(value if isinstance(value, str) else as_json(value, indent=-1))


def read_csv(text: str) -> Iterator[WebhookRow]:
    lines = list(io.StringIO(text, newline=""))
    start, delimiter, names = _header(lines)
    if skipped := _unknown(names):
        listed = ", ".join(map(quoted, skipped))
        warn(f"Skipped the unknown column{'s' * (len(skipped) > 1)} {listed}.")
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    done = start
    try:
        for cells in reader:
            line, written = done + 1, "".join(lines[done : start + reader.line_num])
            done = start + reader.line_num
            if not "".join(cells).strip() or _names(cells) == names:
                continue
            try:
                # Part of an unquoted list may have moved into a skipped column.
                if skipped and len(cells) > len(names):
                    raise ValueError(
                        "The row has more cells than the header. Put quotation marks around a "
                        f"cell that contains {delimiter!r}."
                    )
                fields = _fields(names, cells, written, delimiter)
                yield WebhookRow(line, fields, blank=frozenset(names) - fields.keys())
            except ValueError as error:
                yield WebhookRow(line, {}, str(error))
    except csv.Error as error:
        raise LineError(done + 1, f"This is not CSV: {error}. Check its quotation marks.") from None


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """Returns the header's line number, delimiter and column names. Earlier lines are skipped."""
    for number, line in enumerate(lines[:_MAX_TITLE_LINES], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            names = _names(cells)
            if {"account", "url"} <= set(names):
                try:
                    check_given_once(name for name in names if name in _COLUMNS)
                    _check_skippable(_unknown(names), [*FIELDS, *_MEMBERS])
                except ValueError as error:
                    raise LineError(number, str(error)) from None
                return number, delimiter, names
    raise LineError(
        1, f"No row has the headings account and url. The known columns are: {', '.join(FIELDS)}."
    )


def _unknown(names: list[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name and name not in _COLUMNS]


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"[\s_-]+", "_", cell.strip().lstrip("\ufeff").lower()) for cell in cells]


def _fields(names: list[str], cells: list[str], written: str, delimiter: str) -> dict[str, Any]:
    fields = {}
    for index, cell in enumerate(cells):
        name = names[index] if index < len(names) else ""
        # Spaces around a cell are removed, unless the cell is quoted free text.
        is_quoted = '"' + cell.replace('"', '""') + '"' in written
        text = cell if name in _FREE_TEXTS and is_quoted else cell.strip()
        if text and not name:
            raise ValueError(
                f"Cell {index + 1} has no heading. Put quotation marks around a cell "
                f"that contains {delimiter!r}."
            )
        if text and name in _COLUMNS:
            try:
                fields[name] = _read_cell(name, text, delimiter)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
    return _nest_members(fields)


def _nest_members(fields: dict[str, Any]) -> dict[str, Any]:
    """Moves the values of columns such as `auth.password` into their objects."""
    for column in filter(fields.__contains__, _MEMBERS):
        name, _, member = column.partition(".")
        whole = fields.get(name) or {}
        if isinstance(whole, dict):  # Otherwise `check_rows` rejects the row.
            if whole.get(member) is not None:
                raise ValueError(f"{column} is in its own column and in {name}. Give it once.")
            fields[name] = whole | {member: fields[column]}
        del fields[column]
    return fields


def _text(text: str, delimiter: str) -> str:
    return text


def _json(text: str, delimiter: str) -> object:
    try:
        return parse_json(text, strict=False)  # A pasted PEM has real line breaks.
    except json.JSONDecodeError:
        # The message does not quote the cell, because it may contain a credential.
        raise ValueError('give JSON, with names and values in "straight quotes".') from None


def _list(text: str, delimiter: str) -> object:
    return _json(text, delimiter) if _is_json_list(text) else re.findall(r"[^,;|\s]+", text)


def _is_json_list(text: str) -> bool:
    """Returns whether a cell is meant as a JSON list.

    Event types may contain brackets, but `[a, b]` is unlikely to mean the types `[a` and `b]`.
    """
    return text.startswith("[") and text.endswith("]")


def _boolean(text: str, delimiter: str) -> bool:
    if text.lower() not in _BOOLEANS:
        raise ValueError(f"{quoted(text)} is neither true nor false.")
    return _BOOLEANS[text.lower()]


def _number(text: str, delimiter: str) -> float:
    if not re.fullmatch(r"[0-9]{1,15}([.,][0-9]+)?([Ee][+-]?[0-9]{1,2})?", text):
        raise ValueError(f"{quoted(text)} is not a number such as 10 or 2.5.")
    # 1,000 and 1.000 could each mean one or a thousand. The exception is a point in a
    # comma-separated file, which is a decimal point.
    if re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", text) and ("," in text or delimiter != ","):
        raise ValueError(f"{text} is ambiguous. Write it like 1000 or 1.5.")
    return float(text.replace(",", "."))


_CellReader = Callable[[str, str], object]
_READERS: dict[Syntax, _CellReader] = {
    Syntax.TEXT: _text,
    Syntax.WHOLE_NUMBER: _number,
    Syntax.NUMBER: _number,
    Syntax.BOOLEAN: _boolean,
    Syntax.LIST: _list,
    Syntax.HEADERS: _json,
    Syntax.JSON: _json,
}


def _read_cell(name: str, cell: str, delimiter: str) -> object:
    if name != "description":
        _check_not_a_null_marker(cell)
    if name in ("account", "secret", *_MEMBERS):
        _check_not_reformatted(cell, is_secret=name != "account")
    return _READERS[SYNTAXES.get(name, Syntax.TEXT)](_unescape_cell(cell), delimiter)


_MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_REFORMATTED = (
    r"[0-9]+[.,]0+"  # 1007.0
    r"|[0-9]{1,3}(?:[.,'][0-9]{3})+(?:[.,]0+)?"  # 1,007
    r"|[0-9](?:[.,][0-9]+)?[Ee]\+[0-9]+"  # 1.007E+03
    rf"|[0-9]{{1,2}}-(?:{_MONTH})|(?:{_MONTH})-[0-9]{{2}}"  # 3-Jan, for 1-3
)
_NULL_MARKER = r"NULL|\\N|None|[Nn]a[Nn]|#N/A|#(?:REF|VALUE|NUM|DIV/0)!|#NAME\?"

# An empty string is written as a single apostrophe. A spreadsheet that expects semicolons also
# starts a new cell after a semicolon or line break inside ours, so formulas are escaped there too.
_START = r"(?:\A|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=['" ]*[=+\-@\uff1d\uff0b\uff0d\uff20])"""
_ODD_CELL = rf"(?='*(?:[\t\r\n]|(?:{_REFORMATTED}|{_NULL_MARKER})?\Z))"
# People put an apostrophe before digits to keep them as text, although Hookwell needs none.
_DIGITS = r"[0-9]+\Z"
_TO_ESCAPE = re.compile(rf"{_START}{_FORMULA}|\A{_ODD_CELL}|\A(?='+{_DIGITS})")
_ESCAPED = re.compile(rf"{_START}'{_FORMULA}|\A'{_ODD_CELL}|\A'(?='*{_DIGITS})")
_HOW_TO_KEEP = "If the value is correct, put ' before it."


def _escape_cell(text: str) -> str:
    return _TO_ESCAPE.sub("'", text)


def _unescape_cell(cell: str) -> str:
    return _ESCAPED.sub("", cell)


def _check_not_a_null_marker(cell: str) -> None:
    if re.fullmatch(_NULL_MARKER, cell):
        raise ValueError(
            f"{cell} usually stands for a missing value. Fill in the cell, or leave it "
            f"empty. {_HOW_TO_KEEP}"
        )


def _check_not_reformatted(cell: str, *, is_secret: bool) -> None:
    """Raises ValueError if a spreadsheet seems to have treated a text cell as a number."""
    if re.fullmatch(rf'{_REFORMATTED}|=".*"', cell):
        raise ValueError(
            f"{'this' if is_secret else quoted(cell)} looks as if a spreadsheet has reformatted "
            f"or rounded it. Format the column as text, and enter it again. {_HOW_TO_KEEP}"
        )


# Patterns for the names that other webhook services give these columns. Skipping such a column
# would change what is sent, or to whom.
_OTHER_NAMES = {
    "secret": r"secret|signing|hmac|token|(^|_|api)keys?($|_)",
    "headers": r"header",
    "auth": r"passw|user_?name|credential|(^|_)o?auth(?!or)|authori[sz]|bearer",
    "tls": r"cert|(^|_)(ssl|m?tls|ca)($|_)",
    "events": r"event|topic|subscri|trigger|(^|_)types($|_)",
    "filter": r"filter|condition|channels",
    "template": r"template|transform",
    "status": r"active|abled|paused|deleted|archived|suspended|^state$|(webhook|endpoint)_?status",
    "rate_limit": r"throttl|(^|_)rate($|_)",
    "retry_schedule": r"retr(y|ies)",
    "timeout": r"timeout",
    "id": r"^((webhook|endpoint|hook)_?)?(uu|gu)?id$",
}


def _check_skippable(unknown: Sequence[str], known: Sequence[str]) -> None:
    """Raises ValueError if an unknown column looks like a known column under another name."""
    for name in unknown:
        meant = difflib.get_close_matches(name[:50], known, n=1, cutoff=0.8)
        meant += [column for column, pattern in _OTHER_NAMES.items() if re.search(pattern, name)]
        if meant:
            raise ValueError(
                f"{quoted(name)} is not a known column. Did you mean {meant[0]}? "
                "Rename or remove it."
            )
