"""Makes a JSON Schema self-contained by replacing its references with their targets."""

import re
from typing import Any

from hookwell.cli.formats.references import CannotLoadType, Document, Documents, Located
from hookwell.domain.event.catalogue import MAX_TYPE_BYTES
from hookwell.domain.json_schema.tree import APPLICATOR_KEYWORDS, NAMED_SCHEMA_KEYWORDS, Node

TOO_LARGE = (
    f"Including everything that it refers to, the event type is over {MAX_TYPE_BYTES // 2**20} MiB."
)

# A fully inlined schema beyond these limits would be expensive for every node to compile.
_MAX_INLINED_SIZE = 64 * 1024
_MAX_INLINED_DEPTH = 40

# These keywords exist only to support references, and all references are rewritten.
_DROPPED = {"$ref", "$id", "$anchor", "$schema", "$defs", "definitions", "discriminator"}
_DYNAMIC = ("$dynamicRef", "$recursiveRef")
_ANNOTATIONS = {"title", "summary", "description", "default", "deprecated", "example", "examples"}
_EARLY_DRAFT = re.compile(r"json-schema\.org/draft-0")


class _TooLarge(Exception):
    pass


def inline_references(documents: Documents, schema: Located) -> Any:
    """Returns a copy of the schema that refers to nothing outside itself.

    References are inlined, and only recursive ones go under `$defs`. If the result would be too
    large, every referenced schema goes under `$defs` instead.
    """
    try:
        return _SchemaCopier(documents, inline=True).copy_root(schema)
    except _TooLarge:
        pass
    try:
        return _SchemaCopier(documents, inline=False).copy_root(schema)
    except _TooLarge:
        raise CannotLoadType(TOO_LARGE) from None


class _SchemaCopier:
    """Copies one schema. Raises `_TooLarge` as soon as the copy exceeds its size limit."""

    def __init__(self, documents: Documents, inline: bool) -> None:
        self._documents, self._inline = documents, inline
        self._size_left = _MAX_INLINED_SIZE if inline else MAX_TYPE_BYTES
        # The `id()` of each schema that is currently being inlined.
        self._in_progress: set[int] = set()
        self._names: dict[int, str] = {}  # Each schema's name under `$defs`, by its `id()`.
        self._defined: dict[str, Any] = {}
        self._waiting: list[tuple[str, Located]] = []

    def copy_root(self, schema: Located) -> Any:
        if schema.names == ["$ref"]:  # Resolve it first, so that the target's `$schema` applies.
            schema = self._documents.target(schema)
        draft = str(schema.member("$schema").value or schema.document.get("$schema"))
        self._is_draft_4 = "draft-04" in draft
        self._in_progress.add(id(schema.value))
        root = self._copy(schema, 0)
        while self._waiting:
            name, place = self._waiting.pop()
            self._defined[name] = self._copy(place, 0)
        if self._defined:
            root = ({"allOf": [root]} if "$ref" in root else root) | {"$defs": self._defined}
        is_standard = "//json-schema.org/" in draft and isinstance(root, dict)
        return {"$schema": draft} | root if is_standard else root

    def _copy(self, place: Located, depth: int) -> Any:
        document, node = place
        self._count_size(2)
        if self._inline and depth > _MAX_INLINED_DEPTH:
            raise _TooLarge
        if isinstance(node, list):
            return [self._copy(Located(document, one), depth + 1) for one in node]
        if not isinstance(node, dict):
            return self._count_literal(node)
        for keyword in filter(node.__contains__, _DYNAMIC):
            raise CannotLoadType(f"The schema uses {keyword}, which cannot be inlined. Use $ref.")
        refers = isinstance(node.get("$ref"), str)
        kept = node.keys() - _DROPPED - ({"id"} if self._is_draft_4 else set())
        if refers and self._ignores_siblings(document):
            kept &= {*_ANNOTATIONS, "nullable"}
        own = {name: self._keyword(place, name, depth + 1) for name in node if name in kept}
        if not self._is_draft_4:
            _convert_exclusive_bounds(own)
        _add_null_to_enum(own)
        if not refers:
            return own
        target = self._resolve(place, depth + 1)
        if not own:
            return target
        if own.keys() <= _ANNOTATIONS and isinstance(target, dict):
            return target | own
        others = own.get("allOf", [])
        return own | {"allOf": [target, *others] if isinstance(others, list) else others}

    def _keyword(self, schema: Located, name: str, depth: int) -> Any:
        self._count_size(len(name) + 3)
        value = schema.member(name)
        if name not in APPLICATOR_KEYWORDS:
            return self._count_literal(value.value)
        if name in NAMED_SCHEMA_KEYWORDS and isinstance(value.value, dict):
            self._count_size(sum(len(one) + 3 for one in value.names))
            return {one: self._copy(value.member(one), depth + 1) for one in value.names}
        return self._copy(value, depth)

    def _resolve(self, place: Located, depth: int) -> Any:
        target = self._documents.target(place)
        identity = id(target.value)
        if not isinstance(target.value, dict | bool):
            raise CannotLoadType(
                f"The reference {place.value['$ref']!r} does not point to a schema."
            )
        if self._inline and identity not in self._in_progress and identity not in self._names:
            self._in_progress.add(identity)
            copied = self._copy(target, depth)
            self._in_progress.remove(identity)
            return copied
        if identity not in self._names:
            # This raises an error for a cycle that consists only of references.
            self._documents.follow(target)
            name = self._names[identity] = self._unused_name(place.value["$ref"])
            self._defined[name] = None
            self._waiting.append((name, target))
        return self._count_literal({"$ref": f"#/$defs/{self._names[identity]}"})

    def _unused_name(self, reference: str) -> str:
        last = re.sub(r"(\.schema)?\.(json|ya?ml)$", "", reference.rstrip("#").rpartition("/")[2])
        name = re.sub(r"[^A-Za-z0-9._-]", "_", last) or "root"
        while name in self._defined:
            name += f"_{len(self._defined)}"
        return name

    def _ignores_siblings(self, document: Document) -> bool:
        """Returns whether keywords next to a `$ref` are ignored, as in OpenAPI 3.0 and draft 7."""
        if draft := document.get("$schema") or self._documents.first.get("$schema"):
            return bool(_EARLY_DRAFT.search(str(draft)))
        return str(self._documents.first.get("openapi")).startswith("3.0")

    def _count_literal(self, value: Any) -> Any:
        """Adds the size of a value that is not a schema, and returns the value.

        The size is checked at every step, because YAML aliases can make a value huge.
        """
        waiting = [value]
        while waiting:
            one = waiting.pop()
            self._count_size(len(one) + 2 if isinstance(one, str) else 2)
            if isinstance(one, dict | list):
                waiting += [*one, *one.values()] if isinstance(one, dict) else one
        return value

    def _count_size(self, size: int) -> None:
        self._documents.count_step()
        self._size_left -= size
        if self._size_left < 0:
            raise _TooLarge


def _add_null_to_enum(node: Node) -> None:
    """Adds null to a nullable `enum`. OpenAPI 3.0.3 requires it, but GitHub and others omit it."""
    listed = node.get("enum")
    if node.get("nullable") is True and isinstance(listed, list) and None not in listed:
        node["enum"] = [*listed, None]


def _convert_exclusive_bounds(node: Node) -> None:
    """Converts OpenAPI 3.0's boolean `exclusiveMinimum` and `exclusiveMaximum` to numbers."""
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(node.get(flag), bool) and node.pop(flag) and bound in node:
            node[flag] = node.pop(bound)
