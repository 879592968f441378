"""The frozen releases in this folder, and loading one into a test's database."""

import base64
import hashlib
import json
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from packaging.version import Version

from tests.releases.scenario import endpoints
from tests.support.databases import Sqlite

HERE = Path(__file__).parent
RELEASES = sorted((file.parent.name for file in HERE.glob("*/release.json")), key=Version)

_NOT_IN_THE_FIRST = {"audit": [], "holds": {}, "cancellations": {}, "sent_on_lifting": []}


def migration_digests(checkout):
    files = sorted((checkout / "src/hookwell/store/migrations/versions").glob("*.py"))
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def about(version):
    return json.loads((HERE / version / "release.json").read_text())


def load(version, database, receiver, new_receiver):
    """Returns the record that the scenario made. All webhooks are moved to the test's endpoints."""
    kind = "sqlite" if isinstance(database, Sqlite) else "postgresql"
    record, dump = (
        (HERE / version / f"{kind}.{suffix}").read_text(encoding="utf-8")
        for suffix in ("json", "sql")
    )
    moves = _start_endpoints(json.loads(record), receiver, new_receiver)

    def move(text):
        return re.sub("|".join(map(re.escape, moves)), lambda old: moves[old[0]], text)

    record = SimpleNamespace(version=version, **_NOT_IN_THE_FIRST | json.loads(move(record)))
    key = record.settings.get("encryption_key") or record.key_files["encryption.key"].strip()
    dump = _change_credentials(move(dump), key, move)
    if isinstance(database, Sqlite):
        database.file.parent.mkdir()
        for name, key in record.key_files.items():
            database.file.with_name(name).write_text(key)
        with closing(sqlite3.connect(database.file)) as connection:
            connection.executescript(dump)
    else:
        database.sql(dump)
        # Leases go by the database's clock, which the test does not set.
        database.sql("UPDATE nodes SET expires_at = 0")
    return record


def _start_endpoints(record, receiver, new_receiver):
    """Returns the new origin for each recorded one."""
    if "origin" in record:
        return {record["origin"]: receiver.url("")}
    started = endpoints.start(lambda _, **more: new_receiver(**more), receiver, record["authority"])
    return {old: started[name].url("") for name, old in record["origins"].items()}


def _change_credentials(dump, key, change):
    """A token URL is encrypted with the client secret. All other credentials keep their bytes."""
    derived = HKDF(SHA256(), length=32, salt=b"hookwell", info=b"seal").derive(key.encode())
    cipher = Fernet(base64.urlsafe_b64encode(derived))
    for sealed in re.findall(r"'(gAAAAA[\w=-]+)'", dump):
        with suppress(InvalidToken):  # a form's result, which has another key
            text = cipher.decrypt(sealed).decode()
            if change(text) != text:
                dump = dump.replace(sealed, cipher.encrypt(change(text).encode()).decode())
    return dump


def columns_of(database):
    """Returns the raw rows of each table. The positions of sequences count as a table."""
    if isinstance(database, Sqlite):
        pairs = database.sql(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table'"
        )
    else:
        pairs = database.sql(
            "SELECT table_name, column_name FROM information_schema.columns "
            "WHERE table_schema = 'public'"
        )
        pairs += [("pg_sequences", "sequencename"), ("pg_sequences", "last_value")]
    columns = {}
    for table, column in pairs:
        columns.setdefault(table, []).append(column)
    return columns


def rows_of(database, columns, conditions=None):
    def rows(table):
        names = ", ".join(f'"{name}"' for name in columns[table])
        where = (conditions or {}).get(table, "1 = 1")
        return sorted(map(repr, database.sql(f"SELECT {names} FROM {table} WHERE {where}")))

    return {table: rows(table) for table in columns}
