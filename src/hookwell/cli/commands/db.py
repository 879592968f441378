"""`hookwell db`: commands that work on the database itself, and need no running server."""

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

app = typer.Typer(help="Look after the database.", no_args_is_help=True)


@app.command()
def migrate(config: ConfigFile = None) -> None:
    """Bring the database's schema up to date."""
    from hookwell.installation import open_installation

    with one_line_errors(), open_installation(configure(config, guard_sqlite=True), migrate=True):
        typer.echo("The database is up to date.")


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy.")],
    config: ConfigFile = None,
) -> None:
    """Take a consistent copy of the SQLite database, also while the server runs."""
    from hookwell.installation import sqlite_file
    from hookwell.store.db.sqlite import back_up

    with one_line_errors():
        settings = configure(config)
        if settings.database_url:
            raise CannotStart("This backs up SQLite. For PostgreSQL use pg_dump.")
        source, draft = sqlite_file(settings), Path(f"{file}.partial")
        if file.exists():
            raise CannotStart(f"{file} exists already. Give a new name.")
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
        f"Keep the encryption key with it ({_encryption_key_location(settings)}): "
        "without the key, the copy's secrets cannot be read."
    )


@app.command()
def copy(
    to: Annotated[str, typer.Option(metavar="URL", help="An empty PostgreSQL database.")],
    config: ConfigFile = None,
) -> None:
    """Copy a stopped SQLite installation to PostgreSQL, pending retries included."""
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
        # The settings may name the new database already.
        settings = configure(config).model_copy(update={"database_url": None})
        sqlite_file(settings)
        with ExitStack() as stack:
            # The target first, so that a wrong one does not leave the original migrated.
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
    admin_key = "as it is" if settings.admin_key else f"from {settings.data_dir / ADMIN_KEY_FILE}"
    typer.echo(
        "The counts match. Now start Hookwell with HOOKWELL_DATABASE_URL, the same encryption key "
        f"({_encryption_key_location(settings)}) and HOOKWELL_ADMIN_KEY {admin_key}.\n"
        "Do not start the SQLite installation again: it would send the pending deliveries too."
    )


@app.command()
def rekey(config: ConfigFile = None) -> None:
    """Encrypt everything anew with the first key, so that the others can be retired."""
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
        f"Webhooks encrypted anew: {total:,}. The database needs only the first key now. "
        "Backups made earlier still need the others."
    )


def _progress() -> Progress:
    return Progress(console=Console(stderr=True))


def _encryption_key_location(settings: "Settings") -> str:
    from hookwell.installation import ENCRYPTION_KEY_FILE

    if settings.encryption_key:
        return "HOOKWELL_ENCRYPTION_KEY"
    return str(settings.data_dir / ENCRYPTION_KEY_FILE)
