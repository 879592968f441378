"""Defines a webhook as a row of an imported or exported file, whether CSV or JSON.

This module lists the row's fields, checks their types, and compares a row with a stored webhook.
"""

import difflib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from hookwell.client.models import Webhook, WebhookSecrets
from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.http import key_pairs
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.option_types import Choice, Syntax
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS


class _RowField(NamedTuple):
    type: Any
    expected: str  # Completes the message "give ..." for a value of the wrong type.
    syntax: Syntax = Syntax.TEXT
    default: Any = None
    # Normalises a value, so that two spellings of the same value compare equal.
    comparable: Callable[[Any], object] = lambda value: value


def _option_field(option: Option) -> _RowField:
    kind, default = option.type, option.show(option.default)
    return _RowField(kind.imported, kind.expected, kind.syntax, default, kind.comparable)


_FIELDS = {
    "id": _RowField(str, "text", comparable=str.lower),
    "account": _RowField(str | int, "text or a whole number", comparable=str),
    "status": _RowField(str, "active or paused", default="active"),
    "secret": _RowField(str, "text"),
    **{name: _option_field(option) for name, option in OPTIONS.items()},
    "pause_reason": _RowField(str, "manual, gone or failures"),
    "older_secrets": _RowField(
        list[dict[str, str]], 'a JSON list of {"secret": …, "expires_at": …}', Syntax.JSON
    ),
    "signing_key": _RowField(str, "text"),
}
SECRET_FIELDS = ("secret", "older_secrets", "signing_key")
# These fields change without any edit, so a difference in them is not a conflict.
_NOT_COMPARED = ("pause_reason", "older_secrets")
# The first columns of an export.
_LEADING = ("id", "account", "url", "description", "events", "status", "secret")
FIELDS = (*_LEADING, *(name for name in _FIELDS if name not in _LEADING))

# In API responses, a secret option is replaced by its public part, such as `header_names`.
_TYPED = _FIELDS | {
    option.attribute: _RowField(kind.public, kind.public_expected, kind.public_syntax)
    for option, kind in SECRET_OPTIONS
    if option.attribute != option.name
}
SYNTAXES = {name: field.syntax for name, field in _TYPED.items()}
# The API's read-only fields are accepted and ignored, so that its responses can be imported.
KNOWN = {*FIELDS, *Webhook.__struct_fields__}
_CHOICES = {
    "status",
    "pause_reason",
    *(name for name, one in OPTIONS.items() if isinstance(one.type, Choice)),
}


@dataclass
class WebhookRow:
    """One row of an imported file. If `problem` is set, the row is rejected for that reason."""

    line: int
    fields: dict[str, Any]
    problem: str | None = None
    blank: frozenset[str] = frozenset()  # The fields that are present but null or empty.
    id: str = ""
    exists: bool = False

    @property
    def account(self) -> str:
        return str(self.fields["account"])

    @property
    def events(self) -> list[str]:
        return sorted(set(self.fields.get("events", EVERYTHING)))


def exported(webhook: Webhook, secrets: WebhookSecrets | None = None) -> dict[str, Any]:
    """Returns a webhook as a row. Without `secrets`, secret values are blank or omitted."""
    given = dict.fromkeys(SECRET_FIELDS) | {
        option.name: kind.with_blanks(getattr(webhook, option.attribute))
        for option, kind in SECRET_OPTIONS
    }
    if secrets:
        given |= msgspec.structs.asdict(secrets)
    row = {name: given[name] if name in given else getattr(webhook, name) for name in FIELDS}
    return {name: value for name, value in row.items() if value or name not in SECRET_FIELDS}


def has_key_pair(fields: Mapping[str, Any]) -> bool:
    return fields.get("signature") == "ed25519"


def secret_members(fields: Mapping[str, Any]) -> dict[str, bool]:
    """Maps each password or key that a row needs, such as `auth.password`, to whether it is set."""
    return {
        f"{option.name}.{member}": not kind.has_blanks(fields[option.name])
        for option, kind in SECRET_OPTIONS
        if (member := kind.secret_member(fields.get(option.name)))
    }


