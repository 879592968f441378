"""Extra attempts, the time of a first success, earlier filters and lagging webhooks."""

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
