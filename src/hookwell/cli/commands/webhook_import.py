"""`hookwell webhooks import` and `export`."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from hookwell.cli import output
from hookwell.cli.commands.webhooks import webhooks_of
from hookwell.cli.formats import files
from hookwell.cli.formats.json_items import BadLine, read_items
from hookwell.cli.formats.webhook_csv import read_csv, write_csv
from hookwell.cli.formats.webhook_matching import match
from hookwell.cli.formats.webhook_rows import (
    FIELDS,
    Row,
    check_rows,
    differences,
    exported,
    parse_json,
    secret_members,
)
from hookwell.cli.session import AccountFilter, Exit, Failure, Session, command, explained
from hookwell.client.errors import AccessError, ConflictError, InvalidError, NotFoundError
from hookwell.client.models import Webhook
from hookwell.domain.numbers import counted

commands = typer.Typer()

MAX_FILE_CHARACTERS = 64 * 1024 * 1024

_FORMATS = {".csv": "csv", ".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}
_REFUSALS = (InvalidError, ConflictError, NotFoundError, AccessError)


@dataclass
class _Report:
    created: list[dict[str, Any]] = field(default_factory=list)
    existing: list[dict[str, Any]] = field(default_factory=list)
    refused: list[dict[str, Any]] = field(default_factory=list)
    new_secrets: int = 0
    new_key_pairs: int = 0
    unchecked_headers: int = 0
    unchecked_credentials: int = 0

    def refuse(self, row: Row, reason: str) -> None:
        self.refused.append({"line": row.line, "reason": reason})


@command(commands, "import")
def import_webhooks(
    session: Session,
    file: files.Source,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check every row, and create nothing.")
    ] = False,
) -> None:
    """Create webhooks from CSV, JSON or JSON Lines. Those that exist are left as they are."""
    rows, report = _read(file), _Report()
    limit = session.client.about().max_webhooks
    by_account: dict[str, list[Row]] = {}
    for row in rows:
        if row.problem:
            report.refuse(row, row.problem)
        else:
            by_account.setdefault(row.account, []).append(row)
    try:
        with output.progress_bar() as progress:
            task = progress.add_task("Importing", total=len(rows), completed=len(report.refused))
            for account_rows in by_account.values():
                for _ in _import_account(session, account_rows, report, limit, dry_run):
                    progress.advance(task)
    finally:
        _print_report(session, report, len(rows), dry_run)
    if report.refused:
        raise typer.Exit(Exit.FAILED)


@command(commands)
def export(
    session: Session,
    file: files.Target = files.STANDARD,
    account: AccountFilter = None,
    form: Annotated[
        Literal["csv", "json", "jsonl"] | None,
        typer.Option("--format", help="By default as the file's name ends, or else CSV."),
    ] = None,
    secrets: Annotated[bool, typer.Option("--secrets", help="Include the secrets.")] = False,
) -> None:
    """Write webhooks to a file that `import` reads."""
    oldest_first = list(webhooks_of(session, account))[::-1]
    with output.progress_bar() as progress:
        rows = [
            exported(webhook, session.client.get_secret(webhook.id) if secrets else None)
            for webhook in progress.track(oldest_first, description="Exporting")
        ]
    match form or _FORMATS.get(file.suffix.lower(), "json" if session.json else "csv"):
        case "csv":
            # Without the byte order mark, Excel misreads other scripts.
            mark = "" if file == files.STANDARD else "\ufeff"
            text = mark + write_csv(rows, [name for name in FIELDS if secrets or name != "secret"])
        case "json":
            text = output.as_json(rows) + "\n"
        case _:
            text = "".join(output.as_json(row, indent=-1) + "\n" for row in rows)
    files.write(file, text, private=True)  # a URL may hold a credential too

    output.warn(f"Exported {counted(len(rows), 'webhook')}.")
    if rows and not secrets:
        output.warn("Secrets are left out, so an import makes new ones. --secrets includes them.")
    if with_headers := sum(bool(row["headers"]) for row in rows):
        output.warn(
            "The values of custom headers cannot be read back, and are null "
            f"({counted(with_headers, 'webhook')}). Fill them in before an import."
        )
    if with_credentials := sum(bool(secret_members(row)) for row in rows):
        output.warn(
            "Passwords, client secrets and client keys cannot be read back, and are left out "
            f"({counted(with_credentials, 'webhook')}). Add them before an import elsewhere."
        )
    if with_key_pairs := sum(map(_has_key_pair, rows)):
        output.warn(
            "Ed25519 keys never leave the server, so an import elsewhere makes new ones "
            f"({counted(with_key_pairs, 'webhook')})."
        )


def _has_key_pair(fields: dict[str, Any]) -> bool:
    return fields.get("signature") == "ed25519"


def _read(file: Path) -> list[Row]:
    text = files.read(file, MAX_FILE_CHARACTERS)
    by_content = "json" if text.lstrip().startswith(("[", "{")) or not text.strip() else "csv"
    is_json = _FORMATS.get(file.suffix.lower(), by_content) != "csv"
    try:
        return check_rows(_read_json(text) if is_json else read_csv(text))
    except BadLine as error:
        raise Failure(f"{file}, line {error.line:,}: {error} Nothing was imported.") from None


def _read_json(text: str) -> Iterator[Row]:
    for item in read_items(io.StringIO(text, newline=None)):
        try:
            yield Row(item.line, parse_json(item.json))
        except ValueError as error:
            yield Row(item.line, {}, str(error))


def _import_account(
    session: Session, rows: list[Row], report: _Report, limit: int, dry_run: bool
) -> Iterator[None]:
    """Imports one account's rows, and yields after each so that progress can be shown."""
    try:
        existing = list(session.client.list_webhooks(rows[0].account))
    except _REFUSALS as error:
        for row in rows:
            report.refuse(row, explained(error))
            yield
        return
    match(rows, existing)
    made: set[str] = set()
    by_id = {webhook.id: webhook for webhook in existing}
    for row in rows:
        entry = {"line": row.line, "id": row.id}
        if row.problem:
            report.refuse(row, row.problem)
        elif row.exists and (reason := _unmet(session, row, by_id[row.id])):
            report.refuse(row, reason)
        elif row.exists or row.id in made:
            report.existing.append(entry)
            report.unchecked_headers += row.exists and any(row.fields.get("headers", {}).values())
            report.unchecked_credentials += row.exists and any(secret_members(row.fields).values())
        # A dry run stores nothing, so the server cannot count the rows before this one.
        elif len(existing) + len(made) >= limit:
            report.refuse(row, f"An account has at most {limit:,} webhooks.")
        elif reason := _create(session, row, dry_run):
            report.refuse(row, reason)
        else:
            made.add(row.id)
            report.created.append(entry)
            report.new_secrets += "secret" not in row.fields
            report.new_key_pairs += _has_key_pair(row.fields)
        yield


