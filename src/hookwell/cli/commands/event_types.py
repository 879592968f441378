"""The commands under `hookwell event-types`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from hookwell.cli import output
from hookwell.cli.arguments import Limit, non_empty_option
from hookwell.cli.formats import files
from hookwell.cli.formats.event_type_rows import EventTypeRow
from hookwell.cli.importing.event_types import EventTypeImport
from hookwell.cli.importing.report import DryRun, run
from hookwell.cli.session import CommandFailed, CommandSession, ExitCode, command
from hookwell.client.errors import NotFoundError

app = typer.Typer(help="Manage the catalogue of event types.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The event type, such as invoice.paid.")]


@command(app, "list")
def list_types(session: CommandSession, limit: Limit = 0) -> None:
    """List the registered event types."""
    columns = ["name", "description", "updated_at"]
    session.show_list(session.client.list_event_types(), columns, limit)


@command(app)
def show(session: CommandSession, name: Name) -> None:
    """Show an event type with its schema and example."""
    session.show(session.client.get_event_type(name))


@command(app, "set")
def set_type(
    session: CommandSession,
    name: Name,
    description: Annotated[
        str | None, typer.Option(help="A description of when the event is sent.")
    ] = None,
    schema: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A JSON Schema that the event's data must match."),
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="FILE", help="A JSON file with example data.")
    ] = None,
) -> None:
    """Register or change an event type. Omitted options keep their value, and "" clears one."""
    parts: dict[str, Any] = {}
    with suppress(NotFoundError):
        stored = session.client.get_event_type(name)
        parts = {
            "description": stored.description,
            "schema": stored.raw_schema,
            "example": stored.raw_example,
        }
    if description is not None:
        parts["description"] = description or None
    for part, file in (("schema", schema), ("example", example)):
        if file is not None:
            parts[part] = files.read_json(Path(file)) if file else None
    session.show(session.client.put_event_type(name, **parts))


@command(app)
def delete(session: CommandSession, name: Name) -> None:
    """Remove an event type from the catalogue. Events of that type can still be published."""
    session.for_each([name], session.client.delete_event_type, "deleted")


@command(app)
def export(session: CommandSession, file: files.OutputFile = files.STDIO) -> None:
    """Write the catalogue as an OpenAPI 3.1 document."""
    with files.open_writer(file) as write:
        write(output.as_json(session.client.get_raw_catalogue()) + "\n")


@command(app, "import")
def import_types(
    session: CommandSession,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="The files to read. Use - for standard input."),
    ],
    name: Annotated[
        str | None,
        non_empty_option(
            "The type's name, for a single JSON Schema. By default, its $id or file name is used."
        ),
    ] = None,
    name_field: Annotated[
        str | None,
        non_empty_option("Name each type after the constant value of this payload field."),
    ] = None,
    root: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            exists=True,
            file_okay=False,
            help=(
                "Only follow references to files in this folder. By default, the parent of the "
                "file's folder."
            ),
        ),
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Import event types from OpenAPI documents or JSON Schemas, in JSON or YAML."""
    from hookwell.cli.formats.event_type_files import EventTypeFile

    if name and (name_field or len(files) > 1):
        raise typer.BadParameter(
            "This option needs exactly one file, and cannot be used with --name-field.",
            param_hint="--name",
        )
    catalogues, unread = [], []
    for file in files:
        try:
            catalogues.append(EventTypeFile(file, root, name_field))
        except CommandFailed as error:
            if len(files) == 1:
                raise
            unread.append(EventTypeRow(file.name, problem=str(error)))
    if name and not catalogues[0].is_one_schema:
        raise typer.BadParameter(
            "This option is only for a JSON Schema. An OpenAPI document names its own types.",
            param_hint="--name",
        )
    total = len(unread) + sum(map(len, catalogues))

    def rows() -> Iterator[EventTypeRow]:
        yield from unread
        # Remove each file from the list, so that its memory is freed once it has been imported.
        while catalogues:
            yield from catalogues.pop(0).rows(name)

    types = EventTypeImport(session.client, dry_run, replace=True)
    try:
        run(types.steps(rows()), total)
    finally:
        types.report.close()
        if not session.json:
            types.report.print_changes(dry_run)
        session.report(types.report, types.report.summary("event type", dry_run))
    if types.report.refused:
        raise typer.Exit(ExitCode.FAILED)
