"""Finds each event's audience: the webhooks that get it, are paused, or filter it out.

This runs in the publishing transaction. It never evaluates a filter, but uses the results that the
publisher has put on the event. See `runtime/filters.py`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import msgspec
from sqlalchemy import Connection, Text, cast, literal_column, select

from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.event.events import Event
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.records import Webhook
from hookwell.store.admin import accounts
from hookwell.store.db.rows import Packed, among, nested
from hookwell.store.schema import webhooks

# For each account: the source of each webhook's filter, and that webhook's event types.
FiltersByAccount = dict[str, list[tuple[str, Subscription]]]


class Recipient(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """A webhook that gets a delivery, with what the delivery's row copies from it."""

    pk: int
    id: str
    generation: int
    ordered: bool
    rendering: Rendering
    unfiltered: bool = False  # the filter must still be applied, before the first attempt
    test: bool = False

    @classmethod
    def of(cls, webhook: Webhook, *, test: bool = False) -> Self:
        return cls(
            pk=webhook.pk,
            id=webhook.id,
            generation=webhook.generation,
            ordered=webhook.ordered,
            rendering=webhook.rendering,
            test=test,
        )


@dataclass(kw_only=True)
class Audience:
    """The subscribed webhooks of one event, divided by what happens to it at each."""

    recipients: list[Recipient]
    paused: list[int]  # the pks of paused webhooks
    # The account's newest webhook, which shows later which webhooks existed. None for a test event.
    newest_webhook_pk: int | None
    filtered_out: list[int] = field(default_factory=list)  # the pks of webhooks that do not match

    @cached_property
    def filtered_out_column(self) -> str | None:
        return as_column(self.filtered_out)

    @cached_property
    def ordered(self) -> list[Recipient]:
        return [one for one in self.recipients if one.ordered]

    @cached_property
    def unordered(self) -> list[Recipient]:
        return [one for one in self.recipients if not one.ordered]


class FilterResultsNeeded(Exception):
    """Rejects a request that lacks the result of a filter, and names the account's filters.

    No filter runs in a transaction. The publisher evaluates these, and submits the request again.
    """

    filters: FiltersByAccount


class _Subscriber(NamedTuple):
    to: Recipient
    subscription: Subscription
    active: bool
    filter: str | None


WebhookRow = tuple[int, str, str, str | None, int, str, int, bool, Rendering]
_WEBHOOKS = Packed[WebhookRow](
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
        among(webhooks.c.account_pk, accounts.NAMED),
        webhooks.c.status.in_([literal_column("'active'"), literal_column("'paused'")]),
    ),
    WebhookRow,  # type: ignore[arg-type]
)


def read_webhooks(conn: Connection, account_ids: Iterable[str]) -> Callable[[], list[WebhookRow]]:
    """Reads the accounts' webhooks for `Audiences`, with the next round trip."""
    return _WEBHOOKS.defer(conn, accounts.named(account_ids))


class Audiences:
    """The webhooks of the locked accounts, which serve all the events of a transaction."""

    def __init__(self, webhook_rows: Iterable[WebhookRow], account_pks: dict[str, int]) -> None:
        ids = {pk: account for account, pk in account_pks.items()}
        self._webhooks: dict[str, list[_Subscriber]] = defaultdict(list)
        self._filters: FiltersByAccount = {}
        # Events with the same account, type and filter results share one audience.
        self._audiences: dict[tuple[object, ...], Audience] = {}
        for row in webhook_rows:
            account_pk, status, patterns, source, pk, uuid, generation, ordered, rendering = row
            if account_pk not in ids:  # it was created just now, and is not locked
                continue
            to = Recipient(
                pk=pk, id=uuid, generation=generation, ordered=ordered, rendering=rendering
            )
            account, subscription = ids[account_pk], _subscription(patterns)
            webhook = _Subscriber(to, subscription, status == "active", source)
            self._webhooks[account].append(webhook)
            if source:
                self._filters.setdefault(account, []).append((source, subscription))

    def of(self, event: Event) -> Audience:
        """Returns the event's audience, or raises `FilterResultsNeeded`."""
        key: tuple[object, ...] = (event.account, event.type)
        if event.filter_results:
            key += (*event.filter_results, *event.filter_results.values())
        if event.account in self._filters:
            key += (event.needs_filter_results,)
        if key not in self._audiences:
            self._audiences[key] = _audience(event, self._webhooks[event.account])
        return self._audiences[key]

    def filters_for(self, events: Iterable[Event]) -> FiltersByAccount:
        """Returns the current filters of these events' accounts."""
        if not self._filters:
            return {}
        accounts = {event.account for event in events} & self._filters.keys()
        return {account: self._filters[account] for account in accounts}


def _audience(event: Event, subscribers: Sequence[_Subscriber]) -> Audience:
    audience = Audience(
        recipients=[],
        paused=[],
        newest_webhook_pk=max((one.to.pk for one in subscribers), default=0),
    )
    filter_results = event.filter_results or {}
    for to, subscription, active, source in subscribers:
        if not subscription.wants(event.type):
            continue
        if source and source not in filter_results and event.needs_filter_results:
            raise FilterResultsNeeded
        matches = filter_results.get(source) if source else True
        if matches is False:
            audience.filtered_out.append(to.pk)
        elif active:
            audience.recipients.append(
                to if matches else msgspec.structs.replace(to, unfiltered=True)
            )
        else:
            audience.paused.append(to.pk)
    return audience


def as_column(webhook_pks: Sequence[int]) -> str | None:
    """Encodes webhook pks for a column of `events`, such as `filtered`."""
    return msgspec.json.encode(webhook_pks).decode() if webhook_pks else None


def webhooks_in(column: str | None) -> list[int]:
    """Decodes what `as_column` encoded."""
    return msgspec.json.decode(column or "[]", type=list[int])


@lru_cache(maxsize=256)
def _subscription(patterns: str) -> Subscription:
    return Subscription(msgspec.json.decode(patterns))
