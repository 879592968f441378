"""Keeps users' data out of PostgreSQL's statistics. It runs with every migration.

`ANALYZE` stores sample values of each column, which no erasure would reach. So no column of text,
JSON or bytes is sampled unless it is listed here, and a new column needs no further step.
"""

from collections.abc import Collection

import structlog
from sqlalchemy import Connection, exc, text

# The planner chooses between indexes by these, and they hold nothing that an erasure removes.
_SAMPLED = {
    "audit": {"account", "action", "actor"},
    "background_jobs": {"kind"},
    "deliveries": {"event_type", "status"},
    "events": {"type"},
    "lanes": {"holder"},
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
    """Giving a column the type that it has drops its statistics, and rewrites no table.

    Only a superuser could delete them directly.
    """
    try:
        with conn.begin_nested():
            conn.exec_driver_sql(retype)
    except exc.NotSupportedError as error:  # someone's view or trigger uses the column
        log.warning(
            "old statistics of a column remain; drop what uses the column, and run this statement",
            statement=retype,
            reason=" ".join(str(error.orig).split()),
        )
