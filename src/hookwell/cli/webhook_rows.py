"""A webhook as a row of a file, and telling whether the server has it already."""

import difflib
import json
import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from hookwell.client.models import Webhook
from hookwell.domain.errors import quoted
from hookwell.domain.subscriptions import EVERYTHING

FIELDS = (
    "id",
    "account",
    "url",
    "description",
    "events",
    "status",
    "secret",
    "headers",
    "max_in_flight",
    "rate_limit",
    "ordered",
    "retry_schedule",
    "wire",
)

# What the API shows but does not take is passed over, so that its replies can be imported.
_KNOWN = {*FIELDS, *Webhook.__struct_fields__}
_TYPES = {"id": str, "url": str, "description": str, "events": list, "headers": dict}
_TYPE_NAMES = {str: "text", list: "a list", dict: "a JSON object"}
_NAMESPACE = uuid.UUID("4f0c1f0e-7b0b-4c52-9a43-6d1d3c1b8e57")


@dataclass
class Row:
    line: int
    fields: dict[str, Any]
    problem: str | None = None
    id: str = ""
    exists: bool = False

    @property
    def account(self) -> str:
        return str(self.fields["account"])

    @property
    def events(self) -> list[str]:
        return sorted(set(map(str, self.fields.get("events", EVERYTHING))))


def exported(webhook: Webhook, secret: str | None) -> dict[str, Any]:
    given = {"secret": secret, "headers": dict.fromkeys(webhook.header_names)}
    row = {name: given[name] if name in given else getattr(webhook, name) for name in FIELDS}
    return {name: value for name, value in row.items() if name != "secret" or secret}


def check_names(names: Sequence[str], noun: str) -> None:
    """An unknown name is refused, because a misspelt `secret` would lock a customer out."""
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"The {noun} {quoted(name)} is there twice.")
        if name not in _KNOWN:
            similar = difflib.get_close_matches(name.lower()[:50], FIELDS, n=1)
            hint = f"Take it out, or rename it to one of {', '.join(FIELDS)}."
            if similar:
                hint = f"Did you mean {similar[0]}?"
            raise ValueError(f"{quoted(name)} is not a known {noun}. {hint}")


def check_rows(rows: Iterable[Row]) -> list[Row]:
    """Only as far as matching needs. The server has the rules for the values."""
    checked = list(map(_checked, rows))
    first: dict[str, Row] = {}
    for row in checked:
        if "id" in row.fields:
            earlier = first.setdefault(row.fields["id"].lower(), row)
            if earlier.fields != row.fields:
                row.problem = f"Line {earlier.line:,} has the same id, with other settings."
    return checked


def _checked(row: Row) -> Row:
    if row.problem:
        return row
    given = {name: value for name, value in row.fields.items() if value is not None}
    try:
        check_names(list(row.fields), "field")
        json.dumps(given, ensure_ascii=False, allow_nan=False).encode()
    except ValueError as error:
        return Row(row.line, {}, str(error))
    for name in ("account", "url"):
        if name not in given:
            return Row(row.line, {}, f"The {name} is missing.")
    if type(given["account"]) not in (str, int):
        return Row(row.line, {}, "account: give text or a whole number.")
    for name, kind in (_TYPES | {"header_names": list}).items():
        if name in given and not isinstance(given[name], kind):
            return Row(row.line, {}, f"{name}: give {_TYPE_NAMES[kind]}.")
    if "status" in given:
        given["status"] = str(given["status"]).strip().lower()
    # Spreadsheets and data frames write 8 as 8.0.
    if isinstance(count := given.get("max_in_flight"), float) and count.is_integer():
        given["max_in_flight"] = int(count)
    if given.get("header_names"):
        given.setdefault("headers", dict.fromkeys(map(str, given["header_names"])))
    return Row(row.line, {name: given[name] for name in FIELDS if name in given})


def match(rows: Sequence[Row], existing: Iterable[Webhook]) -> None:
    """Gives each of one account's rows its id, and marks those that the server has."""
    _give_ids(rows)
    others = {webhook.id: webhook for webhook in existing}
    for row in rows:
        row.exists = row.id in others
    for row in rows:
        others.pop(row.id, None)

    # Without an id, a row may still stand for a webhook that was made in another way.
    unsure = [row for row in rows if not row.exists and "id" not in row.fields]
    twins: dict[str, str] = {}
    for row in unsure:
        same = (one.id for one in others.values() if _looks_the_same(row, one))
        if found := twins.get(row.id) or next(same, None):
            twins[row.id] = found
            others.pop(found, None)
            row.id, row.exists = found, True
    at_url = {webhook.url: webhook.id for webhook in others.values()}
    for row in unsure:
        if not row.exists and row.fields["url"] in at_url:
            row.problem = (
                f"The account has a webhook at this URL with other settings, "
                f"{at_url[row.fields['url']]}. To add a second, give the row a new UUID as its id."
            )


def differences(row: Row, webhook: Webhook) -> list[str]:
    """Of the fields that bear on delivery, those in which a row and its webhook differ."""
    given, wire = row.fields, msgspec.to_builtins(webhook.wire) or {}
    differs = {
        name: given.get(name) != getattr(webhook, name)
        for name in ("max_in_flight", "rate_limit", "ordered")
    }
    differs["url"] = given["url"].strip() != webhook.url
    differs["events"] = set(map(str, given.get("events", ()))) != set(webhook.events)
    differs["headers"] = set(given.get("headers", ())) != set(webhook.header_names)
    differs["wire"] = any(wire.get(part) != value for part, value in given.get("wire", {}).items())
    return [name for name in given if differs.get(name)]


def _give_ids(rows: Sequence[Row]) -> None:
    """A made-up id follows from the row, so every run asks for the same webhook."""
    versions: dict[str, dict[str, int]] = {}
    for row in rows:
        if "id" in row.fields:
            row.id = row.fields["id"].lower()
            continue
        key = json.dumps([row.account, row.fields["url"], row.events])
        seen = versions.setdefault(key, {})
        number = seen.setdefault(json.dumps(row.fields, sort_keys=True), len(seen))
        row.id = str(uuid.uuid5(_NAMESPACE, f"{key}{number}"))


def _looks_the_same(row: Row, webhook: Webhook) -> bool:
    return (
        row.fields["url"] == webhook.url
        and row.events == sorted(webhook.events)
        and row.fields.get("description", webhook.description) == webhook.description
    )
