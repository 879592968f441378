"""Extra attempts, the time of a first success, earlier filters and lagging webhooks."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _add_lagging()
    # Older nodes would count an extra attempt as a scheduled one, and apply the wrong filter.
    op.execute("UPDATE compatibility SET oldest_schema = '0008'")
    _add_extra_attempts()
    _mark_templated_bodies()
    _move_token_answers_out_of_errors()
    _limit_history()  # after all that reads the history


def _mark_templated_bodies() -> None:
    """What made a body was not stored, so this marks all of a webhook that ever had a template."""
    flag = sa.Column("templated", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("bodies", flag)
    op.execute(
        """
        UPDATE bodies SET templated = true
        WHERE (SELECT webhook_pk FROM deliveries WHERE pk = delivery_pk) IN (
            SELECT pk FROM webhooks WHERE template IS NOT NULL
            UNION SELECT webhook_pk FROM history WHERE CAST(change AS TEXT) LIKE '%"template"%'
        )
        """
    )


def _move_token_answers_out_of_errors() -> None:
    """An error used to quote the token endpoint after a colon. That is now the attempt's answer.

    Only the deliveries of webhooks that may have used OAuth2 are read.
    """
    conn, start = op.get_bind(), "Could not get an OAuth2 token. The token endpoint answered "
    find = "instr" if conn.dialect.name == "sqlite" else "strpos"
    quotes = f"LIKE '{start}%: %'"
    with_oauth2 = """webhook_pk IN (
        SELECT pk FROM webhooks WHERE auth IS NOT NULL OR status = 'deleted'
        UNION SELECT webhook_pk FROM history WHERE CAST(change AS TEXT) LIKE '%"oauth2"%'
    )"""
    op.execute(
        f"""
        UPDATE attempts SET
            response = substr(error, {find}(error, ': ') + 2),
            error = substr(error, 1, {find}(error, ': ') - 1) || '.'
        WHERE delivery_pk IN (SELECT pk FROM deliveries WHERE {with_oauth2}) AND error {quotes}
        """
    )
    for table, rows in (("deliveries", with_oauth2), ("webhooks", "true"), ("notices", "true")):
        op.execute(
            f"""
            UPDATE {table}
            SET last_error = substr(last_error, 1, {find}(last_error, ': ') - 1) || '.'
            WHERE {rows} AND last_error {quotes}
            """
        )

    # `_system` events have the error in a JSON string, and so do the bodies made from them.
    in_json = re.compile(rf'({re.escape(start)}[^:."]*): (?:[^"\\]|\\.)*')
    system = "(SELECT pk FROM accounts WHERE id = '_system')"
    to_system = f"""delivery_pk IN (
        SELECT pk FROM deliveries
        WHERE webhook_pk IN (SELECT pk FROM webhooks WHERE account_pk = {system})
    )"""
    for table, keys, column, rows in (
        ("system_events", ["pk"], "data", "true"),
        ("events", ["pk"], "data", f"account_pk = {system}"),
        ("bodies", ["delivery_pk", "ticket"], "body", to_system),
    ):
        query = sa.text(f"SELECT {column}, {', '.join(keys)} FROM {table} WHERE {rows}")
        changed = []
        for old, *key in conn.execute(query.execution_options(yield_per=1000)):
            text, count = in_json.subn(r"\1.", old if isinstance(old, str) else old.decode())
            if count:
                new = text if isinstance(old, str) else text.encode()
                changed.append(dict(zip(keys, key, strict=True), new=new, size=len(new)))
        if changed:
            size = ", size = :size" if table == "events" else ""
            row = " AND ".join(f"{name} = :{name}" for name in keys)
            conn.execute(sa.text(f"UPDATE {table} SET {column} = :new{size} WHERE {row}"), changed)


def _limit_history() -> None:
    op.execute(
        """
        DELETE FROM history WHERE pk IN (
            SELECT pk FROM (
                SELECT pk, row_number() OVER (PARTITION BY webhook_pk ORDER BY pk DESC) AS place
                FROM history
            ) AS numbered WHERE place > 200
        )
        """
    )
    op.create_index("history_by_time", "history", ["at"])


def _add_lagging() -> None:
    for column in (
        sa.Column("lagging_since", sa.BigInteger),
        sa.Column("lag_reason", sa.Text),
        sa.Column("lag_warned", sa.Boolean, nullable=False, server_default=sa.false()),
    ):
        op.add_column("webhooks", column)
    where = sa.text("lagging_since IS NOT NULL")
    op.create_index(
        "webhooks_lagging", "webhooks", ["pk"], sqlite_where=where, postgresql_where=where
    )


def _add_extra_attempts() -> None:
    extra = sa.Column("extra_attempts", sa.Integer, nullable=False, server_default="0")
    op.add_column("deliveries", extra)
    op.add_column("deliveries", sa.Column("scheduled_at", sa.BigInteger))
