"""The commands under `hookwell db`. They open the database directly, without a running server."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from hookwell.cli.arguments import ConfigFile
from hookwell.cli.startup import configure, one_line_errors
from hookwell.domain.errors import CannotStart
from hookwell.domain.times import system_clock

if TYPE_CHECKING:
    from hookwell.settings import Settings

app = typer.Typer(help="Migrate, back up, copy or re-encrypt the database.", no_args_is_help=True)


@app.command()
def migrate(config: ConfigFile = None) -> None:
    """Update the database schema to this version of Hookwell."""
    from hookwell.installation import open_installation

    with one_line_errors(), open_installation(configure(config, guard_sqlite=True), migrate=True):
        typer.echo("The database is up to date.")


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write the backup to.")],
    config: ConfigFile = None,
) -> None:
    """Back up the SQLite database. This is safe while the server is running."""
    from hookwell.installation import sqlite_file
    from hookwell.store.db.sqlite import back_up

    with one_line_errors():
        settings = configure(config)
        if settings.database_url:
            raise CannotStart("This command only backs up SQLite. For PostgreSQL, use pg_dump.")
        source, draft = sqlite_file(settings), Path(f"{file}.partial")
        if file.exists():
            raise CannotStart(f"{file} already exists. Choose another name.")
        try:
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600)
        except OSError as error:
            raise CannotStart(f"Cannot write {file}: {error.strerror}.") from None
        try:
            back_up(source, draft)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    typer.echo(f"Saved {file} ({file.stat().st_size:,} bytes).")
    typer.echo(
        f"Also back up the encryption key ({_encryption_key_location(settings)}). "
        "Without the key, the secrets in the backup cannot be read."
    )


@app.command()
def copy(
    to: Annotated[
        str, typer.Option(metavar="URL", help="The URL of an empty PostgreSQL database.")
    ],
    config: ConfigFile = None,
) -> None:
    """Copy a stopped SQLite installation to PostgreSQL, including its pending deliveries."""
    from hookwell.installation import (
        open_installation,
        postgres_database,
        sqlite_file,
    )
    from hookwell.settings import ADMIN_KEY_FILE
    from hookwell.store.admin import copy as copying

    with one_line_errors():
        if not to.startswith(("postgresql://", "postgres://")):
            raise CannotStart("--to must be a URL that starts with postgresql://.")
        # The settings may already point to the new database.
        settings = configure(config).model_copy(update={"database_url": None})
        sqlite_file(settings)
        with ExitStack() as stack:
            # Check the target first, so that a wrong target does not leave the source migrated.
            target = stack.enter_context(postgres_database(to))
            target.run_at_start(copying.check_target)
            source = stack.enter_context(open_installation(settings, migrate=True))
            expected = source.database.run_at_start(copying.count_rows)
            with _progress() as progress, source.database.readers.transaction() as reading:
                task = progress.add_task("Copying", total=sum(expected.values()))
                copied = target.run_at_start(
                    copying.copy_all, reading, lambda rows: progress.advance(task, rows)
                )
    table = Table("Rows", "SQLite", "PostgreSQL")
    for name, count in expected.items():
        table.add_row(name, f"{count:,}", f"{copied[name]:,}")
    Console().print(table)
    admin_key = "unchanged" if settings.admin_key else f"from {settings.data_dir / ADMIN_KEY_FILE}"
    typer.echo(
        "The counts match. Now start Hookwell with HOOKWELL_DATABASE_URL, the same encryption key "
        f"({_encryption_key_location(settings)}) and HOOKWELL_ADMIN_KEY {admin_key}.\n"
        "Do not start the SQLite installation again, or pending deliveries will be sent twice."
    )


@app.command()
def rekey(config: ConfigFile = None) -> None:
    """Re-encrypt all secrets with the first encryption key, so that you can remove the others."""
    from hookwell.installation import open_installation, sqlite_file
    from hookwell.store.admin import keys

    with one_line_errors():
        settings = configure(config)
        if not settings.database_url:
            sqlite_file(settings)
        with open_installation(settings, migrate=False) as opened, _progress() as progress:
            run, vault = opened.database.run_at_start, opened.vault
            run(keys.check_nobody_uses_an_old_key, vault)
            task = progress.add_task("Encrypting", total=run(keys.count))
            total, last_pk = 0, 0
            while done := run(keys.reseal_some, vault, last_pk):
                total, last_pk = total + len(done), done[-1]
                progress.advance(task, len(done))
            run(keys.forget_old_keys, vault, system_clock())
    typer.echo(
        f"Webhooks re-encrypted: {total:,}. The database now needs only the first key. "
        "Earlier backups still need the other keys."
    )


def _progress() -> Progress:
    return Progress(console=Console(stderr=True))


def _encryption_key_location(settings: "Settings") -> str:
    from hookwell.installation import ENCRYPTION_KEY_FILE

    if settings.encryption_key:
        return "HOOKWELL_ENCRYPTION_KEY"
    return str(settings.data_dir / ENCRYPTION_KEY_FILE)
