"""Declares the tables. All times are milliseconds since the epoch.

An event's data is stored once in `events`, however many webhooks receive it. `deliveries` and
`attempts` are the log. Each pending delivery also has a narrow row in `queue`, so that finding
work does not slow down as the log grows. The standard request body is built again for each
attempt. Only a body that a template or a format produced is stored, in `bodies`.

Tables that grow with traffic have no foreign keys. Their rows are written and removed in bulk and
in a fixed order, and a check for each row would slow that down.

Every change here needs a migration. `tests/store/test_schema.py` checks that the two agree.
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

# SQLite assigns row numbers automatically only in a column that is declared as INTEGER.
SERIAL = BigInteger().with_variant(Integer(), "sqlite")
UUID = Text().with_variant(Uuid(as_uuid=False), "postgresql")


def _numbered(name: str, *parts: Column[Any] | Index) -> Table:
    """Declares a table whose rows get increasing numbers in the column `pk`.

    Deleting a row does not free its number. But a database that was restored from a backup, or
    that has failed over, can give out a number again. For that reason a feed cursor includes its
    event's `stamp`, a late result names its delivery by id, and a webhook's `revision` starts at a
    random number.
    """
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


# One row: the oldest schema version whose code can still run on this database. A migration raises
# it if older code would break.
compatibility = Table("compatibility", metadata, Column("oldest_schema", Text, primary_key=True))

# The running nodes of a PostgreSQL installation. A node's row is its lease on all its lanes.
nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    # When the lease ends, by the database's clock.
    Column("expires_at", BigInteger, nullable=False),
    Column("key_fingerprint", Text, nullable=False),  # of the key that the node encrypts with
    Column("busy_lanes", Integer),  # its lanes with a backlog; null if the node does not deliver
    Column("clock", BigInteger),  # the node's own time when it last renewed the lease
    Column("cannot_send_since", BigInteger),  # set while a problem on this node prevents sending
    Column("cannot_send_reason", Text),
)

# Every key that has encrypted data in this database. A node that lacks one of them refuses to
# start.
encryption_keys = Table("encryption_keys", metadata, Column("fingerprint", Text, primary_key=True))

# Named numbers that must survive a restart; see `store/db/state.py`.
state = Table(
    "state",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# The application's customers.
accounts = _numbered(
    "accounts",
    # Null once the account is erased. This hides everything that the account owns, and frees the
    # id, before the sweeper has removed the rows.
    Column("id", Text),
    Column("name", Text),
    Column("emails", JSON, nullable=False),  # the addresses that get warnings and pause notices
    # The pk and stamp of the newest event that has been removed. A feed uses them to detect a
    # cursor that would miss events.
    Column("trimmed_pk", BigInteger, nullable=False, server_default="0"),
    Column("trimmed_stamp", Integer, nullable=False, server_default="0"),
    # The rate limit for pings and tests: when the current minute began, and the count in it.
    Column("probes_since", BigInteger, nullable=False, server_default="0"),
    Column("probes", Integer, nullable=False, server_default="0"),
    Column("warned_at", BigInteger),  # when the account was last emailed a warning
    Column("created_at", BigInteger, nullable=False),
    Index("accounts_by_id", "id", unique=True),
)

# API tokens. Only a hash of each token is stored.
tokens = _numbered(
    "tokens",
    Column("id", UUID, nullable=False),
    Column("hash", Text, nullable=False),
    Column("scope", Text, nullable=False),
    # Set if the token is limited to one account.
    Column("account_pk", BigInteger, ForeignKey("accounts.pk")),
    Column("name", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Column("last_used_at", BigInteger),
    Index("tokens_by_id", "id", unique=True),
    Index("tokens_by_hash", "hash", unique=True),
    Index("tokens_by_account", "account_pk"),
)

# Portal links, and the sessions of the portal and the console.
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("hash", Text, primary_key=True),  # of the secret in the link or cookie
    Column("kind", Text, nullable=False),
    Column("account_pk", BigInteger, ForeignKey("accounts.pk")),
    Column("actor", Text, nullable=False),
    Column("read_only", Boolean, nullable=False),
    Column("webhook_id", UUID),  # the webhook whose page a link opens
    Column("expires_at", BigInteger, nullable=False),
    Column("opened_by", Text),  # the credential that created it; revoking that ends the session
    Index("sign_ins_by_account", "account_pk"),
    Index("sign_ins_by_opener", "opened_by"),
    Index("sign_ins_by_expiry", "expires_at"),
)

# The audit log. It names accounts and tokens by their ids, so that an entry outlives them.
audit = _numbered(
    "audit",
    Column("at", BigInteger, nullable=False),
    Column("actor", Text, nullable=False),
    Column("actor_name", Text),
    Column("action", Text, nullable=False),
    Column("account", Text),
    Column("target", Text),  # the id of the object that was changed
    Column("details", JSON(none_as_null=True)),
    Column("details_of", BigInteger),  # the pk of the account whose erasure also erases `details`
    _partial("audit_details", "details_of", where="details_of IS NOT NULL"),
    Index("audit_by_time", "at", "pk"),
    Index("audit_by_account", "account", "at", "pk"),
    Index("audit_by_actor", "actor", "at", "pk"),
    Index("audit_by_action", "action", "at", "pk"),
)

# The portal and console forms that have been submitted, so that a repeated submission acts only
# once.
submissions = Table(
    "submissions",
    metadata,
    Column("key", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),  # when the action began, and later when it ended
    # Encrypted; null while the action runs, and empty if the result is unknown.
    Column("result", Text),
    Index("submissions_by_age", "at"),
)

# SQLite uses the partial index only for a query that repeats this condition exactly.
FAILING_OR_PAUSED = "deleted_at IS NULL AND (paused_at IS NOT NULL OR failing_since IS NOT NULL)"

# The saved subscriptions. A webhook's row is also the lock for the state of its deliveries.
webhooks = _numbered(
    "webhooks",
    Column("id", UUID, nullable=False),
    Column("account_pk", BigInteger, ForeignKey("accounts.pk"), nullable=False),
    Column("status", Text, nullable=False),
    # Raised by a pause or deletion. A pending delivery of an older generation counts as failed.
    Column("generation", Integer, nullable=False),
    # Raised by every change that a worker must notice.
    Column("revision", Integer, nullable=False),
    Column("pause_reason", Text),
    Column("paused_at", BigInteger),
    Column("deleted_at", BigInteger),
    # Set from a pause or deletion until the older generations' deliveries are stored as failed.
    Column("halted_at", BigInteger),
    Column("failing_since", BigInteger),  # when the current streak of failed attempts began
    Column("last_error", Text),  # the error of the latest failed attempt
    Column("warned_at", BigInteger),  # the value of `failing_since` that a warning was sent for
    Column("lagging_since", BigInteger),
    Column("lag_reason", Text),
    # Whether a warning was sent for the current lag.
    Column("lag_warned", Boolean, nullable=False, server_default=false()),
    Column("consecutive_failures", Integer, nullable=False),
    # The number of the current streak of failures; see `lifecycle.WebhookHealth`.
    Column("streak", BigInteger, nullable=False, server_default="0"),
    Column("created_at", BigInteger, nullable=False),
    # The latest outage (see `store/queue/outages.py`): when it began, whether nothing has been
    # delivered since its last loss, and otherwise when the first success after that was.
    Column("outage_at", BigInteger),
    Column("in_outage", Boolean, nullable=False, server_default=false()),
    Column("fixed_at", BigInteger),
    # Set from when `ordered` is turned off until no delivery waits behind an earlier event.
    Column("unordered_at", BigInteger),
    # True while a recovery queues old events for an ordered webhook. Nothing is sent meanwhile.
    Column("queueing_recovery", Boolean, nullable=False, server_default=false()),
    # True if `wire` asks for the event's data as the body, without the envelope.
    Column("bare_body", Boolean, nullable=False, server_default=false()),
    Column("filter_error", Text),  # why the filter last failed on an event
    Column("filter_failed_at", BigInteger),
    Column("public_key", Text),  # for Ed25519 signatures
    Column("tls_expires_at", BigInteger),  # when the client certificate or the CA expires
    # Digests of the original values of changed fields; see `actions/webhook/repeats.py`.
    Column("first_values", JSON(none_as_null=True)),
    *map(_option_column, OPTIONS.values()),
    Column("credentials", Text, nullable=False),  # all secrets of the webhook, encrypted
    Index("webhooks_by_id", "id", unique=True),
    Index("webhooks_by_account", "account_pk", "status"),
    _partial("webhooks_halted", "halted_at", where="halted_at IS NOT NULL"),
    _partial("webhooks_ailing", "pk", where=FAILING_OR_PAUSED),
    _partial("webhooks_lagging", "pk", where="lagging_since IS NOT NULL"),
    _partial("webhooks_warned", "pk", where="warned_at IS NOT NULL"),
    _partial("webhooks_unordered", "unordered_at", where="unordered_at IS NOT NULL"),
    _partial("webhooks_deleted", "deleted_at", where="deleted_at IS NOT NULL"),
)

# The changes to each webhook, such as edits and pauses.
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
    Column("kind", Text, nullable=False),  # whether an edit or a recovery stored the filter
    Column("source", Text, nullable=False),  # empty for a period without a filter
    Column("last_event_pk", BigInteger, nullable=False),  # the newest event that it applies to
    Column("checked_at", BigInteger, nullable=False),  # when such an event was last found
    Index("kept_filters_by_webhook", "webhook_pk", "kind", "last_event_pk"),
    Index("kept_filters_by_age", "checked_at"),
)

# Emails about paused, failing or lagging webhooks that have not been sent yet.
notices = _numbered(
    "notices",
    Column("id", UUID, nullable=False),
    Column("webhook_pk", BigInteger, ForeignKey("webhooks.pk"), nullable=False),
    Column("reason", Text, nullable=False),  # a pause reason, or the kind of warning
    Column("failures", Integer, nullable=False),
    Column("last_error", Text, nullable=False),
    Column("paused_at", BigInteger, nullable=False),  # or, for a warning, when it was created
    # The addresses that still need the email. Null means all of the account's addresses.
    Column("recipients", JSON),
    Column("tries", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),  # when to try next
    Index("notices_by_due", "due_at"),
    Index("notices_by_webhook", "webhook_pk"),
)

# One row for each webhook, which says when the webhook has work and which worker owns it.
lanes = Table(
    "lanes",
    metadata,
    Column("webhook_pk", SERIAL, primary_key=True, autoincrement=False),
    Column("account_pk", BigInteger, nullable=False),
    Column("owner", Text),  # the worker's id, or null if the lane is free
    # For a free lane, when its first delivery is due. For an owned lane, this is set when the owner
    # has to look at the lane again.
    Column("due_at", BigInteger),
    # How many attempts may be open at once. Timeouts lower it.
    Column("concurrency", Integer, nullable=False),
    # True if the endpoint causes the backlog, because it is slow or rate limited.
    Column("lags", Boolean, nullable=False, server_default=false()),
    # The earliest time for the next attempt under the rate limit.
    Column("next_start_at", BigInteger, nullable=False, server_default="0"),
    Column("backpressure_rate", Double),  # attempts per second, while the endpoint asks for fewer
    # After a takeover, nothing is claimed for this many milliseconds, because an attempt of the
    # former owner, `blocked_by`, may still be open.
    Column("blocked_for", BigInteger),
    Column("blocked_by", Text),
    # The longest timeout that the webhook had before an edit under the current owner.
    Column("former_timeout", BigInteger),
    _partial("lanes_blocked", "webhook_pk", where="blocked_for IS NOT NULL"),
    _partial("lanes_free", "due_at", where="owner IS NULL AND due_at IS NOT NULL"),
    _partial("lanes_owned", "owner", "due_at", where="owner IS NOT NULL"),
)

_PUBLISHED = "newest_webhook_pk IS NOT NULL"

# The accepted events, with their data.
events = _numbered(
    "events",
    Column("account_pk", BigInteger, nullable=False),
    Column("id", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("occurred_at", BigInteger, nullable=False),
    Column("accepted_at", BigInteger, nullable=False),
    Column("recipients", Integer, nullable=False),  # how many deliveries the event has
    # The webhooks up to this pk existed when the event was accepted. Null for a test event.
    Column("newest_webhook_pk", BigInteger),
    Column("ordering_key", Text),
    Column("size", Integer, nullable=False),  # of the JSON in bytes; 0 once it is erased
    Column("data", LargeBinary, nullable=False),  # see `domain/event/compression.py`
    # A random number. It distinguishes two events that got the same pk because of a restore.
    Column("stamp", Integer, nullable=False, server_default="0"),
    Column("cancelled", Boolean, nullable=False, server_default=false()),
    Column("filtered", Text),  # a JSON list of the webhooks whose filters left the event out
    Column("traceparent", Text),
    # The number that the publish reported. Null while that equals `recipients`.
    Column("first_recipients", Integer),
    # A JSON list of the webhooks in `filtered` for which the event was cancelled.
    Column("cancelled_for", Text),
    Index("events_by_id", "account_pk", "id", unique=True),
    # Being partial also keeps the planner from using these indexes for a lookup by id.
    _partial("events_feed", "account_pk", "pk", where=_PUBLISHED),
    _partial("events_log", "account_pk", "accepted_at", "pk", where=_PUBLISHED),
    _partial("events_log_by_type", "account_pk", "type", "accepted_at", "pk", where=_PUBLISHED),
    # For retention. Every other event is removed together with its last delivery.
    _partial("events_unwanted", "accepted_at", where="recipients = 0"),
)

# The condition that an event was published, and is not a test event.
PUBLISHED = events.c.newest_webhook_pk.is_not(None)

# Notes for the events of a large publish whose deliveries, skips or tags have not been created yet.
fan_outs = Table(
    "fan_outs",
    metadata,
    Column("event_pk", SERIAL, primary_key=True, autoincrement=False),
    Column("account_pk", BigInteger, nullable=False),
    Column("count", Integer, nullable=False),  # the cost of creating them, in deliveries
    Column("recipients", Text, nullable=False),  # the note, as JSON
)

# The tags of events. The account and the time are copied from the event, for the indexes.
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

# The catalogue of event types.
event_types = _numbered(
    "event_types",
    Column("name", Text, nullable=False),
    Column("revision", Integer, nullable=False),  # raised by each edit, so that caches notice it
    Column("created_at", BigInteger, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("description", Text),
    Column("schema", Text),  # JSON
    Column("example", Text),  # JSON
    Index("event_types_by_name", "name", unique=True),
)

# One row for each event and each webhook that receives it.
deliveries = _numbered(
    "deliveries",
    Column("id", UUID, nullable=False),
    Column("webhook_pk", BigInteger, nullable=False),
    Column("event_pk", BigInteger, nullable=False),
    Column("event_type", Text, nullable=False),
    Column("generation", Integer, nullable=False),  # the webhook's, when this was last queued
    # Raised each time the delivery is sent again by a resend, a replay or a recovery.
    Column("run", Integer, nullable=False, server_default="0"),
    # A copy of the webhook's `bare_body` from when the delivery was created.
    Column("bare_body", Boolean, nullable=False, server_default=false()),
    Column("test", Boolean, nullable=False, server_default=false()),
    # True if the webhook's filter still has to be applied, before the first attempt.
    Column("unfiltered", Boolean, nullable=False, server_default=false()),
    Column("recovery_filter_pk", BigInteger),  # a row of `kept_filters` that a recovery applies
    Column("erased", Boolean, nullable=False, server_default=false()),
    Column("status", Text, nullable=False),
    Column("attempts", Integer, nullable=False),  # a replay or a recovery resets this count
    Column("last_status_code", Integer),
    Column("last_error", Text),
    Column("created_at", BigInteger, nullable=False),  # when the event was accepted
    Column("finished_at", BigInteger),
    Column("streak", BigInteger),  # the webhook's `streak` when this run's first attempt failed
    # How many of `attempts` were made ahead of the retry schedule.
    Column("extra_attempts", Integer, nullable=False, server_default="0"),
    # Set while the next attempt is an extra one: when the next scheduled attempt is due.
    Column("scheduled_at", BigInteger),
    # The time of the first success, if `finished_at` is not that time. Read `DELIVERED_AT`.
    Column("delivered_at", BigInteger),
    Index("deliveries_by_id", "id", unique=True),
    Index("deliveries_by_event", "event_pk"),
    Index("deliveries_log", "webhook_pk", "status", "created_at", "pk"),
    Index("deliveries_log_by_type", "webhook_pk", "event_type", "status", "created_at", "pk"),
    _partial("deliveries_finished", "finished_at", where="finished_at IS NOT NULL"),
)

# The time of a delivery's first success.
DELIVERED_AT = func.coalesce(
    deliveries.c.delivered_at, case((deliveries.c.status == "delivered", deliveries.c.finished_at))
)

# The `claim_token` of a delivery that waits for an earlier event with the same ordering key.
BEHIND_EARLIER_EVENT = -1

# One narrow row for each pending delivery.
queue = Table(
    "queue",
    metadata,
    Column("delivery_pk", SERIAL, primary_key=True, autoincrement=False),
    Column("webhook_pk", BigInteger, nullable=False),
    Column("generation", Integer, nullable=False),
    # 0 while the delivery waits, `BEHIND_EARLIER_EVENT`, or the token of a worker's claim. A
    # worker's result counts only if it has the token that is stored here.
    Column("claim_token", BigInteger, nullable=False),
    Column("tier", Integer, nullable=False),  # see `domain/delivery/tiers.py`
    Column("due_at", BigInteger, nullable=False),
    # These three are set only for an ordered webhook; see `store/queue/chains.py`.
    Column("chain", Text),
    Column("leads", Boolean),
    Column("position", BigInteger),
    Column("recovery_pk", BigInteger),  # the job that waits for this delivery's next attempt
    _partial("queue_by_recovery", "recovery_pk", "claim_token", where="recovery_pk IS NOT NULL"),
    _partial("queue_by_chain", "chain", "leads", "position", where="chain IS NOT NULL"),
    Index("queue_by_lane", "webhook_pk", "generation", "claim_token", "tier", "due_at"),
)

# One row for each HTTP request of a delivery.
attempts = Table(
    "attempts",
    metadata,
    Column("delivery_pk", BigInteger, primary_key=True),
    # Identifies the attempt, so that storing a result twice adds only one row.
    Column("claim_token", BigInteger, primary_key=True),
    Column("attempt", Integer, nullable=False),  # its number, as shown to users
    Column("url", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("duration_ms", Integer, nullable=False),
    Column("status_code", Integer),
    Column("error", Text),
    Column("response", Text),  # the start of the response body
    sqlite_with_rowid=False,
)

# The body that a template or a format produced for an attempt. An attempt without a row here sent
# the standard body.
bodies = Table(
    "bodies",
    metadata,
    Column("delivery_pk", BigInteger, primary_key=True),
    Column("claim_token", BigInteger, primary_key=True),
    Column("body", LargeBinary, nullable=False),  # empty if the template failed
    # True if a template produced the body, and false if a format did.
    Column("templated", Boolean, nullable=False, server_default=false()),
)

# Each webhook's attempts per hour. They are counted as they are stored, so that charts do not have
# to read the log. The table has the name that migration 0001 gave it.
hourly_counts = Table(
    "tallies",
    metadata,
    Column("webhook_pk", BigInteger, primary_key=True),
    Column("period", BigInteger, primary_key=True),  # the start of the hour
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
    Column("period", BigInteger, primary_key=True),  # the start of a period of ten minutes
    # False for counts from publishing, which locks the account, and true for later changes, which
    # lock the webhook. Separate rows keep the two from deadlocking.
    Column("late", Boolean, primary_key=True),
    # A recovery subtracts the events that it filters again.
    Column("count", Integer, nullable=False),
    Index("filter_counts_by_period", "period"),
    sqlite_with_rowid=False,
)

# All attempts per minute, for the console's overview.
traffic = Table(
    "traffic",
    metadata,
    Column("period", BigInteger, primary_key=True),  # the start of the minute
    # One row per worker, so that workers never wait for a lock.
    Column("worker", Text, primary_key=True),
    Column("succeeded", Integer, nullable=False),
    Column("failed", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# The counters of /metrics, summed over all processes.
counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("total", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# The events that a webhook would have received if it had not been paused.
skips = Table(
    "skips",
    metadata,
    Column("event_pk", BigInteger, primary_key=True),
    Column("webhook_pk", BigInteger, primary_key=True),
    # Null once the event is erased, so that no recovery finds it.
    Column("accepted_at", BigInteger),
    Index("skips_by_webhook", "webhook_pk", "accepted_at", "event_pk"),
    sqlite_with_rowid=False,
)

# For each webhook, the time of acceptance of the newest undelivered event that retention removed.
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
    # The remaining counts have their own columns, so that SQL can increment and sum them.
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

# Holds on sending. A hold is kept for a while after it ends, so that the deliveries that it delayed
# do not expire.
holds = _numbered(
    "holds",
    Column("id", UUID, nullable=False),
    # Each of these two is 0 if the hold is not limited to one account or webhook.
    Column("account_pk", BigInteger, nullable=False),
    Column("webhook_pk", BigInteger, nullable=False),
    Column("starts_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    Column("reason", Text),
    Column("actor", Text, nullable=False),
    Column("by_operator", Boolean, nullable=False),  # true if only an admin may lift the hold
    Column("created_at", BigInteger, nullable=False),
    Index("holds_by_id", "id", unique=True),
    Index("holds_by_account", "account_pk", "ends_at"),
    Index("holds_by_end", "ends_at"),
)

# Events for the `_system` account that have not been published yet.
system_events = _numbered(
    "system_events",
    Column("account_pk", BigInteger, nullable=False),  # the account that the event is about
    Column("type", Text, nullable=False),
    Column("data", Text, nullable=False),  # JSON
    Column("at", BigInteger, nullable=False),
)
