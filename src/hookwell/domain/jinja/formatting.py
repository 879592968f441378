"""The filters `format` and `date`, which each fill in a pattern of % codes."""

import math
import re
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from hookwell.domain.jinja import arithmetic
from hookwell.domain.jinja.errors import SourceError
from hookwell.domain.jinja.values import MISSING, as_text, element_of, is_absent, number_in

_PRINTF_CODE = re.compile(r"%(?:\(([^)]*)\))?([-+ #0]*)([0-9]*)(\.[0-9]*)?[hlL]?(.?)", re.DOTALL)
_STRFTIME_CODE = re.compile(r"%(:z|[-_^]?.?)", re.DOTALL)
_STRFTIME_LETTERS = frozenset("aAbBcCdDeFgGhHIjklmMnpPrRStTuUVwWxXyYZ%")
_LEAP_SECOND = re.compile(r"(?<=[T ][0-9]{2}:[0-9]{2}:)60")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_PRINTF_LETTERS = frozenset("sdiouxXeEfFgGc")
_UNKNOWN_CODE = "a % in the format is followed by an unknown letter"
_TOO_FEW_VALUES = "the format has more % codes than it is given values"
PRINTF_USAGE = 'put a pattern with % codes before the |, as in "%.2f"|format(data.total)'


def printf(pattern: Any, /, *values: Any, **named: Any) -> str:
    unused = iter(values)

    def fill(code: re.Match[str]) -> str:
        name, flags, width, precision, letter = code.groups()
        if letter == "%":
            return "%"
        if letter not in _PRINTF_LETTERS:
            raise SourceError(_UNKNOWN_CODE)
        if name is not None:
            value = element_of(values[0] if values else named, name)
        elif (value := next(unused, unused)) is unused:
            raise SourceError(_TOO_FEW_VALUES)
        return _formatted(value, flags, width, precision or "", letter)

    return _PRINTF_CODE.sub(fill, as_text(pattern))


def check_printf(pattern: str, values: int) -> None:
    """Rejects a pattern that would always fail with this many values, or would ignore them all."""
    codes = [code for code in _PRINTF_CODE.finditer(pattern) if code[5] != "%"]
    if any(code[5] not in _PRINTF_LETTERS for code in codes):
        raise SourceError(_UNKNOWN_CODE)
    if sum(code[1] is None for code in codes) > values:
        raise SourceError(_TOO_FEW_VALUES)
    if values and not codes:
        raise SourceError(PRINTF_USAGE)


def _formatted(value: Any, flags: str, width: str, precision: str, letter: str) -> str:
    if letter == "s" and "0" in flags and type(value) is int:
        letter = "d"
    if letter == "s" or is_absent(value):
        return f"%{flags}{width}{precision}s" % as_text(value)
    if letter == "c" and isinstance(value, str):
        return f"%{flags}{width}c" % value
    code = f"%{flags}{width}{precision}{letter}"
    if letter in "eEgG":
        return code % float(arithmetic.number(value))
    if letter not in "fF":
        return code % arithmetic.integer(value)
    # Python's own %f would go through a float, and lose the digits of a long number.
    places = int(precision[1:] or 0) if precision else 6
    sign = "+" if "+" in flags else " " if " " in flags else ""
    layout = f"<{sign}" if "-" in flags else f"{sign}0" if "0" in flags else sign
    return format(Decimal(arithmetic.rounded(value, places)), f"{layout}{width}.{places}f")


def date(value: Any, format: Any = "%Y-%m-%d", tz: Any = MISSING) -> str:  # noqa: A002
    zone = _zone(as_text(tz))
    if is_absent(value) or value == "":
        return ""
    try:
        moment = _moment(value, zone)
    except OverflowError:
        raise SourceError("this time is out of range. Divide milliseconds by 1000") from None
    except (TypeError, ValueError):
        raise SourceError("this is neither an RFC 3339 time nor Unix seconds") from None
    return _STRFTIME_CODE.sub(lambda code: _part_of(moment, code[1]), as_text(format))


def _moment(value: Any, zone: tzinfo) -> datetime:
    if (seconds := number_in(value)) is not None:
        microseconds = arithmetic.integer(arithmetic.multiply(seconds, 1_000_000))
        return (_EPOCH + timedelta(microseconds=microseconds)).astimezone(zone)
    moment = datetime.fromisoformat(_LEAP_SECOND.sub("59", as_text(value).upper()))
    # A date alone, or a time without an offset, must not move to another day.
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SourceError('there is no such time zone. Give a name like "Europe/Berlin"') from None


def _part_of(moment: datetime, code: str) -> str:
    if code == "s":  # the C library's %s would assume the server's time zone
        return str(math.floor(moment.timestamp()))
    if code == ":z":  # Python supports this only from 3.12
        offset = moment.strftime("%z")
        return f"{offset[:3]}:{offset[3:5]}"
    if code not in ("f", "z") and code[-1:] not in _STRFTIME_LETTERS:
        raise SourceError(_UNKNOWN_CODE)
    return moment.strftime(f"%{code}")
