"""Splits a filter or a template into the tokens that Jinja2's parser takes.

Jinja2's own lexer knows only a token's line, reads numbers as floats, and lacks JSON's escapes.
Here a token's `lineno` is its offset in the source, and so is that of each node in the tree.
"""

import re
from collections.abc import Generator, Iterator
from decimal import InvalidOperation
from typing import Any

from jinja2.lexer import Token

from hookwell.domain.errors import quoted
from hookwell.domain.jinja import vocabulary
from hookwell.domain.jinja.errors import Kind, SourceError
from hookwell.domain.jinja.values import Computed

_OPENING = re.compile(r"\{([{%#])([-+]?)")
_COMMENT_END = re.compile(r"(-?)#\}")
_RAW = re.compile(r"\s*raw\s*([-+]?)%\}")
_RAW_END = re.compile(r"\{%([-+]?)\s*endraw\s*([-+]?)%\}")
_ASSIGNMENT = re.compile(r"[\w\s,()]+=")
_SPACE = re.compile(r"\s*")
_TAG_ENDS = {"{{": re.compile(r"([-+]?)\}\}"), "{%": re.compile(r"([-+]?)%\}")}
_TOKEN = re.compile(
    r"""(?P<name>[^\W\d]\w*)
    |(?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    |(?P<number>(?<=\.)[0-9]+|0[xX][0-9a-fA-F_]+|0[oObB][0-9_]+
        |[0-9][0-9_]*(?:\.(?![^\W\deE]|[eE][^-+0-9])[0-9_]*)?(?:[eE][-+]?[0-9]+)?)
    |(?P<sign>[=!]==|<>|=>|=<|&&|\|\||%\}|[=!<>]=|\*\*|//|.)""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(u.{0,4}|x.{0,2}|[0-7]{1,3}|.)", re.DOTALL)
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"} | {one: one for one in "\"'\\/"}
_OPERATORS = (
    {"+": "add", "-": "sub", "*": "mul", "/": "div", "//": "floordiv", "%": "mod", "**": "pow"}
    | {"==": "eq", "!=": "ne", "<": "lt", "<=": "lteq", ">": "gt", ">=": "gteq"}
    | {"~": "tilde", "=": "assign", ".": "dot", ",": "comma", ":": "colon", "|": "pipe"}
    | {"(": "lparen", "[": "lbracket", "{": "lbrace", ")": "rparen", "]": "rbracket", "}": "rbrace"}
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_REPLACEMENTS = {
    "&&": "and",
    "&": "and",
    "||": "or",
    "!": "not",
    "===": "==",
    "!==": "!=",
    "<>": "!=",
    "=>": ">=",
    "=<": "<=",
}
_TOKEN_TYPES = {"{{": ("variable_begin", "variable_end"), "{%": ("block_begin", "block_end")}


def tokens_of(kind: Kind, source: str) -> list[Token]:
    tokens = list(_of_filter(source) if kind == "filter" else _of_template(source))
    for index in reversed(range(1, len(tokens))):
        if tokens[index][1:] == ("name", "is") and tokens[index - 1].type != "dot":
            name = index + 1 + tokens[index + 1].test("name:not")
            tokens[index] = tokens[index]._replace(lineno=tokens[name].lineno)  # as for a filter
            _bracket_argument(tokens, name + 1)
    return tokens


def token_at(source: str, offset: int) -> str:
    found = _TOKEN.match(source, offset)
    return found[0] if found else ""


def _bracket_argument(tokens: list[Token], start: int) -> None:
    """Puts parentheses around a test's argument, which begins at `start`.

    Without them, the parser misreads `a is gt -1` and `a is odd if b`.
    """
    if start >= len(tokens) or not tokens[start].test_any("sub", "name:if", "name:is"):
        return
    end, depth = start, 0
    while tokens[start].type == "sub" and not tokens[end].type.endswith("_end"):
        kind, end = tokens[end].type, end + 1
        depth += kind in ("lparen", "lbracket", "lbrace")
        depth -= kind in ("rparen", "rbracket", "rbrace")
        if (
            depth <= 0
            and kind not in ("sub", "dot")
            and tokens[end].type not in ("dot", "lbracket")
        ):
            break
    tokens.insert(end, Token(tokens[end].lineno, "rparen", ")"))
    tokens.insert(start, Token(tokens[start].lineno, "lparen", "("))


def _of_filter(source: str) -> Iterator[Token]:
    start = len(source) - len(source.lstrip())
    if source.startswith(("{{", "{%"), start):
        raise SourceError("write the expression alone, without braces around it", start)
    yield Token(start, "variable_begin", "")
    yield from _expression(source, start, None)
    yield Token(len(source.rstrip()), "variable_end", "")


def _of_template(source: str) -> Iterator[Token]:
    at, strip_start = 0, False
    while opening := _OPENING.search(source, at):
        yield from _text(source, at, opening.start(), strip_start, opening[2] == "-")
        if opening[1] == "#":
            if not (end := _COMMENT_END.search(source, opening.end())):
                raise SourceError("this comment is never closed with #}", opening.start())
            at, strip_start = end.end(), end[1] == "-"
        elif opening[1] == "%" and (raw := _RAW.match(source, opening.end())):
            if not (end := _RAW_END.search(source, raw.end())):
                raise SourceError("this raw is never closed with {% endraw %}", opening.start())
            yield from _text(source, raw.end(), end.start(), raw[1] == "-", end[1] == "-")
            at, strip_start = end.end(), end[2] == "-"
        else:
            at, strip_start = yield from _tag(source, opening)
    yield from _text(source, at, len(source.removesuffix("\n")), strip_start, False)
    yield Token(len(source), "data", "")  # gives an error at the end an offset


def _text(source: str, start: int, end: int, strip_start: bool, strip_end: bool) -> Iterator[Token]:
    text = source[start:end].lstrip() if strip_start else source[start:end]
    if kept := text.rstrip() if strip_end else text:
        yield Token(end - len(text), "data", kept)


def _tag(source: str, opening: re.Match[str]) -> Generator[Token, None, tuple[int, bool]]:
    """Yields the tokens of a tag. Returns its end, and whether to strip white space after it."""
    braces, start = opening[0][:2], _after_spaces(source, opening.end())
    if braces == "{%":
        if (name := token_at(source, start)) not in vocabulary.TAGS:
            raise SourceError(f"there is no tag {quoted(name)}; use if, for or set", start)
        if name == "set" and not _ASSIGNMENT.match(source, start):
            raise SourceError("write {% set name = value %}", start)
    yield Token(opening.start(), _TOKEN_TYPES[braces][0], braces)
    end = yield from _expression(source, start, _TAG_ENDS[braces])
    if end is None:
        raise SourceError(f"this {braces} is never closed", opening.start())
    yield Token(end.start(), _TOKEN_TYPES[braces][1], end[0])
    return end.end(), end[1] == "-"


def _expression(
    source: str, at: int, tag_end: re.Pattern[str] | None
) -> Generator[Token, None, re.Match[str] | None]:
    """Yields an expression's tokens. Returns the end of its tag, or None if the source ends."""
    unclosed: list[int] = []  # the offsets of brackets
    while found := _TOKEN.match(source, at := _after_spaces(source, at)):
        text, expected = found[0], _CLOSING[source[unclosed[-1]]] if unclosed else None
        if tag_end and text != expected and (end := tag_end.match(source, at)):
            break
        if text in _CLOSING:
            unclosed.append(at)
        elif text == expected:
            unclosed.pop()
        elif text in _CLOSING.values() and unclosed:
            break
        elif text == "," and not (unclosed or tag_end):  # a tuple, which would always be true
            raise SourceError("join conditions with 'and' or 'or', not with a comma", at)
        yield _token(found, in_a_filter=tag_end is None)
        at = found.end()
    else:
        end = None
    if unclosed:
        bracket = source[unclosed[-1]]
        raise SourceError(f"this {bracket} is never closed with {_CLOSING[bracket]}", unclosed[-1])
    return end


def _token(found: re.Match[str], in_a_filter: bool) -> Token:
    text, at = found[0], found.start()
    if found.lastgroup == "name":
        return Token(at, "name", text)
    if found.lastgroup == "string":
        return Token(at, "string", _unescaped(text[1:-1], at))
    if found.lastgroup == "number":
        number: Any = _number(text.replace("_", ""), at)
        return Token(at, "integer" if isinstance(number, int) else "float", number)
    if text in _OPERATORS:
        return Token(at, _OPERATORS[text], text)
    if text in _REPLACEMENTS:
        raise SourceError(f"write {quoted(_REPLACEMENTS[text])} instead of {text}", at)
    if text in "\"'":
        raise SourceError("this quote is never closed", at)
    if text in "“”‘’„":  # noqa: RUF001
        raise SourceError("use a straight quote here", at)
    if text == "%}" and in_a_filter:
        raise SourceError("%} ends a template's tag, and has no place in a filter", at)
    raise SourceError(f"unexpected {quoted(text)}", at)


def _number(text: str, at: int) -> int | Computed:
    try:
        if text[1:2].lower() in ("x", "o", "b"):
            return int(text, 0)
        return int(text) if text.isdigit() else Computed(text)
    except (ValueError, InvalidOperation):
        raise SourceError("this is not a valid number, or it is too large", at) from None


def _unescaped(text: str, at: int) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        if code[0] in "ux":
            if len(code) != (5 if code[0] == "u" else 3):
                raise ValueError
            return chr(int(code[1:], 16))
        return chr(int(code, 8)) if code[0] in "01234567" else _ESCAPED.get(code, escape[0])

    try:  # JSON writes an emoji as two escapes
        return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16")
    except ValueError:
        raise SourceError("a string has a bad escape", at) from None


def _after_spaces(source: str, at: int) -> int:
    spaces = _SPACE.match(source, at)
    assert spaces, "the pattern matches anywhere"
    return spaces.end()
