"""Which of the things that audit entries are about still exist, and their pages in the console."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import ColumnElement, Connection, select, true

from hookwell.domain.records import AuditEntry
from hookwell.store.schema import (
    accounts,
    bulk_actions,
    deliveries,
    holds,
    recoveries,
    tokens,
    webhooks,
)


class _Kind(NamedTuple):
    page: str
    ids: tuple[ColumnElement[str], ...]


_ACCOUNT = _Kind("/console/accounts?q={}", (accounts.c.id,))
_WEBHOOK = _Kind("/console/events?q={}", (webhooks.c.id,))
# By the first part of the action.
_KINDS = {
    **dict.fromkeys(("account", "events", "portal"), _ACCOUNT),
    **dict.fromkeys(("webhook", "secret"), _WEBHOOK),
    "delivery": _Kind("/console/events?q={}", (deliveries.c.id,)),
    "recovery": _Kind("/console/bulk/recover/{}", (recoveries.c.id, bulk_actions.c.id)),
    "cancellation": _Kind("/console/bulk/cancel/{}", (bulk_actions.c.id,)),
    "hold": _Kind("/console/holds#row-{}", (holds.c.id,)),
    "token": _Kind("/console/tokens#row-{}", (tokens.c.id,)),
}


def add_pages(conn: Connection, entries: Iterable[AuditEntry], now: int) -> None:
    wanted: dict[str, dict[str, list[AuditEntry]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        if (name := entry.action.partition(".")[0]) in _KINDS:
            key = entry.account if _KINDS[name] is _ACCOUNT else entry.target
            if key:
                wanted[name][key].append(entry)
    for name, by_id in wanted.items():
        is_listed = holds.c.ends_at > now if name == "hold" else true()
        for column in _KINDS[name].ids:
            for found in conn.scalars(select(column).where(column.in_(by_id), is_listed)):
                for entry in by_id[found]:
                    entry.page = _KINDS[name].page.format(quote(found, safe=""))
