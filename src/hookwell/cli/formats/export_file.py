"""Reads and writes the JSON Lines file of `hookwell export` and `hookwell import`.

The file has a heading, one line for each account, event type and webhook, and an end marker. The
marker lets an import detect a truncated file.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TextIO, TypeVar

import msgspec
from msgspec import Struct

from hookwell.cli.formats.event_type_rows import NULL, EventTypeRow
from hookwell.cli.formats.json_items import JsonItem, LineError, parse_json, read_items
from hookwell.cli.formats.webhook_rows import WebhookRow, check_rows
from hookwell.cli.output import as_json
from hookwell.client.models import Account, EventType
from hookwell.domain.errors import quoted

T = TypeVar("T")

HEADING = "hookwell_export"
_VERSION = 1


class _ExportLine(Struct, tag_field="kind", forbid_unknown_fields=True):
    pass


class Heading(_ExportLine, tag=HEADING):
    version: int
    brand: str
    secrets: bool


class AccountLine(_ExportLine, tag="account"):
    id: str | int
    name: str | None = None
    emails: list[str] = []


class _TypeLine(_ExportLine, tag="event_type"):
    name: str
    description: str | None = None
    schema: msgspec.Raw = NULL
    example: msgspec.Raw = NULL


@dataclass
class ExportContents:
    heading: Heading
    # Each account with its line number.
    accounts: list[tuple[int, AccountLine]] = field(default_factory=list)
    event_types: list[EventTypeRow] = field(default_factory=list)
    webhooks: list[WebhookRow] = field(default_factory=list)


def lines(
    brand: str,
    secrets: bool,
    accounts: Iterable[Account],
    event_types: Iterable[EventType],
    webhooks: Iterable[Mapping[str, Any]],
) -> Iterator[str]:
    """Returns the lines of an export file."""
    records = [
        Heading(_VERSION, brand, secrets),
        *(AccountLine(one.id, one.name, one.emails) for one in accounts),
        *(_TypeLine(t.name, t.description, t.raw_schema, t.raw_example) for t in event_types),
        *({"kind": "webhook", **row} for row in webhooks),
        {"kind": "end"},
    ]
    return (as_json(record, indent=-1) + "\n" for record in records)


def read(stream: TextIO) -> ExportContents:
    """Reads a complete export file, or raises LineError. The server validates the values later."""
    items = read_items(stream)
    last = next(items, JsonItem(1, b"{}"))
    setup = ExportContents(_heading(last))
    for last in items:
        fields = _fields(last)
        match fields.pop("kind", None):
            case "account":
                setup.accounts.append((last.line, _decoded(last, AccountLine)))
            case "event_type":
                found = msgspec.structs.astuple(_decoded(last, _TypeLine))
                setup.event_types.append(EventTypeRow(*found)._replace(line=last.line))
            case "webhook":
                setup.webhooks.append(WebhookRow(last.line, fields))
            case "end":
                break
            case other:
                known = "account, event_type, webhook or end"
                raise LineError(last.line, f"The kind must be {known}, but is {quoted(other)}.")
    else:
        raise LineError(last.line, "The file is cut off here. Its end marker is missing.")
    if more := next(items, None):
        raise LineError(more.line, "This line comes after the export's end marker.")
    setup.webhooks = check_rows(setup.webhooks)
    return setup


def _heading(item: JsonItem) -> Heading:
    fields = _fields(item)
    if fields.get("kind") != HEADING:
        raise LineError(
            item.line,
            "This file was not written by `hookwell export`. "
            "For a file that contains only webhooks, use `hookwell webhooks import`.",
        )
    if fields.get("version") != _VERSION:
        raise LineError(
            item.line, "Another release of Hookwell wrote this file. Import it with that release."
        )
    return _decoded(item, Heading)


def _fields(item: JsonItem) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = parse_json(item.json)
    except ValueError as error:
        raise LineError(item.line, str(error)) from None
    return fields


def _decoded(item: JsonItem, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(item.json, type=shape)
    except msgspec.DecodeError as error:
        raise LineError(item.line, f"{error}.") from None
