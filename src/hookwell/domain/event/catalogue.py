"""Describes the registered event types as an OpenAPI 3.1 document for receivers."""

import re
from collections.abc import Container, Sequence
from typing import Any

import msgspec

from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.plain import envelope
from hookwell.domain.http.headers import brand_token
from hookwell.domain.json_schema.reading import read_schema
from hookwell.domain.records import EventType
from hookwell.domain.times import format_instant

MAX_EVENT_TYPES = 1000
MAX_DESCRIPTION_LENGTH = 4000
MAX_TYPE_BYTES = 1024 * 1024  # for one event type, including its schema and example
CATALOGUE_IS_FULL = f"The catalogue can contain at most {MAX_EVENT_TYPES:,} event types."

ENVELOPE_MEMBERS = ("id", "event", "eventId", "accountId", "occurredAt", "data")

_EXAMPLE_ID = "6f1c1b0e-3c5d-5e7a-9b42-8d0f2a6c4e11"
_EXACT = msgspec.json.Encoder(decimal_format="number")


def describe(brand: str, event_types: Sequence[EventType]) -> dict[str, Any]:
    headers = {
        "webhook-id": "The delivery's id, which is the same on every attempt",
        "webhook-timestamp": "When this attempt was signed, in Unix seconds",
        "webhook-signature": "The Standard Webhooks signatures",
        f"X-{brand_token(brand)}-Signature": "t=<Unix seconds>,v1=<HMAC-SHA256 of t.body, in hex>",
    }
    parameters = [{"$ref": f"#/components/parameters/{name}"} for name in headers]
    schemas, webhooks = {}, {}
    taken = {one.name for one in event_types}
    for one in event_types:
        taken.add(key := _component_name(one, taken))
        pointer = f"#/components/schemas/{key}"
        schemas[key] = _with_references_rebased(one.schema or "{}", pointer)
        webhooks[one.name] = {"post": _operation(one, pointer) | {"parameters": parameters}}
    updated_at = max((one.updated_at for one in event_types), default=0)
    return {
        "openapi": "3.1.0",
        "info": {"title": f"{brand} webhooks", "version": format_instant(updated_at)},
        "webhooks": webhooks,
        "components": {
            "schemas": schemas,
            "parameters": {name: _header(name, meaning) for name, meaning in headers.items()},
        },
    }


def example_body(event_type: EventType) -> str | None:
    """Returns the type's example inside an envelope, or None if the type has no example."""
    if event_type.example is None:
        return None
    message = Message(
        delivery_id=_EXAMPLE_ID,
        event_type=event_type.name,
        event_id="an-event-id",
        occurred_at=event_type.created_at,
        data=event_type.example.encode(),
    )
    return envelope(message, "your-account").decode()


def _header(name: str, meaning: str) -> dict[str, Any]:
    pointer = {"name": name, "in": "header", "required": True}
    return pointer | {"description": meaning, "schema": {"type": "string"}}


def _operation(event_type: EventType, data_schema: str) -> dict[str, Any]:
    properties = {
        "id": {"type": "string", "format": "uuid", "description": "The delivery's id"},
        "event": {"type": "string", "const": event_type.name},
        "eventId": {"type": "string"},
        "accountId": {"type": "string"},
        "occurredAt": {"type": "string", "format": "date-time"},
        "data": {"$ref": data_schema},
    }
    content: dict[str, Any] = {
        "schema": {"type": "object", "required": ENVELOPE_MEMBERS, "properties": properties}
    }
    if example := example_body(event_type):
        content["example"] = msgspec.Raw(example)
    return {
        "summary": event_type.name,
        "description": event_type.description or "",
        "requestBody": {"required": True, "content": {"application/json": content}},
        "responses": {"2XX": {"description": "Delivered. Any other response causes a retry"}},
    }


def _with_references_rebased(text: str, pointer: str) -> msgspec.Raw:
    """Returns the schema, with its internal references changed to start at `pointer`."""
    tree = read_schema(text)
    for node, _, base in tree.subschemas:
        if not base and re.match("#(/|$)", str(node.get("$ref"))):
            node["$ref"] = pointer + node["$ref"][1:]
    return msgspec.Raw(_EXACT.encode(tree.root))


def _component_name(event_type: EventType, taken: Container[str]) -> str:
    """Returns an unused name for the type's schema. OpenAPI forbids some characters of types."""
    name = re.sub("[^A-Za-z0-9._-]", "-", event_type.name)
    if name != event_type.name:
        name += f".{event_type.pk}"
        while name in taken:
            name += "_"
    return name
