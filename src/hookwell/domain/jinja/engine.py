"""Checks and runs filters and templates, with MiniJinja."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import msgspec
from minijinja import Environment, TemplateError

from hookwell.domain.http.orders import Message
from hookwell.domain.jinja import output, vocabulary
from hookwell.domain.jinja.faults import Fault, Kind, fault_at
from hookwell.domain.jinja.values import sealed
from hookwell.domain.times import format_instant

MAX_STEPS = 1_000_000  # the engine also counts what it allocates

_AROUND: dict[Kind, tuple[str, str]] = {
    "filter": ("{% if ", "\n%}1{% endif %}"),
    "template": ("", ""),
}
_MAX_COMPILED_CHARACTERS = 1_000_000
# The engine cannot be asked what it has, so a test compares this with what works.
_UNWANTED_FILTERS = (
    *("attr", "batch", "bool", "chain", "d", "e", "escape", "filesizeformat", "groupby", "indent"),
    *("lines", "pluralize", "pprint", "safe", "slice", "striptags", "wordcount", "wordwrap", "zip"),
)
_DATA = msgspec.json.Decoder(float_hook=float)  # so that 1e999 is infinite, and no error
_REASONS = {
    "OutOfFuel": f"it takes over {MAX_STEPS:,} steps",
    "UnknownFilter": "there is no such filter",
    "UnknownTest": "there is no such test",
    "TooManyArguments": "it has too many arguments. Some need a name, as in truncate(length=80)",
    "MissingArgument": "it needs another argument",
    "BadEscape": "a string has a bad escape",
}
# The engine's words that would puzzle a customer, or that quote a value.
_REWORDED = {
    "unexpected end of block": "it ends too early",
    "unexpected `=`": "unexpected =. Compare with ==",
    "unable to calculate": "a division by zero, or a result that is too large",
    "invalid float literal": "this text is not a number",
    "cannot convert": "this value cannot be converted",
    "unknown keyword argument": "it takes no argument of this name",
    "invalid conversion type": "a % in the format is followed by an unknown letter",
}


class Engine:
    def __init__(self) -> None:
        self._values: list[object] = []
        self._jinja = Environment(
            debug=False,
            fuel=MAX_STEPS,
            undefined_behavior="chainable",
            finalizer=self._leave_a_gap,
            pycompat=False,
        )
        for name in self._jinja.globals:
            self._jinja.remove_global(name)
        for name in _UNWANTED_FILTERS:
            self._jinja.remove_filter(name)
        self._jinja.add_global("null", None)
        self._jinja.add_filter("tojson", output.to_json)
        self._names: dict[tuple[Kind, str], str] = {}  # of what is compiled
        self._compiled_characters = 0

    def check(self, kind: Kind, source: str) -> Fault | None:
        """Finds what is wrong with it for any event."""
        try:
            found = chain(vocabulary.objections(kind, source), self._unknown(kind, source))
            offset, reason = next(found, (0, ""))
        except TemplateError as error:
            return _fault(kind, source, error)
        return fault_at(kind, source, offset, reason) if reason else None

    def matches(self, source: str, variables: dict[str, Any]) -> bool | Fault:
        text = self._run("filter", source, variables)
        return text if isinstance(text, Fault) else bool(text)

    def render(self, source: str, variables: dict[str, Any], data: bytes) -> bytes | Fault:
        if isinstance(text := self._run("template", source, variables), Fault):
            return text
        # As a whole, the data keeps its numbers as they were written.
        whole, values = variables["data"], self._values
        if data[0] in b"{[":
            values = [msgspec.Raw(data) if one is whole else one for one in values]
        return output.assemble(text, values, len(data))

    def _run(self, kind: Kind, source: str, variables: dict[str, Any]) -> str | Fault:
        self._values.clear()
        try:
            name = self._names.get((kind, source)) or self._compile(kind, source)
            return self._jinja.render_template(name, **variables)
        except TemplateError as error:
            return _fault(kind, source, error)
        except (AttributeError, TypeError, ValueError):  # from Python, which may quote the data
            return Fault(f"The {kind} failed: it uses a value in a way that is not possible.")

    def _compile(self, kind: Kind, source: str) -> str:
        if self._compiled_characters > _MAX_COMPILED_CHARACTERS:
            self._jinja.clear_templates()
            self._names, self._compiled_characters = {}, 0
        name = str(len(self._names))
        self._jinja.add_template(name, source.join(_AROUND[kind]))
        self._names[kind, source] = name
        self._compiled_characters += len(source)
        return name

    def _unknown(self, kind: Kind, source: str) -> Iterator[vocabulary.Objection]:
        unset = self._jinja.undeclared_variables_in_str(source.join(_AROUND[kind]))
        yield from vocabulary.unknown_variables(kind, source, unset)

    def _leave_a_gap(self, value: object) -> str:
        self._values.append(value)
        return output.GAP


def variables_of(message: Message, account: str) -> dict[str, Any]:
    return {
        "data": sealed(_DATA.decode(message.data)),
        "event": message.event_type,
        "event_id": message.event_id,
        "account": account,
        "occurred_at": format_instant(message.occurred_at),
        "id": message.delivery_id,
        "test": message.test,
    }


def _fault(kind: Kind, source: str, error: TemplateError) -> Fault:
    detail = _REASONS.get(error.kind) or error.detail or "it cannot be evaluated"
    reason = next((ours for theirs, ours in _REWORDED.items() if detail.startswith(theirs)), detail)
    if error.range is None:
        return Fault(f"The {kind} failed: {reason}.")
    # The engine counts bytes, and in the text that it was given.
    before = source.encode()[: max(0, error.range[0] - len(_AROUND[kind][0]))]
    return fault_at(kind, source, len(before.decode(errors="ignore")), reason)
