from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from hookwell.cli import output
from hookwell.cli.formats import files
from hookwell.cli.session import Limit, Session, command
from hookwell.client.errors import NotFoundError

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
    description: Annotated[str | None, typer.Option(help="When it is sent.")] = None,
    schema: Annotated[
        str | None, typer.Option(metavar="FILE", help="A JSON Schema that its data must meet.")
    ] = None,
    example: Annotated[str | None, typer.Option(metavar="FILE", help="Example data.")] = None,
) -> None:
    """Register an event type, or change it. What you leave out is kept, and "" removes it."""
    parts: dict[str, Any] = {}
    with suppress(NotFoundError):
        held = session.client.get_event_type(name)
        parts = {
            "description": held.description,
            "schema": held.raw_schema,
            "example": held.raw_example,
        }
    if description is not None:
        parts["description"] = description or None
    for part, file in (("schema", schema), ("example", example)):
        if file is not None:
            parts[part] = files.read_json(Path(file)) if file else None
    session.show(session.client.put_event_type(name, **parts))


@command(app)
def delete(session: Session, name: Name) -> None:
    """Take a type out of the catalogue. It can still be published."""
    session.for_each([name], session.client.delete_event_type, "deleted")


@command(app)
def export(session: Session, file: files.Target = files.STANDARD) -> None:
    """Write the catalogue as an OpenAPI 3.1 document."""
    with files.writing(file) as write:
        write(output.as_json(session.client.get_raw_catalogue()) + "\n")
