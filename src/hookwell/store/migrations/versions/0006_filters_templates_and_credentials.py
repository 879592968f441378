"""Filters, templates and formats, authentication, TLS, public-key signatures and timeouts."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for column in (
        sa.Column("filter", sa.Text),
        sa.Column("template", sa.Text),
        sa.Column("format", sa.Text, nullable=False, server_default="envelope"),
        sa.Column("auth", sa.JSON),
        sa.Column("tls", sa.JSON),
        sa.Column("signature", sa.Text, nullable=False, server_default="hmac"),
        sa.Column("timeout", sa.Integer),
        sa.Column("filter_error", sa.Text),
        sa.Column("filter_failed_at", sa.BigInteger),
        sa.Column("public_key", sa.Text),
        sa.Column("tls_expires_at", sa.BigInteger),
        sa.Column("former_timeout_until", sa.BigInteger),
    ):
        op.add_column("webhooks", column)
    op.add_column("lanes", sa.Column("blocked_until", sa.BigInteger))
    op.add_column("events", sa.Column("filtered", sa.Text))
    for name in ("test", "unfiltered"):
        flag = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("deliveries", flag)
    op.create_table(
        "bodies",
        sa.Column("delivery_pk", sa.BigInteger, primary_key=True),
        sa.Column("ticket", sa.BigInteger, primary_key=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    # Older nodes would pass over filters and templates, and drop credentials that they do not know.
    op.execute("UPDATE compatibility SET oldest_schema = '0006'")
