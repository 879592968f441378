"""The `hookwell` command. This module registers the commands that `commands/` defines.

Most commands call a running server through the Python client. Commands that need the server's own
code import it inside their function, so that all other commands start quickly.
"""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from hookwell.cli.commands import (
    accounts,
    audit,
    cancel_recover,
    db,
    deliveries,
    event_types,
    events,
    export,
    holds,
    listen,
    outbox,
    publish,
    serve,
    status,
    webhook_import,
    webhooks,
)
from hookwell.cli.startup import ignore_telemetry_plugins

app = typer.Typer(
    help="Hookwell signs, sends and retries your application's webhooks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(serve.demo)
app.add_typer(status.commands)
app.add_typer(publish.commands)
app.add_typer(listen.commands)
app.add_typer(deliveries.commands)
app.add_typer(cancel_recover.commands)
app.add_typer(holds.commands)
app.add_typer(events.commands)
app.add_typer(audit.commands)
app.add_typer(export.commands)
webhooks.app.add_typer(webhook_import.commands)
app.add_typer(accounts.app, name="accounts")
app.add_typer(webhooks.app, name="webhooks")
app.add_typer(events.app, name="events")
app.add_typer(deliveries.app, name="deliveries")
app.add_typer(holds.app, name="holds")
app.add_typer(event_types.app, name="event-types")
app.add_typer(accounts.tokens, name="tokens")
app.add_typer(accounts.portal, name="portal")
app.add_typer(outbox.app, name="outbox")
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
    ignore_telemetry_plugins()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Print an escape sequence for any character that the terminal cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")
