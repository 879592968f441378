"""Who is to get an event, and who would but for a pause."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Text, cast, literal_column, select

from hookwell.domain.event.events import Event
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.records import Webhook
from hookwell.store.db.rows import Packed, among, keys
from hookwell.store.schema import webhooks


class Recipient(NamedTuple):
    pk: int
    id: str
    generation: int
    ordered: bool
    bare_body: bool

    @classmethod
    def of(cls, webhook: Webhook) -> "Recipient":
        return cls._make(getattr(webhook, name) for name in cls._fields)


@dataclass
class Audience:
    recipients: list[Recipient]
    paused: list[int]
    newest_webhook_pk: int | None  # None for a test event

    @cached_property
    def ordered(self) -> list[Recipient]:
        return [one for one in self.recipients if one.ordered]

    @cached_property
    def unordered(self) -> list[Recipient]:
        return [one for one in self.recipients if not one.ordered]


_WEBHOOKS = Packed(
    select(
        webhooks.c.account_pk,
        webhooks.c.status,
        cast(webhooks.c.events, Text),
        *(webhooks.c[name] for name in Recipient._fields),
    ).where(
        among(webhooks.c.account_pk),
        webhooks.c.status.in_([literal_column("'active'"), literal_column("'paused'")]),
    ),
    tuple[int, str, str, int, str, int, bool, bool],
)


class Audiences:
    def __init__(self, conn: Connection, account_pks: dict[str, int]) -> None:
        ids = {pk: account for account, pk in account_pks.items()}
        self._webhooks: dict[str, list[tuple[Recipient, Subscription, str]]] = defaultdict(list)
        self._by_type: dict[tuple[str, str], Audience] = {}
        for row in _WEBHOOKS.all(conn, keys(ids)):
            account_pk, status, patterns = row[:3]
            known = (Recipient(*row[3:]), _subscription(patterns), status)
            self._webhooks[ids[account_pk]].append(known)

    def of(self, event: Event) -> Audience:
        key = (event.account, event.type)
        if key not in self._by_type:
            owned = self._webhooks[event.account]
            wanting = [(one, status) for one, wishes, status in owned if wishes.wants(event.type)]
            self._by_type[key] = Audience(
                recipients=[one for one, status in wanting if status == "active"],
                paused=[one.pk for one, status in wanting if status == "paused"],
                newest_webhook_pk=max((one.pk for one, _, _ in owned), default=0),
            )
        return self._by_type[key]


@lru_cache(maxsize=256)
def _subscription(patterns: str) -> Subscription:
    return Subscription(msgspec.json.decode(patterns))
