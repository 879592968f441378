"""Hints to the background loops that the database has changed. Polling backs them all up."""

import asyncio
from collections.abc import Callable, Collection

from hookwell.runtime.feed_waiters import FeedWaiters


class Signals:
    def __init__(self, feed_waiters: FeedWaiters, *, delivers: bool) -> None:
        self._delivers = delivers
        self.deliveries = asyncio.Event()
        self.sweeps = asyncio.Event()
        self.notices = asyncio.Event()
        self.errands = asyncio.Event()
        self.feed_waiters = feed_waiters
        # Webhook pks, which the dispatcher takes out.
        self.with_new_work: set[int] = set()
        self.changed: set[int] = set()
        self.tell_others: Callable[[Collection[int]], None] = lambda webhook_pks: None
        self.complete = True  # false while other nodes' signals do not get here

    def new_work(self, webhook_pks: Collection[int]) -> None:
        if webhook_pks:
            self.hear(webhook_pks)
            self.tell_others(webhook_pks)

    def hear(self, webhook_pks: Collection[int]) -> None:
        if self._delivers:
            self.with_new_work.update(webhook_pks)
            self.deliveries.set()

    def webhooks_changed(self, webhook_pks: Collection[int]) -> None:
        """From now on, no attempt starts in this process with the old state of these."""
        if self._delivers:
            self.changed.update(webhook_pks)
        self.new_work(webhook_pks)
        self.sweeps.set()
        self.errands.set()
