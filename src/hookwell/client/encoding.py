"""Encodes an application's values, such as dataclasses and pydantic models, as JSON."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import datetime, timezone
from decimal import Decimal
from typing import Any

import msgspec

# These types are kept from msgspec, which would silently write a Decimal NaN as a string and bytes
# as base64.
_NOT_CONVERTED = (Decimal, bytes, bytearray, memoryview)


def encode_data(
    value: object, convert: Callable[[Any], object] | None = None, name: str = "data"
) -> bytes:
    """Returns `value` as compact JSON.

    A Decimal becomes a string, as in pydantic and Django, so that no receiver's parser rounds it. A
    `msgspec.Raw` is already JSON, and is returned unchanged. `convert` replaces `as_builtin` as the
    converter for unknown types.

    Raises TypeError or ValueError, with the field's path, for a value that JSON cannot represent.
    """
    if isinstance(value, msgspec.Raw):
        return bytes(value)
    hook = convert or as_builtin
    try:
        return _encode(value, hook)
    except (TypeError, ValueError) as error:
        path, cause = _find_bad_part(value, hook, name, error)
        kind = TypeError if isinstance(cause, TypeError) else ValueError
        raise kind(f"{path}: {cause}") from None


def _encode(value: object, hook: Callable[[Any], object]) -> bytes:
    plain = msgspec.to_builtins(value, builtin_types=_NOT_CONVERTED, enc_hook=hook)
    return _ENCODER.encode(plain).encode()


def _find_bad_part(
    value: object, hook: Callable[[Any], object], path: str, error: Exception
) -> tuple[str, Exception]:
    """Returns the path and error of the part that cannot be encoded. The encoders give no path."""
    for step, part in _parts(value, hook):
        try:
            _encode(part, hook)
        except (TypeError, ValueError) as its_error:
            return _find_bad_part(part, hook, path + step, its_error)
    return path, error


def _parts(value: Any, hook: Callable[[Any], object]) -> list[tuple[str, object]]:
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif not isinstance(value, dict | list | tuple):
        with suppress(TypeError, ValueError):
            value = hook(value)
    if isinstance(value, dict):
        return [(f".{name}", part) for name, part in value.items()]
    if isinstance(value, list | tuple):
        return [(f"[{index}]", part) for index, part in enumerate(value)]
    return []


def format_time(moment: datetime) -> str:
    """Returns the time in RFC 3339 format, in UTC."""
    if moment.utcoffset() is None:
        raise ValueError(
            f"{moment} has no time zone. Use an aware datetime, such as datetime.now(UTC)."
        )
    return moment.astimezone(timezone.utc).isoformat().removesuffix("+00:00") + "Z"


def as_builtin(value: Any) -> object:
    """Converts a value of a type that msgspec does not know to built-in types."""
    if hasattr(value, "model_dump"):
        # Check the Python values first, because pydantic's JSON mode may turn a NaN into null or a
        # string.
        reject_non_finite(value.model_dump())
        return value.model_dump(mode="json", by_alias=True)
    if hasattr(value, "__fields_set__"):  # A pydantic 1 model.
        members = value.dict(by_alias=True)
        return members.get("__root__", members)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, float):
        return float(value)
    raise _unsupported_type(value)


def reject_non_finite(value: object) -> None:
    if isinstance(value, float | Decimal) and not Decimal(value).is_finite():
        raise ValueError(f"{value} is not allowed in JSON.")
    if isinstance(value, dict | list | tuple | set | frozenset):
        for item in value.values() if isinstance(value, dict) else value:
            reject_non_finite(item)


def _decimal_text(value: object) -> str:
    if not isinstance(value, Decimal):
        raise _unsupported_type(value)
    reject_non_finite(value)
    return str(value)


def _unsupported_type(value: object) -> TypeError:
    return TypeError(f"A value of type {type(value).__name__} cannot be sent as JSON.")


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_decimal_text
)
