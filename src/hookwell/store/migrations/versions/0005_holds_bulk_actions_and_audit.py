"""Holds, work on a selection, warnings, tokens that expire, and the audit log."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_UUID = sa.Text().with_variant(sa.Uuid(as_uuid=False), "postgresql")


def _numbered(name: str, *columns: sa.Column[Any]) -> None:
    pk = sa.Column("pk", _SERIAL, primary_key=True)
    op.create_table(name, pk, *columns, sqlite_autoincrement=True)


def _partial(name: str, table: str, column: str, where: str) -> None:
    op.create_index(
        name, table, [column], sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )


def upgrade() -> None:
    _numbered(
        "audit",
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("actor_name", sa.Text),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("account", sa.Text),
        sa.Column("target", sa.Text),
    )
    op.create_index("audit_by_time", "audit", ["at", "pk"])
    for name in ("account", "actor", "action"):
        op.create_index(f"audit_by_{name}", "audit", [name, "at", "pk"])
    _numbered(
        "bulk_actions",
        sa.Column("id", _UUID, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("account_pk", sa.BigInteger),
        sa.Column("selection", sa.Text, nullable=False),
        sa.Column("counts", sa.Text, nullable=False),
        sa.Column("done", sa.BigInteger, nullable=False),
        sa.Column("place", sa.Text),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
    )
    op.create_index("bulk_actions_by_id", "bulk_actions", ["id"], unique=True)
    _partial("bulk_actions_by_account", "bulk_actions", "account_pk", "account_pk IS NOT NULL")
    op.create_index("bulk_actions_by_end", "bulk_actions", ["finished_at", "kind"])
    _numbered(
        "holds",
        sa.Column("id", _UUID, nullable=False),
        sa.Column("account_pk", sa.BigInteger, nullable=False),
        sa.Column("webhook_pk", sa.BigInteger, nullable=False),
        sa.Column("starts_at", sa.BigInteger, nullable=False),
        sa.Column("ends_at", sa.BigInteger, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("by_operator", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("holds_by_id", "holds", ["id"], unique=True)
    op.create_index("holds_by_account", "holds", ["account_pk", "ends_at"])
    op.create_index("holds_by_end", "holds", ["ends_at"])

    op.add_column("accounts", sa.Column("warned_at", sa.BigInteger))
    op.add_column("webhooks", sa.Column("warned_at", sa.BigInteger))
    _partial("webhooks_warned", "webhooks", "pk", "warned_at IS NOT NULL")
    op.add_column("tokens", sa.Column("expires_at", sa.BigInteger))
    op.add_column("tokens", sa.Column("last_used_at", sa.BigInteger))
    cancelled = sa.Column("cancelled", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("events", cancelled)
    for column in (
        sa.Column("with_failed", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("event", sa.Text),
        sa.Column("event_id", sa.Text),
        sa.Column("tag", sa.Text),
        sa.Column("bulk_pk", sa.BigInteger),
        sa.Column("skips_after_at", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("skips_after_pk", sa.BigInteger, nullable=False, server_default="0"),
    ):
        op.add_column("recoveries", column)
    _partial("recoveries_by_bulk", "recoveries", "bulk_pk", "bulk_pk IS NOT NULL")
    # Older nodes would send what is held or cancelled, and take tokens that have expired.
    op.execute("UPDATE compatibility SET oldest_schema = '0005'")
