"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
UUID = sa.Text().with_variant(sa.Uuid(as_uuid=False), "postgresql")


def _required(name: str, kind: Any, *constraints: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, nullable=False, **options)


def _numbered(name: str, *columns: sa.Column[Any]) -> None:
    pk = sa.Column("pk", SERIAL, primary_key=True)
    op.create_table(name, pk, *columns, sqlite_autoincrement=True)


def _partial(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(
        name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )


def upgrade() -> None:
    _create_installation()
    _create_accounts()
    _create_webhooks()
    _create_log()
    _create_queue()
    _create_portal()
    _create_recovery()
    _create_integration()


def _create_installation() -> None:
    oldest = op.create_table("compatibility", sa.Column("oldest_schema", sa.Text, primary_key=True))
    op.bulk_insert(oldest, [{"oldest_schema": revision}])
    op.create_table("encryption_keys", sa.Column("fingerprint", sa.Text, primary_key=True))
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text, primary_key=True),
        _required("expires_at", sa.BigInteger),
        _required("key_fingerprint", sa.Text),
        sa.Column("busy_lanes", sa.Integer),
    )


def _create_accounts() -> None:
    _numbered(
        "accounts",
        sa.Column("id", sa.Text),
        sa.Column("name", sa.Text),
        _required("emails", sa.JSON),
        _required("trimmed_pk", sa.BigInteger, server_default="0"),
        _required("probes_since", sa.BigInteger, server_default="0"),
        _required("probes", sa.Integer, server_default="0"),
        _required("created_at", sa.BigInteger),
    )
    op.create_index("accounts_by_id", "accounts", ["id"], unique=True)
    _numbered(
        "tokens",
        _required("id", UUID),
        _required("hash", sa.Text),
        _required("scope", sa.Text),
        sa.Column("account_pk", sa.BigInteger, sa.ForeignKey("accounts.pk")),
        sa.Column("name", sa.Text),
        _required("created_at", sa.BigInteger),
    )
    op.create_index("tokens_by_id", "tokens", ["id"], unique=True)
    op.create_index("tokens_by_hash", "tokens", ["hash"], unique=True)
    op.create_index("tokens_by_account", "tokens", ["account_pk"])


def _create_webhooks() -> None:
    _numbered(
        "webhooks",
        _required("id", UUID),
        _required("account_pk", sa.BigInteger, sa.ForeignKey("accounts.pk")),
        _required("status", sa.Text),
        _required("generation", sa.Integer),
        _required("revision", sa.Integer),
        sa.Column("pause_reason", sa.Text),
        sa.Column("paused_at", sa.BigInteger),
        sa.Column("deleted_at", sa.BigInteger),
        sa.Column("halted_at", sa.BigInteger),
        sa.Column("failing_since", sa.BigInteger),
        _required("consecutive_failures", sa.Integer),
        _required("created_at", sa.BigInteger),
        sa.Column("outage_at", sa.BigInteger),
        _required("in_outage", sa.Boolean, server_default=sa.false()),
        _required("max_in_flight", sa.Integer, server_default="32"),
        sa.Column("rate_limit", sa.Double),
        _required("ordered", sa.Boolean, server_default=sa.false()),
        sa.Column("unordered_at", sa.BigInteger),
        _required("gathering", sa.Boolean, server_default=sa.false()),
        sa.Column("retry_schedule", sa.JSON),
        sa.Column("wire", sa.JSON),
        _required("bare_body", sa.Boolean, server_default=sa.false()),
        _required("url", sa.Text),
        _required("events", sa.JSON),
        sa.Column("description", sa.Text),
        _required("header_names", sa.JSON),
        _required("credentials", sa.Text),
    )
    op.create_index("webhooks_by_id", "webhooks", ["id"], unique=True)
    op.create_index("webhooks_by_account", "webhooks", ["account_pk", "status"])
    _partial("webhooks_halted", "webhooks", ["halted_at"], "halted_at IS NOT NULL")
    ailing = "deleted_at IS NULL AND (paused_at IS NOT NULL OR failing_since IS NOT NULL)"
    _partial("webhooks_ailing", "webhooks", ["pk"], ailing)
    _partial("webhooks_unordered", "webhooks", ["unordered_at"], "unordered_at IS NOT NULL")
    _partial("webhooks_deleted", "webhooks", ["deleted_at"], "deleted_at IS NOT NULL")
    _numbered(
        "history",
        _required("webhook_pk", sa.BigInteger, sa.ForeignKey("webhooks.pk")),
        _required("at", sa.BigInteger),
        _required("actor", sa.Text),
        _required("change", sa.JSON),
    )
    op.create_index("history_by_webhook", "history", ["webhook_pk", "pk"])
    _numbered(
        "notices",
        _required("id", UUID),
        _required("webhook_pk", sa.BigInteger, sa.ForeignKey("webhooks.pk")),
        _required("reason", sa.Text),
        _required("failures", sa.Integer),
        _required("last_error", sa.Text),
        _required("paused_at", sa.BigInteger),
        sa.Column("recipients", sa.JSON),
        _required("tries", sa.Integer),
        _required("due_at", sa.BigInteger),
    )
    op.create_index("notices_by_due", "notices", ["due_at"])
    op.create_index("notices_by_webhook", "notices", ["webhook_pk"])


