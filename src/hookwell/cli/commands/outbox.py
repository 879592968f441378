"""`hookwell outbox`: the table's definition, and the rows that could not be published."""

from typing import Annotated, Literal

import typer

from hookwell.cli.arguments import Limit, Yes, whole_number
from hookwell.cli.session import CommandSession, command, confirm
from hookwell.domain.numbers import counted

app = typer.Typer(help="The table that your application publishes through.", no_args_is_help=True)

Rows = Annotated[
    list[int],
    typer.Argument(metavar="SEQ...", parser=whole_number, help="As `rejected` lists them."),
]


@app.command()
def schema(
    dialect: Annotated[
        Literal["postgresql", "sqlite"], typer.Option(help="Your application's database.")
    ],
) -> None:
    """Print the table's definition. Needs no server."""
    from hookwell.outbox_store.table import schema_sql

    typer.echo(schema_sql(dialect).rstrip())


@command(app)
def rejected(session: CommandSession, limit: Limit = 50) -> None:
    """List the rows that were set aside, with the reasons."""
    columns = ["seq", "rejected_at", "account", "event", "id", "reason"]
    session.show_list(session.client.list_rejected_rows(), columns, limit)


@command(app)
def retry(session: CommandSession, rows: Rows) -> None:
    """Have rejected rows tried again, once the cause is mended."""
    session.for_each(rows, session.client.retry_rejected_row, "requeued")


@command(app)
def discard(session: CommandSession, rows: Rows, yes: Yes = False) -> None:
    """Delete rejected rows without publishing them."""
    confirm(f"Delete {counted(len(set(rows)), 'rejected row')}, for good?", yes)
    session.for_each(rows, session.client.discard_rejected_row, "discarded")
