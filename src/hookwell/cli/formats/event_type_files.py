"""Reads event types for `hookwell event-types import`.

An OpenAPI document defines one event type for each of its webhooks. A JSON Schema defines one.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from hookwell.cli.formats import files
from hookwell.cli.formats.event_type_rows import NULL, EventTypeRow
from hookwell.cli.formats.inlining import TOO_LARGE, inline_references
from hookwell.cli.formats.references import CannotLoadType, Documents, Located
from hookwell.cli.session import CommandFailed
from hookwell.domain.errors import quoted
from hookwell.domain.event.catalogue import (
    ENVELOPE_MEMBERS,
    MAX_DESCRIPTION_LENGTH,
    MAX_EVENT_TYPES,
    MAX_TYPE_BYTES,
)
from hookwell.domain.json_schema.tree import APPLICATOR_KEYWORDS, TYPE_NAMES

_EXACT = msgspec.json.Encoder(decimal_format="number")
_METHODS = ("post", "put", "patch", "delete", "get")
_JSON = re.compile(r"(application/([^;]+\+)?json|application/\*|\*/\*)\s*(;.*)?", re.IGNORECASE)
_SCHEMA_KEYWORDS = {"$schema", "$ref", "required", "enum", "const", *APPLICATOR_KEYWORDS}


class EventTypeFile:
    """The event types in one file. They are built lazily, so only one is in memory at a time."""

    def __init__(self, file: Path, root: Path | None, name_field: str | None) -> None:
        self._file, self._name_field = file, name_field
        self._documents = Documents(file, root)
        self._top = Located(self._documents.first, self._documents.first.root)
        self.is_one_schema = not {"openapi", "swagger", "asyncapi"}.intersection(self._top.names)
        try:
            self._readers = self._one_schema() if self.is_one_schema else self._webhooks()
        except CannotLoadType as error:
            raise CommandFailed(f"{file}: {error}") from None

    def __len__(self) -> int:
        return len(self._readers)

    def rows(self, given_name: str | None = None) -> Iterator[EventTypeRow]:
        """Yields a row for each event type. A type that cannot be loaded has a `problem`."""
        for own_name, read in self._readers.items():
            name = given_name or own_name
            try:
                yield read(name)
            except CannotLoadType as error:
                yield EventTypeRow(name, problem=str(error))
            except RecursionError:
                yield EventTypeRow(name, problem="The event type is nested too deeply.")
            except UnicodeEncodeError:
                yield EventTypeRow(
                    name, problem="A \\u escape in the event type is half of a surrogate pair."
                )

    def _one_schema(self) -> dict[str, Callable[[str], EventTypeRow]]:
        top, kind = self._top, self._top.member("type").value
        has_type = isinstance(kind, list) or str(kind).lower() in TYPE_NAMES
        if not (has_type or _SCHEMA_KEYWORDS.intersection(top.names)):
            raise CannotLoadType("This is neither an OpenAPI document nor a JSON Schema.")
        own = top.member("$id").value
        named = own.rstrip("#/").rpartition("/")[2] if isinstance(own, str) else self._file.name
        name = re.sub(r"(?i)(\.schema)?(\.json|\.ya?ml)?$", "", named, count=1).replace("$", ".")
        description = _text(top, "description") or _text(top, "title")
        read = partial(self._row, description=description, schema=top, example=None)
        return {"" if named == str(files.STDIO) else name: read}

    def _webhooks(self) -> dict[str, Callable[[str], EventTypeRow]]:
        if not str(self._top.member("openapi").value).startswith("3."):
            raise CannotLoadType("This is not OpenAPI 3.0 or 3.1. Convert it first.")
        readers: dict[str, Callable[[str], EventTypeRow]] = {}
        for section in ("x-webhooks", "webhooks"):
            found = self._documents.follow(self._top.member(section))
            readers |= {name: partial(self._webhook, found.member(name)) for name in found.names}
        if not readers:
            raise CannotLoadType("The document has no webhooks or x-webhooks.")
        if len(readers) > MAX_EVENT_TYPES:
            raise CannotLoadType(
                f"The document has {len(readers):,} webhooks, but the catalogue is limited to "
                f"{MAX_EVENT_TYPES:,} event types."
            )
        return readers

    def _webhook(self, path_item: Located, name: str) -> EventTypeRow:
        follow = self._documents.follow
        path_item = follow(path_item)
        method = next((one for one in _METHODS if one in path_item.names), None)
        if method is None:
            raise CannotLoadType("The webhook has no operation, such as post.")
        operation = follow(path_item.member(method))
        content = follow(operation.member("requestBody")).member("content")
        media_type = next(filter(_JSON.fullmatch, content.names), None)
        if content.names and media_type is None:
            raise CannotLoadType(f"The request body is {quoted(content.names[0])}, not JSON.")
        media = content.member(media_type or "")
        schema, example = media.member("schema"), self._example(media)
        description = _text(operation, "description")
        # `event-types export` wraps each schema in the envelope.
        if _is_own_envelope(schema, name):
            data = Located(media.document, example).member("data").value
            return self._row(name, description, schema.member("properties").member("data"), data)
        description = description or _text(operation, "summary") or _text(path_item, "description")
        return self._row(name, description, schema, example)

    def _example(self, media: Located) -> Any:
        if "example" in media.names:
            return media.value["example"]
        examples = media.member("examples")
        for name in examples.names:
            if "value" in (example := self._documents.follow(examples.member(name))).names:
                return example.value["value"]
        return None

    def _row(
        self, name: str, description: str | None, schema: Located, example: Any
    ) -> EventTypeRow:
        whole = None if schema.value is None else inline_references(self._documents, schema)
        if example is None and isinstance(whole, dict):
            listed = whole.get("examples")
            example = listed[0] if isinstance(listed, list) and listed else whole.get("example")
        if self._name_field:
            name = _only_value(whole, self._name_field)
        if not name:
            raise CannotLoadType("The schema has no name. Give it one with --name.")
        if description and len(description) > MAX_DESCRIPTION_LENGTH:
            description = description[: MAX_DESCRIPTION_LENGTH - 1] + "…"
        # Raises UnicodeEncodeError for text that could not be sent.
        f"{name}{description}".encode()
        as_json = NULL if whole in (None, {}) else msgspec.Raw(_EXACT.encode(whole))
        sample = msgspec.Raw(_EXACT.encode(example))
        row = EventTypeRow(name, description, as_json, sample, allows_any_data=whole == {})
        if len(row.schema) + len(row.example) > MAX_TYPE_BYTES:
            raise CannotLoadType(TOO_LARGE)
        return row


def _text(place: Located, name: str) -> str | None:
    value = place.member(name).value
    return value.replace("\r\n", "\n").strip() or None if isinstance(value, str) else None


def _is_own_envelope(schema: Located, name: str) -> bool:
    members = schema.member("properties")
    is_named = members.member("event").member("const").value == name
    return is_named and set(members.names) == set(ENVELOPE_MEMBERS)


def _only_value(schema: Any, field: str) -> str:
    """Returns the single string that the schema allows in a field of the payload."""
    waiting = [schema]
    while waiting:
        if isinstance(node := waiting.pop(), dict):
            match node.get("properties"):
                case {**fields}:
                    match fields.get(field):
                        case {"const": str(value)} | {"enum": [str(value)]}:
                            return value
            waiting += node["allOf"] if isinstance(node.get("allOf"), list) else []
    raise CannotLoadType(
        f"The schema does not give {quoted(field)} one constant string, so that field cannot name "
        "the type."
    )
