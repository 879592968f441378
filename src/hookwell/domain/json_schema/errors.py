"""Finding the field at which data breaks a schema, also inside `anyOf` and `oneOf`.

Asking the library why each alternative failed takes gigabytes for a small tree. So here it only
says that none fits. The one that the value was meant for is then picked, and asked alone.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

import jsonschema_rs
from jsonschema_rs import ValidationErrorKind

from hookwell.domain.json_schema.reading import add_yield_points, compile_schema
from hookwell.domain.json_schema.tree import Node, SchemaTree, pointer

Steps = tuple[str | int, ...]

_FITS_NONE = "the value does not fit the alternatives there"
_ADDRESS = "json-schema:///hookwell"  # a relative `$id` cannot be resolved against a URN
_GROUP = "x-hookwell-alternatives"
_ROOT = "root"
_MAX_TIED = 4
# A constant says more about which alternative is meant than any number of enums.
_CONSTANT_WEIGHT = 1000
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}


class DataError(NamedTuple):
    steps: Steps
    cause: str
    group: int | None = None  # of the alternatives that none fits


class _Likeness(NamedTuple):
    """How much a value looks like what a schema asks for, at a glance."""

    has_type: bool
    constants: Mapping[str, int]  # by field: above zero if it has an allowed value, else below
    missing: frozenset[str]

    @property
    def rank(self) -> tuple[bool, int, int]:
        return self.has_type, sum(self.constants.values()), -len(self.missing)


class ErrorFinder:
    def __init__(self, tree: SchemaTree) -> None:
        self._tree = tree
        self._groups: list[list[Any]] = []
        self._groups_of: dict[int, list[list[Any]]] = {}  # by a node's identity
        for node in tree.in_use():
            for keyword in ("anyOf", "oneOf"):
                if isinstance(node.get(keyword), list):
                    self._silence(node, keyword)
        tree.mend_references()
        add_yield_points(tree)

        # One validator serves them all: {"<an alternative's name>": value} asks that one alone.
        steps = {id(one.node): one.steps for one in tree.subschemas}
        entries = {_ROOT: {"$ref": _ADDRESS}} | {
            _name(one): {"$ref": _ADDRESS + pointer(steps[id(one)])}
            for group in self._groups
            for one in group
            if isinstance(one, dict)
        }
        registry = jsonschema_rs.Registry([(_ADDRESS, tree.root)], retriever=_fetch_nothing)
        dialect = tree.root.get("$schema") if isinstance(tree.root, dict) else None
        asking = {"properties": entries} | ({"$schema": dialect} if dialect else {})
        self._validator = compile_schema(asking, registry)

    def find(self, value: Any, passes: int) -> DataError | None:
        """Goes over the value, or a part of it, about `passes` times at most."""
        fault = self._ask(_ROOT, value, ())
        while fault and fault.group is not None and passes > 0:
            _, part = _follow(value, fault.steps)
            meant, wrong_field = self._meant(self._groups[fault.group], part)
            if wrong_field is not None:
                return DataError((*fault.steps, wrong_field), _FITS_NONE)
            if not meant and (types := self._types_of(self._groups[fault.group])):
                return DataError(fault.steps, f"the value is not of type {types}")
            if not 0 < len(meant) <= _MAX_TIED:
                break
            passes -= len(meant)
            first, *others = {self._ask(_name(one), part, fault.steps) for one in meant}
            if first is None or any(not one or one.steps != first.steps for one in others):
                break
            fault = DataError(first.steps, _FITS_NONE) if others else first
        return fault

    def _silence(self, node: Node, keyword: str) -> None:
        mark = {_GROUP: len(self._groups)}
        self._groups.append(node[keyword])
        self._groups_of.setdefault(id(node), []).append(node[keyword])
        choice = self._tree.split_off(node, [keyword])
        # Only `if` tells `unevaluatedProperties` what it has seen. Drafts 4 and 6 have neither.
        silent = (
            {"if": choice, "else": {"not": mark}}
            if self._tree.draft >= 7
            else {"not": mark | {"not": choice}}
        )
        node["allOf"] = [*node.get("allOf", ()), silent]

    def _ask(self, name: str, value: Any, steps: Steps) -> DataError | None:
        try:
            self._validator.validate({name: value})
        except jsonschema_rs.ValidationError as error:
            steps += _follow(value, error.instance_path[1:])[0]
            if isinstance(error.kind, ValidationErrorKind.Not):
                negated: Any = error.kind.schema
                if isinstance(negated, dict) and _GROUP in negated:
                    return DataError(steps, _FITS_NONE, negated[_GROUP])
            return DataError(steps, _FITS_NONE if _GROUP in error.message else error.message)
        return None

    def _meant(self, group: Sequence[Any], value: Any) -> tuple[list[Node], str | None]:
        """The likeliest alternatives, or else a field whose value none of several allows."""
        known: dict[int, _Likeness] = {}
        alike = [(one, self._likeness(one, value, known)) for one in group if isinstance(one, dict)]
        alike = [(one, likeness) for one, likeness in alike if likeness.has_type]
        for name in alike[0][1].constants if len(alike) > 1 else ():
            if all(likeness.constants.get(name, 0) < 0 for _, likeness in alike):
                return [], name
        best = max((likeness.rank for _, likeness in alike), default=None)
        return [one for one, likeness in alike if likeness.rank == best], None

    def _types_of(self, group: Sequence[Any]) -> str | None:
        """In words, if each alternative names its own and lists no values."""
        names: list[str] = []
        for one in group:
            nodes = [node for node in (one, self._tree.target(one)) if isinstance(node, dict)]
            named = next((node["type"] for node in nodes if "type" in node), None)
            if not named or any(map(_listed, nodes)):
                return None
            names += [named] if isinstance(named, str) else named
        return " or ".join(f'"{name}"' for name in dict.fromkeys(names))

    def _likeness(self, node: Any, value: Any, known: dict[int, _Likeness]) -> _Likeness:
        if not isinstance(node, dict):
            return _Likeness(node is not False, {}, frozenset())
        if id(node) not in known:
            known[id(node)] = own = self._own_likeness(node, value)  # references may go in circles
            parts = [own, *(self._likeness(one, value, known) for one in self._applied(node))]
            for group in self._groups_of.get(id(node), ()):
                each = (self._likeness(one, value, known) for one in group)
                parts.append(max(each, key=lambda one: one.rank, default=own))
            constants: dict[str, int] = {}
            for name, weight in (pair for part in parts for pair in part.constants.items()):
                constants[name] = min(weight, constants.get(name, weight), key=_telling)
            missing = frozenset(name for part in parts for name in part.missing)
            known[id(node)] = _Likeness(all(part.has_type for part in parts), constants, missing)
        return known[id(node)]

    def _own_likeness(self, node: Node, value: Any) -> _Likeness:
        if not isinstance(value, dict):
            return _Likeness(_has_type(node, value), {}, frozenset())
        constants = {}
        for name, field in node.get("properties", {}).items():
            if name in value and (allowed := self._allowed(field, set())):
                weight = _CONSTANT_WEIGHT if len(allowed) == 1 else 1
                constants[name] = weight if value[name] in allowed else -weight
        missing = frozenset(node.get("required", ())) - value.keys()
        return _Likeness(_has_type(node, value), constants, missing)

    def _allowed(self, node: Any, seen: set[int]) -> list[Any]:
        if not isinstance(node, dict) or id(node) in seen:
            return []
        seen.add(id(node))
        inherited = (self._allowed(one, seen) for one in self._applied(node))
        return _listed(node) or next(filter(None, inherited), [])

    def _applied(self, node: Node) -> list[Any]:
        return [self._tree.target(node), *node.get("allOf", ())]


def _telling(weight: int) -> tuple[bool, int]:
    """Sorts an objection before a match, and a constant before an enum."""
    return weight > 0, -abs(weight)


def _listed(node: Node) -> list[Any]:
    return [node["const"]] if "const" in node else list(node.get("enum", ()))


def _has_type(node: Node, value: Any) -> bool:
    own = _TYPES.get(type(value), "number")
    named = [node["type"]] if isinstance(node.get("type"), str) else node.get("type", [own])
    listed = {_TYPES.get(type(one), "number") for one in _listed(node)} or {own}
    return own in listed and (own in named or (own == "number" and "integer" in named))


def _name(alternative: Node) -> str:
    return f"alternative {id(alternative)}"


def _follow(value: Any, steps: Sequence[str | int]) -> tuple[Steps, Any]:
    """The library gives a field that is named in digits as a number, without its leading zeros."""
    followed = []
    for step in steps:
        if isinstance(value, dict) and isinstance(step, int):
            padded = (name for name in value if name.lstrip("+0") == str(step).lstrip("0"))
            step = str(step) if str(step) in value else next(padded, step)
        followed.append(step)
        value = value[step]
    return tuple(followed), value


def _fetch_nothing(uri: str, /) -> NoReturn:
    raise ValueError("A schema may refer only to itself.")
