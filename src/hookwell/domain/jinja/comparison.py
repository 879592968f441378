"""Defines how values compare. Operators, tests and sorting all use these functions."""

import operator
from collections.abc import Callable, Hashable
from typing import Any

from hookwell.domain.jinja.values import MISSING, number_in

Comparison = Callable[[Any, Any], bool]

# The order in which `sort` puts values of different kinds.
_MISSING, _NULL, _BOOLEAN, _NUMBER, _TEXT, _LIST, _OBJECT = range(7)


def equal(left: Any, right: Any) -> bool:
    """Compares without converting: "1", 1 and true all differ, as do null and a missing value."""
    return left == right and equality_key(left) == equality_key(right)


def equality_key(value: Any) -> Hashable:
    """Returns a key that only equal values share. In Python, True equals 1 at any depth."""
    if type(value) is list:
        return _LIST, tuple(map(equality_key, value))
    if type(value) is dict:
        return _OBJECT, frozenset((name, equality_key(one)) for name, one in value.items())
    return isinstance(value, bool), value


def is_in(value: Any, container: Any) -> bool:
    """Tests membership without converting. Only text, lists and objects contain anything."""
    if isinstance(value, str):
        return isinstance(container, (str, list, dict)) and value in container
    return isinstance(container, (list, dict)) and any(equal(value, one) for one in container)


def sort_key(value: Any, case_sensitive: bool = True) -> tuple[int, Any]:
    """Returns the value's kind, and its place among the values of that kind."""
    if (number := number_in(value)) is not None:
        return _NUMBER, number
    if isinstance(value, str):
        return _TEXT, value if case_sensitive else value.casefold()
    if isinstance(value, bool):
        return _BOOLEAN, value
    if isinstance(value, list):
        return _LIST, [sort_key(one, case_sensitive) for one in value]
    if isinstance(value, dict):
        return _OBJECT, [sort_key(list(field), case_sensitive) for field in value.items()]
    return _MISSING if value is MISSING else _NULL, 0


def _ordering(is_true: Comparison) -> Comparison:
    """Returns an operator such as `<`.

    The operator is false unless both sides are numbers, both are non-numeric text, or both are
    lists.
    """

    def between(left: tuple[int, Any], right: tuple[int, Any]) -> bool:
        if left[0] != right[0] or left[0] not in (_NUMBER, _TEXT, _LIST):
            return False
        if left[0] != _LIST:
            return is_true(left[1], right[1])
        for one, other in zip(left[1], right[1], strict=False):
            if one != other:
                return between(one, other)
        return is_true(len(left[1]), len(right[1]))

    def compare(left: Any, right: Any) -> bool:
        if type(left) is int and type(right) is int:  # a shortcut for the most common case
            return is_true(left, right)
        return between(sort_key(left), sort_key(right))

    return compare


OPERATORS: dict[str, Comparison] = {
    "==": equal,
    "!=": lambda left, right: not equal(left, right),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "in": is_in,
    "not in": lambda left, right: not is_in(left, right),
}
