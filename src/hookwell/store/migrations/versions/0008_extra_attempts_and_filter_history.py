"""Adds extra attempts and filter history, renames columns, and merges the tables of jobs.

It also adds columns for lagging webhooks and audit details, and converts the data that earlier
releases stored in other formats. `upgrade` lists every step.

The log (`events`, `deliveries`, `attempts` and `bodies`) can be very large, so no step rewrites one
of its tables or builds an index on it. Steps only rename its columns, add columns, and update the
rows that need a change.
"""

import hashlib
import json
import re
import time
from collections import Counter
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    # Older code cannot run on this schema, because tables and columns that it uses are gone.
    op.execute("UPDATE compatibility SET oldest_schema = '0008'")
    _rename_columns()  # first, because the other steps use the new names
    _record_openers_of_sign_ins()
    _add_lagging()
    _date_pending_erasures()
    _add_audit_details()
    _add_extra_attempts()
    _store_blocks_as_durations()
    _note_first_successes()
    _end_deliveries_of_erased_events()
    _link_deliveries_to_recoveries()
    _add_expired_losses()
    _mark_templated_bodies()
    _move_token_responses_out_of_errors()
    _keep_earlier_filters()
    _count_filtered_events()
    _add_first_values()
    _mark_cancelled_filtered_events()
    _convert_fan_out_notes()
    _complete_wire_formats()
    _raise_default_max_in_flight()
    _merge_job_tables()  # after every step that reads `recoveries` or `bulk_actions`
    _limit_history()  # after every step that reads the history


def _rename_columns() -> None:
    """Renames columns in place. Neither database rewrites a table for this."""
    for table, old, new in (
        ("queue", "ticket", "claim_token"),
        ("queue", "line", "tier"),
        ("attempts", "ticket", "claim_token"),
        ("bodies", "ticket", "claim_token"),
        ("lanes", "holder", "owner"),
        ("lanes", "width", "concurrency"),
        ("lanes", "pushback_rate", "backpressure_rate"),
        ("traffic", "holder", "worker"),
        ("webhooks", "mended_at", "fixed_at"),
        ("webhooks", "gathering", "queueing_recovery"),
    ):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")
    # SQLite cannot rename an index. This one covers only the lanes that workers own.
    op.drop_index("lanes_held", "lanes")
    _create_partial_index("lanes_owned", "lanes", ["owner", "due_at"], "owner IS NOT NULL")


def _record_openers_of_sign_ins() -> None:
    """Gives an opener to the portal links and sign-ins of release 0.1.0, which stored none.

    Each must end when the credential that may have opened it ends. If there is one admin token,
    the rows end with it. They end now if there are several, or if the console opened them.
    """
    unknown = "opened_by IS NULL AND kind <> 'console'"
    admin_tokens = "FROM tokens WHERE scope = 'admin'"
    op.execute(
        f"""
        DELETE FROM sign_ins WHERE {unknown}
        AND (actor LIKE 'portal:% support' OR (SELECT count(*) {admin_tokens}) > 1)
        """
    )
    op.execute(
        f"""
        UPDATE sign_ins
        SET opened_by = coalesce((SELECT 'token:' || min(hash) {admin_tokens}), 'admin key')
        WHERE {unknown}
        """
    )


def _add_lagging() -> None:
    for column in (
        sa.Column("lagging_since", sa.BigInteger),
        sa.Column("lag_reason", sa.Text),
        sa.Column("lag_warned", sa.Boolean, nullable=False, server_default=sa.false()),
    ):
        op.add_column("webhooks", column)
    _create_partial_index("webhooks_lagging", "webhooks", ["pk"], "lagging_since IS NOT NULL")


def _date_pending_erasures() -> None:
    """Starts the deadline for overwriting earlier erasures, whose times were not stored."""
    op.execute(
        f"""
        INSERT INTO state (name, value)
        SELECT 'oldest erasure to scrub', {time.time_ns() // 1_000_000} FROM state
        WHERE name = 'erasures to scrub' AND value > 0
        """
    )


