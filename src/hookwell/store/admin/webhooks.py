"""Queries for webhooks. Lock a webhook's row to change it or the state of its deliveries."""

import dataclasses
import json
import random
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Insert,
    Text,
    cast,
    delete,
    exists,
    func,
    insert,
    literal_column,
    null,
    select,
    text,
    update,
)

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, PauseReason, Trouble, Webhook, WebhookState
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS
from hookwell.store.admin import system_events
from hookwell.store.db import direct
from hookwell.store.db.paging import newest_first, newest_matching
from hookwell.store.db.rows import Packed, Rows, among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import ZERO, RowLocker
from hookwell.store.db.sqlite_file import deletions
from hookwell.store.log import filter_counts, history
from hookwell.store.queue import lanes, outages
from hookwell.store.queue.holds import on_hold
from hookwell.store.schema import FAILING_OR_PAUSED, accounts, notices, webhooks

_DERIVED: dict[str, ColumnElement[Any]] = {
    "account": accounts.c.id,
    "filtered_last_day": filter_counts.LAST_DAY,
}
_SELECT = (
    select(
        *(
            _DERIVED[field.name] if field.name in _DERIVED else webhooks.c[field.name]
            for field in dataclasses.fields(Webhook)
        )
    )
    .join_from(webhooks, accounts, accounts.c.pk == webhooks.c.account_pk)
    .where(accounts.c.id.is_not(None))
)
_BY_PKS = _SELECT.where(among(webhooks.c.pk))
_NOT_DELETED = webhooks.c.status.in_([literal_column("'active'"), literal_column("'paused'")])
_COUNT = select(func.count()).where(webhooks.c.account_pk == accounts.c.pk, _NOT_DELETED)
_COUNTS = Packed(
    select(accounts.c.id, _COUNT.scalar_subquery()).where(among(accounts.c.pk)), tuple[str, int]
)
_ids = Rows("webhook_ids", id=webhooks.c.id.type)
_PKS_BY_ID = Packed(
    select(cast(webhooks.c.id, Text), webhooks.c.pk).where(among(webhooks.c.id, select(_ids.c.id))),
    tuple[str, int],
)
_JSON_COLUMNS = {column.name for column in webhooks.c if isinstance(column.type, JSON)}
IN_TROUBLE: Any = text(f"({FAILING_OR_PAUSED})")  # must match its index's condition exactly
LAGGING = webhooks.c.lagging_since.is_not(None)
NOT_LAGGING: dict[str, Any] = {"lagging_since": None, "lag_reason": None, "lag_warned": False}
_TROUBLED: dict[Trouble, Range] = {
    "failing": Range([webhooks.c.pk], [IN_TROUBLE], webhooks.c.paused_at.is_(None)),
    "lagging": Range([webhooks.c.pk], [LAGGING]),
    "paused": Range([webhooks.c.pk], [IN_TROUBLE], webhooks.c.pause_reason != "manual"),
    "paused_by_hand": Range([webhooks.c.pk], [IN_TROUBLE], webhooks.c.pause_reason == "manual"),
}
_WIPED: dict[str, Any] = {
    "status": "deleted",
    "credentials": "",
    "first_values": None,
    "public_key": None,
    "tls_expires_at": None,
} | {option.attribute: kind.public_part(option.default) for option, kind in SECRET_OPTIONS}
_RESUME = (
    update(webhooks)
    .where(among(webhooks.c.pk))
    .values(status="active", consecutive_failures=0, revision=webhooks.c.revision + 1)
    .values(dict.fromkeys(("pause_reason", "paused_at", "failing_since"), null()))
)

lock = RowLocker(webhooks.c.pk)


def find(conn: Connection, webhook_id: str, *, for_update: bool = False) -> Webhook | None:
    """Finds a webhook, even a deleted one as long as its deliveries are kept."""
    query = _SELECT.where(webhooks.c.id == webhook_id)
    if for_update:
        query = query.with_for_update(key_share=True, of=webhooks)
    row = conn.execute(query).first()
    return Webhook(*row) if row else None


