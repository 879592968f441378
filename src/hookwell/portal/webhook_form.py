"""The values in a webhook's form: reading them, and joining them with someone else's edits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from hookwell.actions.webhooks import Versioned
from hookwell.domain.errors import Conflict, Invalid, Refusals, quoted
from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.http.headers import MAX_HEADERS
from hookwell.domain.numbers import is_decimal_number, is_whole_number
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.option import Option
from hookwell.domain.webhook.option_types import Syntax
from hookwell.domain.webhook.options import OPTIONS
from hookwell.portal.page_request import PageRequest

# The options that are one text each in form.html.
_TEXTS = [
    OPTIONS[name] for name in ("url", "description", "max_in_flight", "rate_limit", "ordered")
]
_MOST_NEW_ROWS = 2 * MAX_HEADERS  # enough to be refused, and few enough to be shown with errors
_SAVED_MEANWHILE = (
    "Someone else saved this webhook while you had it open. "
    "The form now has their changes and yours. Check it, and save again."
)


@dataclass
class HeaderRow:
    name: str
    value: str = ""
    saved: bool = False  # a saved value cannot be shown, so leaving it empty keeps it
    remove: bool = False


@dataclass
class WebhookForm:
    texts: dict[str, str] = field(default_factory=lambda: {one.name: "" for one in _TEXTS})
    patterns: list[str] = field(default_factory=list)  # none stands for all events
    headers: list[HeaderRow] = field(default_factory=list)
    seen: int | None = None  # the webhook's version that it began from

    @classmethod
    def of(cls, current: Versioned) -> Self:
        webhook = current.webhook
        headers = [HeaderRow(name, saved=True) for name in webhook.header_names]
        return cls(_texts_of(webhook), _patterns_of(webhook.events), headers, current.version)

    @classmethod
    def sent(cls, request: PageRequest) -> Self:
        def values(name: str) -> list[str]:
            return [str(value).strip() for value in request.form.getlist(name)]

        def rows(kind: str, saved: bool) -> list[HeaderRow]:
            return [
                HeaderRow(name, value, saved, saved and name in removed)
                for name, value in zip(
                    values(f"{kind}_name"), values(f"{kind}_value"), strict=False
                )
                if name or value
            ]

        removed, typed = set(values("remove")), request.field("events").replace(",", " ").split()
        return cls(
            {option.name: request.field(option.name) for option in _TEXTS},
            list(dict.fromkeys(values("event_type") + typed)),
            rows("saved", True)[:MAX_HEADERS] + rows("new", False)[:_MOST_NEW_ROWS],
            request.number("seen"),
        )

    def catch_up(self, current: Versioned) -> Refusals:
        """Takes in what others have saved since it was shown, and returns what to tell the user.

        Where both changed a text, the user's stays in the form.
        """
        self._follow_headers(current.webhook.header_names)
        self.seen = current.version
        if not current.edits:
            return Refusals()
        notes = Refusals([Conflict(_SAVED_MEANWHILE)])
        before = {
            name: values["from"]
            for edit in reversed(current.edits)
            for name, values in edit.change["fields"].items()
        }
        theirs = _texts_of(current.webhook)
        for option in (one for one in _TEXTS if one.attribute in before):
            name, shown = option.name, _as_text(before[option.attribute])
            if self.texts[name] == shown:
                self.texts[name] = theirs[name]
            elif theirs[name] not in (shown, self.texts[name]):
                notes.append(Conflict("Both of you changed this. Saving keeps yours.", name))
        if "events" in before:
            began, now = _patterns_of(before["events"]), _patterns_of(current.webhook.events)
            self.patterns = _join_patterns(began, now, self.patterns)
        return notes

    def given(self, refusals: Refusals, webhook: Webhook | None = None) -> dict[str, Any]:
        """The options that differ from the webhook's. What cannot be read goes in `refusals`."""
        stored, given = _texts_of(webhook) if webhook else {}, dict[str, Any]()
        for option in _TEXTS:
            if self.texts[option.name] != stored.get(option.name):
                with refusals.noting():
                    given[option.name] = _parse(option, self.texts[option.name])
        if not webhook or set(self.patterns) != set(_patterns_of(webhook.events)):
            given["events"] = self.patterns or list(EVERYTHING)
        rows = [row for row in self.headers if not row.remove]
        given["headers"] = {row.name: row.value or (None if row.saved else "") for row in rows}
        refusals += (
            Invalid(f"The header {quoted(name)} is given twice.", "headers", name)
            for name, count in Counter(row.name for row in rows).items()
            if name and count > 1
        )
        return given

    def _follow_headers(self, names: Sequence[str]) -> None:
        rows = {row.name: row for row in self.headers if row.saved}
        saved = [rows.pop(name, HeaderRow(name, saved=True)) for name in names]
        # Someone has removed these, and the user has typed a new value for them.
        revived = [
            HeaderRow(row.name, row.value) for row in rows.values() if row.value and not row.remove
        ]
        self.headers = saved + revived + [row for row in self.headers if not row.saved]


def _texts_of(webhook: Webhook) -> dict[str, str]:
    return {one.name: _as_text(one.show(getattr(webhook, one.attribute))) for one in _TEXTS}


def _as_text(shown: object) -> str:
    """The text that a browser would send back for this value."""
    if shown is None or isinstance(shown, bool):
        return "1" if shown else ""
    return str(shown).replace("\r\n", "\n").strip()


def _parse(option: Option, text: str) -> Any:
    syntax = option.type.syntax
    if syntax is Syntax.BOOLEAN:
        return bool(text)
    if not text and not option.required:
        return option.default
    if syntax is Syntax.WHOLE_NUMBER:
        if not is_whole_number(text, signs="-", most_digits=30):
            raise Invalid(f"{quoted(text)} is not a whole number such as 8.", option.name)
        return int(text)
    if syntax is Syntax.NUMBER:
        if not is_decimal_number(text, signs="-", most_digits=30):
            raise Invalid(f"{quoted(text)} is not a number such as 1000 or 2.5.", option.name)
        return float(text)
    return text


def _patterns_of(events: Sequence[str]) -> list[str]:
    return [] if tuple(events) == EVERYTHING else list(events)


def _join_patterns(began: list[str], theirs: list[str], mine: list[str]) -> list[str]:
    """Keeps what either added, and drops what either removed."""
    start, one, other = ({*patterns} or {*EVERYTHING} for patterns in (began, theirs, mine))
    joined = (one & other) | ((one | other) - start)
    return [] if joined >= {*EVERYTHING} else sorted(joined) or mine
