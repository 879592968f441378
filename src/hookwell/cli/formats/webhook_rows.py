"""A webhook as a row of an imported or exported file: its fields, their types, and comparing."""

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
    expected: str  # completes "give ..." when a value is of another type
    syntax: Syntax = Syntax.TEXT
    default: Any = None
    comparable: Callable[[Any], object] = lambda value: value  # equal for two spellings of a value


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
# These change with no one's doing, so they do not tell a row from its webhook.
_NOT_COMPARED = ("pause_reason", "older_secrets")
# In the order of an export's columns.
_LEADING = ("id", "account", "url", "description", "events", "status", "secret")
FIELDS = (*_LEADING, *(name for name in _FIELDS if name not in _LEADING))

# The API's replies have a secret option's public part in its place.
_TYPED = _FIELDS | {
    option.attribute: _RowField(kind.public, kind.public_expected, kind.public_syntax)
    for option, kind in SECRET_OPTIONS
    if option.attribute != option.name
}
SYNTAXES = {name: field.syntax for name, field in _TYPED.items()}
# What the API shows but does not take is passed over, so that its replies can be imported.
KNOWN = {*FIELDS, *Webhook.__struct_fields__}
_CHOICES = {
    "status",
    "pause_reason",
    *(name for name, one in OPTIONS.items() if isinstance(one.type, Choice)),
}


@dataclass
class WebhookRow:
    line: int
    fields: dict[str, Any]
    problem: str | None = None
    blank: frozenset[str] = frozenset()  # the fields that are there, but null or empty
    id: str = ""
    exists: bool = False

    @property
    def account(self) -> str:
        return str(self.fields["account"])

    @property
    def events(self) -> list[str]:
        return sorted(set(self.fields.get("events", EVERYTHING)))


def exported(webhook: Webhook, secrets: WebhookSecrets | None = None) -> dict[str, Any]:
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
    """The passwords and keys that a row needs, as `option.member`, and whether it has each."""
    return {
        f"{option.name}.{member}": not kind.has_blanks(fields[option.name])
        for option, kind in SECRET_OPTIONS
        if (member := kind.secret_member(fields.get(option.name)))
    }


def _check_names(names: Iterable[str]) -> None:
    """An unknown name is refused, because a misspelt `secret` would lock a customer out."""
    for name in names:
        if name not in KNOWN:
            similar = difflib.get_close_matches(name.lower()[:50], FIELDS, n=1)
            hint = f"Take it out, or rename it to one of {', '.join(FIELDS)}."
            if similar:
                hint = f"Did you mean {similar[0]}?"
            raise ValueError(f"{quoted(name)} is not a known field. {hint}")


def check_rows(rows: Iterable[WebhookRow]) -> list[WebhookRow]:
    """Only as far as matching needs. The server has the rules for the values."""
    checked = list(map(_checked, rows))
    first: dict[str, WebhookRow] = {}
    for row in checked:
        if "id" in row.fields:
            earlier = first.setdefault(row.fields["id"].lower(), row)
            if earlier.fields != row.fields:
                row.problem = f"Line {earlier.line:,} has the same id, with other settings."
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
            # NaN, an infinity and half a surrogate pair cannot be sent.
            json.dumps(given[name], ensure_ascii=False, allow_nan=False).encode()
        except (msgspec.ValidationError, ValueError):
            raise ValueError(f"{name}: give {_TYPED[name].expected}.") from None


def differences(row: WebhookRow, webhook: Webhook, secrets: Mapping[str, Any]) -> list[str]:
    """The fields in which a row differs from its webhook. A blank asks for the default.

    `secrets` has those of the webhook's that are known, as an export would.
    """
    stored = exported(webhook) | dict(secrets)
    named = row.fields.keys() | (row.blank - {"id", *SECRET_FIELDS})  # those have no default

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
