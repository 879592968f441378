"""Extra attempts, the time of a first success, earlier filters and lagging webhooks."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    # Older nodes would count an extra attempt as a scheduled one, and apply the wrong filter.
    op.execute("UPDATE compatibility SET oldest_schema = '0008'")
