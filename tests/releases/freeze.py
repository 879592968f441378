"""Freezes the databases that a release writes, for the tests in this folder to open.

    git worktree add ../released COMMIT
    make -C ../released .venv/.tools
    .venv/bin/python -m tests.releases.freeze ../released VERSION

That runs `scenario/` with the release's own code and dependencies, once on each database, and
writes a folder here that is named after the version. PostgreSQL must be installed.
Before freezing a release, give the scenario the kinds of row that it has added.

Never edit a frozen folder: users' databases do not change either.
"""

import argparse
import json
import re
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases.frozen import HERE, migration_digests
from tests.support.databases import Postgres, Sqlite
from tests.support.postgres import DEBIAN_FOLDERS, PostgresServer
from tests.support.project import program, run

FILE_PRAGMAS = ("page_size", "auto_vacuum", "journal_mode")
# Comments, psql's own commands, and settings that other versions of PostgreSQL may not know.
NOT_PORTABLE = re.compile(r"^(--.*|\\.*|SET .*|)\n", re.M)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checkout", type=Path, help="a released commit, with its .venv")
    parser.add_argument("version", help="its number in CHANGELOG.md")
    arguments = parser.parse_args()
    checkout, target = arguments.checkout.resolve(), HERE / arguments.version
    if target.exists():
        parser.error(f"{target} exists already")
    if run("git", "-C", checkout, "status", "--porcelain"):
        parser.error(f"{checkout} has changes that are not committed")

    about = {
        "commit": run("git", "-C", checkout, "rev-parse", "HEAD").strip(),
        "migrations": migration_digests(checkout),
    }
    files = {"release.json": as_lines(about)}
    with tempfile.TemporaryDirectory() as scratch, closing(PostgresServer()) as postgres:
        for kind, database, dump in [
            ("sqlite", Sqlite(Path(scratch, "sqlite")), dump_sqlite),
            ("postgresql", Postgres(postgres, Path(scratch, "postgresql")), dump_postgres),
        ]:
            record = Path(scratch, f"{kind}.json")
            play(checkout, "before", database, record, status=-signal.SIGKILL)
            files[f"{kind}.sql"] = dump(database)
            play(checkout, "after", database, record, status=0)
            files[record.name] = as_lines(json.loads(record.read_text()))
    target.mkdir()
    for name, text in files.items():
        (target / name).write_text(text, encoding="utf-8")
        print(f"{target / name}: {len(text):,} characters")


def play(checkout, part, database, record, status):
    settings = json.dumps(database.settings, default=str)
    finished = subprocess.run(
        [checkout / ".venv/bin/python", "-B", HERE / "scenario", part, settings, record],
        env={"PYTHONPATH": f"{checkout / 'src'}:{checkout}"},
        cwd=record.parent,
        capture_output=True,
        text=True,
    )
    assert finished.returncode == status, finished.stdout + finished.stderr


def dump_sqlite(database):
    lines = [f"PRAGMA {name} = {database.sql(f'PRAGMA {name}')[0][0]};" for name in FILE_PRAGMAS]
    with closing(sqlite3.connect(database.file)) as connection:
        return "\n".join([*lines, *connection.iterdump(), ""])


def dump_postgres(database):
    options = ("--inserts", "--no-owner", "--no-privileges")
    return NOT_PORTABLE.sub("", run(program("pg_dump", *DEBIAN_FOLDERS), *options, database.url))


def as_lines(value, depth=0):
    """JSON with a line for each answer or request."""
    if depth == 2 or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, dict):
        ends = "{}"
        items = [f"{json.dumps(key)}: {as_lines(one, depth + 1)}" for key, one in value.items()]
    else:
        ends, items = "[]", [as_lines(one, depth + 1) for one in value]
    indent = "  " * depth
    lines = ",\n".join(f"{indent}  {item}" for item in items)
    return f"{ends[0]}\n{lines}\n{indent}{ends[1]}" + ("" if depth else "\n")


if __name__ == "__main__":
    main()
