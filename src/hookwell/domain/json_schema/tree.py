"""Walks through a JSON Schema, and rearranges it without breaking its references."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urljoin

import jsonschema_rs

Node = dict[str, Any]

TYPE_NAMES = ("object", "array", "string", "number", "integer", "boolean", "null")

# Keywords whose value is data, and not a schema.
_VALUE_KEYWORDS = ("const", "default", "dependentRequired", "enum", "example", "examples")
# Keywords whose value maps names to schemas.
NAMED_SCHEMA_KEYWORDS = (
    "properties",
    "patternProperties",
    "dependencies",
    "dependentSchemas",
    "$defs",
    "definitions",
    "schemas",  # under OpenAPI's `components`
)
# Keywords that apply their subschemas to the data.
APPLICATOR_KEYWORDS = {
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependencies", "dependentSchemas"),
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "propertyNames"),
    *("properties", "patternProperties", "additionalProperties", "unevaluatedProperties"),
}
_DRAFTS = {"Draft4Validator": 4, "Draft6Validator": 6, "Draft7Validator": 7}


class Subschema(NamedTuple):
    node: Node
    steps: tuple[str, ...]  # from the root
    base: str  # the base URI of its references; empty unless an `$id` sets one


class SchemaTree:
    """A parsed schema. After changing its nodes in place, call `fix_references`."""

    def __init__(self, root: Any) -> None:
        self.root = root
        self.draft = _DRAFTS.get(jsonschema_rs.validator_cls_for(root).__name__, 2020)
        self._id = "id" if self.draft == 4 else "$id"
        self.subschemas = list(self._walk(root, (), ""))
        # For the `id` of each node with a `$ref`: the resource that it points into, and the target.
        self._links: dict[int, tuple[Node, Node]] = {}
        named: dict[tuple[str, str], Node] = {}
        for node, _, base in self.subschemas:
            named.setdefault((base, ""), node)
            if anchor := node.get("$anchor") or str(node.get(self._id)).partition("#")[2]:
                named[base, str(anchor)] = node
        for node, _, base in self.subschemas:
            if isinstance(reference := node.get("$ref"), str):
                address, _, fragment = reference.partition("#")
                with suppress(LookupError, TypeError, ValueError):  # the validator reports these
                    address = urljoin(base, address)
                    resource = named[address, ""]
                    is_pointer = fragment.startswith("/")
                    target = (
                        follow_pointer(resource, fragment)
                        if is_pointer
                        else named[address, fragment]
                    )
                    self._links[id(node)] = resource, target

    def target(self, node: Node) -> Any:
        """Returns what the node's `$ref` points to, or None."""
        return self._links.get(id(node), (None, None))[1]

    def in_use(self) -> list[Node]:
        """Returns the nodes that apply to data. Other nodes may contain anything, even errors."""
        found: dict[int, Node] = {}
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            if isinstance(node, list):
                waiting += node
            elif isinstance(node, dict) and id(node) not in found:
                found[id(node)] = node
                waiting.append(self.target(node))
                for keyword in filter(APPLICATOR_KEYWORDS.__contains__, node):
                    is_named = keyword in NAMED_SCHEMA_KEYWORDS and isinstance(node[keyword], dict)
                    waiting += node[keyword].values() if is_named else [node[keyword]]
        return list(found.values())

    def split_off(self, node: Node, keywords: Iterable[str]) -> Node:
        """Moves these keywords into a new node, which the caller must put into the tree."""
        new = {keyword: node.pop(keyword) for keyword in keywords}
        if "$ref" in new and id(node) in self._links:
            self._links[id(new)] = self._links.pop(id(node))
        return new

    def fix_references(self) -> None:
        """Rewrites each JSON Pointer in a `$ref` to the current place of its target."""
        self.subschemas = list(self._walk(self.root, (), ""))
        steps = {id(one.node): one.steps for one in self.subschemas}
        for node, _, _ in self.subschemas:
            resource, target = self._links.get(id(node), (None, None))
            if id(target) in steps and "#/" in node["$ref"]:
                inside = steps[id(target)][len(steps[id(resource)]) :]
                node["$ref"] = node["$ref"].partition("#")[0] + pointer(inside)

    def _walk(self, node: Any, steps: tuple[str, ...], base: str) -> Iterator[Subschema]:
        if isinstance(node, list):
            for index, one in enumerate(node):
                yield from self._walk(one, (*steps, str(index)), base)
        if not isinstance(node, dict):
            return
        if isinstance(own := node.get(self._id), str):
            with suppress(ValueError):
                base = urljoin(base, own.partition("#")[0])
        yield Subschema(node, steps, base)
        for keyword, value in node.items():
            if keyword in NAMED_SCHEMA_KEYWORDS and isinstance(value, dict):
                for name, one in value.items():
                    yield from self._walk(one, (*steps, keyword, name), base)
            elif keyword not in _VALUE_KEYWORDS and isinstance(value, dict | list):
                yield from self._walk(value, (*steps, keyword), base)


def pointer(steps: Iterable[str]) -> str:
    escaped = (step.replace("~", "~0").replace("/", "~1") for step in steps)
    return "#" + quote("".join(f"/{step}" for step in escaped), safe="/$:@")


def follow_pointer(node: Any, fragment: str) -> Any:
    for step in unquote(fragment).split("/")[1:]:
        name = step.replace("~1", "/").replace("~0", "~")
        node = node[int(name) if isinstance(node, list) else name]
    return node
