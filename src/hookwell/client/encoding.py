"""An application's values as JSON."""

import json
from collections.abc import Callable, Mapping
from datetime import datetime, timezone
from decimal import Decimal
from typing import Any

import msgspec

# msgspec would write a Decimal NaN as a string, and bytes as base64, without a word.
_LEFT_AS_THEY_ARE = (Decimal, bytes, bytearray, memoryview)


def encode_data(value: object, convert: Callable[[Any], object] | None = None) -> bytes:
    """Compact JSON. Raises TypeError or ValueError for what JSON cannot say, such as NaN.

    A Decimal becomes a string, as in pydantic and Django, so that no receiver's parser rounds it.
    A `msgspec.Raw` is taken to be JSON already, and is left as it is.
    `convert` takes the place of `as_builtin`.
    """
    if isinstance(value, msgspec.Raw):
        return bytes(value)
    hook = convert or as_builtin
    plain = msgspec.to_builtins(value, builtin_types=_LEFT_AS_THEY_ARE, enc_hook=hook)
    return _ENCODER.encode(plain).encode()


def format_time(moment: datetime) -> str:
    """RFC 3339, in UTC."""
    if moment.utcoffset() is None:
        raise ValueError(f"{moment} has no time zone. Give one, as in datetime.now(UTC).")
    return moment.astimezone(timezone.utc).isoformat().removesuffix("+00:00") + "Z"


def as_builtin(value: Any) -> object:
    """For the types that msgspec does not know."""
    if hasattr(value, "model_dump"):
        # In JSON mode pydantic may have turned a NaN into null or a string already.
        refuse_non_finite(value.model_dump())
        return value.model_dump(mode="json", by_alias=True)
    if hasattr(value, "__fields_set__"):  # a model of pydantic 1
        fields = value.dict(by_alias=True)
        return fields.get("__root__", fields)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, float):
        return float(value)
    raise _no_json_form(value)


def refuse_non_finite(value: object) -> None:
    if isinstance(value, float | Decimal) and not Decimal(value).is_finite():
        raise ValueError(f"JSON has no {value}.")
    if isinstance(value, dict | list | tuple | set | frozenset):
        for item in value.values() if isinstance(value, dict) else value:
            refuse_non_finite(item)


def _decimal_text(value: object) -> str:
    if not isinstance(value, Decimal):
        raise _no_json_form(value)
    refuse_non_finite(value)
    return str(value)


def _no_json_form(value: object) -> TypeError:
    return TypeError(f"A value of type {type(value).__name__} cannot be sent as JSON.")


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_decimal_text
)
