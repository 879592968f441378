"""Lays out any JSON as a few labelled lines of text.

Only the values that are shown are decoded, so numbers keep their digits and large data is cheap.
"""

import json
import re
from itertools import islice
from json.encoder import encode_basestring_ascii
from typing import NamedTuple

import msgspec

MAX_FIELDS = 20
MAX_LABEL = 100
MAX_VALUE = 500
_LEVELS = 5  # each is one more pass over the data; what lies deeper is shown as JSON
_SHORT_LIST_BYTES = 200

_OPEN_OBJECT, _QUOTE = b'{"'
_STRING = msgspec.json.Decoder(str)
_OBJECT = msgspec.json.Decoder(dict[str, msgspec.Raw])
_ARRAY = msgspec.json.Decoder(list[msgspec.Raw])
_ESCAPES = re.compile(r"((?:\\u[0-9a-fA-F]{4})+)|\\.")
_LINE_BREAK = re.compile("\r\n?|[\n\x85\u2028\u2029]")
# Controls, and the marks that would reorder the text around them.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_Node = tuple[str, memoryview]  # a value's path and JSON
_Members = dict[str, msgspec.Raw] | list[msgspec.Raw]


class Field(NamedTuple):
    label: str
    value: str


class Layout(NamedTuple):
    fields: list[Field]
    omitted: int  # members and items that have no field
    shortened: int  # fields whose value is cut


def lay_out(data: bytes, room: int) -> Layout:
    """`room` is for all labels and values as JSON in ASCII, the most that a service may count."""
    nodes, omitted = _spread(memoryview(data))
    fields, shortened = [], 0
    for path, view in nodes:
        text = _text_of(view)
        label, value = _label(path), cut(text, MAX_VALUE)
        size = len(encode_basestring_ascii(label + value))
        if size > room:
            omitted += 1
            continue
        room -= size
        fields.append(Field(label, value))
        shortened += value != text
    return Layout(fields, omitted, shortened)


def cut(text: str, limit: int) -> str:
    """To a number of UTF-16 units, in which an emoji counts twice."""
    if 2 * len(text) <= limit:
        return text
    units = text[: limit + 1].encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def one_line(text: str) -> str:
    """Never blank, as the services refuse that, and unable to pass for a further field."""
    if not text.isprintable():
        text = _UNSHOWABLE.sub("\ufffd", _LINE_BREAK.sub("↵", text).replace("\t", " "))
    return text if text.strip() else f'"{text}"'


def _spread(data: memoryview) -> tuple[list[_Node], int]:
    """Opens a level at a time, small values first, so that a long list hides nothing beside it."""
    nodes, omitted = [("", data)], 0
    for _ in range(_LEVELS):
        free = MAX_FIELDS - len(nodes)
        closed = {
            at: members
            for at, (_, view) in enumerate(nodes)
            if view[0] in b"{[" and (members := _members(view))
        }
        if not closed:
            break
        opened: dict[int, list[_Node]] = {}
        for at in sorted(closed, key=lambda at: len(closed[at])):
            if free or len(closed[at]) == 1:
                opened[at] = _first_children(nodes[at][0], closed[at], free + 1)
                free -= len(opened[at]) - 1
                omitted += len(closed[at]) - len(opened[at])
        nodes = [child for at, node in enumerate(nodes) for child in opened.get(at, [node])]
        if not free:
            break
    return nodes, omitted


def _members(view: memoryview) -> _Members | None:
    """None for what reads best in one line: a short list without objects."""
    if view[0] == _OPEN_OBJECT:
        return _OBJECT.decode(view)
    if len(view) > _SHORT_LIST_BYTES or _OPEN_OBJECT in bytes(view):
        return _ARRAY.decode(view)
    return None


def _first_children(path: str, members: _Members, count: int) -> list[_Node]:
    if isinstance(members, list):
        return [
            (f"{path or 'data'}[{at}]", memoryview(raw)) for at, raw in enumerate(members[:count])
        ]
    prefix = f"{path}." if path else ""
    return [
        (prefix + one_line(key[: MAX_LABEL + 1]), memoryview(raw))
        for key, raw in islice(members.items(), count)
    ]


def _label(path: str) -> str:
    """A long path loses its middle, as its end tells it from its neighbours."""
    if cut(path, MAX_LABEL) == path:
        return path or "data"
    return cut(path, MAX_LABEL // 2) + cut(path[::-1], MAX_LABEL // 2)[-2::-1]


def _text_of(view: memoryview) -> str:
    """A string's text or another value's JSON: all of it, or more than a field holds."""
    if view[0] == _QUOTE:
        return one_line(_STRING.decode(view)[: 2 * (MAX_VALUE + 1)])
    start = str(view[: 6 * (MAX_VALUE + 3)], "utf-8", "ignore")  # an escape takes six bytes
    return one_line(_ESCAPES.sub(_unescaped, start) if "\\u" in start else start)


def _unescaped(escape: re.Match[str]) -> str:
    """Many publishers write every other script as \\u escapes, which nobody can read."""
    return json.loads(f'"{escape[1]}"') if escape[1] else escape[0]
