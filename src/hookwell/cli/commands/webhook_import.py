"""The `hookwell webhooks import` and `hookwell webhooks export` commands."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from hookwell.cli import output
from hookwell.cli.arguments import AccountFilter
from hookwell.cli.commands.webhooks import list_visible_webhooks
from hookwell.cli.formats import export_file, files
from hookwell.cli.formats.json_items import LineError, parse_json, read_items
from hookwell.cli.formats.webhook_csv import read_csv, write_csv
from hookwell.cli.formats.webhook_rows import (
    FIELDS,
    SECRET_FIELDS,
    WebhookRow,
    check_rows,
    exported,
    has_key_pair,
    secret_members,
)
from hookwell.cli.importing.report import DryRun, run
from hookwell.cli.importing.webhooks import WebhookImport
from hookwell.cli.session import CommandSession, ExitCode, command
from hookwell.domain.numbers import counted
from hookwell.domain.redaction import HIDDEN

commands = typer.Typer()

MAX_FILE_CHARACTERS = 64 * 1024 * 1024

WithSecrets = Annotated[bool, typer.Option("--secrets", help="Include the secrets.")]

_FORMATS = {".csv": "csv", ".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}


@command(commands, "import")
def import_webhooks(
    session: CommandSession, file: files.InputFile, dry_run: DryRun = False
) -> None:
    """Create webhooks from a CSV, JSON or JSON Lines file. Existing webhooks are not changed."""
    rows = _read(file)
    webhooks = WebhookImport(session.client, session.client.about(), dry_run)
    report = webhooks.report
    try:
        run(webhooks.steps(rows), len(rows))
    finally:
        report.close()
        session.report(report, report.summary("webhook", dry_run))
        report.print_notes()
    if report.refused:
        raise typer.Exit(ExitCode.FAILED)


@command(commands)
def export(
    session: CommandSession,
    file: files.OutputFile = files.STDIO,
    account: AccountFilter = None,
    form: Annotated[
        Literal["csv", "json", "jsonl"] | None,
        typer.Option(
            "--format",
            help="The file's format. By default it follows the file's extension, or is CSV.",
        ),
    ] = None,
    secrets: WithSecrets = False,
) -> None:
    """Export webhooks to a file that `webhooks import` can read."""
    # The file is private even without --secrets, because a URL can contain a credential.
    with files.open_writer(file, private=True) as write:
        rows = exported_webhooks(session, account, secrets)
        match form or _FORMATS.get(file.suffix.lower(), "json" if session.json else "csv"):
            case "csv":
                # Without a byte order mark, Excel misreads non-ASCII text.
                write("" if file == files.STDIO else "\ufeff")
                write(
                    write_csv(rows, [one for one in FIELDS if secrets or one not in SECRET_FIELDS])
                )
            case "json":
                write(output.as_json(rows) + "\n")
            case _:
                write("".join(output.as_json(row, indent=-1) + "\n" for row in rows))

    output.warn(f"Exported {counted(len(rows), 'webhook')}.")
    if rows and not secrets:
        output.warn(
            "Secrets are not included, so an import will generate new ones. Use --secrets to "
            "include them."
        )
    _say_what_is_left_out(rows)


def exported_webhooks(
    session: CommandSession, account: str | None, secrets: bool
) -> list[dict[str, Any]]:
    """Returns the webhooks as rows, oldest first.

    With `secrets`, an admin gets all secrets. Any other key gets only the signing secrets.
    """
    client = session.client
    if secrets and client.about().scope == "admin":
        rows = (
            exported(one.webhook, one.secrets) for one in client.export_webhooks(account=account)
        )
    else:
        rows = (
            exported(one) | ({"secret": client.get_secret(one.id)} if secrets else {})
            for one in list_visible_webhooks(session, account)
        )
    with output.progress_bar() as progress:
        return list(progress.track(rows, description="Exporting"))[::-1]


def _say_what_is_left_out(rows: list[dict[str, Any]]) -> None:
    left_out = {
        "The values of custom headers": sum(None in row["headers"].values() for row in rows),
        "Passwords, client secrets and client keys": sum(
            not all(secret_members(row).values()) for row in rows
        ),
        "Ed25519 keys": sum(has_key_pair(row) and "signing_key" not in row for row in rows),
    }
    for what, count in left_out.items():
        if count:
            output.warn(
                f"{what} are not included ({counted(count, 'webhook')}). "
                "Only an admin's export with --secrets includes them."
            )
    if hidden := sum(row.get("template") == HIDDEN for row in rows):
        output.warn(
            f"Templates are hidden from read-only access ({counted(hidden, 'webhook')}), "
            "so an import will reject those rows."
        )


def _read(file: Path) -> list[WebhookRow]:
    """Reads the file in the format that its extension names, or else that its content suggests."""
    text = files.read(file, MAX_FILE_CHARACTERS)
    by_content = "json" if text.lstrip().startswith(("[", "{")) or not text.strip() else "csv"
    is_json = _FORMATS.get(file.suffix.lower(), by_content) != "csv"
    try:
        return check_rows(_read_json(text) if is_json else read_csv(text))
    except LineError as error:
        raise error.in_file(file) from None


def _read_json(text: str) -> Iterator[WebhookRow]:
    for item in read_items(io.StringIO(text, newline=None)):
        try:
            fields = parse_json(item.json)
        except ValueError as error:
            yield WebhookRow(item.line, {}, str(error))
            continue
        if fields.get("kind") == export_file.HEADING:
            raise LineError(
                item.line,
                "This file was written by `hookwell export`. Import it with `hookwell import`.",
            )
        yield WebhookRow(item.line, fields)
