"""Forms that act once, a webhook's last error, and how a recovery's attempts ended."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "submissions",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("result", sa.Text),
    )
    op.create_index("submissions_by_age", "submissions", ["at"])
    op.add_column("webhooks", sa.Column("last_error", sa.Text))
    op.add_column("recoveries", sa.Column("delivered", sa.Integer))
    op.add_column("recoveries", sa.Column("failed_again", sa.Integer))
