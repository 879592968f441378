"""Finds out which schema version a database has.

The revision is kept in a table of Hookwell's own, because Alembic's default table may belong to
an application. Versions 0.1 and 0.2 did use the default table. Their databases are recognised by
Hookwell's other tables, so an application's revision is never mistaken for Hookwell's.
"""

from typing import NamedTuple

from sqlalchemy import Connection, column, inspect, select, table, update

from hookwell.store.schema import compatibility

VERSION_TABLE = "hookwell_version"

_OURS = table(VERSION_TABLE, column("version_num"))
_DEFAULT = table("alembic_version", column("version_num"))
_FIRST_WITH_ITS_OWN_TABLE = "0008"
# Revisions 0004 and 0007 did not change `compatibility`, so each is recognised by a column that it
# added. The key is the revision before.
_FOLLOWED_BY = {
    "0003": ("0004", "webhooks", "last_error"),
    "0006": ("0007", "events", "traceparent"),
}


class SchemaVersion(NamedTuple):
    revision: str | None  # None if Hookwell has created no tables in this database
    in_default_table: bool = False


def read(conn: Connection) -> SchemaVersion:
    if _columns(conn, compatibility.name) != {"oldest_schema"}:
        return SchemaVersion(None)
    oldest = conn.scalar(select(compatibility.c.oldest_schema))
    # This is checked first, because restoring an old backup may leave a newer version table behind.
    if isinstance(oldest, str) and oldest < _FIRST_WITH_ITS_OWN_TABLE:
        later, changed, added = _FOLLOWED_BY.get(oldest, (oldest, None, None))
        is_later = changed is not None and added in _columns(conn, changed)
        return SchemaVersion(later if is_later else oldest, in_default_table=True)
    return SchemaVersion(conn.scalar(select(_OURS)) if has_version_table(conn) else None)


def has_version_table(conn: Connection) -> bool:
    return _columns(conn, _OURS.name) == {"version_num"}


def leave_default_table(conn: Connection, revision: str) -> None:
    """Replaces Hookwell's row in Alembic's default table with a revision that no release knows.

    Versions 0.1 and 0.2 then say that a newer version has migrated the database. Without a row,
    they would try to create their tables again.
    """
    if _columns(conn, _DEFAULT.name) == {"version_num"}:
        ours = update(_DEFAULT).where(_DEFAULT.c.version_num == revision)
        conn.execute(ours.values(version_num=f"moved_to_{VERSION_TABLE}"))


def _columns(conn: Connection, name: str) -> set[str]:
    found = inspect(conn)
    return {one["name"] for one in found.get_columns(name)} if found.has_table(name) else set()