def _add_audit_details() -> None:
    op.add_column("audit", sa.Column("details", sa.JSON))
    op.add_column("audit", sa.Column("details_of", sa.BigInteger))
    _create_partial_index("audit_details", "audit", ["details_of"], "details_of IS NOT NULL")


def _add_extra_attempts() -> None:
    extra = sa.Column("extra_attempts", sa.Integer, nullable=False, server_default="0")
    op.add_column("deliveries", extra)
    op.add_column("deliveries", sa.Column("scheduled_at", sa.BigInteger))


def _store_blocks_as_durations() -> None:
    """Keeps the remaining time of each takeover block, up to the longest timeout of a minute."""
    op.add_column("lanes", sa.Column("blocked_for", sa.BigInteger))
    op.add_column("lanes", sa.Column("blocked_by", sa.Text))
    op.add_column("lanes", sa.Column("former_timeout", sa.BigInteger))
    now = time.time_ns() // 1_000_000
    op.execute(
        f"""
        UPDATE lanes SET blocked_by = '', blocked_for =
            CASE WHEN blocked_until - {now} < 60000 THEN blocked_until - {now} ELSE 60000 END
        WHERE blocked_until > {now}
        """
    )
    op.execute(
        f"""
        UPDATE lanes SET former_timeout = 60000
        WHERE owner IS NOT NULL
        AND webhook_pk IN (SELECT pk FROM webhooks WHERE former_timeout_until > {now})
        """
    )
    op.drop_column("lanes", "blocked_until")
    op.drop_column("webhooks", "former_timeout_until")
    _create_partial_index("lanes_blocked", "lanes", ["webhook_pk"], "blocked_for IS NOT NULL")


def _note_first_successes() -> None:
    """Sets `delivered_at`, except where `finished_at` is already the time of the first success."""
    op.add_column("deliveries", sa.Column("delivered_at", sa.BigInteger))
    successes = "FROM attempts WHERE delivery_pk = deliveries.pk AND error IS NULL"
    op.execute(
        f"""
        UPDATE deliveries SET delivered_at = (SELECT min(started_at + duration_ms) {successes})
        WHERE (run > 0 OR status <> 'delivered') AND EXISTS (SELECT 1 {successes})
        """
    )


def _end_deliveries_of_erased_events() -> None:
    """Marks and fails the deliveries that a cancellation created for erased, skipped events."""
    op.execute(
        """
        UPDATE deliveries SET erased = true
        WHERE run > 0 AND NOT erased AND (SELECT size FROM events WHERE pk = event_pk) = 0
        """
    )
    op.execute(
        """
        UPDATE deliveries SET status = 'failed', last_error = 'The event was erased.',
            finished_at = (SELECT due_at FROM queue WHERE delivery_pk = deliveries.pk)
        WHERE erased AND pk IN (SELECT delivery_pk FROM queue)
        """
    )
    op.execute("DELETE FROM queue WHERE (SELECT erased FROM deliveries WHERE pk = delivery_pk)")
    # In each chain that has lost its first delivery, the next delivery becomes the first.
    op.execute(
        """
        UPDATE queue SET leads = true, claim_token = 0
        WHERE (chain, position) IN (
            SELECT chain, min(position) FROM queue WHERE chain IS NOT NULL
            GROUP BY chain HAVING count(CASE WHEN leads THEN 1 END) = 0
        )
        """
    )


def _link_deliveries_to_recoveries() -> None:
    op.add_column("queue", sa.Column("recovery_pk", sa.BigInteger))
    # Tier 8 meant that a recovery had queued the delivery, but not which recovery. If several
    # overlap, the newest gets the delivery.
    op.execute(
        """
        UPDATE queue SET recovery_pk = (
            SELECT max(pk) FROM recoveries WHERE webhook_pk = queue.webhook_pk
            AND generation = queue.generation AND finished_at IS NULL
        ) WHERE tier = 8
        """
    )
    columns = ["recovery_pk", "claim_token"]
    _create_partial_index("queue_by_recovery", "queue", columns, "recovery_pk IS NOT NULL")


