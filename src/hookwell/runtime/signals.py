"""Tells the background loops of this process that the database has changed.

Most signals only save time: if one is lost, the loop finds the change when it next polls. Handoffs
are the exception, because the worker must always be told how a handoff ended.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence

from hookwell.domain.delivery.cycles import Claim, Handoff
from hookwell.runtime.feed_waiters import FeedWaiters

_Listener = Callable[[Collection[int]], None]  # Its argument is webhook pks.


def _nobody(webhook_pks: Collection[int]) -> None:
    pass


class Signals:
    def __init__(self, feed_waiters: FeedWaiters) -> None:
        self.sweeps = asyncio.Event()
        self.notices = asyncio.Event()
        self.recoveries = asyncio.Event()
        self.bulk_actions = asyncio.Event()
        self.system_events = asyncio.Event()
        self.holds = asyncio.Event()
        self.feed_waiters = feed_waiters
        # The dispatcher sets these, if this node delivers.
        self.on_new_work: _Listener = _nobody
        self.on_change: _Listener = _nobody
        self.plan_handoff: Callable[[Iterable[str]], Handoff | None] = lambda accounts: None
        self.hand_off: Callable[[Handoff, Sequence[Claim] | None], None] = lambda handoff, claims: (
            None
        )
        # `NotifyBridge` sets these, on PostgreSQL.
        self.tell_others: _Listener = _nobody
        self.receives_remote_wakeups = True  # False while other nodes' signals cannot arrive.

    def new_work(self, webhook_pks: Collection[int]) -> None:
        if webhook_pks:
            self.on_new_work(webhook_pks)
            self.tell_others(webhook_pks)

    def webhooks_changed(self, webhook_pks: Collection[int]) -> None:
        """Ensures that this process starts no further attempt with these webhooks' old settings."""
        self.on_change(webhook_pks)
        self.new_work(webhook_pks)
        self.sweeps.set()
        self.recoveries.set()
        self.system_events.set()
