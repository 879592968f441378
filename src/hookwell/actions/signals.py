"""Hints to the background loops that the database has changed. Polling backs them all up."""

import asyncio
from collections.abc import Collection


class Signals:
    def __init__(self) -> None:
        self.deliveries = asyncio.Event()
        self.sweeps = asyncio.Event()
        self.notices = asyncio.Event()
        # Webhook pks, which the dispatcher takes out.
        self.with_new_work: set[int] = set()
        self.changed: set[int] = set()

    def new_work(self, webhook_pks: Collection[int]) -> None:
        if webhook_pks:
            self.with_new_work.update(webhook_pks)
            self.deliveries.set()

    def webhooks_changed(self, webhook_pks: Collection[int]) -> None:
        """From now on, no attempt starts in this process with the old state of these."""
        self.changed.update(webhook_pks)
        self.deliveries.set()
        self.sweeps.set()
