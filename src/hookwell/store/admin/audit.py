"""Writes and searches the audit log, and finds the console's page for each entry."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import JSON, ColumnElement, Connection, and_, insert, select, true, update

from hookwell.domain.access import Caller
from hookwell.domain.audit import Details
from hookwell.domain.http.urls import parse_url
from hookwell.domain.paging import Paging
from hookwell.domain.records import AuditEntry, Page, Webhook
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, TEXT, Rows
from hookwell.store.db.scans import Range, Scan
from hookwell.store.schema import (
    accounts,
    audit,
    background_jobs,
    deliveries,
    holds,
    tokens,
    webhooks,
)

_SELECT = select(
    audit.c.pk,
    audit.c.at,
    audit.c.actor,
    audit.c.actor_name,
    audit.c.action,
    audit.c.account,
    audit.c.target,
    audit.c.details,
)
_entries = Rows(
    "new_audit",
    at=NUMBER,
    actor=TEXT,
    actor_name=TEXT,
    action=TEXT,
    account=TEXT,
    target=TEXT,
    details=JSON(),
)
_OWNER = select(accounts.c.pk).where(
    accounts.c.id == _entries.c.account, _entries.c.details.is_not(None)
)
_INSERT = insert(audit).from_select(
    [*_entries.c.keys(), "details_of"], select(_entries.table, _OWNER.scalar_subquery())
)


@dataclass(frozen=True)
class AuditFilter:
    actor: str | None = None
    actor_name: str | None = None
    account: str | None = None
    action: str | None = None
    action_prefix: str | None = None
    target: str | None = None
    since: int | None = None
    until: int | None = None


def add(
    conn: Connection,
    caller: Caller,
    action: str,
    account: str | None,
    target: str | None,
    now: int,
    details: Details | None = None,
) -> None:
    """Adds an entry. Call it in the transaction that makes the change.

    Never pass it a secret, a tag or a URL path.
    """
    add_all(conn, caller, action, [(account, target, details)], now)


def add_all(
    conn: Connection,
    caller: Caller,
    action: str,
    changes: Iterable[tuple[str | None, str | None, Details | None]],
    now: int,
) -> None:
    """Like `add`, with an entry for each account, target and details."""
    actor = caller.staff or caller.actor
    rows = [
        (now, actor, caller.name, action, account, target, _as_json(details))
        for account, target, details in changes
    ]
    direct.execute(conn, _INSERT, _entries.of(rows))


def _as_json(details: Details | None) -> str | None:
    if details is None:
        return None
    return json.dumps({name: value for name, value in details.items() if value is not None})


def add_for_webhook(
    conn: Connection, caller: Caller, action: str, webhook: Webhook, now: int, **details: object
) -> None:
    add_for_webhooks(conn, caller, action, [webhook], now, **details)


def add_for_webhooks(
    conn: Connection,
    /,
    caller: Caller,
    action: str,
    some: Iterable[Webhook],
    now: int,
    **details: object,
) -> None:
    changes = [(one.account, one.id, origin_of(one.url) | details) for one in some]
    add_all(conn, caller, action, changes, now)


def origin_of(url: str) -> dict[str, object]:
    """Returns the details that every entry about a webhook has."""
    return {"origin": parse_url(url).origin}


def erase_details(conn: Connection, account_pk: int, limit: int) -> bool:
    """Erases the details of up to `limit` entries of an account. Returns whether there were any."""
    some = select(audit.c.pk).where(audit.c.details_of == account_pk).limit(limit)
    erased = (
        update(audit)
        .where(audit.c.pk.in_(some.correlate(None)))
        .values(details=None, details_of=None)
    )
    return conn.execute(erased).rowcount > 0


def find(conn: Connection, action: str, target: str | None, at: int) -> AuditEntry | None:
    query = _SELECT.where(audit.c.action == action, audit.c.at == at, audit.c.target == target)
    row = conn.execute(query).first()
    return AuditEntry(*row) if row else None


def list_page(
    conn: Connection, wanted: AuditFilter, paging: Paging, scan: Scan
) -> Page[AuditEntry]:
    page = paging.page(scan.first(conn, "page", _range(wanted, paging), paging.size + 1), tuple)
    chosen = _SELECT.where(audit.c.pk.in_([pk for _, pk in page.items]))
    rows = conn.execute(chosen.order_by(audit.c.at.desc(), audit.c.pk.desc()))
    return Page([AuditEntry(*row) for row in rows], page.next_cursor)


def _range(wanted: AuditFilter, paging: Paging) -> Range:
    """Uses the index of the first filter that has one, and tests the other filters on each row."""
    indexed = {"account": wanted.account, "actor": wanted.actor, "action": wanted.action}
    equal: list[ColumnElement[bool]] = [
        audit.c[name] == value for name, value in indexed.items() if value is not None
    ]
    within, tests = equal[:1], equal[1:]
    if wanted.since is not None:
        within.append(audit.c.at >= wanted.since)
    if wanted.actor_name is not None:
        tests.append(audit.c.actor_name == wanted.actor_name)
    if wanted.target is not None:
        tests.append(audit.c.target == wanted.target)
    if wanted.action_prefix is not None:
        tests.append(audit.c.action.startswith(wanted.action_prefix, autoescape=True))
    test = and_(*tests) if tests else None
    return Range([audit.c.at, audit.c.pk], within, test, paging.upper_bound(wanted.until))


class _Kind(NamedTuple):
    page: str
    id: ColumnElement[str]


_ACCOUNT = _Kind("/console/accounts?q={}", accounts.c.id)
_WEBHOOK = _Kind("/console/events?q={}", webhooks.c.id)
# The kind of target, by the part of the action before the dot.
_KINDS = {
    **dict.fromkeys(("account", "events", "portal"), _ACCOUNT),
    **dict.fromkeys(("webhook", "secret"), _WEBHOOK),
    "delivery": _Kind("/console/events?q={}", deliveries.c.id),
    "recovery": _Kind("/console/bulk/recover/{}", background_jobs.c.id),
    "cancellation": _Kind("/console/bulk/cancel/{}", background_jobs.c.id),
    "hold": _Kind("/console/holds#row-{}", holds.c.id),
    "token": _Kind("/console/tokens#row-{}", tokens.c.id),
}


def add_pages(conn: Connection, entries: Iterable[AuditEntry], now: int) -> None:
    """Sets `page` on each entry whose target still exists."""
    wanted: dict[str, dict[str, list[AuditEntry]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        if (name := entry.action.partition(".")[0]) in _KINDS:
            key = entry.account if _KINDS[name] is _ACCOUNT else entry.target
            if key:
                wanted[name][key].append(entry)
    for name, by_id in wanted.items():
        is_listed = holds.c.ends_at > now if name == "hold" else true()
        column = _KINDS[name].id
        for found in conn.scalars(select(column).where(column.in_(by_id), is_listed)):
            for entry in by_id[found]:
                entry.page = _KINDS[name].page.format(quote(found, safe=""))
