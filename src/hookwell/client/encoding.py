"""An application's values as JSON."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import datetime, timezone
from decimal import Decimal
from typing import Any

import msgspec

# msgspec would write a Decimal NaN as a string, and bytes as base64, without a word.
_NOT_CONVERTED = (Decimal, bytes, bytearray, memoryview)


def encode_data(
    value: object, convert: Callable[[Any], object] | None = None, name: str = "data"
) -> bytes:
    """Compact JSON. Raises TypeError or ValueError, naming the field, for what JSON cannot say.

    A Decimal becomes a string, as in pydantic and Django, so that no receiver's parser rounds it.
    A `msgspec.Raw` is taken to be JSON already, and is left as it is.
    `convert` takes the place of `as_builtin`.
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
    """Finds the part of a value that cannot be encoded, as neither encoder says where it is."""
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
    """RFC 3339, in UTC."""
    if moment.utcoffset() is None:
        raise ValueError(f"{moment} has no time zone. Give one, as in datetime.now(UTC).")
    return moment.astimezone(timezone.utc).isoformat().removesuffix("+00:00") + "Z"


def as_builtin(value: Any) -> object:
    """For the types that msgspec does not know."""
    if hasattr(value, "model_dump"):
        # In JSON mode pydantic may have turned a NaN into null or a string already.
        reject_non_finite(value.model_dump())
        return value.model_dump(mode="json", by_alias=True)
    if hasattr(value, "__fields_set__"):  # a model of pydantic 1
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
        raise ValueError(f"JSON has no {value}.")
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
