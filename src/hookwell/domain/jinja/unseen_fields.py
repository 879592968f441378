"""Warns about fields that a source reads but that no sample event has. They may be misspelled."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import msgspec

ANY_ELEMENT = None  # of a list
FieldPath = tuple[str | None, ...]  # the steps from `data`

_MAX_WARNINGS = 5
_MAX_NAMES_COMPARED, _MAX_NAME_LENGTH = 500, 100


@dataclass
class _Step:
    """A node in the tree of the fields that the source reads."""

    below: dict[str | None, "_Step"] = field(default_factory=dict)
    is_seen: bool = False
    has_a_value: bool = False  # a null says nothing about the fields that could be inside it
    names: set[str] = field(default_factory=set)  # the fields that the samples have in it


def warnings_on(paths: Iterable[FieldPath], samples: Iterable[bytes]) -> list[str]:
    """Returns a warning for each field that is in none of the samples.

    Only as many samples are read as needed. Without any samples, there are no warnings.
    """
    root = _Step()
    for path in paths:
        step = root
        for name in path:
            step = step.below.setdefault(name, _Step())
    for sample in samples if root.below else ():
        _note(root, _decode(sample))
        if _is_all_seen(root):
            break
    return list(islice(_warnings(root, "data"), _MAX_WARNINGS))


def _note(step: _Step, value: Any) -> None:
    step.is_seen = True
    step.has_a_value |= value is not None
    if isinstance(value, dict) and step.below:
        step.names.update(islice(value, max(0, _MAX_NAMES_COMPARED - len(step.names))))
        for name in step.below.keys() & value.keys():
            _note(step.below[name], value[name])
    elif isinstance(value, list) and (element := step.below.get(ANY_ELEMENT)):
        for one in value:
            _note(element, one)


def _is_all_seen(step: _Step) -> bool:
    return step.is_seen and all(map(_is_all_seen, step.below.values()))


def _warnings(step: _Step, spelled: str) -> Iterable[str]:
    for name, below in step.below.items():
        if below.is_seen:
            yield from _warnings(below, _spelled(spelled, name))
        elif name is not ANY_ELEMENT and step.has_a_value:
            known = {one.lower(): one for one in sorted(step.names) if len(one) <= _MAX_NAME_LENGTH}
            alike = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.7)
            hint = f" Did you mean {_spelled(spelled, known[alike[0]])}?" if alike else ""
            yield f"No example or recent event has the field {_spelled(spelled, name)}.{hint}"


def _spelled(owner: str, name: str | None) -> str:
    if name is ANY_ELEMENT:
        return f"{owner}[]"
    name = name[:_MAX_NAME_LENGTH]
    return f"{owner}.{name}" if name.isidentifier() else f"{owner}[{json.dumps(name)}]"


_decode = msgspec.json.Decoder(float_hook=float).decode  # this makes 1e999 decodable
