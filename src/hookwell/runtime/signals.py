"""Tells the background loops that the database has changed.

All but a handoff are hints, which polling backs up. The worker must hear how a handoff ended.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence

from hookwell.domain.delivery.cycles import Claim, Handoff
from hookwell.runtime.feed_waiters import FeedWaiters

_Listener = Callable[[Collection[int]], None]  # takes webhook pks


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
        # The dispatcher sets these.
        self.on_new_work: _Listener = _nobody
        self.on_change: _Listener = _nobody
        self.plan_handoff: Callable[[Iterable[str]], Handoff | None] = lambda accounts: None
        self.hand_off: Callable[[Handoff, Sequence[Claim] | None], None] = lambda handoff, claims: (
            None
        )
        # And the bridge to other nodes these.
        self.tell_others: _Listener = _nobody
        self.receives_remote_wakeups = True  # false while other nodes' signals do not get here

    def new_work(self, webhook_pks: Collection[int]) -> None:
        if webhook_pks:
            self.on_new_work(webhook_pks)
            self.tell_others(webhook_pks)

    def webhooks_changed(self, webhook_pks: Collection[int]) -> None:
        """From now on, no attempt starts in this process with the old state of these."""
        self.on_change(webhook_pks)
        self.new_work(webhook_pks)
        self.sweeps.set()
        self.recoveries.set()
        self.system_events.set()
