"""Rewrites pydantic's schemas into the forms that client generators read correctly.

Each rule applies to the whole OpenAPI document, so a new model or field needs no extra work.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]

_NULL = {"type": "null"}
_REFERENCE = "#/components/schemas/"
# Without a format, generators choose 32 bits, which cannot store a month in milliseconds.
_FORMATS = {"integer": "int64", "number": "double"}
# Pydantic's names for some models, and the names that generated classes should have.
_NAMES = {
    r"Reply_list_(\w+)__": r"\1sReply",
    r"Reply_(\w+)_": r"\1Reply",
    r"ListReply_(\w+)_": r"\1Page",
    "EventOutcome": "Outcome",  # on the server, `Outcome` is the result of one attempt
}


def simplify(document: dict[str, Any]) -> None:
    models = document["components"]["schemas"]
    roots = list(models.values())
    for operations in document["paths"].values():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                _never_null(parameter["schema"])
                roots.append(parameter["schema"])
            for message in (operation.get("requestBody", {}), *operation["responses"].values()):
                for content in message.get("content", {}).values():
                    roots.append(content.setdefault("schema", {"type": "string"}))
    for root in roots:
        for schema in _inside_out(root):
            schema.pop("title", None)  # generators would name a type after each title
            _describe_default(schema)
            _widen_number(schema)
            _remove_union(schema)
            _keep_unset_fields_out(schema)
            if "$ref" in schema:
                schema["$ref"] = _REFERENCE + _plain_name(schema["$ref"].removeprefix(_REFERENCE))
    document["components"]["schemas"] = {
        _plain_name(name): models[name] for name in sorted(models, key=_plain_name)
    }


def _inside_out(schema: Schema) -> Iterator[Schema]:
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for one in (*inner, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(one, dict):
            yield from _inside_out(one)
    yield schema


def _never_null(schema: Schema) -> None:
    """Removes null from a parameter's types, because a query string cannot express it."""
    if _NULL in schema.get("anyOf", ()):
        schema["anyOf"].remove(_NULL)


def _describe_default(schema: Schema) -> None:
    """Moves the default into the description.

    Some generators make a field with a `default` required, and others always send it.
    """
    if (default := schema.pop("default", None)) not in (None, {}):
        sentences = [schema.get("description"), f"By default {json.dumps(default)}"]
        schema["description"] = ". ".join(filter(None, sentences))


def _widen_number(schema: Schema) -> None:
    if schema.get("type") in list(_FORMATS):
        schema.setdefault("format", _FORMATS[schema["type"]])


def _remove_union(schema: Schema) -> None:
    """Replaces `anyOf`, because generators for Go and Java turn a union into an unusable class.

    A union of one type and null becomes a list of types. A union of several types becomes "any".
    """
    choices = schema.get("anyOf", ())
    kinds = [one for one in choices if one != _NULL]
    if not choices or (len(kinds) == 1 and "$ref" in kinds[0]):
        return
    del schema["anyOf"]
    if len(kinds) == 1:
        schema |= kinds[0] | schema
        if _NULL in choices and "type" in schema:
            schema["type"] = [schema["type"], "null"]
            if "enum" in schema:
                schema["enum"] = [*schema["enum"], None]


def _keep_unset_fields_out(schema: Schema) -> None:
    """Adds hints that stop generated clients from sending fields that were not set.

    Without them, an edit of one field would clear others: oapi-codegen sends an unset field as
    null, and OpenAPI Generator sends an unset list or map as empty.
    """
    for name, field in schema.get("properties", {}).items():
        if name not in schema.get("required", ()):
            field["x-omitempty"] = True
            if field.get("type") in ("array", "object"):
                field["x-nullable"] = True


def _plain_name(name: str) -> str:
    for pattern, plain in _NAMES.items():
        if found := re.fullmatch(pattern, name):
            return found.expand(plain)
    return name
