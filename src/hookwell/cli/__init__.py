"""The command line: arguments and output."""

from importlib.metadata import version
from typing import Annotated

import typer

from hookwell.cli import db, demo, serve

app = typer.Typer(
    help="Hookwell signs, sends and retries your application's webhooks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(demo.demo)
app.add_typer(db.app, name="db")


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"hookwell {version('hookwell')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass
