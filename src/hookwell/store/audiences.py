"""Who is to get an event, and who would but for a pause."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Text, cast, literal_column, select

from hookwell.domain.events import Event
from hookwell.domain.subscriptions import Subscription
from hookwell.store.rows import among, keys
from hookwell.store.schema import webhooks


class Recipient(NamedTuple):
    pk: int
    id: str
    generation: int
    ordered: bool
    bare_body: bool


class Audience(NamedTuple):
    recipients: list[Recipient]
    paused: list[int]
    newest_webhook_pk: int | None  # None for a test event


_WEBHOOKS = select(
    webhooks.c.account_pk,
    webhooks.c.status,
    cast(webhooks.c.events, Text),
    *(webhooks.c[name] for name in Recipient._fields),
).where(
    among(webhooks.c.account_pk),
    webhooks.c.status.in_([literal_column("'active'"), literal_column("'paused'")]),
)


class Audiences:
    def __init__(self, conn: Connection, account_pks: dict[str, int]) -> None:
        ids = {pk: account for account, pk in account_pks.items()}
        self._webhooks: dict[str, list[tuple[Recipient, Subscription, str]]] = defaultdict(list)
        self._by_type: dict[tuple[str, str], Audience] = {}
        for account_pk, status, patterns, *webhook in conn.execute(_WEBHOOKS, keys(ids)).all():
            known = (Recipient(*webhook), _subscription(patterns), status)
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