def load(conn: Connection, pks: Iterable[int]) -> dict[int, Webhook]:
    return {row.pk: Webhook(*row) for row in conn.execute(_BY_PKS, keys(pks))}


def list_page(conn: Connection, account: str, paging: Paging) -> Page[Webhook]:
    query = _SELECT.where(accounts.c.id == account, _NOT_DELETED)
    return newest_first(conn, query, webhooks.c.pk, paging, Webhook)


def list_troubled(conn: Connection, trouble: Trouble, paging: Paging, scan: Scan) -> Page[Webhook]:
    """Returns a page of the webhooks of all accounts that have this kind of trouble."""
    return newest_matching(conn, _SELECT, _TROUBLED[trouble], paging, scan, Webhook)


def search(
    conn: Connection,
    state: WebhookState | None,
    account: str | None,
    paging: Paging,
    scan: Scan,
    now: int,
) -> Page[Webhook]:
    """Returns a page of the webhooks of all accounts, or of one account if it is given."""
    test = {
        None: _NOT_DELETED,
        "failing": (webhooks.c.status == "active") & webhooks.c.failing_since.is_not(None),
        "lagging": LAGGING,
        "paused": webhooks.c.status == "paused",
        "held": _NOT_DELETED & on_hold(webhooks.c.pk, webhooks.c.account_pk, now),
    }[state]
    if account is not None:
        owner = select(accounts.c.pk).where(accounts.c.id == account)
        within = webhooks.c.account_pk == owner.scalar_subquery()
    elif state == "lagging":
        within = LAGGING
    else:
        within = IN_TROUBLE if state in ("failing", "paused") else webhooks.c.pk > ZERO
    rows = Range([webhooks.c.pk], [within], test)
    return newest_matching(conn, _SELECT, rows, paging, scan, Webhook)