def _add_expired_losses() -> None:
    op.create_table(
        "expired_losses",
        sa.Column("webhook_pk", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("newest_at", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )


def _mark_templated_bodies() -> None:
    """Marks every body of a webhook that ever had a template, since the source was not stored."""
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


def _move_token_responses_out_of_errors() -> None:
    """Moves the OAuth2 token endpoint's response from an attempt's error to its `response`.

    Earlier releases quoted the response in the error, after a colon.
    Only the deliveries of webhooks that may have used OAuth2 are read.
    """
    conn, start = op.get_bind(), "Could not get an OAuth2 token. The token endpoint answered "
    find = "instr" if conn.dialect.name == "sqlite" else "strpos"
    quotes = f"LIKE '{start}%: %'"
    with_oauth2 = """webhook_pk IN (
        SELECT pk FROM webhooks WHERE auth IS NOT NULL OR status = 'deleted'
        UNION SELECT webhook_pk FROM history WHERE CAST(change AS TEXT) LIKE '%"oauth2"%'
    )"""
    op.execute(
        f"""
        UPDATE attempts SET
            response = substr(error, {find}(error, ': ') + 2),
            error = substr(error, 1, {find}(error, ': ') - 1) || '.'
        WHERE delivery_pk IN (SELECT pk FROM deliveries WHERE {with_oauth2}) AND error {quotes}
        """
    )
    for table, rows in (("deliveries", with_oauth2), ("webhooks", "true"), ("notices", "true")):
        op.execute(
            f"""
            UPDATE {table}
            SET last_error = substr(last_error, 1, {find}(last_error, ': ') - 1) || '.'
            WHERE {rows} AND last_error {quotes}
            """
        )

    # `_system` events have the error in a JSON string, and so do the bodies made from them.
    in_json = re.compile(rf'({re.escape(start)}[^:."]*): (?:[^"\\]|\\.)*')
    system = "(SELECT pk FROM accounts WHERE id = '_system')"
    to_system = f"""delivery_pk IN (
        SELECT pk FROM deliveries
        WHERE webhook_pk IN (SELECT pk FROM webhooks WHERE account_pk = {system})
    )"""
    for table, keys, column, rows in (
        ("system_events", ["pk"], "data", "true"),
        ("events", ["pk"], "data", f"account_pk = {system}"),
        ("bodies", ["delivery_pk", "claim_token"], "body", to_system),
    ):
        query = sa.text(f"SELECT {column}, {', '.join(keys)} FROM {table} WHERE {rows}")
        changed = []
        for old, *key in conn.execute(query.execution_options(yield_per=1000)):
            text, count = in_json.subn(r"\1.", old if isinstance(old, str) else old.decode())
            if count:
                new = text if isinstance(old, str) else text.encode()
                changed.append(dict(zip(keys, key, strict=True), new=new, size=len(new)))
        if changed:
            size = ", size = :size" if table == "events" else ""
            row = " AND ".join(f"{name} = :{name}" for name in keys)
            conn.execute(sa.text(f"UPDATE {table} SET {column} = :new{size} WHERE {row}"), changed)


def _keep_earlier_filters() -> None:
    """Fills `kept_filters` from the webhooks' history, for deliveries not yet filtered."""
    op.add_column("events", sa.Column("first_recipients", sa.Integer))
    op.add_column("deliveries", sa.Column("recovery_filter_pk", sa.BigInteger))
    kept = op.create_table(
        "kept_filters",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("webhook_pk", sa.BigInteger, sa.ForeignKey("webhooks.pk"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("last_event_pk", sa.BigInteger, nullable=False),
        sa.Column("checked_at", sa.BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "kept_filters_by_webhook", "kept_filters", ["webhook_pk", "kind", "last_event_pk"]
    )
    op.create_index("kept_filters_by_age", "kept_filters", ["checked_at"])
    edited = sa.text(
        "SELECT pk, account_pk, filter FROM webhooks WHERE pk IN"
        """ (SELECT webhook_pk FROM history WHERE CAST(change AS TEXT) LIKE '%"filter"%')"""
    )
    for webhook in op.get_bind().execute(edited).all():
        _keep_filters_of(webhook, kept)


def _keep_filters_of(webhook: sa.Row[*tuple[Any, ...]], kept: sa.Table) -> None:
    conn = op.get_bind()
    entries = sa.text(
        "SELECT at, CAST(change AS TEXT) FROM history WHERE webhook_pk = :pk ORDER BY pk"
    )
    newest_event = sa.text(
        "SELECT pk FROM events WHERE account_pk = :account AND newest_webhook_pk IS NOT NULL"
        " AND accepted_at <= :at ORDER BY accepted_at DESC, pk DESC LIMIT 1"
    )
    made_up = (
        "webhook_pk = :pk AND status IN ('pending', 'failed', 'cancelled')"
        " AND created_at BETWEEN :since AND :until AND unfiltered AND run > 0"
    )

    def keep(kind: str, source: str | None, last_event_pk: int, at: int) -> int:
        row = {"kind": kind, "source": source or "", "last_event_pk": last_event_pk}
        new = kept.insert().values(webhook_pk=webhook.pk, checked_at=at, **row)
        return int(conn.execute(new.returning(kept.c.pk)).scalar_one())

    covered, paused_at = 0, 0  # a webhook can be created paused
    for at, text in conn.execute(entries, {"pk": webhook.pk}).all():
        change = json.loads(text)
        if edit := change.get("fields", {}).get("filter"):
            # An event from the same millisecond as the edit gets the old filter, if there was one.
            before = {"account": webhook.account_pk, "at": at if edit["from"] else at - 1}
            if (last := conn.scalar(newest_event, before) or 0) > covered:
                keep("earlier", edit["from"], covered := last, at)
        elif change["kind"] == "paused":
            paused_at = at
        elif change["kind"] == "resumed":
            # Deliveries that a recovery created for this pause must also meet the current filter.
            pause = {"pk": webhook.pk, "since": paused_at, "until": at}
            newest = sa.text(f"SELECT max(event_pk) FROM deliveries WHERE {made_up}")
            if last := conn.scalar(newest, pause):
                marked = sa.text(
                    f"UPDATE deliveries SET recovery_filter_pk = :kept WHERE {made_up}"
                )
                conn.execute(marked, pause | {"kept": keep("missed", webhook.filter, last, at)})


def _count_filtered_events() -> None:
    """Fills `filter_counts` from the last day of events of each account that has had a filter."""
    table = op.create_table(
        "filter_counts",
        sa.Column("webhook_pk", sa.BigInteger, primary_key=True),
        sa.Column("period", sa.BigInteger, primary_key=True),
        sa.Column("late", sa.Boolean, primary_key=True),
        sa.Column("count", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("filter_counts_by_period", "filter_counts", ["period"])
    conn = op.get_bind()
    filtering = sa.text(
        "SELECT DISTINCT account_pk FROM webhooks"
        " WHERE filter IS NOT NULL OR pk IN (SELECT webhook_pk FROM kept_filters)"
    )
    own = "FROM events WHERE account_pk = :account AND newest_webhook_pk IS NOT NULL"
    left_out = sa.text(
        f"SELECT accepted_at / 600000 * 600000, filtered, count(*) {own} AND filtered IS NOT NULL"
        f" AND accepted_at > (SELECT max(accepted_at) {own}) - 86400000 GROUP BY 1, 2"
    )
    for account_pk in conn.scalars(filtering).all():
        counts = Counter[tuple[int, int]]()
        for period, listed, count in conn.execute(left_out, {"account": account_pk}):
            counts.update({(webhook_pk, period): count for webhook_pk in json.loads(listed)})
        rows = [
            {"webhook_pk": webhook_pk, "period": period, "late": False, "count": count}
            for (webhook_pk, period), count in counts.items()
        ]
        op.bulk_insert(table, rows)


def _add_first_values() -> None:
    """Stores a digest of each changed field's original value, or null for a replaced secret."""
    op.add_column("webhooks", sa.Column("first_values", sa.JSON))
    webhooks = sa.table("webhooks", sa.column("pk"), sa.column("first_values", sa.JSON))

    def digest(name: str, value: Any) -> str:
        if name in ("events", "header_names"):
            value = sorted(set(value))
        elif name == "wire" and value:
            value = {"key": "text"} | value  # release 0.1 did not have this member
        text = json.dumps(None if value == "" else value, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()

    conn = op.get_bind()
    entries = sa.text(
        """
        SELECT w.pk, w.status, h.change FROM webhooks w JOIN history h ON h.webhook_pk = w.pk
        WHERE w.status <> 'deleted' ORDER BY w.pk, h.pk
        """
    ).columns(change=sa.JSON)
    found = []
    for (pk, status), rows in groupby(conn.execute(entries), lambda row: (row.pk, row.status)):
        first: dict[str, str | None] = {}
        switches = []
        for change in (row.change for row in rows):
            for name, values in change.get("fields", {}).items():
                first.setdefault(name, digest(name, values["from"]))
                if name in ("header_names", "auth", "tls"):
                    first[f"secret {name}"] = None
            if change["kind"] == "secret_rotated":
                first["secret"] = None
            if change["kind"] in ("paused", "resumed"):
                switches.append(change["kind"])
        if switches[0] == "resumed" if switches else status == "paused":
            first["status"] = digest("status", "paused")
        if first:
            found.append({"key": pk, "first_values": first})
    if found:
        conn.execute(sa.update(webhooks).where(webhooks.c.pk == sa.bindparam("key")), found)


def _mark_cancelled_filtered_events() -> None:
    op.add_column("events", sa.Column("cancelled_for", sa.Text))
    # A cancellation for one webhook did not mark the events that its filter had left out. A
    # finished cancellation has lost its tag and event id, so every event in its span is marked.
    mark = sa.text(
        """
        UPDATE events SET cancelled_for =
            coalesce(replace(cancelled_for, ']', ','), '[') || CAST(:webhook AS TEXT) || ']'
        WHERE account_pk = :account AND newest_webhook_pk IS NOT NULL AND filtered IS NOT NULL
            AND accepted_at >= :since AND accepted_at < :until AND pk <= :newest
            AND substr(type, 1, :length) = :type
        """
    )
    conn = op.get_bind()
    for text in conn.scalars(
        sa.text("SELECT selection FROM bulk_actions WHERE kind = 'cancel'")
    ).all():
        selection = json.loads(text)
        span, pattern = selection["span"], selection["span"]["event"] or "*"
        if selection["webhook_pk"] is not None:
            values = {
                "webhook": str(selection["webhook_pk"]),
                "account": selection["account_pk"],
                "since": span["since"],
                "until": span["until"],
                "newest": selection["newest_event_pk"],
                "type": pattern.removesuffix("*"),
                "length": len(pattern) + (-1 if pattern.endswith("*") else 1),
            }
            conn.execute(mark, values)


def _convert_fan_out_notes() -> None:
    """Gives every note one shape, in which each recipient has a `Rendering` record.

    Release 0.1 stored a bare list of [pk, generation, bare_body]. Release 0.2 put that list in an
    object, and added `unfiltered` to each recipient.
    """
    conn = op.get_bind()
    following = sa.text(
        "SELECT event_pk, recipients FROM fan_outs WHERE event_pk > :pk ORDER BY 1 LIMIT 1000"
    )
    store = sa.text("UPDATE fan_outs SET recipients = :note WHERE event_pk = :pk")
    last_pk = 0
    while rows := conn.execute(following, {"pk": last_pk}).all():
        converted = []
        for event_pk, text in rows:
            note = json.loads(text)
            if isinstance(note, list):
                note = {"recipients": note}
            note["recipients"] = [
                [pk, generation, [bare_body], any(unfiltered)]
                for pk, generation, bare_body, *unfiltered in note.get("recipients", ())
            ]
            converted.append({"pk": event_pk, "note": json.dumps(note)})
        conn.execute(store, converted)
        last_pk = rows[-1].event_pk


def _complete_wire_formats() -> None:
    """Adds the member `key` to the wire formats of release 0.1, which did not have it."""
    webhooks = sa.table("webhooks", sa.column("pk"), sa.column("wire", sa.JSON))
    conn = op.get_bind()
    for pk, wire in conn.execute(sa.select(webhooks).where(webhooks.c.wire.is_not(None))).all():
        if wire and "key" not in wire:
            this = sa.update(webhooks).where(webhooks.c.pk == pk)
            conn.execute(this.values(wire=wire | {"key": "text"}))


def _raise_default_max_in_flight() -> None:
    """Changes the column's default, and keeps each webhook's value."""
    if op.get_bind().dialect.name == "postgresql":
        op.alter_column("webhooks", "max_in_flight", server_default="512")
        return
    # SQLite can change a default only by replacing the column.
    op.execute("ALTER TABLE webhooks RENAME COLUMN max_in_flight TO old_max_in_flight")
    new = sa.Column("max_in_flight", sa.Integer, nullable=False, server_default="512")
    op.add_column("webhooks", new)
    op.execute("UPDATE webhooks SET max_in_flight = old_max_in_flight")
    op.execute("ALTER TABLE webhooks DROP COLUMN old_max_in_flight")


def _merge_job_tables() -> None:
    """Moves the rows of `recoveries` and `bulk_actions` to one table, including running jobs.

    Recoveries keep their pks, which `queue` refers to. Bulk actions get the pks after those.
    """
    conn, jobs = op.get_bind(), _create_job_table()
    offset = conn.scalar(sa.text("SELECT coalesce(max(pk), 0) FROM recoveries"))
    with_account = "SELECT r.*, account_pk FROM recoveries r JOIN webhooks w ON w.pk = webhook_pk"
    for query, convert in (
        (with_account, _convert_recovery),
        ("SELECT * FROM bulk_actions", _convert_bulk_action),
    ):
        # A statement with `yield_per` is read through a cursor, so memory use stays small.
        for rows in conn.execute(sa.text(query).execution_options(yield_per=1000)).partitions():
            conn.execute(jobs.insert(), [convert(row, offset) for row in rows])
    if conn.dialect.name == "postgresql":  # SQLite continues after the highest pk by itself
        sequence = "pg_get_serial_sequence('background_jobs', 'pk')"
        op.execute(f"SELECT setval({sequence}, max(pk)) FROM background_jobs")
    op.drop_table("recoveries")
    op.drop_table("bulk_actions")


def _create_job_table() -> sa.Table:
    totals = [f"total_{reason}" for reason in ("failed", "missed", "waiting", "filtered")]
    reasons = ("cancelled", "erased", "filtered", "stopped", "held_behind")
    jobs = op.create_table(
        "background_jobs",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column(
            "id", sa.Text().with_variant(sa.Uuid(as_uuid=False), "postgresql"), nullable=False
        ),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("actor", sa.Text),
        sa.Column("account_pk", sa.BigInteger),
        sa.Column("webhook_pk", sa.BigInteger, sa.ForeignKey("webhooks.pk")),
        sa.Column("generation", sa.Integer),
        sa.Column("parent_pk", sa.BigInteger),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("selection", sa.Text, nullable=False),
        sa.Column("cursor", sa.Text),
        sa.Column("queued", sa.Text, nullable=False),
        sa.Column("estimate", sa.Text, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False, default=0) for name in totals),
        sa.Column("done", sa.BigInteger, nullable=False),
        sa.Column("delivered", sa.BigInteger),
        sa.Column("failed_again", sa.BigInteger),
        *(sa.Column(f"untried_{one}", sa.BigInteger, nullable=False, default=0) for one in reasons),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sqlite_autoincrement=True,
    )
    op.create_index("background_jobs_by_id", jobs.name, ["id"], unique=True)
    op.create_index("background_jobs_by_webhook", jobs.name, ["webhook_pk", "pk"])
    op.create_index("background_jobs_by_end", jobs.name, ["finished_at", "kind"])
    for name, columns, condition in (
        ("background_jobs_by_account", ["account_pk"], "account_pk IS NOT NULL"),
        ("background_jobs_by_parent", ["parent_pk"], "parent_pk IS NOT NULL"),
        ("background_jobs_listed", ["started_at", "pk"], "listed"),
    ):
        _create_partial_index(name, jobs.name, columns, condition)
    return jobs


def _convert_recovery(old: sa.Row[*tuple[Any, ...]], offset: int) -> dict[str, Any]:
    if old.all_queued:
        cursor = None
    elif old.after_at >= old.until:  # the failed deliveries are queued, and the skips are next
        cursor = json.dumps([2, old.skips_after_at, old.skips_after_pk])
    else:
        cursor = json.dumps([0, old.after_at, old.after_pk])
    span = {name: getattr(old, name) for name in ("since", "until", "event", "event_id", "tag")}
    span |= {"missed": bool(old.missed), "with_failed": bool(old.with_failed)}
    selection = {"account_pk": old.account_pk, "webhook_pk": old.webhook_pk, "span": span}
    queued_failed = old.queued - old.queued_missed - old.queued_waiting
    same = ("pk", "webhook_pk", "generation", "total_missed", "total_waiting", "done", "delivered")
    return {
        **{
            name: getattr(old, name)
            for name in (*same, "failed_again", "started_at", "finished_at")
        },
        "id": str(old.id),
        "kind": "recovery",
        "parent_pk": None if old.bulk_pk is None else old.bulk_pk + offset,
        "listed": old.bulk_pk is None and bool(old.with_failed),
        "selection": json.dumps(selection | {"newest_event_pk": 2**52}),  # that is, no limit
        "cursor": cursor,
        "queued": json.dumps([queued_failed, old.queued_missed, old.queued_waiting]),
        "estimate": json.dumps({"earlier": old.earlier}),
        "total_failed": old.total - old.total_missed - old.total_waiting,
    }


def _convert_bulk_action(old: sa.Row[*tuple[Any, ...]], offset: int) -> dict[str, Any]:
    estimate = json.loads(old.counts)
    totals = zip(
        ("total_failed", "total_missed", "total_waiting"), estimate.pop("counts"), strict=True
    )
    outcomes = {name: estimate.pop(name, 0) for name in ("delivered", "failed_again")}
    same = ("actor", "account_pk", "selection", "done", "started_at", "finished_at")
    return {
        **{name: getattr(old, name) for name in same},
        **dict(totals),
        **outcomes,
        "pk": old.pk + offset,
        "id": str(old.id),
        "kind": "cancellation" if old.kind == "cancel" else "bulk_recovery",
        "listed": True,
        "cursor": old.place,
        "queued": "[0,0,0]",
        "estimate": json.dumps(estimate),
    }


def _limit_history() -> None:
    """Keeps the newest 200 history entries of each webhook."""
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


def _create_partial_index(name: str, table: str, columns: list[str], condition: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)
