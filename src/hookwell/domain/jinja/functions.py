"""Jinja's built-in filters, which follow a |, and its tests, which follow `is`.

Do not rename parameters. Their names are part of the language, as in `truncate(length=80)`.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial, reduce
from typing import Any
from urllib.parse import quote

import msgspec

from hookwell.domain.errors import quoted
from hookwell.domain.jinja import arithmetic, comparison, formatting
from hookwell.domain.jinja.errors import SourceError
from hookwell.domain.jinja.values import (
    MISSING,
    Computed,
    Json,
    Number,
    as_json,
    as_text,
    element_of,
    elements_of,
    is_absent,
    kind_of,
)

Function = Callable[..., Any]

_MAX_INDENT = 8
_WORD = re.compile(r"[^-\s({\[<]+")
_LOOSE_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,9})?")


def path_of(attribute: Any) -> list[Any]:
    """Splits an argument such as "customer.emails.0" into its steps."""
    if not isinstance(attribute, str):
        return [] if is_absent(attribute) else [attribute]
    return [int(one) if one.isascii() and one.isdigit() else one for one in attribute.split(".")]


def named_in_source(noun: str, name: str, offset: int | None = None) -> Function:
    """Returns the Jinja filter or test with this name. `noun` is "filter" or "test".

    The name must come from the source and not from the event, because the error quotes it.
    """
    if (function := (FILTERS if noun == "filter" else TESTS).get(name)) is None:
        hint = ". Write == null" if name == "null" else ""
        raise SourceError(f"there is no {noun} {quoted(name)}{hint}", offset)
    return function


def _reader(attribute: Any) -> Callable[[Any], Any]:
    path = path_of(attribute)
    return lambda value: reduce(element_of, path, value)


def _named(functions: dict[str, Function], name: Any, noun: str) -> Function:
    if (function := functions.get(as_text(name))) is None:
        raise SourceError(f"there is no such {noun}")
    return function


# Text


def _changing_text(change: Callable[[str], str]) -> Function:
    return lambda value: (Json if type(value) is Json else str)(change(as_text(value)))


def _title(value: Any) -> str:
    return _WORD.sub(lambda word: word[0][:1].upper() + word[0][1:].lower(), as_text(value))


def _trim(value: Any, chars: Any = None) -> Any:
    unwanted = None if is_absent(chars) else as_text(chars)
    return _changing_text(lambda text: text.strip(unwanted))(value)


def _replace(value: Any, old: Any, new: Any, count: Any = None) -> str:
    limit = -1 if is_absent(count) else arithmetic.integer(count)
    return str(as_text(value)).replace(as_text(old), as_text(new), limit)


def _split(value: Any, sep: Any = None, maxsplit: Any = None) -> list[str]:
    text, limit = str(as_text(value)), -1 if is_absent(maxsplit) else arithmetic.integer(maxsplit)
    if sep == "":
        return ["", *text, ""]
    return text.split(None if is_absent(sep) else as_text(sep), limit)


def _truncate(
    value: Any, length: Any = 255, killwords: Any = False, end: Any = "...", leeway: Any = 5
) -> str:
    text, ending, limit = as_text(value), as_text(end), arithmetic.integer(length)
    if len(text) <= limit + arithmetic.integer(leeway):
        return text
    if limit < len(ending):
        raise SourceError("the length is less than that of the ending")
    kept = text[: limit - len(ending)]
    return (kept if killwords else kept.rsplit(" ", 1)[0]) + ending


def _urlencode(value: Any) -> str:
    if type(value) is not dict:
        return quote(as_text(value)).replace("~", "%7E")
    pairs = [(name, as_text(one)) for name, one in value.items() if not is_absent(one)]
    return "&".join(f"{_urlencode(name)}={_urlencode(text)}" for name, text in pairs)


def _to_json(value: Any, indent: Any = None) -> Json:
    spaces = -1 if is_absent(indent) else min(arithmetic.integer(indent), _MAX_INDENT)
    return Json(msgspec.json.format(as_json(value), indent=spaces).decode())


# Numbers


def _converted(convert: Callable[[Any], Number], value: Any, default: Any) -> Any:
    if isinstance(value, str) and _LOOSE_NUMBER.fullmatch(value.strip()):
        value = Computed(value)
    try:
        return convert(0 if is_absent(value) and default is MISSING else value)
    except SourceError:
        if default is MISSING:
            raise
        return default


def _int(value: Any, default: Any = MISSING, base: Any = 10) -> Any:
    def in_base(text: str) -> int:
        try:
            return int(text, arithmetic.integer(base))
        except ValueError:
            raise SourceError("this text is not a number") from None

    if isinstance(value, str) and base != 10:
        return _converted(lambda _: in_base(value), value, default)
    return _converted(arithmetic.integer, value, default)


def _float(value: Any, default: Any = MISSING) -> Any:
    return _converted(lambda one: Computed(arithmetic.number(one)), value, default)


def _abs(value: Any) -> Number:
    number = arithmetic.number(value)
    return arithmetic.negate(number) if number < 0 else number


def _sum(value: Any, attribute: Any = None, start: Any = 0) -> Any:
    terms = [one for one in map(_reader(attribute), elements_of(value)) if not is_absent(one)]
    return reduce(arithmetic.add, map(arithmetic.number, terms), start)


def _leaves_remainder(value: Any, divisor: Any, remainder: int) -> bool:
    are_numbers = isinstance(value, Number) and isinstance(divisor, Number)
    return are_numbers and arithmetic.OPERATORS["%"](value, divisor) == remainder


# Lists and objects


def _default(value: Any, default_value: Any = "", boolean: Any = False) -> Any:
    return default_value if value is MISSING or (boolean and not value) else value


def _length(value: Any) -> int:
    return len(value if isinstance(value, (str, dict)) else elements_of(value))


def _items(value: Any) -> list[list[Any]]:
    if type(value) is not dict and not is_absent(value):
        raise SourceError(f"an object is needed here, not {kind_of(value)}")
    return [[name, one] for name, one in (value or {}).items()]


def _join(value: Any, d: Any = "", attribute: Any = None) -> str:
    return str(as_text(d).join(map(as_text, map(_reader(attribute), elements_of(value)))))


def _reverse(value: Any) -> Any:
    if is_absent(value):
        return value
    return (value if isinstance(value, str) else elements_of(value))[::-1]


def _sort(
    value: Any, reverse: Any = False, case_sensitive: Any = False, attribute: Any = None
) -> Any:
    names = attribute.split(",") if isinstance(attribute, str) else []
    readers = [_reader(name.strip()) for name in names if name] or [_reader(attribute)]
    return sorted(
        elements_of(value),
        key=lambda one: [comparison.sort_key(read(one), case_sensitive) for read in readers],
        reverse=bool(reverse),
    )


def _dictsort(
    value: Any, case_sensitive: Any = False, by: Any = "key", reverse: Any = False
) -> Any:
    return _sort(_items(value), reverse, case_sensitive, attribute=int(by == "value"))


def _extreme(
    choose: Function, value: Any, case_sensitive: Any = False, attribute: Any = None
) -> Any:
    read = _reader(attribute)
    present = [one for one in elements_of(value) if not is_absent(read(one))]
    return choose(
        present, key=lambda one: comparison.sort_key(read(one), case_sensitive), default=MISSING
    )


def _unique(value: Any, case_sensitive: Any = False, attribute: Any = None) -> list[Any]:
    read, first = _reader(attribute), dict[object, Any]()
    for one in elements_of(value):
        key = read(one)
        is_folded = isinstance(key, str) and not case_sensitive
        first.setdefault(comparison.equality_key(key.lower() if is_folded else key), one)
    return list(first.values())


def _map(value: Any, /, *arguments: Any, **named: Any) -> list[Any]:
    if arguments:
        function = _named(FILTERS, arguments[0], "filter")
        return [function(one, *arguments[1:], **named) for one in elements_of(value)]
    if "attribute" not in named or named.keys() - {"attribute", "default"}:
        raise SourceError('write map(attribute="name"), or name a filter as in map("upper")')
    read, default = _reader(named["attribute"]), named.get("default", MISSING)
    return [_default(read(one), default) for one in elements_of(value)]


def _by_attribute(wanted: bool, value: Any, attribute: Any, test: Any = None, *rest: Any) -> Any:
    read, passes = _reader(attribute), bool if test is None else _named(TESTS, test, "test")
    return [one for one in elements_of(value) if passes(read(one), *rest) is wanted]


def _by_value(wanted: bool, value: Any, test: Any = None, *rest: Any) -> Any:
    return _by_attribute(wanted, value, None, test, *rest)


FILTERS: dict[str, Function] = {
    "abs": _abs,
    "capitalize": _changing_text(str.capitalize),
    "count": _length,
    "date": formatting.date,
    "default": _default,
    "dictsort": _dictsort,
    "first": lambda value: element_of(elements_of(value), 0),
    "float": _float,
    "format": formatting.printf,
    "int": _int,
    "items": _items,
    "join": _join,
    "last": lambda value: element_of(elements_of(value), -1),
    "length": _length,
    "list": elements_of,
    "lower": _changing_text(str.lower),
    "map": _map,
    "max": partial(_extreme, max),
    "min": partial(_extreme, min),
    "reject": partial(_by_value, False),
    "rejectattr": partial(_by_attribute, False),
    "replace": _replace,
    "reverse": _reverse,
    "round": arithmetic.rounded,
    "select": partial(_by_value, True),
    "selectattr": partial(_by_attribute, True),
    "sort": _sort,
    "split": _split,
    "string": as_text,
    "sum": _sum,
    "title": _title,
    "tojson": _to_json,
    "trim": _trim,
    "truncate": _truncate,
    "unique": _unique,
    "upper": _changing_text(str.upper),
    "urlencode": _urlencode,
}

_OPERATOR_OF_TEST = {
    "eq": "==",
    "equalto": "==",
    "ne": "!=",
    "le": "<=",
    "ge": ">=",
    "lt": "<",
    "lessthan": "<",
    "gt": ">",
    "greaterthan": ">",
    "sameas": "==",
}
# Besides the tests in `vocabulary.py`, this has other names that Jinja users pass to `select`.
TESTS: dict[str, Function] = {
    **comparison.OPERATORS,
    **{name: comparison.OPERATORS[sign] for name, sign in _OPERATOR_OF_TEST.items()},
    "boolean": lambda value: isinstance(value, bool),
    "defined": lambda value: value is not MISSING,
    "divisibleby": lambda value, num: _leaves_remainder(value, num, 0),
    "endingwith": lambda value, end: as_text(value).endswith(as_text(end)),
    "even": lambda value: _leaves_remainder(value, 2, 0),
    "false": lambda value: value is False,
    "float": lambda value: isinstance(value, Decimal),
    "int": lambda value: type(value) is int,
    "integer": lambda value: type(value) is int,
    "iterable": lambda value: isinstance(value, (str, list, dict)),
    "lower": lambda value: as_text(value).islower(),
    "mapping": lambda value: type(value) is dict,
    "none": lambda value: value is None,
    "number": lambda value: isinstance(value, Number),
    "odd": lambda value: _leaves_remainder(value, 2, 1),
    "sequence": lambda value: type(value) is list,
    "startingwith": lambda value, start: as_text(value).startswith(as_text(start)),
    "string": lambda value: isinstance(value, str),
    "true": lambda value: value is True,
    "undefined": lambda value: value is MISSING,
    "upper": lambda value: as_text(value).isupper(),
}
