"""Keeps users' data out of PostgreSQL's planner statistics. This runs after every migration.

`ANALYZE` stores sample values of each column, and an erasure cannot remove those samples. So
sampling is turned off for every text, JSON or binary column that is not listed in `_SAMPLED`. A new
column is therefore protected without any further step. If you rename a listed column, update the
list too.
"""

from collections.abc import Collection

import structlog
from sqlalchemy import Connection, exc, text

# The planner needs these columns to choose an index, and they contain nothing that must be erased.
_SAMPLED = {
    "audit": {"account", "action", "actor"},
    "background_jobs": {"kind"},
    "deliveries": {"event_type", "status"},
    "events": {"type"},
    "lanes": {"owner"},
    "webhooks": {"status"},
}
_STILL_SAMPLED = text(
    """
    SELECT relname, attname, format_type(atttypid, atttypmod), EXISTS (
        SELECT FROM pg_stats AS stats
        WHERE (schemaname, tablename, stats.attname) = (nspname, relname, pg_attribute.attname)
    )
    FROM pg_attribute
    JOIN pg_class ON pg_class.oid = attrelid
    JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname = ANY(:tables) AND pg_table_is_visible(attrelid)
        AND attnum > 0 AND NOT attisdropped AND attstorage <> 'p'
        AND attstattarget IS DISTINCT FROM 0
    """
)

log = structlog.get_logger()


def stop_sampling(conn: Connection, tables: Collection[str]) -> None:
    rows = conn.execute(_STILL_SAMPLED, {"tables": list(tables)}).all()
    for table, column, column_type, has_samples in rows:
        if column not in _SAMPLED.get(table, ()):
            alter = f'ALTER TABLE {table} ALTER "{column}"'
            conn.exec_driver_sql(f"{alter} SET STATISTICS 0")
            if has_samples:
                _remove_samples(conn, f"{alter} TYPE {column_type}")


def _remove_samples(conn: Connection, retype: str) -> None:
    """Drops a column's statistics by changing its type to the same type, which rewrites no table.

    Only a superuser could delete the statistics directly.
    """
    try:
        with conn.begin_nested():
            conn.exec_driver_sql(retype)
    except exc.NotSupportedError as error:  # a user's view or trigger depends on the column
        log.warning(
            "old statistics of a column remain; drop what uses the column, and run this statement",
            statement=retype,
            reason=" ".join(str(error.orig).split()),
        )
