"""Finds unknown variables and wrong arguments in a source that is about to be saved."""

import inspect
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import nodes

from hookwell.domain.errors import quoted
from hookwell.domain.jinja import formatting, functions, syntax, vocabulary
from hookwell.domain.jinja.errors import Kind, SourceError

# For each filter that takes the name of a test, the index of that argument.
_TAKING_A_TEST = {"select": 0, "reject": 0, "selectattr": 1, "rejectattr": 1}

_signature_of = cache(inspect.signature)


def check_variables(kind: Kind, tree: nodes.Node) -> None:
    known = {*vocabulary.VARIABLES[kind], "null"}
    for node in syntax.walk(tree):  # a name that is set anywhere counts as known everywhere
        if isinstance(node, nodes.Assign):
            known |= syntax.names_in(node.target)
    _check_variables(kind, [tree], known)


def check_arguments(tree: nodes.Node) -> None:
    for node in syntax.walk(tree):
        if isinstance(node, (nodes.Filter, nodes.Test)) and not (node.dyn_args or node.dyn_kwargs):
            try:
                _check_call(node)
            except SourceError as error:
                raise SourceError(error.reason, node.lineno) from None


def _check_variables(kind: Kind, body: Sequence[nodes.Node], known: set[str]) -> None:
    waiting = list(reversed(body))
    while waiting:
        node = waiting.pop()
        if isinstance(node, nodes.For):
            _check_variables(kind, [node.iter, *node.else_], known)
            within = known | syntax.names_in(node.target) | {"loop"}
            _check_variables(kind, [*filter(None, [node.test]), *node.body], within)
        elif isinstance(node, nodes.Name) and node.name not in known:
            variables = ", ".join(vocabulary.VARIABLES[kind])
            reason = (
                f"{quoted(node.name)} is not one of the variables {variables}. "
                "Put data. before a field's name, and quotes around text"
            )
            raise SourceError(syntax.hint_on_case(node.name) or reason, node.lineno)
        else:
            waiting += reversed(list(node.iter_child_nodes()))


def _check_call(node: nodes.Filter | nodes.Test) -> None:
    named = {str(one.key): one.value for one in node.kwargs}
    given = _bound(syntax.noun_of(node), node.name, node.args, named)
    literals = {name: one.value for name, one in given.items() if isinstance(one, nodes.Const)}
    if node.name == "date":
        formatting.date(0, **literals)
    elif node.name == "format":
        _check_format(node.node, node.args)
    elif node.name == "map":
        _check_named("filter", node.args, named)
    elif node.name in _TAKING_A_TEST:
        _check_named("test", node.args[_TAKING_A_TEST[node.name] :], {})


def _check_format(pattern: nodes.Expr | None, values: Sequence[nodes.Expr]) -> None:
    match pattern, values:
        case nodes.Const(value=str(text)), _:
            formatting.check_printf(text, len(values))
        # Pattern and value are swapped.
        case _, [nodes.Const(value=str(text))] if text.startswith("%"):
            raise SourceError(formatting.PRINTF_USAGE)


def _check_named(noun: str, arguments: Sequence[nodes.Expr], named: dict[str, Any]) -> None:
    """Checks a call of the filter or test that the first of these arguments names."""
    if arguments and isinstance(name := arguments[0], nodes.Const):
        _bound(noun, name.value, arguments[1:], named)


def _bound(
    noun: str, name: str, arguments: Sequence[nodes.Expr], named: dict[str, Any]
) -> dict[str, Any]:
    """Returns the arguments by parameter name. Raises `SourceError` if they do not match."""
    signature = _signature_of(functions.named_in_source(noun, name))
    try:
        return signature.bind(None, *arguments, **named).arguments
    except TypeError:
        names = [
            one.name for one in signature.parameters.values() if one.kind != one.VAR_POSITIONAL
        ][1:]
        usage = f"write {name}({', '.join(names)})" if names else f"{name} takes none"
        raise SourceError(f"the arguments are wrong: {usage}") from None
