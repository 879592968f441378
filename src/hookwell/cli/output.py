"""Prints text, tables and JSON.

All output goes through this module, which escapes control characters so that a user's text cannot
send commands to the terminal.
"""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

# Control characters, and the Unicode marks that reorder text or break a line.
_UNSAFE_IN_JSON = "\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_UNSAFE = re.compile(f"[\x00-\x1f\ud800-\udfff{_UNSAFE_IN_JSON}]")
_COLORS = {
    **dict.fromkeys(("active", "delivered", "ok"), "green"),
    **dict.fromkeys(("pending", "paused"), "yellow"),
    **dict.fromkeys(("failed", "failing"), "red"),
}


class MultilineText(str):
    """Text that `print_fields` prints on several lines, instead of escaping its line breaks."""


def escape_controls(text: str) -> str:
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str) -> None:
    typer.echo(escape_controls(text))


def warn(text: str) -> None:
    """Prints on standard error, above the progress bar if there is one."""
    print(escape_controls(text), file=sys.stderr, flush=True)


def as_json(value: object, indent: int = 2) -> str:
    """Returns JSON, on one line if `indent` is -1. Numbers in event data keep their digits."""
    text = msgspec.json.format(msgspec.json.encode(value), indent=indent).decode()
    return re.sub(f"[{_UNSAFE_IN_JSON}]", lambda match: f"\\u{ord(match[0]):04x}", text)


def print_json(value: object, indent: int = 2) -> None:
    typer.echo(as_json(value, indent).encode())


def print_table(items: Iterable[object], columns: Sequence[str]) -> None:
    rows = [[_cell(name, getattr(item, name)) for name in columns] for item in items]
    _print_aligned([list(map(_label, columns)), *rows])


def print_fields(fields: Mapping[str, object]) -> None:
    rows = []
    for name, value in fields.items():
        first, *rest = (
            value.expandtabs(4).split("\n") if isinstance(value, MultilineText) else [value]
        )
        rows.append([_label(name), _cell(name, first)])
        rows += ([Text(), _cell(name, line)] for line in rest)
    _print_aligned(rows)


def progress_bar() -> Progress:
    console = Console(stderr=True, soft_wrap=True)
    return Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    )


def format_value(value: Any) -> str:
    """Returns a value as it appears in a table cell. A missing value becomes "-"."""
    match value:
        case None | []:
            return "-"
        case msgspec.Raw() if bytes(value) == b"null":
            return "-"
        case bool():
            return "yes" if value else "no"
        case datetime():
            return f"{value:%Y-%m-%dT%H:%M:%SZ}"
        case list() if all(isinstance(item, str) for item in value):
            return ", ".join(value)
        case dict() | list() | msgspec.Raw():
            return as_json(value, indent=-1)
    return str(value)


def _cell(name: str, value: object) -> Text:
    text = escape_controls(format_value(value))
    return Text(text, _COLORS.get(text, "") if name == "status" else "")


def _label(name: str) -> Text:
    words = re.sub(r"\b(id|url|tls)\b", lambda word: word[0].upper(), name.replace("_", " "))
    return Text(words[0].upper() + words[1:], "bold")


def _print_aligned(rows: list[list[Text]]) -> None:
    """Prints each row on one line without wrapping, so that ids can be copied and grep works."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    console = Console(soft_wrap=True)
    for row in rows:
        for cell, width in zip(row[:-1], widths, strict=False):
            cell.align("left", width)
        console.print(Text("  ").join(row))
