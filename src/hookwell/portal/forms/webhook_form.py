"""The values in a webhook's form: reading them, and joining them with someone else's edits."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from hookwell.actions.webhook.secrets import secrets_moving
from hookwell.actions.webhook.webhooks import Versioned
from hookwell.domain.errors import Conflict, ErrorList, Invalid, quoted
from hookwell.domain.event.subscriptions import EVERYTHING, MAX_PATTERNS
from hookwell.domain.http.headers import MAX_HEADERS
from hookwell.domain.records import Webhook
from hookwell.portal.forms import fields
from hookwell.portal.request.page_request import PageRequest

_MOST_NEW_ROWS = 2 * MAX_HEADERS  # enough to be refused, and few enough to be shown with errors
_SAVED_MEANWHILE = (
    "Someone else saved this webhook while you had it open. "
    "The form now has their changes and yours. Check it, and save again."
)
_BOTH_CHANGED = "Both of you changed this. Saving keeps yours."


@dataclass
class HeaderRow:
    name: str
    value: str = ""
    saved: bool = False  # a saved value cannot be shown, so leaving it empty keeps it
    remove: bool = False


@dataclass
class WebhookForm:
    texts: dict[str, str] = field(default_factory=lambda: fields.texts_of({}))
    patterns: list[str] = field(default_factory=list)  # none stands for all events
    headers: list[HeaderRow] = field(default_factory=list)
    seen: int | None = None  # the webhook's version that it began from
    # Digests of that version's certificates, whose texts the history does not keep.
    seen_pem: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, current: Versioned) -> Self:
        webhook = current.webhook
        headers = [HeaderRow(name, saved=True) for name in webhook.header_names]
        texts, patterns = _texts_of(webhook), _patterns_of(webhook.events)
        return cls(texts, patterns, headers, current.version, _pem_digests(texts))

    @classmethod
    def sent(cls, request: PageRequest) -> Self:
        def values(name: str) -> list[str]:
            return [str(value).strip() for value in request.form.getlist(name)]

        def rows(kind: str, saved: bool) -> list[HeaderRow]:
            found = []
            typed = zip(values(f"{kind}_name"), values(f"{kind}_value"), strict=False)
            for place, (name, value) in enumerate(typed):
                if name or value:
                    kept = value or request.field(_sealed_name(saved, place))
                    found.append(HeaderRow(name, kept, saved, saved and name in removed))
            return found

        removed, typed = set(values("remove")), request.field("events").replace(",", " ").split()
        texts = fields.read(request.form)
        return cls(
            texts | {"format": request.field("use_format") or texts["format"]},
            list(dict.fromkeys(values("event_type") + typed)),
            rows("saved", True)[:MAX_HEADERS] + rows("new", False)[:_MOST_NEW_ROWS],
            request.number("seen"),
            request.field("seen_pem").split(),
        )

    @property
    def secrets(self) -> dict[str, str]:
        """Those that were typed. A page holds them only sealed."""
        typed = {name: self.texts[name] for name in fields.SECRETS}
        for saved in (True, False):
            rows = [row for row in self.headers if row.saved is saved]
            typed |= {_sealed_name(saved, place): row.value for place, row in enumerate(rows)}
        return {name: text for name, text in typed.items() if text}

    @property
    def subscribed(self) -> Sequence[str]:
        return self.patterns[:MAX_PATTERNS] or EVERYTHING

    def secrets_to_retype(self, webhook: Webhook | None) -> dict[str, str]:
        """By option, the URL whose change means that its saved secret cannot be kept."""
        auth = {"type": self.texts["auth"], "token_url": self.texts["auth_token_url"]}
        return secrets_moving(webhook, {"url": self.texts["url"], "auth": auth}) if webhook else {}

    def catch_up(self, current: Versioned) -> ErrorList:
        """Takes in what others have saved since it was shown, and returns what to tell the user.

        Where both changed a text, the user's stays in the form.
        """
        self._follow_headers(current.webhook.header_names)
        theirs, seen_pem = _texts_of(current.webhook), self.seen_pem
        self.seen, self.seen_pem = current.version, _pem_digests(theirs)
        if not current.edits:
            return ErrorList()
        notes = ErrorList([Conflict(_SAVED_MEANWHILE)])
        before = {
            name: values["from"]
            for edit in reversed(current.edits)
            for name, values in edit.change["fields"].items()
        }
        began = fields.texts_of(fields.shown_options(current.webhook) | before)
        for name, digest in zip(fields.PUBLIC_PEM, seen_pem, strict=False):
            versions = {_digest(text): text for text in (theirs[name], self.texts[name])}
            began[name] = versions.get(digest, began[name])
        for name in self._join_texts(began, theirs) + self._secrets_replaced_too(current):
            notes.append(Conflict(_BOTH_CHANGED, name))
        if "events" in before:
            then, now = _patterns_of(before["events"]), _patterns_of(current.webhook.events)
            self.patterns = _join_patterns(then, now, self.patterns)
        return notes

    def given(self, refusals: ErrorList, webhook: Webhook | None = None) -> dict[str, Any]:
        """The options that differ from the webhook's. What cannot be read goes in `refusals`."""
        stored, given = _texts_of(webhook) if webhook else {}, dict[str, Any]()
        for option, names in fields.FIELDS.items():
            if any(self.texts[name] != stored.get(name) for name in names):
                with refusals.collect():
                    given[option] = fields.value_of(option, self.texts)
        if not webhook or set(self.patterns) != set(_patterns_of(webhook.events)):
            given["events"] = self.patterns or list(EVERYTHING)
        rows = [row for row in self.headers if not row.remove]
        given["headers"] = {row.name: row.value or (None if row.saved else "") for row in rows}
        refusals += (
            Invalid(f"The header {quoted(name)} is given twice.", "headers", name)
            for name, count in Counter(row.name for row in rows).items()
            if name and count > 1
        )
        refusals += (
            Invalid(f"Give the header {quoted(row.name)} a value.", "headers", row.name)
            for row in rows
            if row.name and not (row.value or row.saved)
        )
        return given

    def _join_texts(self, began: fields.Texts, theirs: fields.Texts) -> list[str]:
        """Takes in what only they changed. Returns the fields that both did."""
        contested = []
        for names in _parts_to_join(began, theirs, self.texts):
            start, one, other = ([texts[n] for n in names] for texts in (began, theirs, self.texts))
            if other == start:
                self.texts.update(zip(names, one, strict=True))
            elif one not in (start, other):
                contested.append(names[0])
        return contested

    def _secrets_replaced_too(self, current: Versioned) -> list[str]:
        replaced = {
            f"{name}_{member}"
            for edit in current.edits
            for name, values in edit.change["fields"].items()
            for member in values.get("replaced", ())
        }
        return [name for name in self.secrets if name in replaced]

    def _follow_headers(self, names: Sequence[str]) -> None:
        rows = {row.name: row for row in self.headers if row.saved}
        saved = [rows.pop(name, HeaderRow(name, saved=True)) for name in names]
        # Someone has removed these, and the user has typed a new value for them.
        revived = [
            HeaderRow(row.name, row.value) for row in rows.values() if row.value and not row.remove
        ]
        self.headers = saved + revived + [row for row in self.headers if not row.saved]