def _create_log() -> None:
    _numbered(
        "events",
        _required("account_pk", sa.BigInteger),
        _required("id", sa.Text),
        _required("type", sa.Text),
        _required("occurred_at", sa.BigInteger),
        _required("accepted_at", sa.BigInteger),
        _required("recipients", sa.Integer),
        sa.Column("newest_webhook_pk", sa.BigInteger),
        sa.Column("ordering_key", sa.Text),
        _required("size", sa.Integer),
        _required("data", sa.LargeBinary),
    )
    op.create_index("events_by_id", "events", ["account_pk", "id"], unique=True)
    published = "newest_webhook_pk IS NOT NULL"
    _partial("events_feed", "events", ["account_pk", "pk"], published)
    _partial("events_log", "events", ["account_pk", "accepted_at", "pk"], published)
    _partial("events_log_by_type", "events", ["account_pk", "type", "accepted_at", "pk"], published)
    _partial("events_unwanted", "events", ["accepted_at"], "recipients = 0")
    _numbered(
        "deliveries",
        _required("id", UUID),
        _required("webhook_pk", sa.BigInteger),
        _required("event_pk", sa.BigInteger),
        _required("event_type", sa.Text),
        _required("generation", sa.Integer),
        _required("run", sa.Integer, server_default="0"),
        _required("bare_body", sa.Boolean, server_default=sa.false()),
        _required("erased", sa.Boolean, server_default=sa.false()),
        _required("status", sa.Text),
        _required("attempts", sa.Integer),
        sa.Column("last_status_code", sa.Integer),
        sa.Column("last_error", sa.Text),
        _required("created_at", sa.BigInteger),
        sa.Column("finished_at", sa.BigInteger),
    )
    op.create_index("deliveries_by_id", "deliveries", ["id"], unique=True)
    op.create_index("deliveries_by_event", "deliveries", ["event_pk"])
    op.create_index("deliveries_log", "deliveries", ["webhook_pk", "status", "created_at", "pk"])
    op.create_index(
        "deliveries_log_by_type",
        "deliveries",
        ["webhook_pk", "event_type", "status", "created_at", "pk"],
    )
    _partial("deliveries_finished", "deliveries", ["finished_at"], "finished_at IS NOT NULL")
    op.create_table(
        "attempts",
        sa.Column("delivery_pk", sa.BigInteger, primary_key=True),
        sa.Column("ticket", sa.BigInteger, primary_key=True),
        _required("attempt", sa.Integer),
        _required("url", sa.Text),
        _required("started_at", sa.BigInteger),
        _required("duration_ms", sa.Integer),
        sa.Column("status_code", sa.Integer),
        sa.Column("error", sa.Text),
        sa.Column("response", sa.Text),
        sqlite_with_rowid=False,
    )


def _create_queue() -> None:
    op.create_table(
        "fan_outs",
        sa.Column("event_pk", SERIAL, primary_key=True, autoincrement=False),
        _required("account_pk", sa.BigInteger),
        _required("count", sa.Integer),
        _required("recipients", sa.Text),
    )
    op.create_table(
        "lanes",
        sa.Column("webhook_pk", SERIAL, primary_key=True, autoincrement=False),
        _required("account_pk", sa.BigInteger),
        sa.Column("holder", sa.Text),
        sa.Column("due_at", sa.BigInteger),
        _required("width", sa.Integer),
        _required("stalled", sa.Boolean),
        _required("lags", sa.Boolean, server_default=sa.false()),
        _required("next_start_at", sa.BigInteger, server_default="0"),
    )
    _partial("lanes_free", "lanes", ["stalled", "due_at"], "holder IS NULL AND due_at IS NOT NULL")
    _partial("lanes_held", "lanes", ["holder"], "holder IS NOT NULL")
    op.create_table(
        "queue",
        sa.Column("delivery_pk", SERIAL, primary_key=True, autoincrement=False),
        _required("webhook_pk", sa.BigInteger),
        _required("generation", sa.Integer),
        _required("ticket", sa.BigInteger),
        _required("line", sa.Integer),
        _required("due_at", sa.BigInteger),
        sa.Column("chain", sa.Text),
        sa.Column("leads", sa.Boolean),
        sa.Column("position", sa.BigInteger),
    )
    _partial("queue_by_chain", "queue", ["chain", "leads", "position"], "chain IS NOT NULL")
    op.create_index(
        "queue_by_lane",
        "queue",
        ["webhook_pk", "generation", "ticket", "line", "due_at"],
    )
    if op.get_bind().dialect.name == "postgresql":
        # These two are rewritten all day, and are only quick while they hold few dead rows.
        for table in ("lanes", "queue"):
            op.execute(
                f"ALTER TABLE {table} SET (autovacuum_vacuum_scale_factor = 0.02,"
                " autovacuum_vacuum_cost_delay = 0)"
            )


