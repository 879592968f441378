"""What feed cursors, pausing, recoveries, sign-ins and retention need to know."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, server_default="0")


def upgrade() -> None:
    op.add_column("events", _count("stamp"))
    op.add_column("accounts", _count("trimmed_stamp"))
    op.add_column("deliveries", sa.Column("streak", sa.BigInteger))
    op.add_column(
        "webhooks", sa.Column("streak", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("webhooks", sa.Column("mended_at", sa.BigInteger))
    for name in ("total_missed", "total_waiting", "queued_missed", "queued_waiting", "earlier"):
        op.add_column("recoveries", _count(name))
    op.add_column("sign_ins", sa.Column("opened_by", sa.Text))
    op.create_index("sign_ins_by_opener", "sign_ins", ["opened_by"])
    op.create_table(
        "state",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    _fill_in_failures()
    if op.get_bind().dialect.name == "postgresql":
        _number_events_past_the_feeds()
    # Last, as running nodes cannot renew their leases from here on.
    op.add_column("nodes", sa.Column("clock", sa.BigInteger))
    # Older code can neither read the new feed cursors nor keep the new columns right.
    op.execute("UPDATE compatibility SET oldest_schema = '0002'")


def _fill_in_failures() -> None:
    # A delivery that is being retried counts toward a pause if nothing has got through since.
    op.execute(
        """
        UPDATE deliveries SET streak = coalesce((
            SELECT webhooks.streak FROM webhooks
            WHERE webhooks.pk = deliveries.webhook_pk AND webhooks.failing_since <= (
                SELECT max(started_at + duration_ms) FROM attempts
                WHERE delivery_pk = deliveries.pk AND attempt = 1
            )
        ), -1)
        WHERE pk IN (SELECT delivery_pk FROM queue) AND attempts > 0
        """
    )
    # When the first success after an outage came was not kept. Its last loss is the nearest known.
    op.execute(
        """
        UPDATE webhooks SET mended_at = coalesce((
            SELECT max(finished_at) FROM deliveries
            WHERE webhook_pk = webhooks.pk AND status = 'failed'
        ), outage_at)
        WHERE outage_at IS NOT NULL AND NOT in_outage
        """
    )


def _number_events_past_the_feeds() -> None:
    """A copy from SQLite may have started the numbers anew, below where feeds begin."""
    op.execute(
        """
        SELECT setval('events_pk_seq', max(trimmed_pk)) FROM accounts
        HAVING max(trimmed_pk) >= (SELECT last_value FROM events_pk_seq)
        """
    )