def _check_names(names: Iterable[str]) -> None:
    """Rejects unknown field names. Ignoring a misspelt `secret` would lock a customer out."""
    for name in names:
        if name not in KNOWN:
            similar = difflib.get_close_matches(name.lower()[:50], FIELDS, n=1)
            hint = f"Remove it, or rename it to one of {', '.join(FIELDS)}."
            if similar:
                hint = f"Did you mean {similar[0]}?"
            raise ValueError(f"{quoted(name)} is not a known field. {hint}")


def check_rows(rows: Iterable[WebhookRow]) -> list[WebhookRow]:
    """Checks names, types and duplicate ids, which matching needs. The server checks the rest."""
    checked = list(map(_checked, rows))
    first: dict[str, WebhookRow] = {}
    for row in checked:
        if "id" in row.fields:
            earlier = first.setdefault(row.fields["id"].lower(), row)
            if earlier.fields != row.fields:
                row.problem = f"Line {earlier.line:,} has the same id, with different settings."
    return checked


def _checked(row: WebhookRow) -> WebhookRow:
    if row.problem:
        return row
    given = {name: value for name, value in row.fields.items() if value is not None}
    for name, value in given.items():
        # Spreadsheets and data frames write 8 as 8.0.
        is_whole = isinstance(value, float) and value.is_integer()
        if is_whole and SYNTAXES.get(name) is Syntax.WHOLE_NUMBER:
            given[name] = int(value)
    try:
        _check_names(row.fields)
        _check_types(given)
    except ValueError as error:
        return WebhookRow(row.line, {}, str(error))
    for name in _CHOICES.intersection(given):
        given[name] = given[name].strip().lower()
    for option, kind in SECRET_OPTIONS:
        if public_part := given.get(option.attribute):
            given.setdefault(option.name, kind.with_blanks(public_part))
    fields = {name: given[name] for name in FIELDS if name in given}
    return WebhookRow(row.line, fields, blank=row.blank.union(row.fields) - fields.keys())


def _check_types(given: Mapping[str, Any]) -> None:
    for name in ("account", "url"):
        if name not in given:
            raise ValueError(f"The {name} is missing.")
    for name in filter(given.__contains__, _TYPED):
        try:
            msgspec.convert(given[name], _TYPED[name].type)
            # NaN, infinity and lone surrogates cannot be sent as JSON.
            json.dumps(given[name], ensure_ascii=False, allow_nan=False).encode()
        except (msgspec.ValidationError, ValueError):
            raise ValueError(f"{name}: give {_TYPED[name].expected}.") from None


def differences(row: WebhookRow, webhook: Webhook, secrets: Mapping[str, Any]) -> list[str]:
    """Returns the names of the fields in which a row differs from its webhook.

    A blank field stands for the default value. `secrets` contains the webhook's secrets that are
    known, in the form that an export has.
    """
    stored = exported(webhook) | dict(secrets)
    # An id and the secret fields have no default to compare with.
    named = row.fields.keys() | (row.blank - {"id", *SECRET_FIELDS})

    def is_same(name: str) -> bool:
        given = row.fields.get(name)
        if name == "signing_key":
            return _public_key_of(row.fields[name]) == webhook.public_key
        if _comparable(name, given) != _comparable(name, stored.get(name)):
            return False
        kind = OPTIONS[name].secret if name in OPTIONS and name in secrets else None
        return not (kind and given) or kind.has_same_secrets(given, stored[name])

    return [
        name for name in FIELDS if name in named and name not in _NOT_COMPARED and not is_same(name)
    ]


def _public_key_of(signing_key: str) -> str:
    try:
        return key_pairs.public_key_of(key_pairs.read_signing_key(signing_key))
    except ValueError:
        return ""


def _comparable(name: str, value: object) -> object:
    field = _FIELDS[name]
    value = field.default if value is None else value
    try:
        return None if value is None else field.comparable(value)
    except Invalid:
        return value
