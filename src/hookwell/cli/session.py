"""Runs the commands that call a server, and gives them a client, `--json` and error handling."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec
import typer

from hookwell.cli import output
from hookwell.cli.arguments import ConfigFile
from hookwell.client import errors
from hookwell.domain.errors import CannotStart

if TYPE_CHECKING:
    from hookwell.client.clients import Client

T = TypeVar("T")
Command = Callable[..., None]


class ExitCode(IntEnum):
    FAILED = 1
    USAGE = 2
    NOT_FOUND = 3
    DENIED = 4
    UNAVAILABLE = 5
    INTERRUPTED = 130


class CommandFailed(Exception):
    """Stops a command. The message is printed on standard error."""


@dataclass(frozen=True)
class CommandSession:
    """One run of a command: its API client, and whether it prints JSON or text."""

    client: "Client"
    json: bool

    def report(self, result: object, sentence: str) -> None:
        """Prints `result` if `--json` was given, and `sentence` otherwise."""
        if self.json:
            output.print_json(result)
        else:
            output.say(sentence)

    def show(self, item: msgspec.Struct, **tables: Sequence[str]) -> None:
        """Prints one item.

        Each keyword in `tables` names a field that contains a list, and gives the columns with
        which that list is printed as a table.
        """
        if self.json:
            output.print_json(item)
            return
        fields = msgspec.structs.fields(item)
        output.print_fields(
            {one.encode_name: getattr(item, one.name) for one in fields if one.name not in tables}
        )
        for name, columns in tables.items():
            if rows := getattr(item, name):
                output.say("")
                output.print_table(rows, columns)

    def show_list(self, items: Iterable[object], columns: Sequence[str], limit: int = 0) -> None:
        """Prints up to `limit` items as a table or as JSON. A limit of 0 prints all of them."""
        remaining = iter(items)
        rows = list(islice(remaining, limit or None))
        if self.json:
            output.print_json(rows)
        elif rows:
            output.print_table(rows, columns)
        else:
            output.warn("No results.")
        if next(remaining, None) is not None:
            output.warn(f"Showing the newest {limit:,}. Use --limit 0 to show all.")

    def for_each(self, ids: Iterable[T], act: Callable[[T], None], outcome: str) -> None:
        """Calls `act` for each id, and then exits. A rejected id does not stop the rest."""
        done, status = [], 0
        try:
            for one in dict.fromkeys(ids):
                try:
                    act(one)
                except (errors.NotFoundError, errors.ConflictError, errors.InvalidError) as error:
                    output.warn(f"hookwell: {one}: {error}")
                    status = status or exit_code(error)
                    continue
                done.append(one)
                if not self.json:
                    output.say(f"{outcome.capitalize()} {one}.")
        finally:
            if self.json:
                output.print_json({outcome: done})
        raise typer.Exit(status)


def command(app: typer.Typer, name: str | None = None) -> Callable[[Command], Command]:
    """Registers a command whose first parameter is a `CommandSession`.

    The command gets the options `--json` and `--config`. Its errors are printed as one line and
    turned into an exit code.
    """

    def register(function: Command) -> Command:
        @wraps(function)
        def run(*, json: bool, config: Path | None, **arguments: Any) -> None:
            from hookwell.cli.connection import connect
            from hookwell.client.tls import UnusableCaFile

            try:
                with connect(config) as client:
                    function(CommandSession(client, json), **arguments)
            except (CommandFailed, CannotStart, UnusableCaFile, errors.HookwellError) as error:
                output.warn(f"hookwell: {error_text(error)}")
                raise typer.Exit(exit_code(error)) from None
            except UnicodeEncodeError:
                raise typer.BadParameter("An argument is not UTF-8 text.") from None

        own = list(inspect.signature(function).parameters.values())[1:]
        parameters = [*own, *inspect.signature(_shared_options).parameters.values()]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        app.command(name)(run)
        return function

    return register


def _shared_options(
    *,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    config: ConfigFile = None,
) -> None:
    """Declares the options that `command` adds. Only the signature of this function is used."""


def error_text(error: Exception) -> str:
    """Returns an error's message, with the name of the invalid field or a hint if that helps."""
    field = error.field if isinstance(error, errors.InvalidError) else None
    if field and not field.startswith("events[") and field not in str(error):
        return f"{field}: {error}"
    if type(error) is errors.UnreachableError and not error.maybe_done:
        return f"{error} Is the server running?"
    return str(error)


def exit_code(error: BaseException) -> ExitCode:
    match error:
        case errors.NotFoundError():
            return ExitCode.NOT_FOUND
        case errors.AccessError():
            return ExitCode.DENIED
        case errors.UnreachableError() | errors.UnavailableError():
            return ExitCode.UNAVAILABLE
        case KeyboardInterrupt():
            return ExitCode.INTERRUPTED
    return ExitCode.FAILED


def confirm(question: str, yes: bool) -> None:
    """Asks the question unless `yes` is true, and stops the command if the user does not agree."""
    if yes:
        return
    print(f"{output.escape_controls(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise CommandFailed("Nothing was changed. Use --yes to continue without confirmation.")


@contextmanager
def warn_if_response_is_lost(advice: str) -> Iterator[None]:
    """Prints `advice` if a call fails in a way that leaves its outcome unknown.

    Use it for calls that the client does not retry. Their error alone would suggest that nothing
    happened on the server.
    """
    try:
        yield
    except errors.HookwellError as error:
        if error.maybe_done:
            output.warn(advice)
        raise
