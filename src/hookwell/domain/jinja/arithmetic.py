"""Arithmetic in filters and templates. It is decimal and exact, so 19.99 * 100 is 1999.

A result that has no exact decimal form, such as 1 / 3, is a 64-bit float. So is any result that is
computed from it.
"""

import decimal
import math
import operator
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any

from hookwell.domain.jinja.errors import SourceError
from hookwell.domain.jinja.values import Computed, Number, as_text, is_absent, kind_of, number_in

Operation = Callable[[Any, Any], Any]

_MAX_DIGITS = 4000  # Python refuses to write an integer of over 4,300
_EXACT = decimal.Context(prec=200, traps=[decimal.Inexact, decimal.InvalidOperation])
_ROUNDING = decimal.Context(prec=_MAX_DIGITS)
_DIGITS_OF_A_FLOAT = 15
_ROUNDING_METHODS = {
    "common": decimal.ROUND_HALF_EVEN,
    "floor": decimal.ROUND_FLOOR,
    "ceil": decimal.ROUND_CEILING,
}


class _Approximate(Computed):
    __slots__ = ()


def number(value: object) -> Number:
    found = int(value) if isinstance(value, bool) else number_in(value)
    if found is not None:
        return found
    if isinstance(value, str):
        raise SourceError("this text is not a number")
    raise SourceError(f"a number is needed here, not {kind_of(value)}")


def integer(value: object) -> int:
    """Converts a value to an integer by dropping its fraction."""
    found = number(value)
    if isinstance(found, Decimal) and found.adjusted() > _MAX_DIGITS:
        raise OverflowError
    return int(found)


def add(left: Any, right: Any) -> Any:
    """Adds numbers, or joins two texts or two lists. Text is never converted to a number here."""
    if type(left) is list and type(right) is list:
        return left + right
    if not (isinstance(left, str) or isinstance(right, str)):
        return _calculate(operator.add, left, right)
    if all(isinstance(one, str) or is_absent(one) for one in (left, right)):
        return as_text(left) + as_text(right)
    raise SourceError(
        f"+ cannot be used on {kind_of(left)} and {kind_of(right)}. "
        "Join texts with ~, or turn text into a number with |float"
    )


def multiply(left: Any, right: Any) -> Any:
    if any(isinstance(one, (str, list)) and number_in(one) is None for one in (left, right)):
        return repeat(left, right)
    return _calculate(operator.mul, left, right)


def repeat(left: Any, right: Any) -> Any:
    repeated, times = (left, right) if isinstance(left, (str, list)) else (right, left)
    if not isinstance(times, Number) or times != integer(times):
        raise SourceError(f"* cannot be used on {kind_of(left)} and {kind_of(right)}")
    return repeated * int(times)


def negate(value: object) -> Number:
    return _calculate(operator.sub, 0, value)


def rounded(value: object, precision: object = 0, method: object = "common") -> Number:
    if (rounding := _ROUNDING_METHODS.get(as_text(method))) is None:
        raise SourceError('the method of rounding is "common", "floor" or "ceil"')
    found, places = number(value), integer(precision or 0)
    exact = Decimal(found)
    if method == "common" and len(exact.as_tuple().digits) <= _DIGITS_OF_A_FLOAT:
        exact = Decimal(float(exact))  # to round halves as Python and Jinja do
    result = exact.quantize(Decimal(1).scaleb(-places), rounding, _ROUNDING)
    return int(result) if isinstance(found, int) else Computed(result)


def _power(left: Any, right: Any) -> Number:
    base, exponent = number(left), number(right)
    if isinstance(base, int) and isinstance(exponent, int) and exponent >= 0:
        if abs(base) > 1 and exponent * math.log10(abs(base)) > _MAX_DIGITS:
            raise OverflowError
        return int(base**exponent)
    if isinstance(exponent, int):  # a negative power of an integer has a fraction
        return _calculate(operator.pow, Computed(base) if isinstance(base, int) else base, exponent)
    return _approximately(math.pow, base, exponent)


def _calculate(operation: Operation, left: Any, right: Any) -> Number:
    first, second = number(left), number(right)
    if isinstance(first, int) and isinstance(second, int) and operation is not operator.truediv:
        return int(operation(first, second))
    if not (isinstance(first, _Approximate) or isinstance(second, _Approximate)):
        with suppress(decimal.DecimalException), decimal.localcontext(_EXACT):
            if (result := operation(Decimal(first), Decimal(second))).is_finite():
                return Computed(result)
    return _approximately(operation, first, second)


def _approximately(operation: Operation, left: Number, right: Number) -> Number:
    if not math.isfinite(result := operation(float(left), float(right))):
        raise OverflowError
    return _Approximate(repr(result))


def _floor_and_remainder(left: Any, right: Any) -> tuple[Any, Any]:
    """Divides rounding down, as integers and floats do. `Decimal` would round toward zero."""
    quotient, remainder = divmod(left, right)
    if remainder and (remainder < 0) != (right < 0):
        return quotient - 1, remainder + right
    return quotient, remainder


OPERATORS: dict[str, Operation] = {
    "+": add,
    "-": partial(_calculate, operator.sub),
    "*": multiply,
    "/": partial(_calculate, operator.truediv),
    "//": partial(_calculate, lambda left, right: _floor_and_remainder(left, right)[0]),
    "%": partial(_calculate, lambda left, right: _floor_and_remainder(left, right)[1]),
    "**": _power,
}
