"""Validates data against an event type's JSON Schema, and words the errors."""

import difflib
import threading
from contextlib import suppress
from decimal import Decimal

import jsonschema_rs
import msgspec

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.json_schema.errors import DataError, ErrorFinder, Steps
from hookwell.domain.json_schema.reading import read_schema, validator_of
from hookwell.domain.json_schema.tree import TYPE_NAMES

_MAX_SHOWN = 200
_USE_A_TYPE = f"Use one of {', '.join(TYPE_NAMES)}."
_MISMATCH = "This does not match its event type's schema"
# With floats, 1.10 would not be a multiple of 0.01.
_EXACT = msgspec.json.Decoder(float_hook=Decimal)
# Each level of alternatives costs a pass over the data, so large data is searched less deeply.
_SEARCHED_BYTES = 8 * 1024 * 1024
_MAX_PASSES = 512


class Schema:
    """A compiled schema. Creating one raises `Invalid` if the text is not a valid schema.

    Compiling and `error_for` are too slow to run on the event loop.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._finder: ErrorFinder | None = None
        self._making_finder = threading.Lock()
        try:
            self._validator = validator_of(text)
        except jsonschema_rs.ValidationError as error:
            place = _path("schema", tuple(error.instance_path))
            if hint := _wrong_type(error):
                raise Invalid(f"The schema is not valid at {place}: {hint}", "schema") from None
            raise _not_valid(f" at {place}: {_shown(error.message)}") from None
        except ArithmeticError:
            raise _not_valid(": a number in it is too large") from None
        except (ValueError, msgspec.DecodeError) as error:
            raise _not_valid(f": {_shown(str(error))}") from None

    def accepts(self, data: bytes) -> bool:
        try:
            return self._validator.is_valid(_EXACT.decode(data))
        except (ArithmeticError, ValueError):
            return False

    def error_for(self, data: bytes, field: str) -> Invalid:
        """Returns the error for data that the schema does not accept."""
        try:
            value = _EXACT.decode(data)
        except (ArithmeticError, ValueError):
            return Invalid("This has a number too large to check against a schema.", field)
        found = self._find_error(value, passes=min(_SEARCHED_BYTES // len(data), _MAX_PASSES))
        if found is None:
            return Invalid(f"{_MISMATCH}.", field)
        place = _path(field, found.steps)
        return Invalid(f"{_MISMATCH} at {place}: {_shown(found.cause)}.", place)

    def _find_error(self, value: object, passes: int) -> DataError | None:
        # If the schema is so unusual that the search fails, the data is still rejected, without a
        # place.
        with suppress(
            ValueError, LookupError, TypeError, RecursionError, jsonschema_rs.ReferencingError
        ):
            with self._making_finder:
                self._finder = self._finder or ErrorFinder(read_schema(self._text))
            return self._finder.find(value, passes)
        return None


def _wrong_type(error: jsonschema_rs.ValidationError) -> str | None:
    """Explains an invalid `type`, for which the validator has only a generic message."""
    if error.instance_path[-1:] != ["type"] or error.instance_path[-2:-1] == ["properties"]:
        return None
    for name in error.instance if isinstance(error.instance, list) else [error.instance]:
        if name is None:
            return 'null is not a type. Write "null" in quotation marks.'
        if isinstance(name, str) and name not in TYPE_NAMES:
            similar = difflib.get_close_matches(name[:20].lower(), TYPE_NAMES, n=1)
            hint = f'Did you mean "{similar[0]}"?' if similar else _USE_A_TYPE
            return f"{quoted(name)} is not a type. {hint}"
    return None


def _not_valid(cause: str) -> Invalid:
    return Invalid(f"The schema is not valid{cause}.", "schema")


def _path(root: str, steps: Steps) -> str:
    return _shown(
        root + "".join(f"[{one}]" if isinstance(one, int) else f".{one}" for one in steps)
    )


def _shown(text: str) -> str:
    short = text if len(text) <= _MAX_SHOWN else text[: _MAX_SHOWN - 3] + "..."
    return "".join(one if one.isprintable() else ascii(one)[1:-1] for one in short)
