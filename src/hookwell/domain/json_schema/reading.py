"""Parses a schema's text, and compiles it into a validator."""

from decimal import Decimal
from typing import Any

import jsonschema_rs
import msgspec

from hookwell.domain.json_schema.tree import Node, SchemaTree

MAX_NUMBER_LENGTH = 1000  # arithmetic on much longer numbers takes seconds

_COMPOSING = ("$ref", "allOf", "anyOf", "oneOf")
_YIELD_POINT = "x-hookwell-pause"
_NODES_PER_PAUSE = 100


def _exact(number: str) -> Decimal:
    if len(number) > MAX_NUMBER_LENGTH:
        raise ValueError(f"A number can have at most {MAX_NUMBER_LENGTH:,} characters")
    return Decimal(number)


_DECODER = msgspec.json.Decoder(float_hook=_exact)


def read_schema(text: str) -> SchemaTree:
    """Parses a schema with exact numbers, and converts OpenAPI 3.0's `nullable` to JSON Schema."""
    tree = SchemaTree(_DECODER.decode(text))
    if nullable := [node for node, _, _ in tree.subschemas if node.get("nullable") is True]:
        for node in nullable:
            _allow_null(tree, node)
        tree.fix_references()
    return tree


def _allow_null(tree: SchemaTree, node: Node) -> None:
    """Adds null to the node's `type`. As in OpenAPI 3.0.3, an `enum` must still list null itself.

    In OpenAPI 3.0.3, `nullable` has no effect next to a reference or a composition. But documents
    use it there to mean "this or null", because they have no null type, so it is honoured there
    too.
    """
    del node["nullable"]
    types = [node["type"]] if isinstance(node.get("type"), str) else node.get("type")
    if isinstance(types, list) and "null" not in types:
        node["type"] = [*types, "null"]
    composing = [keyword for keyword in node if keyword in _COMPOSING]
    if "$ref" in node and tree.draft <= 7:  # these drafts ignore everything next to a reference
        composing = [keyword for keyword in node if keyword != "$schema"]
    if composing:
        node["anyOf"] = [tree.split_off(node, composing), {"type": "null"}]


class _YieldPoint:
    """A keyword that accepts everything. See `add_yield_points`."""

    def __init__(self, parent_schema: Node, value: Any, schema_path: list[str | int]) -> None:
        pass

    def validate(self, instance: Any) -> None:
        pass


def validator_of(text: str) -> jsonschema_rs.Validator:
    try:
        tree = read_schema(text)
        add_yield_points(tree)
        return compile_schema(tree.root)
    except ValueError:
        # Compile the schema as it was written, so that an error names the right place. This also
        # covers a bug in the rewriting: a stored schema that failed to load would stop all
        # publishing.
        return compile_schema(_DECODER.decode(text))


def add_yield_points(tree: SchemaTree) -> None:
    """Lets other threads run while the schema is being compiled.

    The validator keeps Python's global interpreter lock while it compiles, which takes seconds for
    a large schema. It releases the lock whenever it calls back into Python, which it does for a
    custom keyword. The keyword depends on a field that no data has, so validation makes no such
    calls.
    """
    for node in tree.in_use()[_NODES_PER_PAUSE::_NODES_PER_PAUSE]:
        node.setdefault("dependencies", {_YIELD_POINT: {_YIELD_POINT: True}})


def compile_schema(
    schema: Any, registry: jsonschema_rs.Registry | None = None
) -> jsonschema_rs.Validator:
    # The mask keeps an event's data out of error messages, which stay in logs after the event is
    # erased.
    return jsonschema_rs.validator_for(
        schema,
        offline=True,
        mask="the value",
        registry=registry,
        keywords={_YIELD_POINT: _YieldPoint},
    )
