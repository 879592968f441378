"""The JSON Schemas of event types."""

from decimal import Decimal
from typing import Any

import jsonschema_rs
import msgspec

from hookwell.domain.errors import Invalid
from hookwell.domain.events import MAX_DEPTH, depth_of, too_deep

_MAX_SHOWN = 200
# Floats would call 1.10 no multiple of 0.01.
_EXACT = msgspec.json.Decoder(float_hook=Decimal)


class Schema:
    def __init__(self, text: str) -> None:
        try:
            # The mask keeps an event's data out of messages, which outlive an erasure in logs.
            self._validator = jsonschema_rs.validator_for(
                _EXACT.decode(text), offline=True, mask="the value"
            )
        except jsonschema_rs.ValidationError as error:
            raise Invalid(
                f"The schema is not valid {_explain('schema', error)}", "schema"
            ) from None
        except ValueError as error:
            raise Invalid(f"The schema is not valid: {_shown(str(error))}.", "schema") from None

    def check(self, data: bytes, field: str) -> None:
        try:
            self._validator.validate(_EXACT.decode(data))
        except jsonschema_rs.ValidationError as error:
            raise Invalid(
                f"This breaks its event type's schema {_explain(field, error)}", _path(field, error)
            ) from None
        except (ArithmeticError, ValueError):
            raise Invalid("This has a number too large to check against a schema.", field) from None


def as_stored(value: Any, field: str) -> str:
    text = msgspec.json.encode(value)
    if depth_of(text) > MAX_DEPTH:
        raise too_deep(field)
    return text.decode()


def _explain(root: str, error: jsonschema_rs.ValidationError) -> str:
    return f"at {_path(root, error)}: {_shown(error.message)}."


def _path(root: str, error: jsonschema_rs.ValidationError) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.instance_path)
    return _shown(root + "".join(steps))


def _shown(text: str) -> str:
    short = text if len(text) <= _MAX_SHOWN else text[: _MAX_SHOWN - 3] + "..."
    return "".join(one if one.isprintable() else ascii(one)[1:-1] for one in short)
