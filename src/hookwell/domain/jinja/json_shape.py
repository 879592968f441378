"""Detects a template that cannot produce valid JSON for any event, such as one missing a comma.

The check follows JSON's grammar through the template's literal text, along every branch of each
`if` and through any number of iterations of each `for`. A template is rejected only if no path
produces valid JSON.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from jinja2 import nodes

from hookwell.domain.jinja import syntax
from hookwell.domain.jinja.errors import SourceError

_MAX_STEPS = 30_000  # a loop that opens brackets has infinitely many paths
_OUTSIDE_A_STRING = re.compile(r"[ \t\r\n]+|[\w.+-]+|.", re.DOTALL)
_WITHIN_A_STRING = re.compile(r'(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*')
_UNFINISHED_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{0,3})?")
_WORD = re.compile(r"true|false|null|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_PART_OF_A_NUMBER = re.compile(r"[-+.0-9eE]+")
_CLOSING = {"{": "}", "[": "]"}

# What the grammar expects next. After an opening bracket, the "first" name or value is optional. A
# "word" is a number or a {{ value }} that may still continue, as in {{ data.euros }}.50.
_Next = Literal[
    "value", "first value", "name", "first name", "colon", "comma", "word", "text", "name's text"
]


class _State(NamedTuple):
    brackets: str  # the brackets that are open
    next: _Next


class _CannotTell(Exception):
    pass


def check(template: nodes.Node, source: str) -> None:
    if not isinstance(template, nodes.Template):
        return
    follower = _PathFollower()
    with suppress(_CannotTell):
        ends = follower.through(template.body, {_State("", "value")})
        if not ends & {_State("", "comma"), _State("", "word")}:
            reason, offset = (_expected(min(ends)), len(source)) if ends else follower.furthest
            raise SourceError(f"it can never produce valid JSON, because {reason}", offset)


class _PathFollower:
    def __init__(self) -> None:
        self.furthest = ("", -1)  # the reason and offset of the failure that got furthest
        self._steps = 0

    def through(self, body: Sequence[nodes.Node], states: set[_State]) -> set[_State]:
        for node in body:
            states = self._past(node, states)
        return states

    def _past(self, node: nodes.Node, states: set[_State]) -> set[_State]:
        self._count_step()
        if isinstance(node, nodes.Output):
            return self.through(node.nodes, states)
        if isinstance(node, nodes.Assign):
            return states
        if isinstance(node, nodes.If):
            branches = [node.body, *(one.body for one in node.elif_), node.else_]
            return set[_State]().union(*(self.through(branch, states) for branch in branches))
        if isinstance(node, nodes.For):
            reached, new = set[_State](), states
            while new := self.through(node.body, new) - reached:
                reached |= new
            return reached | self.through(node.else_, states)
        after = set()
        for state in sorted(states):
            self._count_step()
            try:
                is_text = isinstance(node, nodes.TemplateData)
                after.add(self._past_text(node, state) if is_text else _past_value(node, state))
            except SourceError as error:
                if (error.offset or 0) > self.furthest[1]:
                    self.furthest = error.reason, error.offset or 0
        return after

    def _past_text(self, node: nodes.Node, state: _State) -> _State:
        assert isinstance(node, nodes.TemplateData)
        text, at = node.data, 0
        while at < len(text):
            self._count_step()
            try:
                if state.next in ("text", "name's text"):
                    at = _end_of(_WITHIN_A_STRING, text, at)
                    state, at = _past_end_of_string(state, text[at:]), at + 1
                else:
                    end = _end_of(_OUTSIDE_A_STRING, text, at)
                    state, at = _past_token(state, text[at:end], end == len(text)), end
            except SourceError as error:
                raise SourceError(error.reason, node.lineno + at) from None
        return state

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise _CannotTell


def _past_value(node: nodes.Node, state: _State) -> _State:
    if state.next in ("text", "name's text"):
        return state
    if state.next in ("name", "first name"):
        return state._replace(next="colon")
    if state.next in ("value", "first value", "word"):
        return state._replace(next="word")
    raise SourceError(_expected(state), syntax.start_of(node))


def _past_end_of_string(state: _State, rest: str) -> _State:
    if not rest:
        return state
    if rest[0] == '"':
        return state._replace(next="comma" if state.next == "text" else "colon")
    if _UNFINISHED_ESCAPE.fullmatch(rest):
        raise _CannotTell
    if rest[0] == "\\":
        raise SourceError("JSON has no such escape. Write \\\\ for a backslash")
    raise SourceError(
        "a string is not closed here, or has a line break or tab in place of \\n or \\t"
    )


def _past_token(state: _State, token: str, may_go_on: bool) -> _State:
    brackets, expected = state
    if expected == "word":
        if _is_part_of_a_word(token):
            return state
        expected = "comma"
    if token[0] in " \t\r\n":
        return _State(brackets, expected)
    if expected in ("value", "first value"):
        if token in _CLOSING:
            return _State(brackets + token, "first name" if token == "{" else "first value")
        if token == '"':
            return _State(brackets, "text")
        if _WORD.fullmatch(token) or (may_go_on and _is_part_of_a_word(token)):
            return _State(brackets, "word")
    if expected in ("name", "first name") and token == '"':
        return _State(brackets, "name's text")
    if expected == "colon" and token == ":":
        return _State(brackets, "value")
    if expected == "comma" and token == "," and brackets:
        return _State(brackets, "name" if brackets[-1] == "{" else "value")
    if expected in ("comma", "first name", "first value") and token == _CLOSING.get(brackets[-1:]):
        return _State(brackets[:-1], "comma")
    if expected in ("name", "value") and token == _CLOSING.get(brackets[-1:]):
        raise SourceError(f"{_expected(state)}. JSON allows no comma before a {token}")
    raise SourceError(_expected(state))


def _is_part_of_a_word(token: str) -> bool:
    is_in_a_literal = any(token in word for word in ("true", "false", "null"))
    return is_in_a_literal or bool(_PART_OF_A_NUMBER.fullmatch(token))


def _expected(state: _State) -> str:
    if state.next in ("comma", "word"):
        if not state.brackets:
            return "nothing may follow the body's one value. Put several in [ ] or { }"
        return f"a comma or {_CLOSING[state.brackets[-1]]} is needed here"
    if state.next in ("value", "first value"):
        return "a value is needed here, such as { }, a number or text in double quotes"
    if state.next in ("name", "first name"):
        return "a name in double quotes is needed here"
    return "a colon is needed here" if state.next == "colon" else "a closing quote is needed here"


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    assert found, "the pattern matches anywhere"
    return found.end()
