"""Finds the field at which data fails a schema, even inside `anyOf` and `oneOf`.

Asking the validator why each alternative failed can take gigabytes of memory for a small recursive
value. So the schema is rewritten to report only that no alternative matches. This module then picks
the alternative that the value was most likely meant for, and validates against that one alone.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

import jsonschema_rs
from jsonschema_rs import ValidationErrorKind

from hookwell.domain.json_schema.reading import add_yield_points, compile_schema
from hookwell.domain.json_schema.tree import Node, SchemaTree, pointer

Steps = tuple[str | int, ...]

_NO_ALTERNATIVE = "the value does not fit the alternatives there"
_ADDRESS = "json-schema:///hookwell"  # a relative `$id` cannot be resolved against a URN
_GROUP = "x-hookwell-alternatives"
_ROOT = "root"
_MAX_TIED = 4
# A `const` says more about which alternative is meant than any number of enums.
_CONSTANT_WEIGHT = 1000
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}


class DataError(NamedTuple):
    """Where in the data the schema fails, and why."""

    steps: Steps
    cause: str
    group: int | None = None  # the number of the group, if none of its alternatives matches


class _Similarity(NamedTuple):
    """A quick estimate of how well a value matches a schema, without validating it."""

    has_type: bool
    constants: Mapping[str, int]  # by field: positive if its value is allowed, negative if not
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
                    self._hide_alternatives(node, keyword)
        tree.fix_references()
        add_yield_points(tree)

        # One validator serves all alternatives. To validate against a single alternative, validate
        # {"<its name>": value}.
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
        """Returns the error, after about `passes` passes over the value at most."""
        found = self._first_error(_ROOT, value, ())
        while found and found.group is not None and passes > 0:
            _, part = _follow(value, found.steps)
            likeliest, wrong_field = self._likeliest(self._groups[found.group], part)
            if wrong_field is not None:
                return DataError((*found.steps, wrong_field), _NO_ALTERNATIVE)
            if not likeliest and (types := self._types_of(self._groups[found.group])):
                return DataError(found.steps, f"the value is not of type {types}")
            if not 0 < len(likeliest) <= _MAX_TIED:
                break
            passes -= len(likeliest)
            first, *others = {self._first_error(_name(one), part, found.steps) for one in likeliest}
            if first is None or any(not one or one.steps != first.steps for one in others):
                break
            found = DataError(first.steps, _NO_ALTERNATIVE) if others else first
        return found

    def _hide_alternatives(self, node: Node, keyword: str) -> None:
        """Rewrites an `anyOf` or `oneOf` so that its error contains only the group's number."""
        mark = {_GROUP: len(self._groups)}
        self._groups.append(node[keyword])
        self._groups_of.setdefault(id(node), []).append(node[keyword])
        choice = self._tree.split_off(node, [keyword])
        # `unevaluatedProperties` sees the properties that `if` has evaluated, but not those inside
        # `not`. Drafts 4 and 6 have neither `if` nor `unevaluatedProperties`.
        silent = (
            {"if": choice, "else": {"not": mark}}
            if self._tree.draft >= 7
            else {"not": mark | {"not": choice}}
        )
        node["allOf"] = [*node.get("allOf", ()), silent]

    def _first_error(self, name: str, value: Any, steps: Steps) -> DataError | None:
        try:
            self._validator.validate({name: value})
        except jsonschema_rs.ValidationError as error:
            steps += _follow(value, error.instance_path[1:])[0]
            if isinstance(error.kind, ValidationErrorKind.Not):
                negated: Any = error.kind.schema
                if isinstance(negated, dict) and _GROUP in negated:
                    return DataError(steps, _NO_ALTERNATIVE, negated[_GROUP])
            return DataError(steps, _NO_ALTERNATIVE if _GROUP in error.message else error.message)
        return None

    def _likeliest(self, group: Sequence[Any], value: Any) -> tuple[list[Node], str | None]:
        """Returns the likeliest alternatives, or a field whose value none of them allows."""
        known: dict[int, _Similarity] = {}
        alike = [
            (one, self._similarity(one, value, known)) for one in group if isinstance(one, dict)
        ]
        alike = [(one, similarity) for one, similarity in alike if similarity.has_type]
        for name in alike[0][1].constants if len(alike) > 1 else ():
            if all(similarity.constants.get(name, 0) < 0 for _, similarity in alike):
                return [], name
        best = max((similarity.rank for _, similarity in alike), default=None)
        return [one for one, similarity in alike if similarity.rank == best], None

    def _types_of(self, group: Sequence[Any]) -> str | None:
        """Returns the alternatives' types as text, if each has a `type` and no list of values."""
        names: list[str] = []
        for one in group:
            nodes = [node for node in (one, self._tree.target(one)) if isinstance(node, dict)]
            named = next((node["type"] for node in nodes if "type" in node), None)
            if not named or any(map(_listed, nodes)):
                return None
            names += [named] if isinstance(named, str) else named
        return " or ".join(f'"{name}"' for name in dict.fromkeys(names))

    def _similarity(self, node: Any, value: Any, known: dict[int, _Similarity]) -> _Similarity:
        if not isinstance(node, dict):
            return _Similarity(node is not False, {}, frozenset())
        if id(node) not in known:
            known[id(node)] = own = self._own_similarity(node, value)  # references can be circular
            parts = [own, *(self._similarity(one, value, known) for one in self._applied(node))]
            for group in self._groups_of.get(id(node), ()):
                each = (self._similarity(one, value, known) for one in group)
                parts.append(max(each, key=lambda one: one.rank, default=own))
            constants: dict[str, int] = {}
            for name, weight in (pair for part in parts for pair in part.constants.items()):
                constants[name] = min(weight, constants.get(name, weight), key=_significance)
            missing = frozenset(name for part in parts for name in part.missing)
            known[id(node)] = _Similarity(all(part.has_type for part in parts), constants, missing)
        return known[id(node)]

    def _own_similarity(self, node: Node, value: Any) -> _Similarity:
        if not isinstance(value, dict):
            return _Similarity(_has_type(node, value), {}, frozenset())
        constants = {}
        for name, field in node.get("properties", {}).items():
            if name in value and (allowed := self._allowed(field, set())):
                weight = _CONSTANT_WEIGHT if len(allowed) == 1 else 1
                constants[name] = weight if value[name] in allowed else -weight
        missing = frozenset(node.get("required", ())) - value.keys()
        return _Similarity(_has_type(node, value), constants, missing)

    def _allowed(self, node: Any, seen: set[int]) -> list[Any]:
        if not isinstance(node, dict) or id(node) in seen:
            return []
        seen.add(id(node))
        inherited = (self._allowed(one, seen) for one in self._applied(node))
        return _listed(node) or next(filter(None, inherited), [])

    def _applied(self, node: Node) -> list[Any]:
        return [self._tree.target(node), *node.get("allOf", ())]


def _significance(weight: int) -> tuple[bool, int]:
    """Sorts a mismatch before a match, and a constant before an enum."""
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
    """Follows a path into the value, and returns the corrected path and the value at its end.

    The validator reports a field whose name is all digits as a number, without its leading zeros.
    """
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
