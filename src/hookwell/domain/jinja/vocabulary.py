"""The words that filters and templates may use, and the check that a source uses no others.

The check gives a helpful message when a source is saved. Safety does not rest on it: the engine is
given nothing else, and runs in a process with limits.
"""

import re
from collections.abc import Collection, Iterator

from hookwell.domain.errors import quoted
from hookwell.domain.jinja.faults import Kind

_OF_THE_EVENT = ("data", "event", "event_id", "account", "occurred_at")
VARIABLES: dict[Kind, tuple[str, ...]] = {
    "filter": (*_OF_THE_EVENT, "tags"),
    "template": (*_OF_THE_EVENT, "id", "test"),
}
TAGS = ("if", "elif", "else", "endif", "for", "endfor", "set", "raw", "endraw")
FILTERS = (
    *("abs", "capitalize", "count", "default", "dictsort", "first", "float", "format", "int"),
    *("items", "join", "last", "length", "list", "lower", "map", "max", "min", "reject"),
    *("rejectattr", "replace", "reverse", "round", "select", "selectattr", "sort", "split"),
    *("string", "sum", "title", "tojson", "trim", "truncate", "unique", "upper", "urlencode"),
)
TESTS = (
    *("boolean", "defined", "divisibleby", "endingwith", "even", "false", "float", "in"),
    *("integer", "mapping", "none", "number", "odd", "sequence", "startingwith", "string", "true"),
    *("undefined", "eq", "equalto", "ne", "lt", "le", "gt", "ge"),
)

_OPENING = re.compile(r"\{#.*?#\}|\{%[-+\s]*raw\b.*?endraw[-+\s]*%\}|(\{[{%])[-+]?", re.DOTALL)
_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\w+|%\}|&&|\|\||[=!<>]=|\S""", re.DOTALL
)
_KEYWORDS = {"and", "or", "not", "in", "if", "elif", "else", "for", "set"}
_INSTEAD = {"&&": "and", "||": "or", "!": "not"}

Objection = tuple[int, str]  # an offset in the source, and the reason
_Token = re.Match[str]


def objections(kind: Kind, source: str) -> Iterator[Objection]:
    if kind == "filter":
        tokens = list(_TOKEN.finditer(source))
        if source.lstrip().startswith(("{{", "{%")):
            yield tokens[0].start(), "write the expression alone, without braces around it"
        yield from _of_expression(tokens)
        return
    for opening, tokens in _tags(source):
        if opening == "{%" and tokens:
            name = tokens[0][0]
            if name not in TAGS:
                yield tokens[0].start(), f"there is no tag {quoted(name)}; use if, for or set"
            if name == "set" and not any(token[0] == "=" for token in tokens):
                yield tokens[0].start(), "write {% set name = value %}"
        yield from _of_expression(tokens)


def unknown_variables(kind: Kind, source: str, unset: Collection[str]) -> Iterator[Objection]:
    """`unset` are the names that the source reads, and may not have set itself."""
    tags = [list(_TOKEN.finditer(source))] if kind == "filter" else [t for _, t in _tags(source)]
    own = {tokens[1][0] for tokens in tags if len(tokens) > 1 and tokens[0][0] == "set"}
    unknown = set(unset) - own - {*VARIABLES[kind], "null"}
    for tokens in tags:
        for before, token in zip([None, *tokens], tokens, strict=False):
            if token[0] in unknown and not (before and before[0] in ".|"):
                known = ", ".join(VARIABLES[kind])
                yield (
                    token.start(),
                    f"{quoted(token[0])} is none of the variables {known}. "
                    "Put data. before a field's name, and quotes around text",
                )


def _tags(source: str) -> Iterator[tuple[str, list[_Token]]]:
    """How each {{ }} and {% %} opens, and the tokens in it."""
    at = 0
    while opening := _OPENING.search(source, at):
        at, tokens, depth = opening.end(), [], 0
        if not opening[1]:
            continue
        for token in _TOKEN.finditer(source, at):
            at = token.end()
            depth += (token[0] == "{") - (token[0] == "}")
            if token[0] == "%}" or depth < 0:
                break
            tokens.append(token)
        yield opening[1], tokens


def _of_expression(tokens: list[_Token]) -> Iterator[Objection]:
    words = ["", "", *(token[0] for token in tokens), ""]
    for index, token in enumerate(tokens):
        earlier, before, word, after = words[index : index + 4]
        at = token.start()
        if word in _INSTEAD:
            yield at, f"write {quoted(_INSTEAD[word])} instead of {word}"
        elif word in ("'", '"'):
            yield at, "this quote is never closed"
        elif word in "“”‘’„":  # noqa: RUF001
            yield at, "use a straight quote here"
        elif word == "%}":
            yield at, "%} ends a template's tag, and has no place in a filter"
        elif not word.isidentifier():
            continue
        elif before == "|":
            if word not in FILTERS:
                yield at, f"there is no filter {quoted(word)}"
        elif before == "is" or (earlier, before) == ("is", "not"):
            if word not in (*TESTS, "not"):
                yield at, f"there is no test {quoted(word)}"
        elif after == "(" and word not in _KEYWORDS:
            yield (
                at,
                f"{quoted(word)} cannot be called. Use a filter or a test, as in data|items, "
                'data.name|lower or event is startingwith("invoice.")',
            )
