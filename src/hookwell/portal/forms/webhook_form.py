"""The state of a webhook's form: its submitted values, and merging in concurrent edits.

The form carries the version of the webhook that it was filled from. If someone else saves first,
the form is shown again with a three-way merge of both edits.
"""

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

# More than the limit, so that too many headers cause an error, but few enough to show again.
_MAX_NEW_ROWS = 2 * MAX_HEADERS
_SAVED_MEANWHILE = (
    "Someone else saved this webhook while you had it open. "
    "The form now has their changes and yours. Check it, and save again."
)
_BOTH_CHANGED = "You both changed this field. If you save, your value is kept."


@dataclass
class HeaderRow:
    name: str
    value: str = ""
    saved: bool = False  # a saved value cannot be shown, so leaving it empty keeps it
    remove: bool = False


@dataclass
class WebhookForm:
    texts: dict[str, str] = field(default_factory=lambda: fields.texts_of({}))
    patterns: list[str] = field(default_factory=list)  # empty means all events
    headers: list[HeaderRow] = field(default_factory=list)
    seen: int | None = None  # the version of the webhook that the form was filled from
    # Digests of that version's certificates, because the history does not store their text.
    seen_pem: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, current: Versioned) -> Self:
        webhook = current.webhook
        headers = [HeaderRow(name, saved=True) for name in webhook.header_names]
        texts, patterns = _texts_of(webhook), _patterns_of(webhook.events)
        return cls(texts, patterns, headers, current.version, _pem_digests(texts))

    @classmethod
    def submitted(cls, request: PageRequest) -> Self:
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
            rows("saved", True)[:MAX_HEADERS] + rows("new", False)[:_MAX_NEW_ROWS],
            request.int_param("seen"),
            request.field("seen_pem").split(),
        )

    @property
    def secrets(self) -> dict[str, str]:
        """Returns the secrets that were typed. A page may contain them only encrypted."""
        typed = {name: self.texts[name] for name in fields.SECRETS}
        for saved in (True, False):
            rows = [row for row in self.headers if row.saved is saved]
            typed |= {_sealed_name(saved, place): row.value for place, row in enumerate(rows)}
        return {name: text for name, text in typed.items() if text}

    @property
    def subscribed(self) -> Sequence[str]:
        return self.patterns[:MAX_PATTERNS] or EVERYTHING

    def secrets_to_retype(self, webhook: Webhook | None) -> dict[str, str]:
        """Returns the options whose saved secret must be entered again.

        Each maps to the name of the URL that moved to another origin.
        """
        auth = {"type": self.texts["auth"], "token_url": self.texts["auth_token_url"]}
        return secrets_moving(webhook, {"url": self.texts["url"], "auth": auth}) if webhook else {}

    def merge_concurrent_edits(self, current: Versioned) -> ErrorList:
        """Merges in what others have saved since the form was shown, and returns the conflicts.

        If both changed the same field, this user's value stays in the form.
        """
        self._merge_headers(current.webhook.header_names)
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
        for name in self._merge_texts(began, theirs) + self._secrets_replaced_too(current):
            notes.append(Conflict(_BOTH_CHANGED, name))
        if "events" in before:
            then, now = _patterns_of(before["events"]), _patterns_of(current.webhook.events)
            self.patterns = _merge_patterns(then, now, self.patterns)
        return notes

    def changed_options(self, errors: ErrorList, webhook: Webhook | None = None) -> dict[str, Any]:
        """Returns the options that differ from the webhook's, and records invalid fields."""
        stored, given = _texts_of(webhook) if webhook else {}, dict[str, Any]()
        for option, names in fields.FIELDS.items():
            if any(self.texts[name] != stored.get(name) for name in names):
                with errors.collect():
                    given[option] = fields.value_of(option, self.texts)
        if not webhook or set(self.patterns) != set(_patterns_of(webhook.events)):
            given["events"] = self.patterns or list(EVERYTHING)
        rows = [row for row in self.headers if not row.remove]
        given["headers"] = {row.name: row.value or (None if row.saved else "") for row in rows}
        errors += (
            Invalid(f"The header {quoted(name)} appears twice.", "headers", name)
            for name, count in Counter(row.name for row in rows).items()
            if name and count > 1
        )
        errors += (
            Invalid(f"Enter a value for the header {quoted(row.name)}.", "headers", row.name)
            for row in rows
            if row.name and not (row.value or row.saved)
        )
        return given

    def _merge_texts(self, began: fields.Texts, theirs: fields.Texts) -> list[str]:
        """Copies the fields that only the other person changed. Returns those both changed."""
        conflicts = []
        for names in _merge_groups(began, theirs, self.texts):
            start, one, other = ([texts[n] for n in names] for texts in (began, theirs, self.texts))
            if other == start:
                self.texts.update(zip(names, one, strict=True))
            elif one not in (start, other):
                conflicts.append(names[0])
        return conflicts

    def _secrets_replaced_too(self, current: Versioned) -> list[str]:
        replaced = {
            f"{name}_{member}"
            for edit in current.edits
            for name, values in edit.change["fields"].items()
            for member in values.get("replaced", ())
        }
        return [name for name in self.secrets if name in replaced]

    def _merge_headers(self, names: Sequence[str]) -> None:
        rows = {row.name: row for row in self.headers if row.saved}
        saved = [rows.pop(name, HeaderRow(name, saved=True)) for name in names]
        # Someone else removed these headers, but this user has typed new values for them.
        revived = [
            HeaderRow(row.name, row.value) for row in rows.values() if row.value and not row.remove
        ]
        self.headers = saved + revived + [row for row in self.headers if not row.saved]


def _sealed_name(saved: bool, place: int) -> str:
    """Names a header's sealed value by its row, so it survives a change of the header's name."""
    return f"{'saved' if saved else 'new'}_value_{place}"


def _texts_of(webhook: Webhook) -> dict[str, str]:
    return fields.texts_of(fields.shown_options(webhook))


def _pem_digests(texts: fields.Texts) -> list[str]:
    return [_digest(texts[name]) for name in fields.PUBLIC_PEM]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _merge_groups(*versions: fields.Texts) -> Iterator[list[str]]:
    """Yields the groups of fields that are merged as a unit.

    Each field is its own group, unless the versions differ in a choice that the field depends on.
    """
    together = [names for names in fields.DEPENDENT if len({one[names[0]] for one in versions}) > 1]
    alone = [(name,) for name in fields.NAMES if not any(name in names for names in together)]
    for names in together + alone:
        yield [name for name in names if name not in fields.SECRETS]


def _patterns_of(events: Sequence[str]) -> list[str]:
    return [] if tuple(events) == EVERYTHING else list(events)


def _merge_patterns(began: list[str], theirs: list[str], mine: list[str]) -> list[str]:
    """Keeps the patterns that either person added, and drops those that either removed."""
    start, one, other = ({*patterns} or {*EVERYTHING} for patterns in (began, theirs, mine))
    merged = (one & other) | ((one | other) - start)
    return [] if merged >= {*EVERYTHING} else sorted(merged) or mine
