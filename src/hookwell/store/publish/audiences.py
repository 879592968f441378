"""Who is to get an event, and who would but for a pause or a filter."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import msgspec
from sqlalchemy import Connection, Text, cast, literal_column, select

from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.event.events import Event
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.records import Webhook
from hookwell.store.db.rows import Packed, among, keys, nested
from hookwell.store.schema import webhooks

# By account: the filter of each webhook that has one, with the types that it is applied to.
Filters = dict[str, list[tuple[str, Subscription]]]


class Recipient(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    pk: int
    id: str
    generation: int
    ordered: bool
    rendering: Rendering
    unfiltered: bool = False  # its filter is yet to be applied
    test: bool = False
    recovery_filter_pk: int | None = None

    @classmethod
    def of(
        cls, webhook: Webhook, *, test: bool = False, recovery_filter_pk: int | None = None
    ) -> Self:
        return cls(
            pk=webhook.pk,
            id=webhook.id,
            generation=webhook.generation,
            ordered=webhook.ordered,
            rendering=webhook.rendering,
            unfiltered=recovery_filter_pk is not None,
            test=test,
            recovery_filter_pk=recovery_filter_pk,
        )


@dataclass
class Audience:
    recipients: list[Recipient]
    paused: list[int]
    newest_webhook_pk: int | None  # None for a test event
    unmet: list[int] = field(default_factory=list)  # the webhooks whose filters left it out

    @cached_property
    def filtered(self) -> str | None:
        return as_column(self.unmet)

    @cached_property
    def ordered(self) -> list[Recipient]:
        return [one for one in self.recipients if one.ordered]

    @cached_property
    def unordered(self) -> list[Recipient]:
        return [one for one in self.recipients if not one.ordered]


class VerdictsNeeded(Exception):
    """Filters are never evaluated in a transaction. The request can be made again with verdicts."""

    filters: Filters


class _Webhook(NamedTuple):
    to: Recipient
    subscription: Subscription
    active: bool
    filter: str | None


_WEBHOOKS = Packed(
    select(
        webhooks.c.account_pk,
        webhooks.c.status,
        cast(webhooks.c.events, Text),
        webhooks.c.filter,
        webhooks.c.pk,
        cast(webhooks.c.id, Text),
        webhooks.c.generation,
        webhooks.c.ordered,
        nested(Rendering, webhooks),
    ).where(
        among(webhooks.c.account_pk),
        webhooks.c.status.in_([literal_column("'active'"), literal_column("'paused'")]),
    ),
    tuple[int, str, str, str | None, int, str, int, bool, Rendering],
)


class Audiences:
    def __init__(self, conn: Connection, account_pks: dict[str, int]) -> None:
        ids = {pk: account for account, pk in account_pks.items()}
        self._webhooks: dict[str, list[_Webhook]] = defaultdict(list)
        self._filters: Filters = {}
        # Events that fare alike share one.
        self._known: dict[tuple[object, ...], Audience] = {}
        for row in _WEBHOOKS.all(conn, keys(ids)):
            account_pk, status, patterns, source, pk, webhook_id, generation, ordered, rendering = (
                row
            )
            to = Recipient(
                pk=pk, id=webhook_id, generation=generation, ordered=ordered, rendering=rendering
            )
            account, subscription = ids[account_pk], _subscription(patterns)
            webhook = _Webhook(to, subscription, status == "active", source)
            self._webhooks[account].append(webhook)
            if source:
                self._filters.setdefault(account, []).append((source, subscription))

    def of(self, event: Event) -> Audience:
        key: tuple[object, ...] = (event.account, event.type)
        if event.verdicts:
            key += (*event.verdicts, *event.verdicts.values())
        if event.account in self._filters:
            key += (event.needs_verdicts,)
        if key not in self._known:
            self._known[key] = _audience(event, self._webhooks[event.account])
        return self._known[key]

    def filters_for(self, events: Iterable[Event]) -> Filters:
        if not self._filters:
            return {}
        accounts = {event.account for event in events} & self._filters.keys()
        return {account: self._filters[account] for account in accounts}


def _audience(event: Event, owned: Sequence[_Webhook]) -> Audience:
    audience = Audience([], [], max((one.to.pk for one in owned), default=0))
    verdicts = event.verdicts or {}
    for to, subscription, active, source in owned:
        if not subscription.wants(event.type):
            continue
        if source and source not in verdicts and event.needs_verdicts:
            raise VerdictsNeeded
        matches = verdicts.get(source) if source else True
        if matches is False:
            audience.unmet.append(to.pk)
        elif active:
            audience.recipients.append(
                to if matches else msgspec.structs.replace(to, unfiltered=True)
            )
        else:
            audience.paused.append(to.pk)
    return audience


def as_column(webhook_pks: Sequence[int]) -> str | None:
    """As an event's row lists webhooks."""
    return msgspec.json.encode(webhook_pks).decode() if webhook_pks else None


def webhooks_in(column: str | None) -> list[int]:
    return msgspec.json.decode(column or "[]", type=list[int])


@lru_cache(maxsize=256)
def _subscription(patterns: str) -> Subscription:
    return Subscription(msgspec.json.decode(patterns))
