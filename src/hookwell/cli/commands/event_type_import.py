"""`hookwell event-types import`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from hookwell.cli.formats.event_type_rows import TypeRow
from hookwell.cli.importing.event_types import TypeImport
from hookwell.cli.importing.report import DryRun, run
from hookwell.cli.session import Exit, Failure, Session, command, narrowing_option

commands = typer.Typer()


@command(commands, "import")
def import_types(
    session: Session,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="- is standard input.")],
    name: Annotated[
        str | None, narrowing_option("For one JSON Schema, instead of its $id or file name.")
    ] = None,
    name_field: Annotated[
        str | None, narrowing_option("Name each type by this field of its payload.")
    ] = None,
    root: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            exists=True,
            file_okay=False,
            help="References stay within it. By default the one above the file's.",
        ),
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Register the webhooks of an OpenAPI document, or a JSON Schema, in JSON or YAML."""
    from hookwell.cli.formats.catalogue_files import Catalogue

    if name and (name_field or len(files) > 1):
        raise typer.BadParameter("It is for one file, without --name-field.", param_hint="--name")
    catalogues, unread = [], []
    for file in files:
        try:
            catalogues.append(Catalogue(file, root, name_field))
        except Failure as error:
            if len(files) == 1:
                raise
            unread.append(TypeRow(file.name, problem=str(error)))
    if name and not catalogues[0].is_one_schema:
        raise typer.BadParameter("An OpenAPI document names its own types.", param_hint="--name")
    total = len(unread) + sum(map(len, catalogues))

    def rows() -> Iterator[TypeRow]:
        yield from unread
        while catalogues:  # each is dropped when done, with the files that it has read
            yield from catalogues.pop(0).rows(name)

    types = TypeImport(session.client, dry_run, replace=True)
    try:
        run(types.steps(rows()), total)
    finally:
        types.report.close()
        if not session.json:
            types.report.print_changes(dry_run)
        session.report(types.report, types.report.sentence("event type", dry_run))
    if types.report.refused:
        raise typer.Exit(Exit.FAILED)
