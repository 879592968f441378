"""Lists the fields of an event's data that a filter or a template reads."""

from jinja2 import nodes

from hookwell.domain.jinja import functions, syntax
from hookwell.domain.jinja.unseen_fields import ANY_ELEMENT, FieldPath

_RETURNING_SAME_ELEMENTS = ("default", "list", "reverse", "sort", "unique")
_SELECTING = ("select", "reject", "selectattr", "rejectattr")
_RETURNING_ONE_ELEMENT = ("first", "last", "min", "max")

_Scope = dict[str, FieldPath | None]  # the path in the data that each variable refers to, if known


def read_by(tree: nodes.Node) -> list[FieldPath]:
    """Returns the fields that a source names, directly or through a loop, `set` or argument."""
    found: dict[FieldPath, None] = {}
    _visit(tree, {"data": ()}, found)
    return list(found)


def _visit(node: nodes.Node, scope: _Scope, found: dict[FieldPath, None]) -> FieldPath | None:
    """Records the fields that the node reads, and returns the path of the node's value if known."""

    def below(owner: FieldPath | None, *steps: object) -> FieldPath | None:
        if owner is None:
            return None
        path = (*owner, *(step if isinstance(step, str) else ANY_ELEMENT for step in steps))
        found[path] = None
        return path

    match node:
        case nodes.Name():
            return scope.get(node.name)
        case nodes.Getattr(attr=step) | nodes.Getitem(arg=nodes.Const(value=step)):
            return below(_visit(node.node, scope, found), step)
        case nodes.Getitem(arg=nodes.Neg(node=nodes.Const())):
            return below(_visit(node.node, scope, found), ANY_ELEMENT)
        case nodes.Filter(node=nodes.Expr() as operand):
            owner = _visit(operand, scope, found)
            for argument in node.iter_child_nodes(exclude=["node"]):
                _visit(argument, scope, found)
            for attribute in _attributes_of(node):
                below(owner, ANY_ELEMENT, *functions.path_of(attribute.strip()))
            if node.name in _RETURNING_ONE_ELEMENT:
                return below(owner, ANY_ELEMENT)
            return owner if node.name in (*_RETURNING_SAME_ELEMENTS, *_SELECTING) else None
        case nodes.Assign():
            scope |= _assigned(node.target, _visit(node.node, scope, found))
            return None
        case nodes.For():
            element = below(_visit(node.iter, scope, found), ANY_ELEMENT)
            scope = scope | _assigned(node.target, element)
            children = list(node.iter_child_nodes(exclude=["target", "iter"]))
        case nodes.And() | nodes.Or():
            children = list(syntax.operands_of(node))
        case _:
            children = list(node.iter_child_nodes())
    for child in children:
        _visit(child, scope, found)
    return None


def _assigned(target: nodes.Node, place: FieldPath | None) -> _Scope:
    if isinstance(target, nodes.Name):
        return {target.name: place}
    return dict.fromkeys(syntax.names_in(target))


def _attributes_of(node: nodes.Filter) -> list[str]:
    given = [one.value for one in node.kwargs if str(one.key) == "attribute"]
    if node.name in ("selectattr", "rejectattr"):
        given += node.args[:1]
    texts = [one.value for one in given if isinstance(one, nodes.Const)]
    return [name for text in texts if isinstance(text, str) for name in text.split(",")]
