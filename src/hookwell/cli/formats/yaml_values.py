"""Parses YAML in the way that OpenAPI requires: version 1.2, with JSON's types and string keys.

PyYAML does the parsing, and this module builds the values. PyYAML's own loaders follow YAML 1.1, in
which `on` and `no` are booleans, `1:30` is 90 and dates are objects. YAML 1.2 loaders such as
ruamel.yaml would also change a schema: they read the postcode `02891` as 2891 and the key `1.10` as
1.1, and they round long decimals.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import yaml

from hookwell.domain.errors import quoted

MAX_DEPTH = 200
MAX_REPEATED = 16 * 1024 * 1024  # The most characters that all aliases together may expand to.

# Text copied from a web page often contains this character, which YAML does not treat as a space.
_NO_BREAK_SPACE = "\xa0"
_TAG = "tag:yaml.org,2002:"
_TAGS = {
    None,
    "!",
    *(_TAG + name for name in ("str", "int", "float", "bool", "null", "seq", "map")),
}
_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
# These stay strings. As numbers, postcodes and phone numbers would lose their first characters.
_LEADING_ZERO_OR_PLUS = re.compile(r"-?0[0-9]|\+[0-9]+\Z")
_INTEGER = re.compile(r"[-+]?[0-9]{1,1000}")
_OTHER_BASE = re.compile(r"0o[0-7]{1,1000}|0x[0-9a-fA-F]{1,16}")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]{1,9})?")


def parse_yaml(text: str) -> Any:
    """Returns the value of a YAML document. Raises ValueError with the line of any error."""
    try:
        return _ValueBuilder(yaml.parse(text, yaml.CSafeLoader)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        raise ValueError(f"line {line + 1:,}: {error.problem}.{_hint(text, line)}") from None
    except yaml.YAMLError as error:
        raise ValueError(f"{str(error).splitlines()[0]}.") from None


def _hint(text: str, line: int) -> str:
    """Returns advice on an error that is hard to see. The cause may be on the previous line."""
    lines = text.split("\n", line + 1)
    if re.match(" *\t", "".join(lines[line : line + 1])):
        return " Indent with spaces, not tabs."
    for number in range(max(line - 1, 0), min(line + 1, len(lines))):
        if lines[number].startswith("```"):
            return " Remove the ``` around the text."
        if _NO_BREAK_SPACE in lines[number]:
            return f" Line {number + 1:,} has a no-break space. Use plain spaces."
    return ""


class _ValueBuilder:
    """Builds a value from the parser's events, and limits its depth and its use of aliases."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Any, int]] = {}  # Each anchor's value and its expanded size.
        self._size = self._repeated = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if found is not None and getattr(event, "value", None) != "":
                    raise _error_at(event, "a second document begins")
                found = found or self._value(event, 0)
        return found

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag not in _TAGS:
            raise _error_at(event, f"the tag {quoted(event.tag)} has no equivalent in JSON")
        if depth > MAX_DEPTH:
            raise _error_at(event, "this is nested too deeply")
        before = self._size
        self._size += 2
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value)
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(one, depth + 1) for one in self._members()]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise _error_at(
                event, f"no anchor {quoted(event.anchor)} is complete before this alias"
            )
        value, size = self._anchors[event.anchor]
        self._size += size
        self._repeated += size
        if self._repeated > MAX_REPEATED:
            raise _error_at(event, f"aliases repeat more than {MAX_REPEATED // 2**20} MiB")
        return value

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._members():
            key = self._value(event, depth)
            name = event.value if isinstance(event, yaml.ScalarEvent) else key
            if not isinstance(name, str):
                raise _error_at(event, "a key must be text")
            if name.startswith(_NO_BREAK_SPACE) and not getattr(event, "style", None):
                raise _error_at(
                    event, "the line is indented with a no-break space. Use plain spaces"
                )
            if f":{_NO_BREAK_SPACE}" in name and not getattr(event, "style", None):
                raise _error_at(event, "a no-break space follows the colon. Use a plain space")
            if name in own:
                raise _error_at(event, f"{quoted(name)} is given twice")
            value = self._value(next(self._events), depth)
            # Merge keys are not part of YAML 1.2, but they are widely used.
            if name == "<<" and not getattr(event, "style", None):
                for source in value if isinstance(value, list) else [value]:
                    if not isinstance(source, dict):
                        raise _error_at(
                            event, "the value of << must be a mapping or a list of mappings"
                        )
                    for member in source:
                        merged.setdefault(member, source[member])
            else:
                own[name] = value
        return merged | own


def _scalar(event: Any) -> Any:
    text: str = event.value
    if event.tag in ("!", f"{_TAG}str") or (event.style and event.tag is None):
        return text
    if text in _WORDS:
        return _WORDS[text]
    if _LEADING_ZERO_OR_PLUS.match(text) and event.tag is None:
        return text
    if _INTEGER.fullmatch(text):
        return int(text)
    if _OTHER_BASE.fullmatch(text):
        return int(text, 0)
    return Decimal(text) if _DECIMAL.fullmatch(text) else text


def _error_at(event: Any, cause: str) -> ValueError:
    return ValueError(f"line {event.start_mark.line + 1:,}: {cause}.")
