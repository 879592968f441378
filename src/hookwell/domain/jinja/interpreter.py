"""Turns a parsed filter or template into a Python function that runs it.

Each node becomes a closure, once. No code is generated, and a source can call nothing but what
`functions.py` lists.
"""

from collections.abc import Callable, Sequence
from decimal import DecimalException
from typing import Any

from jinja2 import nodes

from hookwell.domain.errors import quoted
from hookwell.domain.jinja import arithmetic, comparison, functions, syntax
from hookwell.domain.jinja.errors import SourceError
from hookwell.domain.jinja.output import Output, Text
from hookwell.domain.jinja.values import (
    MISSING,
    as_text,
    element_of,
    elements_of,
    is_absent,
    kind_of,
)

Scope = dict[str, Any]  # the variables
Expression = Callable[[Scope], Any]
Statement = Callable[[Scope, Output], None]

_SIGNS = {"eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">=", "in": "in"}
_COMPARISONS = {name: comparison.OPERATORS[sign] for name, sign in _SIGNS.items()}
_COMPARISONS["notin"] = comparison.OPERATORS["not in"]
# The members of the variable `loop`, computed from the elements and the current index.
_LOOP: dict[str, Callable[[list[Any], int], Any]] = {
    "index": lambda elements, index: index + 1,
    "index0": lambda elements, index: index,
    "revindex": lambda elements, index: len(elements) - index,
    "revindex0": lambda elements, index: len(elements) - index - 1,
    "first": lambda elements, index: index == 0,
    "last": lambda elements, index: index == len(elements) - 1,
    "length": lambda elements, index: len(elements),
    "previtem": lambda elements, index: elements[index - 1] if index else MISSING,
    "nextitem": lambda elements, index: element_of(elements, index + 1),
    "depth": lambda elements, index: 1,
    "depth0": lambda elements, index: 0,
}
_CALL = (
    "cannot be called. Use a filter or a test, as in data|items, "
    'data.name|lower or event is startingwith("invoice.")'
)


def expression(node: nodes.Node | None) -> Expression:
    match node:
        case None:
            return lambda scope: MISSING
        case nodes.Const(value=value):
            return lambda scope: value
        case nodes.Name(name=name):
            unset = None if name == "null" else MISSING
            return lambda scope: scope.get(name, unset)
        case nodes.Getattr():
            return _field(node)
        case nodes.Getitem(arg=nodes.Slice() as part):
            return _call(_slice, node, [node.node, part.start, part.stop, part.step])
        case nodes.Getitem():
            return _call(element_of, node, [node.node, node.arg])
        case nodes.Compare():
            return _comparison(node)
        case nodes.And() | nodes.Or():
            return _logic(node)
        case nodes.Not():
            negated = expression(node.node)
            return lambda scope: not negated(scope)
        case nodes.CondExpr():
            test, then, otherwise = map(expression, (node.test, node.expr1, node.expr2))
            return lambda scope: then(scope) if test(scope) else otherwise(scope)
        case nodes.Filter() | nodes.Test():
            return _function(node)
        case nodes.Concat():
            return _call(lambda *parts: "".join(map(as_text, parts)), node, node.nodes)
        case nodes.Mul() if any(map(_is_literal_text, (node.left, node.right))):
            return _call(arithmetic.repeat, node, [node.left, node.right])  # as in "0" * 3
        case nodes.BinExpr():
            return _call(arithmetic.OPERATORS[node.operator], node, [node.left, node.right])
        case nodes.Neg() | nodes.Pos():
            operation = arithmetic.negate if isinstance(node, nodes.Neg) else arithmetic.number
            return _call(operation, node, [node.node])
        case nodes.List() | nodes.Tuple():
            return _list(node.items)
        case nodes.Dict():
            keys_and_values = [part for pair in node.items for part in (pair.key, pair.value)]
            return _call(_object, node, keys_and_values)
        case nodes.Call(node=nodes.Name(name=name) as callee):
            raise SourceError(syntax.hint_on_case(name) or f"{quoted(name)} {_CALL}", callee.lineno)
        case nodes.Call(node=nodes.Getattr(attr=name) as callee):
            raise SourceError(f"{quoted(name)} {_CALL}", callee.lineno + 1)
        case nodes.Call():
            raise SourceError(f"this {_CALL}", node.lineno)
    raise SourceError("this is not valid here", node.lineno)


def block(body: Sequence[nodes.Node]) -> Statement:
    steps = [
        Text.of(one.data, one.lineno) if isinstance(one, nodes.TemplateData) else _statement(one)
        for node in body
        for one in (node.nodes if isinstance(node, nodes.Output) else [node])
    ]

    def run(scope: Scope, output: Output) -> None:
        for step in steps:
            if isinstance(step, Text):
                output.add_text(step)
            else:
                step(scope, output)

    return run


def _statement(node: nodes.Node) -> Statement:
    match node:
        case nodes.If():
            return _conditional(node)
        case nodes.For():
            return _loop(node)
        case nodes.Assign():
            assigned = expression(node.node)
            return lambda scope, output: _assign(node.target, assigned(scope), scope)
    value, offset = expression(node), syntax.start_of(node)
    return lambda scope, output: output.add_value(value(scope), offset)


def _conditional(node: nodes.If) -> Statement:
    branches = [(expression(one.test), block(one.body)) for one in (node, *node.elif_)]
    otherwise = block(node.else_)

    def run(scope: Scope, output: Output) -> None:
        for test, body in branches:
            if test(scope):
                return body(scope, output)
        return otherwise(scope, output)

    return run


def _loop(node: nodes.For) -> Statement:
    elements, body = _call(elements_of, node.iter, [node.iter]), block(node.body)
    test, otherwise = node.test and expression(node.test), block(node.else_)
    used = syntax.members_read(node, "loop")
    members = [(name, get) for name, get in _LOOP.items() if used is None or name in used]

    name = node.target.name if isinstance(node.target, nodes.Name) else None

    def scope_for(element: Any, outer: Scope) -> Scope:
        if name:
            return {**outer, name: element}
        _assign(node.target, element, inner := outer.copy())
        return inner

    def run(scope: Scope, output: Output) -> None:
        chosen = elements(scope)
        if test:
            chosen = [one for one in chosen if test(scope_for(one, scope))]
        for index, element in enumerate(chosen):
            inner = scope_for(element, scope)
            inner["loop"] = loop = {}
            for member, get in members:
                loop[member] = get(chosen, index)
            body(inner, output)
        if not chosen:
            otherwise(scope, output)

    return run


def _assign(target: nodes.Node, value: Any, scope: Scope) -> None:
    if isinstance(target, nodes.Name):
        scope[target.name] = value
        return
    assert isinstance(target, nodes.Tuple), "the parser takes no other target"
    if not isinstance(value, (list, dict)) or len(value) != len(target.items):
        reason = f"these names need a list of {len(target.items)} values"
        raise SourceError(reason, syntax.start_of(target))
    for name, part in zip(target.items, value, strict=True):
        _assign(name, part, scope)


def _field(node: nodes.Getattr) -> Expression:
    owner, name = expression(node.node), node.attr
    return lambda scope: (
        found.get(name, MISSING) if type(found := owner(scope)) is dict else MISSING
    )


def _comparison(node: nodes.Compare) -> Expression:
    first = expression(node.expr)
    links = [(_COMPARISONS[operand.op], expression(operand.expr)) for operand in node.ops]

    def is_true(scope: Scope) -> bool:
        left = first(scope)
        for compare, operand in links:
            right = operand(scope)
            if not compare(left, right):
                return False
            left = right
        return True

    return is_true


def _logic(node: nodes.And | nodes.Or) -> Expression:
    operands, decisive = list(map(expression, syntax.operands_of(node))), isinstance(node, nodes.Or)

    def first_decisive(scope: Scope) -> Any:
        for operand in operands:
            if bool(value := operand(scope)) is decisive:
                break
        return value

    return first_decisive


def _function(node: nodes.Filter | nodes.Test) -> Expression:
    function = functions.named_in_source(syntax.noun_of(node), node.name, node.lineno)
    if not (node.kwargs or node.dyn_args or node.dyn_kwargs):
        return _call(function, node, [node.node, *node.args])
    names = [str(one.key) for one in node.kwargs]

    def call(values: list[Any], more: Any, named: list[Any], more_named: Any) -> Any:
        keywords = dict(zip(names, named, strict=True)) | (more_named or {})
        return function(*values, *elements_of(more), **keywords)

    positional = nodes.List([node.node, *node.args], lineno=node.lineno)
    named = nodes.List([one.value for one in node.kwargs], lineno=node.lineno)
    return _call(call, node, [positional, node.dyn_args, named, node.dyn_kwargs])


def _call(
    function: functions.Function, node: nodes.Node, operands: Sequence[nodes.Node | None]
) -> Expression:
    """Returns an expression that calls the function with the values of the operands.

    An error gets the node's position. Python's own message is dropped, because it may quote the
    data.
    """
    arguments, offset = list(map(expression, operands)), node.lineno

    def apply(scope: Scope) -> Any:
        values = [argument(scope) for argument in arguments]
        try:
            return function(*values)
        except SourceError as error:
            raise SourceError(error.reason, offset) from None
        except (ZeroDivisionError, OverflowError, DecimalException):
            raise SourceError("a division by zero, or a result that is too large", offset) from None
        except (TypeError, ValueError):
            raise SourceError("it does not take these values or arguments", offset) from None

    return apply


def _list(items: Sequence[nodes.Expr]) -> Expression:
    constants = [item.value for item in items if isinstance(item, nodes.Const)]
    if len(constants) == len(items):  # nothing changes a list, so all runs can share it
        return lambda scope: constants
    elements = list(map(expression, items))
    return lambda scope: [element(scope) for element in elements]


def _object(*keys_and_values: Any) -> dict[Any, Any]:
    return dict(zip(keys_and_values[::2], keys_and_values[1::2], strict=True))


def _slice(value: Any, *bounds: Any) -> Any:
    if is_absent(value):
        return value
    if not isinstance(value, (str, list)):
        raise SourceError(f"text or a list is needed here, not {kind_of(value)}")
    return value[slice(*(None if is_absent(one) else arithmetic.integer(one) for one in bounds))]


def _is_literal_text(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Const) and isinstance(node.value, str)
