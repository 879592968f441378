"""The tables. Times are milliseconds since the epoch.

Tables that grow with traffic have no foreign keys: their rows are written and removed in bulk, in
a fixed order, and a check per row would only slow that down.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    Uuid,
    case,
    false,
    func,
    literal_column,
    select,
    text,
    true,
)

from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.options import OPTIONS

metadata = MetaData()

# SQLite numbers rows by itself only in a column that is declared INTEGER.
SERIAL = BigInteger().with_variant(Integer(), "sqlite")
UUID = Text().with_variant(Uuid(as_uuid=False), "postgresql")


def _numbered(name: str, *parts: Column[Any] | Index) -> Table:
    # Numbers are never reused, so a late result cannot land on another's row.
    pk = Column("pk", SERIAL, primary_key=True)
    return Table(name, metadata, pk, *parts, sqlite_autoincrement=True)


def _partial(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def _option_column(option: Option) -> Column[Any]:
    scalars: dict[type, Any] = {str: Text, int: Integer, float: Double, bool: Boolean}
    if option.stored not in scalars:
        return Column(option.attribute, JSON(none_as_null=True), nullable=option.nullable)
    default = option.default
    if isinstance(default, bool):
        default = true() if default else false()
    elif default is not None:
        default = str(default)
    return Column(
        option.attribute, scalars[option.stored], nullable=option.nullable, server_default=default
    )


# One row: the oldest schema whose code can still run here. A migration that breaks it raises this.
compatibility = Table("compatibility", metadata, Column("oldest_schema", Text, primary_key=True))

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
    Column("key_fingerprint", Text, nullable=False),
    Column("busy_lanes", Integer),  # null on a node that does not deliver
    Column("clock", BigInteger),  # its own time, when it last renewed
    Column("cannot_send_since", BigInteger),
    Column("cannot_send_reason", Text),
)

# Every key that has encrypted something here, so that a missing one stops the start.
encryption_keys = Table("encryption_keys", metadata, Column("fingerprint", Text, primary_key=True))

state = Table(
    "state",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

accounts = _numbered(
    "accounts",
    # Null once erased: that hides all the account owns and frees the id, ahead of the sweep.
    Column("id", Text),
    Column("name", Text),
    Column("emails", JSON, nullable=False),
    # The pk and stamp of its newest event that has been removed.
    Column("trimmed_pk", BigInteger, nullable=False, server_default="0"),
    Column("trimmed_stamp", Integer, nullable=False, server_default="0"),
    Column("probes_since", BigInteger, nullable=False, server_default="0"),
    Column("probes", Integer, nullable=False, server_default="0"),
    Column("warned_at", BigInteger),  # when it was last emailed that a webhook is failing
    Column("created_at", BigInteger, nullable=False),
    Index("accounts_by_id", "id", unique=True),
)

tokens = _numbered(
    "tokens",
    Column("id", UUID, nullable=False),
    Column("hash", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("account_pk", BigInteger, ForeignKey("accounts.pk")),
    Column("name", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Column("last_used_at", BigInteger),
    Index("tokens_by_id", "id", unique=True),
    Index("tokens_by_hash", "hash", unique=True),
    Index("tokens_by_account", "account_pk"),
)

# Portal links, and the sign-ins to portal and console.
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("account_pk", BigInteger, ForeignKey("accounts.pk")),
    Column("actor", Text, nullable=False),
    Column("read_only", Boolean, nullable=False),
    Column("webhook_id", UUID),
    Column("expires_at", BigInteger, nullable=False),
    Column("opened_by", Text),  # the credential that it ends with
    Index("sign_ins_by_account", "account_pk"),
    Index("sign_ins_by_opener", "opened_by"),
    Index("sign_ins_by_expiry", "expires_at"),
)

# It names accounts and tokens by text, so that it outlives them.
audit = _numbered(
    "audit",
    Column("at", BigInteger, nullable=False),
    Column("actor", Text, nullable=False),
    Column("actor_name", Text),
    Column("action", Text, nullable=False),
    Column("account", Text),
    Column("target", Text),
    Column("details", JSON(none_as_null=True)),
    Column("details_of", BigInteger),  # the pk of the account that its details are erased with
    _partial("audit_details", "details_of", where="details_of IS NOT NULL"),
    Index("audit_by_time", "at", "pk"),
    Index("audit_by_account", "account", "at", "pk"),
    Index("audit_by_actor", "actor", "at", "pk"),
    Index("audit_by_action", "action", "at", "pk"),
)

# The forms that have been sent, so that each acts once.
submissions = Table(
    "submissions",
    metadata,
    Column("key", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),  # when it began to act, and later when it had
    Column("result", Text),  # null while it acts, and empty if unknown; encrypted
    Index("submissions_by_age", "at"),
)

FAILING_OR_PAUSED = "deleted_at IS NULL AND (paused_at IS NOT NULL OR failing_since IS NOT NULL)"

webhooks = _numbered(
    "webhooks",
    Column("id", UUID, nullable=False),
    Column("account_pk", BigInteger, ForeignKey("accounts.pk"), nullable=False),
    Column("status", Text, nullable=False),
    # Raised by a pause or deletion. A pending delivery of an older generation has failed.
    Column("generation", Integer, nullable=False),
    # Raised by every change that a worker must notice.
    Column("revision", Integer, nullable=False),
    Column("pause_reason", Text),
    Column("paused_at", BigInteger),
    Column("deleted_at", BigInteger),
    # Set until the deliveries of older generations have been swept.
    Column("halted_at", BigInteger),
    Column("failing_since", BigInteger),
    Column("last_error", Text),  # of its latest failed attempt
    Column("warned_at", BigInteger),  # the `failing_since` that was warned of
    Column("lagging_since", BigInteger),
    Column("lag_reason", Text),
    Column("lag_warned", Boolean, nullable=False, server_default=false()),
    Column("consecutive_failures", Integer, nullable=False),
    Column(
        "streak", BigInteger, nullable=False, server_default="0"
    ),  # see `lifecycle.WebhookHealth`
    Column("created_at", BigInteger, nullable=False),
    Column("outage_at", BigInteger),
    # Whether nothing has been delivered since the latest loss, and otherwise when something was.
    Column("in_outage", Boolean, nullable=False, server_default=false()),
    Column("mended_at", BigInteger),
    # Set until the deliveries that were held for order have been released.
    Column("unordered_at", BigInteger),
    # While a recovery queues old events on an ordered webhook, nothing is sent.
    Column("queueing_recovery", Boolean, nullable=False, server_default=false()),
    Column("bare_body", Boolean, nullable=False, server_default=false()),  # as `wire` says
    Column("filter_error", Text),
    Column("filter_failed_at", BigInteger),
    Column("public_key", Text),
    Column("tls_expires_at", BigInteger),
    Column("first_values", JSON(none_as_null=True)),  # see `actions/webhook/repeats.py`
    *map(_option_column, OPTIONS.values()),
    Column("credentials", Text, nullable=False),
    Index("webhooks_by_id", "id", unique=True),
    Index("webhooks_by_account", "account_pk", "status"),
    _partial("webhooks_halted", "halted_at", where="halted_at IS NOT NULL"),
    _partial("webhooks_ailing", "pk", where=FAILING_OR_PAUSED),
    _partial("webhooks_lagging", "pk", where="lagging_since IS NOT NULL"),
    _partial("webhooks_warned", "pk", where="warned_at IS NOT NULL"),
    _partial("webhooks_unordered", "unordered_at", where="unordered_at IS NOT NULL"),
    _partial("webhooks_deleted", "deleted_at", where="deleted_at IS NOT NULL"),
)

history = _numbered(
    "history",
    Column("webhook_pk", BigInteger, ForeignKey("webhooks.pk"), nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("actor", Text, nullable=False),
    Column("change", JSON, nullable=False),
    Index("history_by_webhook", "webhook_pk", "pk"),
    Index("history_by_time", "at"),
)

# Filters that deliveries may still have to meet; see `store/publish/kept_filters.py`.
kept_filters = _numbered(
    "kept_filters",
    Column("webhook_pk", BigInteger, ForeignKey("webhooks.pk"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("source", Text, nullable=False),  # empty for a time without a filter
    Column("last_event_pk", BigInteger, nullable=False),  # the newest that it applies to
    Column("checked_at", BigInteger, nullable=False),  # when such an event was last found
    Index("kept_filters_by_webhook", "webhook_pk", "kind", "last_event_pk"),
    Index("kept_filters_by_age", "checked_at"),
)

notices = _numbered(
    "notices",
    Column("id", UUID, nullable=False),
    Column("webhook_pk", BigInteger, ForeignKey("webhooks.pk"), nullable=False),
    Column("reason", Text, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("last_error", Text, nullable=False),
    Column("paused_at", BigInteger, nullable=False),
    # Those still to be told, once some have been. Until then, the account's addresses.
    Column("recipients", JSON),
    Column("tries", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Index("notices_by_due", "due_at"),
    Index("notices_by_webhook", "webhook_pk"),
)

lanes = Table(
    "lanes",
    metadata,
    Column("webhook_pk", SERIAL, primary_key=True, autoincrement=False),
    Column("account_pk", BigInteger, nullable=False),
    Column("owner", Text),
    # Free: when its first delivery is due. Held: set if there is news for the holder.
    Column("due_at", BigInteger),
    Column("concurrency", Integer, nullable=False),  # attempts at once, which timeouts lower
    # Its backlog is the endpoint's doing, by slowness or by its own limits.
    Column("lags", Boolean, nullable=False, server_default=false()),
    Column("next_start_at", BigInteger, nullable=False, server_default="0"),
    Column("backpressure_rate", Double),  # starts a second, while the endpoint asks for fewer
    # Nothing is taken for this long, as an attempt of that former holder may still be open.
    Column("blocked_for", BigInteger),
    Column("blocked_by", Text),
    Column("former_timeout", BigInteger),  # the longest that its webhook has had while it was held
    _partial("lanes_blocked", "webhook_pk", where="blocked_for IS NOT NULL"),
    _partial("lanes_free", "due_at", where="owner IS NULL AND due_at IS NOT NULL"),
    _partial("lanes_owned", "owner", "due_at", where="owner IS NOT NULL"),
)

_PUBLISHED = "newest_webhook_pk IS NOT NULL"

events = _numbered(
    "events",
    Column("account_pk", BigInteger, nullable=False),
    Column("id", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("occurred_at", BigInteger, nullable=False),
    Column("accepted_at", BigInteger, nullable=False),
    Column("recipients", Integer, nullable=False),
    # Webhooks up to this one existed when it was accepted. Null for a test event.
    Column("newest_webhook_pk", BigInteger),
    Column("ordering_key", Text),
    Column("size", Integer, nullable=False),  # 0 once erased, as no JSON is that short
    Column("data", LargeBinary, nullable=False),
    # Random. A restore hands out pks again, and this tells two events with the same pk apart.
    Column("stamp", Integer, nullable=False, server_default="0"),
    Column("cancelled", Boolean, nullable=False, server_default=false()),
    Column("filtered", Text),  # JSON: the pks of the webhooks whose filters it did not meet
    Column("traceparent", Text),
    # What its publish reported. Null while that is still `recipients`.
    Column("first_recipients", Integer),
    Column("cancelled_for", Text),  # JSON: those of `filtered` that a cancellation has named
    Index("events_by_id", "account_pk", "id", unique=True),
    # Being partial also keeps a planner from taking one of these for a lookup by id.
    _partial("events_feed", "account_pk", "pk", where=_PUBLISHED),
    _partial("events_log", "account_pk", "accepted_at", "pk", where=_PUBLISHED),
    _partial("events_log_by_type", "account_pk", "type", "accepted_at", "pk", where=_PUBLISHED),
    # All other events go when their last delivery does.
    _partial("events_unwanted", "accepted_at", where="recipients = 0"),
)

# The condition that an event was published, and is not a test event.
PUBLISHED = events.c.newest_webhook_pk.is_not(None)

# The notes of events whose deliveries, skips or tags are yet to be made.
fan_outs = Table(
    "fan_outs",
    metadata,
    Column("event_pk", SERIAL, primary_key=True, autoincrement=False),
    Column("account_pk", BigInteger, nullable=False),
    Column("count", Integer, nullable=False),  # what making them costs, in deliveries
    Column("recipients", Text, nullable=False),  # the note, as JSON
)

tags = Table(
    "tags",
    metadata,
    Column("event_pk", BigInteger, primary_key=True),
    Column("tag", Text, primary_key=True),
    Column("account_pk", BigInteger, nullable=False),
    Column("accepted_at", BigInteger, nullable=False),
    Index("tags_in_account", "tag", "account_pk", "accepted_at", "event_pk"),
    Index("tags_anywhere", "tag", "accepted_at", "event_pk"),
    sqlite_with_rowid=False,
)

event_types = _numbered(
    "event_types",
    Column("name", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("description", Text),
    Column("schema", Text),  # JSON
    Column("example", Text),  # JSON
    Index("event_types_by_name", "name", unique=True),
)

deliveries = _numbered(
    "deliveries",
    Column("id", UUID, nullable=False),
    Column("webhook_pk", BigInteger, nullable=False),
    Column("event_pk", BigInteger, nullable=False),
    Column("event_type", Text, nullable=False),
    Column("generation", Integer, nullable=False),
    Column("run", Integer, nullable=False, server_default="0"),  # raised by each resend or replay
    Column("bare_body", Boolean, nullable=False, server_default=false()),
    Column("test", Boolean, nullable=False, server_default=false()),
    # Its webhook's filter has yet to be applied, which happens before the first attempt.
    Column("unfiltered", Boolean, nullable=False, server_default=false()),
    Column("recovery_filter_pk", BigInteger),  # in `kept_filters`, if a recovery applies one
    Column("erased", Boolean, nullable=False, server_default=false()),
    Column("status", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("last_status_code", Integer),
    Column("last_error", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("finished_at", BigInteger),
    Column("streak", BigInteger),  # the webhook's, when this run's first attempt failed
    Column("extra_attempts", Integer, nullable=False, server_default="0"),  # among `attempts`
    # Set while its next attempt is an extra one: when the scheduled attempt after that is due.
    Column("scheduled_at", BigInteger),
    # The time of its first success, unless `finished_at` is that. Read it as `DELIVERED_AT`.
    Column("delivered_at", BigInteger),
    Index("deliveries_by_id", "id", unique=True),
    Index("deliveries_by_event", "event_pk"),
    Index("deliveries_log", "webhook_pk", "status", "created_at", "pk"),
    Index("deliveries_log_by_type", "webhook_pk", "event_type", "status", "created_at", "pk"),
    _partial("deliveries_finished", "finished_at", where="finished_at IS NOT NULL"),
)

DELIVERED_AT = func.coalesce(
    deliveries.c.delivered_at, case((deliveries.c.status == "delivered", deliveries.c.finished_at))
)

BEHIND_EARLIER_EVENT = -1

# One narrow row per pending delivery, apart from the log.
queue = Table(
    "queue",
    metadata,
    Column("delivery_pk", SERIAL, primary_key=True, autoincrement=False),
    Column("webhook_pk", BigInteger, nullable=False),
    Column("generation", Integer, nullable=False),
    # 0 while waiting, or HELD. A worker's result counts only if it shows the ticket that is here.
    Column("claim_token", BigInteger, nullable=False),
    Column("tier", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    # Only on an ordered webhook; see `chains`.
    Column("chain", Text),
    Column("leads", Boolean),
    Column("position", BigInteger),
    Column("recovery_pk", BigInteger),  # the recovery that is waiting for its next attempt
    _partial("queue_by_recovery", "recovery_pk", "claim_token", where="recovery_pk IS NOT NULL"),
    _partial("queue_by_chain", "chain", "leads", "position", where="chain IS NOT NULL"),
    Index("queue_by_lane", "webhook_pk", "generation", "claim_token", "tier", "due_at"),
)

attempts = Table(
    "attempts",
    metadata,
    Column("delivery_pk", BigInteger, primary_key=True),
    Column("claim_token", BigInteger, primary_key=True),
    Column("attempt", Integer, nullable=False),
    Column("url", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("duration_ms", Integer, nullable=False),
    Column("status_code", Integer),
    Column("error", Text),
    Column("response", Text),
    sqlite_with_rowid=False,
)

# What a template or a format made for an attempt. Without a row here, it sent the envelope.
bodies = Table(
    "bodies",
    metadata,
    Column("delivery_pk", BigInteger, primary_key=True),
    Column("claim_token", BigInteger, primary_key=True),
    Column("body", LargeBinary, nullable=False),  # empty if the template failed
    Column("templated", Boolean, nullable=False, server_default=false()),  # or else by a format
)

# Attempts are counted as they are recorded, so that charts need not read the log.
tallies = Table(
    "tallies",
    metadata,
    Column("webhook_pk", BigInteger, primary_key=True),
    Column("period", BigInteger, primary_key=True),  # the start of an hour
    Column("succeeded", Integer, nullable=False),
    Column("failed", Integer, nullable=False),
    Index("tallies_by_period", "period"),
    sqlite_with_rowid=False,
)

# How many of the last day's events each webhook's filter left out.
filter_counts = Table(
    "filter_counts",
    metadata,
    Column("webhook_pk", BigInteger, primary_key=True),
    Column("period", BigInteger, primary_key=True),  # the start of ten minutes
    # Publishing writes under the account's lock, and later changes under the webhook's. Each has
    # rows of its own, so that they cannot deadlock.
    Column("late", Boolean, primary_key=True),
    Column("count", Integer, nullable=False),  # a recovery subtracts
    Index("filter_counts_by_period", "period"),
    sqlite_with_rowid=False,
)

traffic = Table(
    "traffic",
    metadata,
    Column("period", BigInteger, primary_key=True),  # the start of a minute
    Column("worker", Text, primary_key=True),  # a row per worker, so that none waits for another
    Column("succeeded", Integer, nullable=False),
    Column("failed", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# What /metrics counts, summed over all processes.
counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("total", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# The events that a webhook would have got, had it not been paused.
skips = Table(
    "skips",
    metadata,
    Column("event_pk", BigInteger, primary_key=True),
    Column("webhook_pk", BigInteger, primary_key=True),
    Column("accepted_at", BigInteger),  # null once the event is erased, so no recovery finds it
    Index("skips_by_webhook", "webhook_pk", "accepted_at", "event_pk"),
    sqlite_with_rowid=False,
)

# For each webhook, when the newest event was accepted that retention removed undelivered.
expired_losses = Table(
    "expired_losses",
    metadata,
    Column("webhook_pk", BigInteger, primary_key=True, autoincrement=False),
    Column("newest_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Recoveries, bulk recoveries and cancellations. `domain/jobs/job.py` describes the counts.
background_jobs = _numbered(
    "background_jobs",
    Column("id", UUID, nullable=False),
    Column("kind", Text, nullable=False),
    Column("actor", Text),  # who started a bulk action
    Column("account_pk", BigInteger),  # set for a bulk action that is limited to one account
    # These three are set only for a recovery of one webhook.
    Column("webhook_pk", BigInteger, ForeignKey("webhooks.pk")),
    Column("generation", Integer),
    Column("parent_pk", BigInteger),  # the bulk recovery that started it, if any
    Column("listed", Boolean, nullable=False),  # whether the console lists it
    Column("selection", Text, nullable=False),  # a `ResolvedSelection`, as JSON
    Column("cursor", Text),  # a `JobCursor`, as JSON; null after the last step
    Column("queued", Text, nullable=False),  # a `RecoveryCounts`, as JSON
    Column("estimate", Text, nullable=False),  # a `SelectionCounts` without `counts`, as JSON
    # The remaining counts have their own columns, so that SQL can raise them and add them up.
    *(
        Column(f"total_{reason}", BigInteger, nullable=False)
        for reason in ("failed", "missed", "waiting", "filtered")
    ),
    Column("done", BigInteger, nullable=False),
    Column("delivered", BigInteger),
    Column("failed_again", BigInteger),
    *(
        Column(f"untried_{reason}", BigInteger, nullable=False)
        for reason in ("cancelled", "erased", "filtered", "stopped", "held_behind")
    ),
    Column("started_at", BigInteger, nullable=False),
    Column("finished_at", BigInteger),
    Index("background_jobs_by_id", "id", unique=True),
    Index("background_jobs_by_webhook", "webhook_pk", "pk"),
    Index("background_jobs_by_end", "finished_at", "kind"),
    _partial("background_jobs_by_account", "account_pk", where="account_pk IS NOT NULL"),
    _partial("background_jobs_by_parent", "parent_pk", where="parent_pk IS NOT NULL"),
    _partial("background_jobs_listed", "started_at", "pk", where="listed"),
)

JOB_IS_RUNNING = background_jobs.c.finished_at.is_(None)
# Every dispatch cycle and every handoff reads this count.
RUNNING_CANCELLATIONS = (
    select(func.count())
    .where(JOB_IS_RUNNING, background_jobs.c.kind == literal_column("'cancellation'"))
    .scalar_subquery()
)

# One that has ended is kept for a while, as what it held back must not expire.
holds = _numbered(
    "holds",
    Column("id", UUID, nullable=False),
    # Each is 0 if the hold is not limited to one.
    Column("account_pk", BigInteger, nullable=False),
    Column("webhook_pk", BigInteger, nullable=False),
    Column("starts_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    Column("reason", Text),
    Column("actor", Text, nullable=False),
    Column("by_operator", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("holds_by_id", "id", unique=True),
    Index("holds_by_account", "account_pk", "ends_at"),
    Index("holds_by_end", "ends_at"),
)

system_events = _numbered(
    "system_events",
    Column("account_pk", BigInteger, nullable=False),  # whom it is about
    Column("type", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
)
