"""A webhook as a row of a file, and telling whether the server has it already."""

import difflib
import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from hookwell.client.models import Webhook
from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.webhook.option import Option
from hookwell.domain.webhook.option_types import Syntax
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS


class _Field(NamedTuple):
    type: Any
    expected: str  # completes "give ..." when a value is of another type
    syntax: Syntax = Syntax.TEXT
    default: Any = None
    comparable: Callable[[Any], object] = lambda value: value  # equal for two spellings of a value


def _option_field(option: Option) -> _Field:
    kind, default = option.type, option.show(option.default)
    return _Field(kind.imported, kind.expected, kind.syntax, default, kind.comparable)


_FIELDS = {
    "id": _Field(str, "text", comparable=str.lower),
    "account": _Field(str | int, "text or a whole number", comparable=str),
    "status": _Field(str, "active or paused", default="active"),
    "secret": _Field(str, "text"),
} | {name: _option_field(option) for name, option in OPTIONS.items()}
# In the order of an export's columns.
_LEADING = ("id", "account", "url", "description", "events", "status", "secret")
FIELDS = (*_LEADING, *(name for name in _FIELDS if name not in _LEADING))

# The API's replies have a secret option's public part in its place.
_TYPED = _FIELDS | {
    option.attribute: _Field(kind.public, kind.public_expected, kind.public_syntax)
    for option, kind in SECRET_OPTIONS
}
SYNTAXES = {name: field.syntax for name, field in _TYPED.items()}
# What the API shows but does not take is passed over, so that its replies can be imported.
_KNOWN = {*FIELDS, *Webhook.__struct_fields__}
_NAMESPACE = uuid.UUID("4f0c1f0e-7b0b-4c52-9a43-6d1d3c1b8e57")


@dataclass
class Row:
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


def exported(webhook: Webhook, secret: str | None) -> dict[str, Any]:
    given = {"secret": secret} | {
        option.name: kind.with_blanks(getattr(webhook, option.attribute))
        for option, kind in SECRET_OPTIONS
    }
    row = {name: given[name] if name in given else getattr(webhook, name) for name in FIELDS}
    return {name: value for name, value in row.items() if name != "secret" or secret}


def parse_json(text: str | bytes) -> Any:
    """Raises ValueError, also for a name that is there twice: either value may be the one meant."""
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ValueError("This JSON is nested too deep.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise ValueError(f"The name {quoted(name)} is there twice.")
    return dict(pairs)


def check_names(names: Sequence[str], noun: str) -> None:
    """An unknown name is refused, because a misspelt `secret` would lock a customer out."""
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"The {noun} {quoted(name)} is there twice.")
        if name not in _KNOWN:
            similar = difflib.get_close_matches(name.lower()[:50], FIELDS, n=1)
            hint = f"Take it out, or rename it to one of {', '.join(FIELDS)}."
            if similar:
                hint = f"Did you mean {similar[0]}?"
            raise ValueError(f"{quoted(name)} is not a known {noun}. {hint}")


def check_rows(rows: Iterable[Row]) -> list[Row]:
    """Only as far as matching needs. The server has the rules for the values."""
    checked = list(map(_checked, rows))
    first: dict[str, Row] = {}
    for row in checked:
        if "id" in row.fields:
            earlier = first.setdefault(row.fields["id"].lower(), row)
            if earlier.fields != row.fields:
                row.problem = f"Line {earlier.line:,} has the same id, with other settings."
    return checked


def _checked(row: Row) -> Row:
    if row.problem:
        return row
    given = {name: value for name, value in row.fields.items() if value is not None}
    for name, value in given.items():
        # Spreadsheets and data frames write 8 as 8.0.
        is_whole = isinstance(value, float) and value.is_integer()
        if is_whole and SYNTAXES.get(name) is Syntax.WHOLE_NUMBER:
            given[name] = int(value)
    try:
        check_names(list(row.fields), "field")
        _check_types(given)
    except ValueError as error:
        return Row(row.line, {}, str(error))
    if "status" in given:
        given["status"] = given["status"].strip().lower()
    for option, kind in SECRET_OPTIONS:
        if public_part := given.get(option.attribute):
            given.setdefault(option.name, kind.with_blanks(public_part))
    fields = {name: given[name] for name in FIELDS if name in given}
    return Row(row.line, fields, blank=row.blank.union(row.fields) - fields.keys())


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


def match(rows: Sequence[Row], existing: Iterable[Webhook]) -> None:
    """Gives each of one account's rows its id, and marks those that the server has."""
    others = {webhook.id: webhook for webhook in existing}
    _give_ids(rows, others)
    for row in rows:
        row.exists = row.id in others
    for row in rows:
        others.pop(row.id, None)

    # Without an id, a row may still stand for a webhook that was made in another way.
    unsure = [row for row in rows if not row.exists and "id" not in row.fields]
    twins: dict[str, str] = {}
    for row in unsure:
        same = (one.id for one in others.values() if _looks_the_same(row, one))
        if found := twins.get(row.id) or next(same, None):
            twins[row.id] = found
            others.pop(found, None)
            row.id, row.exists = found, True
    at_url = {webhook.url: webhook for webhook in others.values()}
    for row in unsure:
        if not row.exists and (other := at_url.get(row.fields["url"].strip())):
            named = _seen_differences(row, other) or ["events"]
            row.problem = (
                f"The account has a webhook at this URL with other settings "
                f"({', '.join(named)}), {other.id}. "
                "To add a second, give the row a new UUID as its id."
            )


def differences(row: Row, held: Mapping[str, Any]) -> list[str]:
    """The fields in which a row differs from its exported webhook. A blank asks for the default."""
    named = row.fields.keys() | (row.blank - {"id", "secret"})  # those have no default
    return [
        name
        for name in FIELDS
        if name in named
        and _comparable(name, row.fields.get(name)) != _comparable(name, held[name])
    ]


def _comparable(name: str, value: object) -> object:
    field = _FIELDS[name]
    value = field.default if value is None else value
    try:
        return None if value is None else field.comparable(value)
    except Invalid:
        return value


def _give_ids(rows: Sequence[Row], existing: Mapping[str, Webhook]) -> None:
    """A made-up id follows from the row, so every run asks for the same webhook."""
    alike: dict[str, dict[str, list[Row]]] = {}
    for row in rows:
        if "id" in row.fields:
            row.id = row.fields["id"].lower()
            continue
        key = json.dumps([row.account, row.fields["url"], row.events])
        alike.setdefault(key, {}).setdefault(json.dumps(row.fields, sort_keys=True), []).append(row)
    for key, versions in alike.items():
        free = [str(uuid.uuid5(_NAMESPACE, f"{key}{number}")) for number in range(len(versions))]
        # The file may have been sorted since, so each version first looks for its own webhook.
        chosen = {}
        for version, (row, *_) in versions.items():
            own = (
                one for one in free if one in existing and not _seen_differences(row, existing[one])
            )
            if found := next(own, None):
                chosen[version] = found
                free.remove(found)
        for version, same in versions.items():
            made_up = chosen.get(version) or free.pop(0)
            for row in same:
                row.id = made_up


def _seen_differences(row: Row, webhook: Webhook) -> list[str]:
    """Those that show without asking for the secret."""
    return differences(row, exported(webhook, row.fields.get("secret")))


def _looks_the_same(row: Row, webhook: Webhook) -> bool:
    return (
        row.fields["url"].strip() == webhook.url
        and row.events == sorted(webhook.events)
        and row.fields.get("description", webhook.description) == webhook.description
    )
