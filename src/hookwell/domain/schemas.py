"""The JSON Schemas of event types."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import Any

import jsonschema_rs
import msgspec

from hookwell.domain.errors import Invalid
from hookwell.domain.events import MAX_DEPTH, depth_of, too_deep

_MAX_SHOWN = 200
_BREAKS = "This breaks its event type's schema"
# Floats would call 1.10 no multiple of 0.01.
_EXACT = msgspec.json.Decoder(float_hook=Decimal)
_HOLD_VALUES = ("const", "default", "enum", "example", "examples")
_HOLD_NAMED_SCHEMAS = (
    "properties",
    "patternProperties",
    "dependentSchemas",
    "$defs",
    "definitions",
)


class Schema:
    def __init__(self, text: str) -> None:
        schema = _EXACT.decode(text)
        try:
            self._judge = _compile(schema)
        except jsonschema_rs.ValidationError as error:
            raise Invalid(
                f"The schema is not valid {_explain('schema', error)}", "schema"
            ) from None
        except ValueError as error:
            raise Invalid(f"The schema is not valid: {_shown(str(error))}.", "schema") from None
        self._explainer = _compile(True)
        with suppress(ValueError):  # a reference into an alternative no longer holds
            self._explainer = _compile(rewritten(schema, _with_silent_alternatives))

    def check(self, data: bytes, field: str) -> None:
        try:
            value = _EXACT.decode(data)
            if self._judge.is_valid(value):
                return
            self._explainer.validate(value)
        except jsonschema_rs.ValidationError as error:
            raise Invalid(f"{_BREAKS} {_explain(field, error)}", _path(field, error)) from None
        except (ArithmeticError, ValueError):
            raise Invalid("This has a number too large to check against a schema.", field) from None
        raise Invalid(f"{_BREAKS}.", field)


def rewritten(
    schema: Any,
    change: Callable[[dict[str, Any]], dict[str, Any]],
    leave: Callable[[dict[str, Any]], bool] = lambda schema: False,
) -> Any:
    """With each schema in it changed, from the inside out, but for those to be left whole."""
    if isinstance(schema, list):
        return [rewritten(one, change, leave) for one in schema]
    if not isinstance(schema, dict) or leave(schema):
        return schema
    parts = {}
    for keyword, value in schema.items():
        if keyword in _HOLD_NAMED_SCHEMAS and isinstance(value, dict):
            parts[keyword] = {name: rewritten(one, change, leave) for name, one in value.items()}
        else:
            parts[keyword] = value if keyword in _HOLD_VALUES else rewritten(value, change, leave)
    return change(parts)


def _compile(schema: Any) -> jsonschema_rs.Validator:
    # The mask keeps an event's data out of messages, which outlive an erasure in logs.
    return jsonschema_rs.validator_for(schema, offline=True, mask="the value")


def _with_silent_alternatives(schema: dict[str, Any]) -> dict[str, Any]:
    """Saying why each alternative failed takes gigabytes for a small tree. `if` says nothing."""
    for keyword in ("anyOf", "oneOf"):
        if isinstance(schema.get(keyword), list):
            silent = {"if": {keyword: schema.pop(keyword)}, "else": False}
            schema["allOf"] = [*schema.get("allOf", ()), silent]
    return schema


def as_stored(value: Any, field: str) -> str:
    text = msgspec.json.encode(value)
    if depth_of(text) > MAX_DEPTH:
        raise too_deep(field)
    return text.decode()


def _explain(root: str, error: jsonschema_rs.ValidationError) -> str:
    unfit = error.schema_path[-1:] == ["else"] and error.message.startswith("False schema")
    cause = "the value does not fit the alternatives there" if unfit else _shown(error.message)
    return f"at {_path(root, error)}: {cause}."


def _path(root: str, error: jsonschema_rs.ValidationError) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.instance_path)
    return _shown(root + "".join(steps))


def _shown(text: str) -> str:
    short = text if len(text) <= _MAX_SHOWN else text[: _MAX_SHOWN - 3] + "..."
    return "".join(one if one.isprintable() else ascii(one)[1:-1] for one in short)
