"""The one rule for how values compare. Operators, tests and sorting all follow it."""

import operator
from collections.abc import Callable, Hashable
from typing import Any

from hookwell.domain.jinja.values import MISSING, number_in

Comparison = Callable[[Any, Any], bool]

# The order in which `sort` puts values of different kinds.
_MISSING, _NULL, _BOOLEAN, _NUMBER, _TEXT, _LIST, _OBJECT = range(7)


def equal(left: Any, right: Any) -> bool:
    """Converts nothing: "1", 1 and true all differ, as do null and a missing value."""
    return left == right and equality_key(left) == equality_key(right)


def equality_key(value: Any) -> Hashable:
    """The same for equal values. Python alone would take True for 1, at any depth."""
    if type(value) is list:
        return _LIST, tuple(map(equality_key, value))
    if type(value) is dict:
        return _OBJECT, frozenset((name, equality_key(one)) for name, one in value.items())
    return isinstance(value, bool), value


def is_in(value: Any, container: Any) -> bool:
    """Converts nothing either, and nothing is in a value that is no text, list or object."""
    if isinstance(value, str):
        return isinstance(container, (str, list, dict)) and value in container
    return isinstance(container, (list, dict)) and any(equal(value, one) for one in container)


def sort_key(value: Any, case_sensitive: bool = True) -> tuple[int, Any]:
    """A value's kind, and its place among those of that kind."""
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


def _ordering(holds: Comparison) -> Comparison:
    """Only two numbers, two other texts or two lists have an order."""

    def between(left: tuple[int, Any], right: tuple[int, Any]) -> bool:
        if left[0] != right[0] or left[0] not in (_NUMBER, _TEXT, _LIST):
            return False
        if left[0] != _LIST:
            return holds(left[1], right[1])
        for one, other in zip(left[1], right[1], strict=False):
            if one != other:
                return between(one, other)
        return holds(len(left[1]), len(right[1]))

    def compare(left: Any, right: Any) -> bool:
        if type(left) is int and type(right) is int:  # the most common case, and so a shortcut
            return holds(left, right)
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