def _create_portal() -> None:
    op.create_table(
        "sign_ins",
        sa.Column("hash", sa.Text, primary_key=True),
        _required("kind", sa.Text),
        sa.Column("account_pk", sa.BigInteger, sa.ForeignKey("accounts.pk")),
        _required("actor", sa.Text),
        _required("read_only", sa.Boolean),
        sa.Column("webhook_id", UUID),
        _required("expires_at", sa.BigInteger),
    )
    op.create_index("sign_ins_by_account", "sign_ins", ["account_pk"])
    op.create_index("sign_ins_by_expiry", "sign_ins", ["expires_at"])
    keys: dict[str, dict[str, Any]] = {
        "tallies": {"webhook_pk": sa.BigInteger, "period": sa.BigInteger},
        "traffic": {"period": sa.BigInteger, "holder": sa.Text},
    }
    for table, key in keys.items():
        op.create_table(
            table,
            *(sa.Column(name, kind, primary_key=True) for name, kind in key.items()),
            _required("succeeded", sa.Integer),
            _required("failed", sa.Integer),
            sqlite_with_rowid=False,
        )
    op.create_index("tallies_by_period", "tallies", ["period"])


def _create_recovery() -> None:
    op.create_table(
        "skips",
        sa.Column("event_pk", sa.BigInteger, primary_key=True),
        sa.Column("webhook_pk", sa.BigInteger, primary_key=True),
        sa.Column("accepted_at", sa.BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("skips_by_webhook", "skips", ["webhook_pk", "accepted_at", "event_pk"])
    _numbered(
        "recoveries",
        _required("id", UUID),
        _required("webhook_pk", sa.BigInteger, sa.ForeignKey("webhooks.pk")),
        _required("generation", sa.Integer),
        _required("since", sa.BigInteger),
        _required("until", sa.BigInteger),
        _required("missed", sa.Boolean),
        _required("total", sa.Integer),
        _required("done", sa.Integer, server_default="0"),
        _required("queued", sa.Integer, server_default="0"),
        _required("all_queued", sa.Boolean, server_default=sa.false()),
        _required("after_at", sa.BigInteger, server_default="0"),
        _required("after_pk", sa.BigInteger, server_default="0"),
        _required("started_at", sa.BigInteger),
        sa.Column("finished_at", sa.BigInteger),
    )
    op.create_index("recoveries_by_id", "recoveries", ["id"], unique=True)
    op.create_index("recoveries_by_webhook", "recoveries", ["webhook_pk", "pk"])
    op.create_index("recoveries_by_end", "recoveries", ["finished_at"])
    _numbered(
        "system_events",
        _required("account_pk", sa.BigInteger),
        _required("type", sa.Text),
        _required("data", sa.Text),
        _required("at", sa.BigInteger),
    )


def _create_integration() -> None:
    op.create_table(
        "tags",
        sa.Column("event_pk", sa.BigInteger, primary_key=True),
        sa.Column("tag", sa.Text, primary_key=True),
        _required("account_pk", sa.BigInteger),
        _required("accepted_at", sa.BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("tags_in_account", "tags", ["tag", "account_pk", "accepted_at", "event_pk"])
    op.create_index("tags_anywhere", "tags", ["tag", "accepted_at", "event_pk"])
    _numbered(
        "event_types",
        _required("name", sa.Text),
        _required("revision", sa.Integer),
        _required("created_at", sa.BigInteger),
        _required("updated_at", sa.BigInteger),
        sa.Column("description", sa.Text),
        sa.Column("schema", sa.Text),
        sa.Column("example", sa.Text),
    )
    op.create_index("event_types_by_name", "event_types", ["name"], unique=True)
    op.create_table(
        "counters",
        sa.Column("name", sa.Text, primary_key=True),
        _required("total", sa.BigInteger),
        sqlite_with_rowid=False,
    )