def any_of(account_pk: ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(webhooks.c.account_pk == account_pk, _NOT_DELETED)


def counts_by_account(conn: Connection, account_pks: Iterable[int]) -> dict[str, int]:
    """Returns how many webhooks each of these accounts has, by the account's id."""
    return dict(_COUNTS.all(conn, keys(account_pks)))


def pks_by_id(conn: Connection, ids: Iterable[str]) -> dict[str, int]:
    """Returns the pks of those ids that are in use, including by deleted or erased webhooks."""
    return dict(_PKS_BY_ID.all(conn, _ids.of([(one,) for one in ids])))


def count_troubled(conn: Connection, scan: Scan) -> dict[Trouble, int]:
    return {trouble: scan.count(conn, trouble, rows) for trouble, rows in _TROUBLED.items()}


class NewRow(NamedTuple):
    account_pk: int
    id: str
    values: Mapping[str, Any]  # by column name
    paused: PauseReason | None = None


def create(conn: Connection, new: Sequence[NewRow], now: int) -> Sequence[int]:
    """Inserts one or more webhooks whose `values` name the same columns, and returns their pks."""
    columns = [_first_columns(one, now) for one in new]
    names = tuple(columns[0])
    rows, statement = _insertion(names)
    table = [[_as_parameter(name, one[name]) for name in names] for one in columns]
    direct.execute(conn, statement, rows.of(table))
    stored = pks_by_id(conn, [one.id for one in new])
    pks = [stored[one.id] for one in new]
    lanes.create(conn, pks)
    return pks


def _first_columns(new: NewRow, now: int) -> dict[str, Any]:
    paused_at = now if new.paused else None
    return {
        "id": new.id,
        "account_pk": new.account_pk,
        "status": "paused" if new.paused else "active",
        "pause_reason": new.paused,
        "paused_at": paused_at,
        # A paused webhook starts in an outage, so that a recovery can send what it misses.
        "in_outage": bool(new.paused),
        "outage_at": paused_at,
        "generation": 0,
        # Workers identify a webhook by pk and revision, and a failover can reuse a pk. So the
        # revision starts at a random number.
        "revision": random.getrandbits(30),
        "consecutive_failures": 0,
        "created_at": now,
        **new.values,
    }


def _as_parameter(column: str, value: object) -> object:
    """Passes a JSON value as text, because PostgreSQL would otherwise reorder its members."""
    return json.dumps(value) if column in _JSON_COLUMNS and value is not None else value


@cache
def _insertion(names: tuple[str, ...]) -> tuple[Rows, Insert]:
    rows = Rows("new_webhooks", **{name: webhooks.c[name].type for name in names})
    return rows, insert(webhooks).from_select(names, select(rows.table))


def change(conn: Connection, pk: int, **values: Any) -> None:
    raised = {"revision": webhooks.c.revision + 1, **values}
    conn.execute(update(webhooks).where(webhooks.c.pk == pk).values(raised))


def first_values(conn: Connection, pk: int) -> dict[str, str | None]:
    return conn.scalar(select(webhooks.c.first_values).where(webhooks.c.pk == pk)) or {}


def note_first_values(conn: Connection, pk: int, digests: Mapping[str, str]) -> None:
    """Stores the digests that are not stored yet. The webhook's row must be locked."""
    merged = {**digests, **first_values(conn, pk)}
    conn.execute(update(webhooks).where(webhooks.c.pk == pk).values(first_values=merged))


def note_filter_failures(
    conn: Connection, reasons: Mapping[tuple[str, str], str], now: int
) -> None:
    """Stores each filter's latest error. `reasons` is keyed by account and filter source.

    The revision stays the same, because workers do not need to know.
    """
    filtering = select(webhooks.c.pk).join(accounts, accounts.c.pk == webhooks.c.account_pk)
    found = [
        (pk, source, reason)
        for (account, source), reason in reasons.items()
        for pk in conn.scalars(
            filtering.where(accounts.c.id == account, webhooks.c.filter == source)
        )
    ]
    lock(conn, [pk for pk, _, _ in found])
    for pk, source, reason in found:
        unchanged = update(webhooks).where(webhooks.c.pk == pk, webhooks.c.filter == source)
        conn.execute(unchanged.values(filter_error=reason, filter_failed_at=now))


def pause(conn: Connection, pk: int, reason: PauseReason, actor: str, now: int) -> None:
    outages.note_loss(conn, pk, now)
    system_events.note_pause(conn, pk, reason, now)
    change(conn, pk, status="paused", pause_reason=reason, paused_at=now, **_halt(now))
    history.add(conn, pk, actor, {"kind": "paused", "reason": reason}, now)


def resume(conn: Connection, pks: Sequence[int], actor: str, now: int) -> None:
    direct.execute(conn, _RESUME, keys(pks))
    history.add_to_each(conn, pks, actor, {"kind": "resumed"}, now)
    lanes.reset_limits(conn, pks)


def remove(conn: Connection, pk: int, actor: str, now: int) -> None:
    change(conn, pk, deleted_at=now, **_WIPED, **_halt(now))
    deletions.note_erasure(conn, now)
    history.add(conn, pk, actor, {"kind": "deleted"}, now)


def erase_all(conn: Connection, account_pk: int, now: int) -> list[int]:
    pks = list(conn.scalars(select(webhooks.c.pk).where(webhooks.c.account_pk == account_pk)))
    lock(conn, pks)
    erased = {
        **_WIPED,
        **_halt(now),
        "revision": webhooks.c.revision + 1,
        "halted_at": None,
        "deleted_at": now,
        "url": "",
        "last_error": None,
        "filter_error": None,
        **{option.attribute: None for option in OPTIONS.values() if option.nullable},
    }
    conn.execute(update(webhooks).where(webhooks.c.account_pk == account_pk).values(erased))
    conn.execute(delete(notices).where(among(notices.c.webhook_pk)), keys(pks))
    return pks


def _halt(now: int) -> dict[str, Any]:
    """Returns the values that fail all pending deliveries at once, by raising the generation."""
    halted = {"generation": webhooks.c.generation + 1, "halted_at": now, "queueing_recovery": False}
    return halted | NOT_LAGGING
