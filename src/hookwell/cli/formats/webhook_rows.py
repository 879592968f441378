"""A webhook as a row of a file, and telling whether the server has it already."""

import difflib
import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import msgspec

from hookwell.client.models import Webhook
from hookwell.domain.delivery.flow import DEFAULT_MAX_IN_FLIGHT, check_retry_schedule
from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.http.wire import Wire


class _Field(NamedTuple):
    type: Any
    demand: str
    default: Any = None
    meaning: Callable[[Any], object] = lambda value: value  # equal for two spellings of one value


def _whole_wire(given: Mapping[str, Any]) -> object:
    wire = asdict(Wire()) | dict(given)
    if isinstance(headers := wire["headers"], dict):
        wire["headers"] = {name: value.strip() for name, value in headers.items()}
    return wire


_FIELDS = {
    "id": _Field(str, "text", meaning=str.lower),
    "account": _Field(str | int, "text or a whole number", meaning=str),
    "url": _Field(str, "text", meaning=str.strip),
    "description": _Field(str, "text", ""),
    "events": _Field(list[str], "a list of event types", EVERYTHING, set),
    "status": _Field(str, "active or paused", "active"),
    "secret": _Field(str, "text"),
    # Their values cannot be read back.
    "headers": _Field(dict[str, str | None], "a JSON object of names and texts", {}, set),
    "max_in_flight": _Field(int, "a whole number", DEFAULT_MAX_IN_FLIGHT),
    "rate_limit": _Field(int | float, "a number"),
    "ordered": _Field(bool, "true or false", False),
    "retry_schedule": _Field(list[str], 'a list such as ["1m", "1h"]', None, check_retry_schedule),
    "wire": _Field(
        dict[str, str | dict[str, str]],
        'a JSON object such as {"algorithm": "sha256", "headers": {"X-Sig": "{signature}"}}',
        meaning=_whole_wire,
    ),
}
FIELDS = tuple(_FIELDS)

_TYPED = _FIELDS | {"header_names": _Field(list[str], "a list of names")}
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
    given = {"secret": secret, "headers": dict.fromkeys(webhook.header_names)}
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
    # Spreadsheets and data frames write 8 as 8.0.
    if isinstance(count := given.get("max_in_flight"), float) and count.is_integer():
        given["max_in_flight"] = int(count)
    try:
        check_names(list(row.fields), "field")
        _check_types(given)
    except ValueError as error:
        return Row(row.line, {}, str(error))
    if "status" in given:
        given["status"] = given["status"].strip().lower()
    if given.get("header_names"):
        given.setdefault("headers", dict.fromkeys(given["header_names"]))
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
            raise ValueError(f"{name}: give {_TYPED[name].demand}.") from None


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
        for name, field in _FIELDS.items()
        if name in named and _meaning(field, row.fields.get(name)) != _meaning(field, held[name])
    ]


def _meaning(field: _Field, value: object) -> object:
    value = field.default if value is None else value
    try:
        return None if value is None else field.meaning(value)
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
