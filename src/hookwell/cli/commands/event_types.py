from pathlib import Path
from typing import Annotated

import typer

from hookwell.cli import output
from hookwell.cli.formats import files
from hookwell.cli.session import Limit, Session, command

app = typer.Typer(help="The catalogue of what you send.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The event type, such as invoice.paid.")]


@command(app, "list")
def list_types(session: Session, limit: Limit = 0) -> None:
    """List the registered event types."""
    columns = ["name", "description", "updated_at"]
    session.show_all(session.client.list_event_types(), columns, limit)


@command(app)
def show(session: Session, name: Name) -> None:
    """Show an event type with its schema and example."""
    session.show(session.client.get_event_type(name))


@command(app, "set")
def set_type(
    session: Session,
    name: Name,
    description: Annotated[str, typer.Option(help="When it is sent.")],
    schema: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A JSON Schema that its data must meet.")
    ] = None,
    example: Annotated[Path | None, typer.Option(metavar="FILE", help="Example data.")] = None,
) -> None:
    """Register an event type, or replace all that is registered about it."""
    saved = session.client.put_event_type(
        name,
        description,
        schema=schema and files.read_json(schema),
        example=example and files.read_json(example),
    )
    session.show(saved)


@command(app)
def delete(session: Session, name: Name) -> None:
    """Take a type out of the catalogue. It can still be published."""
    session.for_each([name], session.client.delete_event_type, "deleted")


@command(app)
def export(session: Session, file: files.Target = files.STANDARD) -> None:
    """Write the catalogue as an OpenAPI 3.1 document."""
    with files.writing(file) as write:
        write(output.as_json(session.client.get_raw_catalogue()) + "\n")