def _sealed_name(saved: bool, place: int) -> str:
    """A header's value goes by its row, so that it outlasts a correction of its name."""
    return f"{'saved' if saved else 'new'}_value_{place}"


def _texts_of(webhook: Webhook) -> dict[str, str]:
    return fields.texts_of(fields.shown_options(webhook))


def _pem_digests(texts: fields.Texts) -> list[str]:
    return [_digest(texts[name]) for name in fields.PUBLIC_PEM]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _parts_to_join(*versions: fields.Texts) -> Iterator[list[str]]:
    """Each field is joined by itself, unless the versions differ in a choice that it depends on."""
    together = [names for names in fields.DEPENDENT if len({one[names[0]] for one in versions}) > 1]
    alone = [(name,) for name in fields.NAMES if not any(name in names for names in together)]
    for names in together + alone:
        yield [name for name in names if name not in fields.SECRETS]


def _patterns_of(events: Sequence[str]) -> list[str]:
    return [] if tuple(events) == EVERYTHING else list(events)


def _join_patterns(began: list[str], theirs: list[str], mine: list[str]) -> list[str]:
    """Keeps what either added, and drops what either removed."""
    start, one, other = ({*patterns} or {*EVERYTHING} for patterns in (began, theirs, mine))
    joined = (one & other) | ((one | other) - start)
    return [] if joined >= {*EVERYTHING} else sorted(joined) or mine
