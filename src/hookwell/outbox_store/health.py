"""Checks that the outbox can be used, and counts its rows."""

from typing import Any

from sqlalchemy import (
    Connection,
    Row,
    literal_column,
    select,
    text,
)

from hookwell.outbox_store.rows import OutboxFault, OutboxState
from hookwell.outbox_store.table import REJECTED, WAITING, database_time, milliseconds, outbox
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import is_shared


def check_columns_and_rights(conn: Connection) -> None:
    required = [column for column in outbox.c if column.name != "traceparent"]
    conn.execute(select(*required).limit(0)).all()
    # EXPLAIN checks the privileges and writes nothing. SQLite has no privileges, and can crash on
    # an EXPLAIN that it prepared before the schema changed.
    if is_shared(conn):
        conn.exec_driver_sql(
            "EXPLAIN UPDATE hookwell_outbox SET rejected_at = NULL, reason = NULL;"
            " EXPLAIN DELETE FROM hookwell_outbox"
        )
        check_row_security(conn)


def count_rows(conn: Connection, scan: Scan) -> OutboxState:
    rejected = scan.count(conn, "rejected", Range([outbox.c.seq], test=REJECTED))
    waiting = scan.count(conn, "waiting", Range([outbox.c.seq], [WAITING]))
    now = database_time(conn)
    age = milliseconds(conn, now) - milliseconds(conn, outbox.c.created_at)
    oldest_ms = conn.scalar(select(age).where(WAITING).order_by(outbox.c.seq).limit(1))
    return OutboxState(True, waiting, max(0, oldest_ms or 0), rejected)


_COMMANDS = {"r": "SELECT", "w": "UPDATE", "d": "DELETE"}
_ROLE = text("SELECT quote_ident(current_user) WHERE row_security_active('hookwell_outbox')")
_POLICIES = text(
    """
    SELECT polcmd AS command, polpermissive AS permissive,
        pg_get_expr(polqual, polrelid) AS visible_if,
        pg_get_expr(polwithcheck, polrelid) AS writable_if,
        EXISTS (
            SELECT FROM pg_depend
            WHERE classid = 'pg_policy'::regclass AND objid = pg_policy.oid
                AND refobjid = polrelid AND refobjsubid > 0
        ) AS reads_columns
    FROM pg_policy
    WHERE polrelid = 'hookwell_outbox'::regclass AND EXISTS (
        SELECT FROM unnest(polroles) AS role
        WHERE CASE role WHEN 0 THEN true ELSE pg_has_role(role, 'USAGE') END
    )
    """
)


def check_row_security(conn: Connection) -> None:
    """Raises unless PostgreSQL's row-level security lets Hookwell read and change every row.

    Rows that a policy hides cause no error, so an outbox that is full of them would look empty.
    """
    if (role := conn.scalar(_ROLE)) is None:
        return
    policies = conn.execute(_POLICIES).all()
    for letter, command in _COMMANDS.items():
        # A row must pass one of the permissive policies, and all of the restrictive ones.
        applying = [one for one in policies if one.command in (letter, "*")]
        granted = any(_admits_all(conn, one, command) for one in applying if one.permissive)
        kept = all(_admits_all(conn, one, command) for one in applying if not one.permissive)
        if not (granted and kept):
            policy = f"CREATE POLICY hookwell_relay ON hookwell_outbox TO {role} USING (true)"
            fix = f"run {policy}" if kept else "exempt it from the restrictive policies"
            raise OutboxFault(
                f"row-level security does not let {role} {command} every row of the table; {fix}"
            )


def _admits_all(conn: Connection, policy: Row[*tuple[Any, ...]], command: str) -> bool:
    """Returns whether the policy allows every row.

    A condition that reads a column may hide some rows. Any other is the same for all rows, so it is
    evaluated once.
    """
    if policy.visible_if is None and policy.permissive:
        return False
    conditions = [policy.visible_if, policy.writable_if if command == "UPDATE" else None]
    doubtful = [one for one in conditions if one not in (None, "true")]
    if doubtful and policy.reads_columns:
        return False
    return all(conn.scalar(select(literal_column(one))) for one in doubtful)
