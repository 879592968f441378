"""An endpoint's pushback, a node's own outage, and lanes that are claimed in one order."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _partial(name: str, columns: list[str], where: str) -> None:
    op.create_index(
        name, "lanes", columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )


def upgrade() -> None:
    op.drop_index("lanes_free", "lanes")
    op.drop_index("lanes_held", "lanes")
    op.drop_column("lanes", "stalled")
    op.add_column("lanes", sa.Column("pushback_rate", sa.Double))
    _partial("lanes_free", ["due_at"], "holder IS NULL AND due_at IS NOT NULL")
    _partial("lanes_held", ["holder", "due_at"], "holder IS NOT NULL")
    # Last, as running nodes cannot renew their leases from here on.
    op.add_column("nodes", sa.Column("cannot_send_since", sa.BigInteger))
    op.add_column("nodes", sa.Column("cannot_send_reason", sa.Text))
    op.execute("UPDATE compatibility SET oldest_schema = '0003'")