def _unmet(session: Session, row: Row, webhook: Webhook) -> str | None:
    """Returns the reason to refuse a row whose webhook exists with other settings.

    Otherwise a row that was corrected would count as imported, though nothing had changed.
    """
    secret = session.client.get_secret(webhook.id) if "secret" in row.fields else None
    fields = differences(row, exported(webhook, secret))
    if not fields:
        return None
    return (
        f"Its webhook exists, as {webhook.id}, and differs in: {', '.join(fields)}. "
        "Import changes no webhook: use `webhooks edit`, `rotate-secret`, `pause` or `resume`."
    )


def _create(session: Session, row: Row, dry_run: bool) -> str | None:
    """Creates the row's webhook. Returns the reason if the row is refused."""
    for name, value in row.fields.get("headers", {}).items():
        if value is None:
            return f"The header {name!r} has no value. Fill it in, or take the header out."
    if lacking := [name for name, is_there in secret_members(row.fields).items() if not is_there]:
        return f"The row lacks {' and '.join(lacking)}, which no export holds. Fill that in."
    fields: dict[str, Any] = {**row.fields, "id": row.id}
    try:
        session.client.create_webhook(**fields, dry_run=dry_run)
    except _REFUSALS as error:
        if isinstance(error, ConflictError) and error.field == "id" and "id" not in row.fields:
            return (
                "This webhook was imported before, and has been deleted since. "
                "To bring it back, give the row a new UUID as its id."
            )
        return explained(error)
    return None


def _print_report(session: Session, report: _Report, total: int, dry_run: bool) -> None:
    for entries in (report.created, report.existing, report.refused):
        entries.sort(key=lambda entry: entry["line"])
    for entry in report.refused:
        output.warn(f"line {entry['line']:,}: {entry['reason']}")
    created, existing, refused = map(len, (report.created, report.existing, report.refused))
    session.report(
        report,
        f"{'Would create' if dry_run else 'Created'} {counted(created, 'webhook')}; "
        f"{existing:,} existed already; {refused:,} refused.",
    )
    if report.new_secrets:
        output.warn(
            f"{counted(report.new_secrets, 'row')} had no secret. Such a webhook gets "
            "a new one, which its receiver needs: hookwell webhooks secret ID"
        )
    if report.unchecked_headers:
        output.warn(
            "The values of custom headers cannot be read back, so they were not compared "
            f"({counted(report.unchecked_headers, 'row')}). `webhooks edit` changes them."
        )
    if report.unchecked_credentials:
        output.warn(
            "Passwords, client secrets and client keys cannot be read back, so they were not "
            f"compared ({counted(report.unchecked_credentials, 'row')}). "
            "`webhooks edit` changes them."
        )
    if report.new_key_pairs:
        output.warn(
            f"{counted(report.new_key_pairs, 'row')} asked for ed25519. Such a webhook gets a new "
            "public key, which its receiver needs: hookwell webhooks show ID"
        )
    if left := total - created - existing - refused:
        output.warn(f"Stopped with {counted(left, 'row')} to go. Running again is safe.")
