"""Parses a filter or a template into Jinja2's tree, and explains a syntax error."""

from collections.abc import Iterator
from contextvars import ContextVar
from itertools import pairwise

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from hookwell.domain.errors import quoted
from hookwell.domain.jinja import lexer
from hookwell.domain.jinja.errors import Kind, SourceError

_LOWER_CASE = ("and", "or", "not", "in", "is", "if", "else", "true", "false", "null", "none")
_ON_TEXT = 'write "a" in data.name, or data.name is startingwith("a")'
_HINTS_FOR_FOREIGN_WORDS = {
    **dict.fromkeys(("like", "contains", "includes", "startswith", "matches"), _ON_TEXT),
    "between": "write 1 <= data.total <= 9",
}


_tokens = ContextVar[list[Token]]("tokens")


class _OwnTokens(Extension):
    """Gives Jinja2's parser the tokens from `lexer.py` instead of those from its own lexer."""

    def filter_stream(self, stream: TokenStream) -> list[Token]:
        return _tokens.get()


_ENVIRONMENT = Environment(extensions=[_OwnTokens])


def parse(kind: Kind, source: str) -> nodes.Node:
    """Returns an expression node for a filter, or a `Template` node for a template."""
    _tokens.set(tokens := lexer.tokens_of(kind, source))
    try:
        tree = _ENVIRONMENT.parse("")
    except TemplateSyntaxError as error:
        raise _explained(source, tokens, error.lineno) from None
    return tree if kind == "template" else next(tree.body[0].iter_child_nodes())


def walk(tree: nodes.Node) -> Iterator[nodes.Node]:
    """Yields each node in source order. A long chain of `or` is too deep for recursion."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(list(node.iter_child_nodes()))


def start_of(node: nodes.Node) -> int:
    """Returns the offset where an expression begins. A node's own is often its operator's."""
    return min(one.lineno for one in walk(node) if one.lineno is not None)


def operands_of(chain: nodes.And | nodes.Or) -> list[nodes.Expr]:
    """Returns the operands of a chain like `a or b or c`, which the tree nests in pairs."""
    operands, node = [chain.right], chain.left
    while isinstance(node, type(chain)):
        operands.append(node.right)
        node = node.left
    return [node, *reversed(operands)]


def members_read(tree: nodes.Node, variable: str) -> frozenset[str] | None:
    """Returns each name in `variable.name`, or None if the variable is used in another way."""
    members, uses = [], 0
    for node in walk(tree):
        match node:
            case nodes.Getattr(node=nodes.Name(name=name)) if name == variable:
                members.append(node.attr)
            case nodes.Name(name=name) if name == variable:
                uses += 1
    return frozenset(members) if uses == len(members) else None


def names_in(target: nodes.Node) -> set[str]:
    return {node.name for node in walk(target) if isinstance(node, nodes.Name)}


def noun_of(node: nodes.Filter | nodes.Test) -> str:
    return "filter" if isinstance(node, nodes.Filter) else "test"


def hint_on_case(word: str) -> str | None:
    """Returns a hint for a keyword in the wrong case, such as the AND of SQL."""
    if word.lower() in _LOWER_CASE and word not in (*_LOWER_CASE, "True", "False", "None"):
        return f"write {quoted(word.lower())} in lower case"
    return None


def _explained(source: str, tokens: list[Token], offset: int) -> SourceError:
    if offset == len(source) and (block := _unclosed_block(tokens)):
        reason = f"this {block.value} is never closed with {{% end{block.value} %}}"
        return SourceError(reason, block.lineno)
    *earlier, token = [one for one in tokens if one.lineno <= offset]
    for suspect in (token, *earlier[-1:]):
        if suspect.type == "name" and (hint := hint_on_case(suspect.value)):
            return SourceError(hint, suspect.lineno)
    if token.type in ("variable_end", "block_end"):
        reason = f"unexpected {token.value}" if token.value else "it ends too early"
    elif token.type == "name" and token.value.lower() in _HINTS_FOR_FOREIGN_WORDS:
        reason = f"there is no {token.value}; {_HINTS_FOR_FOREIGN_WORDS[token.value.lower()]}"
    elif token.type == "assign":
        reason = "unexpected =. Compare with =="
    else:
        reason = f"unexpected {quoted(lexer.token_at(source, offset))}"
    return SourceError(reason, offset)


def _unclosed_block(tokens: list[Token]) -> Token | None:
    blocks = []
    for opening, name in pairwise(tokens):
        if opening.type == "block_begin" and name.value in ("if", "for"):
            blocks.append(name)
        elif opening.type == "block_begin" and name.value in ("endif", "endfor"):
            del blocks[-1:]
    return blocks[-1] if blocks else None
