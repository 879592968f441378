"""Opens a server's installation at startup: its data folder, its keys and its database."""

import fcntl
import os
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from hookwell.domain.errors import CannotStart, quoted
from hookwell.domain.times import Clock, system_clock
from hookwell.domain.vault import Vault
from hookwell.settings import ADMIN_KEY_FILE, Settings, removal_note, unknown_variables
from hookwell.store.admin import keys
from hookwell.store.db.database import Database
from hookwell.store.db.sqlite import open_sqlite
from hookwell.store.db.sqlite_file import shrink
from hookwell.store.maintenance.before_closing import finish_erasures
from hookwell.store.migrate import prepare_schema
from hookwell.variables import variable_in_use

DATABASE_FILE = "hookwell.db"
ENCRYPTION_KEY_FILE = "encryption.key"

# Kubernetes sets these variables for every service whose name begins with "hookwell".
_SERVICE_LINK = re.compile(r".*_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_(TCP|UDP|SCTP)\w*)?)")
_DATABASE_WORD = re.compile(r"DATABASE|POSTGRES|_(DB|DSN|PG|SQL)", re.IGNORECASE)


@dataclass(frozen=True)
class Installation:
    database: Database
    vault: Vault
    admin_key: str = field(repr=False)


@contextmanager
def open_installation(
    settings: Settings, *, migrate: bool, clock: Clock = system_clock
) -> Iterator[Installation]:
    """Opens the database, and checks its schema and the encryption keys.

    With SQLite, this also creates and locks the data folder, and generates any missing keys.
    """
    url = settings.database_url
    with _on_postgres(settings, url) if url else _on_sqlite(settings) as opened:
        opened.database.run_at_start(prepare_schema, migrate=migrate)
        opened.database.run_at_start(keys.check, opened.vault)
        if not url:
            opened.database.run_at_start(shrink.enable, settings.data_dir)
        yield opened
        finish_erasures(opened.database, settings.policy, clock)


def sqlite_file(settings: Settings) -> Path:
    """Returns the path of the SQLite database, for commands that must not create one."""
    file = settings.data_dir / DATABASE_FILE
    if not file.exists():
        raise CannotStart(f"There is no database in {settings.data_dir}. Set HOOKWELL_DATA_DIR.")
    return file


@contextmanager
def postgres_database(url: str) -> Iterator[Database]:
    # Imported here because the driver uses 9 MB of memory, which SQLite installations can save.
    from hookwell.store.db.postgres import check_server, open_postgres

    with closing(open_postgres(url)) as database:
        database.run_at_start(check_server)
        yield database


@contextmanager
def _on_postgres(settings: Settings, url: str) -> Iterator[Installation]:
    assert settings.admin_key, "the settings require it with PostgreSQL"
    with postgres_database(url) as database:
        yield Installation(database, Vault(settings.encryption_key), settings.admin_key)


@contextmanager
def _on_sqlite(settings: Settings) -> Iterator[Installation]:
    folder = settings.data_dir
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(_exclusive_use(folder))
            encryption_keys = settings.encryption_key or _stored_encryption_keys(folder)
            admin_key = settings.admin_key or _stored_key(folder / ADMIN_KEY_FILE, 24)[0]
            if not (folder / DATABASE_FILE).exists():
                (folder / DATABASE_FILE).touch(mode=0o600)
            database = stack.enter_context(closing(open_sqlite(folder / DATABASE_FILE)))
        except OSError as error:
            raise CannotStart(f"HOOKWELL_DATA_DIR: {error.filename}: {error.strerror}.") from None
        yield Installation(database, Vault(encryption_keys), admin_key)


@contextmanager
def _exclusive_use(folder: Path) -> Iterator[None]:
    """Locks the data folder. The operating system releases the lock if the process dies."""
    descriptor = os.open(folder / "hookwell.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CannotStart(f"Another Hookwell process is using {folder}.") from None
        yield
    finally:
        os.close(descriptor)


def _stored_encryption_keys(folder: Path) -> list[str]:
    file = folder / ENCRYPTION_KEY_FILE
    if (folder / DATABASE_FILE).exists() and not file.exists():
        raise CannotStart(
            f"{folder} contains a database but no {ENCRYPTION_KEY_FILE}. "
            "Restore that file, or set HOOKWELL_ENCRYPTION_KEY."
        )
    return _stored_key(file, 32)


def _stored_key(file: Path, shortest: int) -> list[str]:
    """Returns the keys in a file, which has one per line. Creates the file if it is missing."""
    if not file.exists():
        _write_durably(file, secrets.token_urlsafe(32) + "\n")
    found = file.read_text(encoding="utf-8-sig", errors="replace").split()
    if not found or min(map(len, found)) < shortest:
        raise CannotStart(f"{file} must contain a key of {shortest} characters or more.")
    return found


def _write_durably(file: Path, text: str) -> None:
    """Writes a key file so that it survives a power failure.

    If the key were lost, every secret that was encrypted with it would be lost too.
    """
    draft = file.with_suffix(".new")
    draft.touch(mode=0o600)
    with draft.open("w") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def check_sqlite_is_intended(settings: Settings, environment: Mapping[str, str]) -> None:
    """Refuses to start on SQLite if a variable suggests that another database was intended.

    SQLite is the default, so a misspelt variable would put the events in a file that nobody backs
    up.
    """
    if settings.database_url:
        return
    file = settings.data_dir / DATABASE_FILE
    suspects = [
        name
        for name in unknown_variables(environment)
        if environment[name].strip() and not (_SERVICE_LINK.fullmatch(name) or removal_note(name))
    ]
    if os.path.exists(file):  # noqa: PTH110 - Path.exists raises if the folder is not readable
        suspects = [name for name in suspects if _is_about_a_database(name, environment[name])]
    # With an outbox, DATABASE_URL is expected: it is the application's own database.
    elif not settings.outbox_url and (unprefixed := variable_in_use("DATABASE_URL", environment)):
        suspects.append(unprefixed)
    if suspects:
        raise CannotStart(
            f"{quoted(suspects[0])} is not a setting, so events would be stored in the SQLite file "
            f"{file}. If that is what you want, unset it. Otherwise set HOOKWELL_DATABASE_URL or "
            "HOOKWELL_DATA_DIR instead."
        )


def _is_about_a_database(name: str, value: str) -> bool:
    return bool(_DATABASE_WORD.search(name)) or value.strip().startswith("postgres")
