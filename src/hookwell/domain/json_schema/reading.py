"""From a schema's text to a validator."""

from decimal import Decimal
from typing import Any

import jsonschema_rs
import msgspec

from hookwell.domain.json_schema.tree import Node, SchemaTree

MAX_NUMBER_LENGTH = 1000  # arithmetic on much longer ones takes seconds

_COMPOSING = ("$ref", "allOf", "anyOf", "oneOf")
_YIELD_POINT = "x-hookwell-pause"
_NODES_PER_PAUSE = 100


def _exact(number: str) -> Decimal:
    if len(number) > MAX_NUMBER_LENGTH:
        raise ValueError(f"A number has at most {MAX_NUMBER_LENGTH:,} characters")
    return Decimal(number)


_DECODER = msgspec.json.Decoder(float_hook=_exact)


def read_schema(text: str) -> SchemaTree:
    """With exact numbers, and with OpenAPI 3.0's `nullable` put in JSON Schema's own terms."""
    tree = SchemaTree(_DECODER.decode(text))
    if nullable := [node for node, _, _ in tree.subschemas if node.get("nullable") is True]:
        for node in nullable:
            _admit_null(tree, node)
        tree.mend_references()
    return tree


def _admit_null(tree: SchemaTree, node: Node) -> None:
    """It widens `type`, and an `enum` must still list null, as OpenAPI 3.0.3 has it.

    Beside a reference or a composition 3.0.3 gives it no effect. But that is how documents say
    "this, or null", for lack of a null type.
    """
    del node["nullable"]
    types = [node["type"]] if isinstance(node.get("type"), str) else node.get("type")
    if isinstance(types, list) and "null" not in types:
        node["type"] = [*types, "null"]
    composing = [keyword for keyword in node if keyword in _COMPOSING]
    if "$ref" in node and tree.draft <= 7:  # these pass over all that is beside a reference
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
        # An error must name its place in the text. And if only the rearranging is at fault, a
        # stored schema that failed to load would stop all publishing.
        return compile_schema(_DECODER.decode(text))


def add_yield_points(tree: SchemaTree) -> None:
    """Lets other threads run while the schema is compiled.

    The library holds Python's global lock while it compiles, which takes seconds for a large
    schema. It releases the lock whenever it calls back into Python, as it does for a keyword of
    ours. That keyword is put on a field which no data has, so checking data calls nothing back.
    """
    for node in tree.in_use()[_NODES_PER_PAUSE::_NODES_PER_PAUSE]:
        node.setdefault("dependencies", {_YIELD_POINT: {_YIELD_POINT: True}})


def compile_schema(
    schema: Any, registry: jsonschema_rs.Registry | None = None
) -> jsonschema_rs.Validator:
    # The mask keeps an event's data out of messages, which outlive an erasure in logs.
    return jsonschema_rs.validator_for(
        schema,
        offline=True,
        mask="the value",
        registry=registry,
        keywords={_YIELD_POINT: _YieldPoint},
    )
