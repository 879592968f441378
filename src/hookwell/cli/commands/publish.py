"""The `hookwell publish` command, which publishes a file of events in batches.

A run that stops can be resumed with `--run`, because the ids of its events are repeatable.
"""

import hashlib
import os
import re
import secrets
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
import typer

from hookwell.cli import output
from hookwell.cli.formats import files
from hookwell.cli.formats.json_items import JsonItem, LineError, read_items
from hookwell.cli.session import CommandSession, command, error_text, exit_code
from hookwell.client.errors import ApiError, ConflictError, HookwellError
from hookwell.client.models import Receipt
from hookwell.domain.event.events import MAX_BATCH_EVENTS, MAX_SPACED_BYTES
from hookwell.domain.json_text import RAW_MEMBERS
from hookwell.domain.numbers import counted

commands = typer.Typer()

# Well below the server's limit, and small enough to send quickly over a slow connection.
_BATCH_BYTES = 4 * 1024 * 1024
# These match the server's error messages, which start with the event's index in the batch.
_INDEX = re.compile(r"events\[(\d+)]: ")
_ERASED = re.compile(_INDEX.pattern + r".* belongs to an event that was erased\.")


class _FileEvent(NamedTuple):
    line: int
    size: int
    fields: Any


@dataclass
class _Counts:
    """The progress of a run. `sending` contains the events whose result is not known yet."""

    published: int = 0
    duplicates: int = 0
    erased: int = 0
    deliveries: int = 0
    last_line: int | None = None
    sending: list[_FileEvent] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.published + self.duplicates + self.erased

    def add(self, receipts: list[Receipt]) -> None:
        for receipt in receipts:
            if receipt.duplicate:
                self.duplicates += 1
            else:
                self.published += 1
                self.deliveries += receipt.deliveries
        self.last_line, self.sending = self.sending[-1].line, []

    def add_erased(self) -> None:
        self.erased += 1
        self.last_line, self.sending = self.sending[0].line, []

    def as_json(self) -> dict[str, object]:
        names = ("published", "duplicates", "deliveries", "last_line")
        counts = {name: getattr(self, name) for name in names}
        return counts | {"erased": self.erased} if self.erased else counts


@command(commands)
def publish(
    session: CommandSession,
    file: files.InputFile,
    run: Annotated[
        str,
        typer.Option(
            metavar="LABEL",
            help=(
                "Resume the run with this label, skipping the events that it published. By "
                "default, a new run starts."
            ),
        ),
    ] = "",
) -> None:
    """Publish the events in a file, which contains a JSON object, a JSON array or JSON Lines."""
    run = run or secrets.token_hex(8)
    counts = _Counts()
    with files.open_text(file) as stream:
        size = os.fstat(stream.fileno()).st_size if file != files.STDIO else 0
        try:
            with output.progress_bar() as progress:
                task = progress.add_task("Publishing", total=size or None)
                for batch in _batches(_events(read_items(stream), run)):
                    _send(session, batch, counts)
                    progress.update(
                        task,
                        completed=os.lseek(stream.fileno(), 0, os.SEEK_CUR) if size else 0,
                        description=f"Published {counts.total:,}",
                    )
        except (LineError, HookwellError, KeyboardInterrupt) as error:
            _report_stop(session, file, run, counts, error)
            raise typer.Exit(exit_code(error)) from None
    if not counts.total:
        output.warn("The file contains no events.")
    sentence = (
        f"Published {counted(counts.published, 'event')}, "
        f"making {counted(counts.deliveries, 'delivery', 'deliveries')}."
    )
    if counts.duplicates:
        sentence += f" Skipped {counts.duplicates:,} that the server already had."
    if counts.erased:
        sentence += f" Skipped {counts.erased:,} that had been erased."
    session.report(counts.as_json(), sentence)


def _send(session: CommandSession, batch: list[_FileEvent], counts: _Counts) -> None:
    """Publishes a batch, skipping the events that have been erased.

    The server rejects a whole batch if one id belongs to an erased event. The events before and
    after that event are then sent separately.
    """
    size = len(batch)
    while batch:
        counts.sending = batch[:size]
        try:
            counts.add(session.client.publish_batch(one.fields for one in counts.sending))
            batch, size = batch[size:], size * 2
        except ConflictError as error:
            if not (erased := _ERASED.fullmatch(str(error))):
                raise
            size = int(erased[1])
            if size == 0:
                output.warn(f"line {batch[0].line:,}: Skipped, because this event has been erased.")
                counts.add_erased()
                # More erased events may follow, and each would cause a large batch to be rejected.
                # Start again with one event, and double the size after each success.
                batch, size = batch[1:], 1


def _events(items: Iterable[JsonItem], run: str) -> Iterator[_FileEvent]:
    # A generated id is a hash of the run's label and of the file up to and including the event.
    # Identical events therefore get different ids, and fixing the line where a run stopped does not
    # change the ids of the events before it.
    so_far = hashlib.sha256(run.encode(errors="surrogateescape") + b"\0")
    for item in items:
        try:
            compact = msgspec.json.format(item.json, indent=-1)
            fields: dict[str, Any] = RAW_MEMBERS.decode(compact)
        except (msgspec.DecodeError, RecursionError) as error:
            raise LineError(item.line, f"This is not valid JSON: {error}.") from None
        if len(compact) > MAX_SPACED_BYTES:
            reason = f"An event's data is at most 1 MiB; this event is {len(compact):,} bytes."
            raise LineError(item.line, reason)
        so_far.update(compact)
        if bytes(fields.get("id", b"null")) == b"null":
            fields["id"] = so_far.hexdigest()[:32]
        yield _FileEvent(item.line, len(compact), fields)


def _batches(events: Iterable[_FileEvent]) -> Iterator[list[_FileEvent]]:
    batch, size = [], 0
    for event in events:
        batch.append(event)
        size += event.size
        if len(batch) == MAX_BATCH_EVENTS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _report_stop(
    session: CommandSession, file: Path, run: str, counts: _Counts, error: BaseException
) -> None:
    """Explains why a run stopped, which events were published, and how to resume it."""
    line, place, sending = None, "", counts.sending
    reason = error_text(error) if isinstance(error, Exception) else "Interrupted."
    if isinstance(error, LineError):
        line, place = error.line, f"line {error.line:,}"
    elif isinstance(error, ApiError) and (index := _INDEX.match(reason)):
        line, reason = sending[int(index[1])].line, reason[index.end() :]
        place = f"line {line:,}"
        if sum(event.line == line for event in sending) > 1:
            place += f", event {counts.total + int(index[1]) + 1:,}"
    name = "standard input" if file == files.STDIO else file
    output.warn(f"hookwell: {name}, {place}: {reason}" if place else f"hookwell: {reason}")

    in_doubt = not isinstance(error, HookwellError) or error.maybe_done
    unknown = sending if in_doubt else []
    if counts.total:
        first = counted(counts.total, "event")
        output.warn(f"Published: the first {first}, up to the one on line {counts.last_line:,}.")
    if unknown:
        output.warn(
            f"Possibly published: {counted(len(unknown), 'event')}, "
            f"from line {unknown[0].line:,} to line {unknown[-1].line:,}."
        )
    if counts.total or unknown:
        output.warn("Not published: all later events.")
        output.warn(
            "To resume, leave the earlier lines unchanged and run the command again with --run "
            f"{shlex.quote(run)}"
        )
    else:
        output.warn("Nothing was published.")
    if session.json:
        stop = {"run": run, "unknown": len(unknown), "error": {"line": line, "message": reason}}
        output.print_json(counts.as_json() | stop)
