"""Imports event types, for both `hookwell import` and `hookwell event-types import`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import msgspec

from hookwell.cli import output
from hookwell.cli.formats.event_type_rows import NULL, EventTypeRow
from hookwell.cli.importing.report import ITEM_ERRORS, Entry, ImportReport, warn_about
from hookwell.cli.session import error_text
from hookwell.client.errors import AccessError, InvalidError
from hookwell.client.models import EventType
from hookwell.domain.event.catalogue import CATALOGUE_IS_FULL, MAX_EVENT_TYPES

if TYPE_CHECKING:
    from hookwell.client.clients import Client


@dataclass
class EventTypeReport(ImportReport):
    replaced: list[Entry] = field(default_factory=list)
    without_example: list[Entry] = field(default_factory=list)

    def close(self) -> None:
        for entry in self.without_example:
            warn_about(entry, f"The example was not imported. {entry['reason']}")
        super().close()

    def print_changes(self, dry_run: bool) -> None:
        """Prints the name of each type that was created or replaced.

        The user should check these names. If a file names a type differently from the published
        events, its schema is never applied.
        """
        for verb, entries in (("create", self.created), ("replace", self.replaced)):
            for entry in entries:
                done = f"Would {verb}" if dry_run else f"{verb.capitalize()}d"
                output.say(f"{done} {entry['name']}")

    def summary(self, noun: str, dry_run: bool) -> str:
        replaced = f" {'Would replace' if dry_run else 'Replaced'} {len(self.replaced):,}."
        return super().summary(noun, dry_run) + (replaced if self.replaced else "")


@dataclass
class EventTypeImport:
    client: "Client"
    dry_run: bool
    # Whether to replace a registered type that differs, instead of rejecting the row.
    replace: bool
    report: EventTypeReport = field(default_factory=EventTypeReport)

    def steps(self, rows: Iterable[EventTypeRow]) -> Iterator[None]:
        stored = {one.name: one for one in self.client.list_event_types()}
        seen: set[str] = set()
        for row in rows:
            if row.problem:
                self.report.reject(row.entry, row.problem)
            elif row.name in seen:
                self.report.reject(row.entry, "An earlier event type has this name.")
            # A dry run stores nothing, so the server cannot count the rows before this one.
            elif (
                row.name not in stored and len(stored) + len(self.report.created) >= MAX_EVENT_TYPES
            ):
                self.report.reject(row.entry, CATALOGUE_IS_FULL)
            else:
                seen.add(row.name)
                before = stored.get(row.name)
                self._import(
                    _with_stored_parts(row, before) if before and self.replace else row, before
                )
            yield

    def _import(self, row: EventTypeRow, stored: EventType | None) -> None:
        fields = _differences(row, stored) if stored else None
        if fields == []:
            self.report.existing.append(row.entry)
        elif fields and not self.replace:
            self.report.reject(
                row.entry,
                f"The event type exists, and differs in: {', '.join(fields)}. "
                "An import does not overwrite existing values. Use `event-types set` or `delete`.",
            )
        else:
            self._put(row, stored)

    def _put(self, row: EventTypeRow, stored: EventType | None) -> None:
        try:
            self.client.put_event_type(
                row.name,
                row.description,
                schema=row.schema,
                example=row.example,
                dry_run=self.dry_run,
            )
        except AccessError:  # Every other type would fail in the same way, so stop.
            raise
        except ITEM_ERRORS as error:
            # Examples in published documents often break their own schemas. The schema matters
            # more, so import the type without its example.
            is_the_example = isinstance(error, InvalidError) and _is_about_the_example(error)
            if is_the_example and row.example != NULL:
                self.report.without_example.append(row.entry | {"reason": str(error)})
                self._import(row._replace(example=NULL), stored)
            else:
                self.report.reject(row.entry, error_text(error))
        else:
            (self.report.replaced if stored else self.report.created).append(row.entry)


def _with_stored_parts(row: EventTypeRow, stored: EventType) -> EventTypeRow:
    """Fills in the parts that the file does not give from the stored event type."""
    return row._replace(
        description=row.description or stored.description,
        schema=stored.raw_schema if row.schema == NULL and not row.allows_any_data else row.schema,
        example=stored.raw_example if row.example == NULL else row.example,
    )


def _is_about_the_example(error: InvalidError) -> bool:
    return (error.field or "").startswith("example")


def _differences(row: EventTypeRow, stored: EventType) -> list[str]:
    same = {
        "description": row.description == stored.description,
        "schema": _is_same(row.schema, stored.raw_schema),
        "example": _is_same(row.example, stored.raw_example),
    }
    return [name for name in same if not same[name]]


def _is_same(one: msgspec.Raw, other: msgspec.Raw) -> bool:
    """Compares two JSON values, ignoring key order and how strings and numbers are spelled."""
    try:
        return bytes(one) == bytes(other) or bool(_comparable(one) == _comparable(other))
    except (ArithmeticError, RecursionError):
        return False


def _comparable(text: msgspec.Raw) -> Any:
    # Numbers are wrapped in a tuple, because in Python 1 equals True.
    def number(digits: str) -> tuple[Decimal]:
        return (Decimal(digits),)

    return json.loads(bytes(text), parse_int=number, parse_float=number)
