"""Finds out which of Hookwell's schemas a database has.

The revision is kept in a table of Hookwell's own, because Alembic's default table may belong to
an application. Versions 0.1 and 0.2 did use the default table. Their databases are recognised by
Hookwell's other tables, so an application's revision is never taken for one of ours.
"""

from typing import NamedTuple

from sqlalchemy import Connection, column, inspect, select, table, update

from hookwell.store.schema import compatibility

VERSION_TABLE = "hookwell_version"

_OURS = table(VERSION_TABLE, column("version_num"))
_DEFAULT = table("alembic_version", column("version_num"))
_FIRST_WITH_ITS_OWN_TABLE = "0008"
# The two revisions that left `compatibility` as it was, each with a column that it added.
_FOLLOWED_BY = {
    "0003": ("0004", "webhooks", "last_error"),
    "0006": ("0007", "events", "traceparent"),
}


class SchemaVersion(NamedTuple):
    revision: str | None  # None if Hookwell has made no tables here
    in_default_table: bool = False


def read(conn: Connection) -> SchemaVersion:
    if _columns(conn, compatibility.name) != {"oldest_schema"}:
        return SchemaVersion(None)
    oldest = conn.scalar(select(compatibility.c.oldest_schema))
    # This comes first, as restoring an old backup may leave a later version table in place.
    if isinstance(oldest, str) and oldest < _FIRST_WITH_ITS_OWN_TABLE:
        later, changed, added = _FOLLOWED_BY.get(oldest, (oldest, None, None))
        is_later = changed is not None and added in _columns(conn, changed)
        return SchemaVersion(later if is_later else oldest, in_default_table=True)
    return SchemaVersion(conn.scalar(select(_OURS)) if has_version_table(conn) else None)


def has_version_table(conn: Connection) -> bool:
    return _columns(conn, _OURS.name) == {"version_num"}


def leave_default_table(conn: Connection, revision: str) -> None:
    """Replaces Hookwell's row there with a revision that versions 0.1 and 0.2 do not know.

    They then say that a newer version has migrated the database. Without any row they would try
    to create their tables again.
    """
    if _columns(conn, _DEFAULT.name) == {"version_num"}:
        ours = update(_DEFAULT).where(_DEFAULT.c.version_num == revision)
        conn.execute(ours.values(version_num=f"moved_to_{VERSION_TABLE}"))


def _columns(conn: Connection, name: str) -> set[str]:
    found = inspect(conn)
    return {one["name"] for one in found.get_columns(name)} if found.has_table(name) else set()
