"""Turns any JSON into a short list of labelled fields, for a chat message.

Only the values that are shown are decoded. So numbers keep their digits, and large data is cheap.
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
_MAX_DEPTH = 5  # each level costs a pass over the data; deeper values are shown as JSON
_SHORT_LIST_BYTES = 200

_OPEN_OBJECT, _QUOTE = b'{"'
_STRING = msgspec.json.Decoder(str)
_OBJECT = msgspec.json.Decoder(dict[str, msgspec.Raw])
_ARRAY = msgspec.json.Decoder(list[msgspec.Raw])
_ESCAPES = re.compile(r"((?:\\u[0-9a-fA-F]{4})+)|\\.")
_LINE_BREAK = re.compile("\r\n?|[\n\x85\u2028\u2029]")
# Control characters, surrogates, and the marks that change the direction of the text around them.
_UNSAFE_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_Node = tuple[str, memoryview]  # a value's path and JSON
_Members = dict[str, msgspec.Raw] | list[msgspec.Raw]


class Field(NamedTuple):
    label: str
    value: str


class Layout(NamedTuple):
    fields: list[Field]
    omitted: int  # how many members and items have no field
    shortened: int  # how many fields have a shortened value


def lay_out(data: bytes, room: int) -> Layout:
    """Returns the fields that fit in `room` characters.

    Labels and values are measured as ASCII-only JSON, which is the most that any service counts.
    """
    nodes, omitted = _flatten(memoryview(data))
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
    """Shortens text to `limit` UTF-16 code units, in which an emoji counts twice."""
    if 2 * len(text) <= limit:
        return text
    units = text[: limit + 1].encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def one_line(text: str) -> str:
    """Returns text as one line that is not blank.

    A line break could imitate a further field, and the services reject blank text.
    """
    if not text.isprintable():
        text = _UNSAFE_CHARACTERS.sub("\ufffd", _LINE_BREAK.sub("↵", text).replace("\t", " "))
    return text if text.strip() else f'"{text}"'


def _flatten(data: memoryview) -> tuple[list[_Node], int]:
    """Returns the values to show with their paths, and how many values were left out.

    It expands one level at a time, smallest containers first, so that a long list cannot crowd out
    the values next to it.
    """
    nodes, omitted = [("", data)], 0
    for _ in range(_MAX_DEPTH):
        free = MAX_FIELDS - len(nodes)
        closed = {
            index: members
            for index, (_, view) in enumerate(nodes)
            if view[0] in b"{[" and (members := _members(view))
        }
        if not closed:
            break
        opened: dict[int, list[_Node]] = {}
        for index in sorted(closed, key=lambda index: len(closed[index])):
            if free or len(closed[index]) == 1:
                opened[index] = _first_children(nodes[index][0], closed[index], free + 1)
                free -= len(opened[index]) - 1
                omitted += len(closed[index]) - len(opened[index])
        nodes = [child for index, node in enumerate(nodes) for child in opened.get(index, [node])]
        if not free:
            break
    return nodes, omitted


def _members(view: memoryview) -> _Members | None:
    """Returns a container's members, or None for a short list that reads better as one line."""
    if view[0] == _OPEN_OBJECT:
        return _OBJECT.decode(view)
    if len(view) > _SHORT_LIST_BYTES or _OPEN_OBJECT in bytes(view):
        return _ARRAY.decode(view)
    return None


def _first_children(path: str, members: _Members, count: int) -> list[_Node]:
    if isinstance(members, list):
        return [
            (f"{path or 'data'}[{index}]", memoryview(raw))
            for index, raw in enumerate(members[:count])
        ]
    prefix = f"{path}." if path else ""
    return [
        (prefix + one_line(key[: MAX_LABEL + 1]), memoryview(raw))
        for key, raw in islice(members.items(), count)
    ]


def _label(path: str) -> str:
    """Returns the label for a path. A long path loses its middle, because its end identifies it."""
    if cut(path, MAX_LABEL) == path:
        return path or "data"
    return cut(path, MAX_LABEL // 2) + cut(path[::-1], MAX_LABEL // 2)[-2::-1]


def _text_of(view: memoryview) -> str:
    """Returns a string's text or another value's JSON, decoding little more than a field shows."""
    if view[0] == _QUOTE:
        return one_line(_STRING.decode(view)[: 2 * (MAX_VALUE + 1)])
    start = str(view[: 6 * (MAX_VALUE + 3)], "utf-8", "ignore")  # an escape takes six bytes
    return one_line(_ESCAPES.sub(_unescaped, start) if "\\u" in start else start)


def _unescaped(escape: re.Match[str]) -> str:
    """Decodes Unicode escapes, which many publishers use for all text that is not ASCII."""
    return json.loads(f'"{escape[1]}"') if escape[1] else escape[0]
