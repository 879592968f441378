"""Runs an import with a progress bar, and reports the result for each item."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

import typer

from hookwell.cli import output
from hookwell.client.errors import AccessError, ConflictError, InvalidError, NotFoundError
from hookwell.domain.numbers import counted

# These errors affect only one item, so the import continues. Any other error stops it.
ITEM_ERRORS = (InvalidError, ConflictError, NotFoundError, AccessError)
BATCH_SIZE = 100  # the most accounts or webhooks that the server takes in one request

DryRun = Annotated[bool, typer.Option("--dry-run", help="Check the file without storing anything.")]
Entry = dict[str, Any]  # Identifies an item by its `line`, its `name` or both.


@dataclass
class ImportReport:
    """The items of an import, by result. `--json` prints these fields under their names."""

    created: list[Entry] = field(default_factory=list)
    existing: list[Entry] = field(default_factory=list)
    refused: list[Entry] = field(default_factory=list)

    def reject(self, entry: Entry, reason: str) -> None:
        self.refused.append(entry | {"reason": reason})

    def close(self) -> None:
        """Sorts the entries into file order, and prints the rejected ones."""
        for entries in (self.created, self.existing, self.refused):
            entries.sort(key=lambda entry: entry.get("line", 0))
        for entry in self.refused:
            warn_about(entry, entry["reason"])

    def summary(self, noun: str, dry_run: bool) -> str:
        return (
            f"{'Would create' if dry_run else 'Created'} {counted(len(self.created), noun)}; "
            f"{len(self.existing):,} already existed; {len(self.refused):,} rejected."
        )


def warn_about(entry: Entry, text: str) -> None:
    place = [f"line {entry['line']:,}" if "line" in entry else None, entry.get("name")]
    output.warn(": ".join(filter(None, [*place, text])))


def run(steps: Iterable[None], total: int) -> None:
    """Runs the steps of an import, each of which imports one item."""
    done = 0
    try:
        with output.progress_bar() as progress:
            for _ in progress.track(steps, total, description="Importing"):
                done += 1
    finally:
        if done < total:
            output.warn(
                f"Stopped with {total - done:,} left to import. It is safe to run the command "
                "again."
            )
