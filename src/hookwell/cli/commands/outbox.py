"""The commands under `hookwell outbox`."""

from typing import Annotated, Literal

import typer

from hookwell.cli.arguments import Limit, Yes, whole_number
from hookwell.cli.session import CommandSession, command, confirm
from hookwell.domain.numbers import counted

app = typer.Typer(
    help="Set up the outbox table, and manage its rejected rows.", no_args_is_help=True
)

Rows = Annotated[
    list[int],
    typer.Argument(
        metavar="SEQ...",
        parser=whole_number,
        help="The rows' numbers, from `hookwell outbox rejected`.",
    ),
]


@app.command()
def schema(
    dialect: Annotated[
        Literal["postgresql", "sqlite"],
        typer.Option(help="The type of your application's database."),
    ],
) -> None:
    """Print the SQL that creates the outbox table. This needs no server."""
    from hookwell.outbox_store.table import schema_sql

    typer.echo(schema_sql(dialect).rstrip())


@command(app)
def rejected(session: CommandSession, limit: Limit = 50) -> None:
    """List the rows that could not be published, with the reasons."""
    columns = ["seq", "rejected_at", "account", "event", "id", "reason"]
    session.show_list(session.client.list_rejected_rows(), columns, limit)


@command(app)
def retry(session: CommandSession, rows: Rows) -> None:
    """Retry rejected rows after you have fixed the cause."""
    session.for_each(rows, session.client.retry_rejected_row, "requeued")


@command(app)
def discard(session: CommandSession, rows: Rows, yes: Yes = False) -> None:
    """Delete rejected rows without publishing them."""
    confirm(f"Permanently delete {counted(len(set(rows)), 'rejected row')}?", yes)
    session.for_each(rows, session.client.discard_rejected_row, "discarded")
