"""Passes wake-ups between nodes, so that a delivery need not wait for another node's poll.

PostgreSQL's NOTIFY takes a global lock. So wake-ups are merged, and are sent in a transaction of
their own and not in the publish's.
"""

import asyncio
import uuid
from collections.abc import Collection

import structlog

from hookwell.domain.delivery.timing import Lease
from hookwell.domain.errors import Unavailable
from hookwell.runtime.context import Context
from hookwell.store.cluster import hints
from hookwell.store.db.primary import Primary

# Every hint wakes a database process for each worker, so a larger cluster merges hints for longer.
_MERGE_SECONDS_PER_WORKER, _LONGEST_MERGE_SECONDS = 0.01, 0.1
_LISTEN_SECONDS = 5.0
_RECONNECT_SECONDS = 1.0

log = structlog.get_logger()


class NotifyBridge:
    """Sends and receives wake-ups. They only save time, so the health check ignores failures."""

    def __init__(self, context: Context, primary: Primary, lease: Lease, *, delivers: bool) -> None:
        self._context = context
        self._lease = lease
        self._own_workers = int(delivers)
        self._me = uuid.uuid4().hex
        self._to_tell: set[int] = set()
        self._has_wakeups = asyncio.Event()
        self._listener = hints.Listener(primary, self._me, context.signals.on_new_work)
        self._tasks = [asyncio.create_task(self._tell())]
        if delivers:
            self._tasks.append(asyncio.create_task(self._listen()))
        context.signals.tell_others = self._note

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        await self._listener.close()

    def _note(self, webhook_pks: Collection[int]) -> None:
        if not self._own_workers or self._lease.census.workers > self._own_workers:
            self._to_tell.update(webhook_pks)
            self._has_wakeups.set()

    async def _tell(self) -> None:
        while await self._has_wakeups.wait():
            self._has_wakeups.clear()
            webhook_pks, self._to_tell = self._to_tell, set()
            try:
                await self._context.database.write(hints.send, self._me, webhook_pks)
            except Exception as error:  # For example, the notification queue is full.
                if not isinstance(error, Unavailable):
                    log.exception("cannot notify the other nodes of new work")
            others = max(1, self._lease.census.workers - 1)
            await asyncio.sleep(min(others * _MERGE_SECONDS_PER_WORKER, _LONGEST_MERGE_SECONDS))

    async def _listen(self) -> None:
        signals = self._context.signals
        while True:
            try:
                await self._listener.listen(_LISTEN_SECONDS)
            except Unavailable:
                signals.receives_remote_wakeups = False
                await asyncio.sleep(_RECONNECT_SECONDS)
            except hints.BehindAPooler:
                signals.receives_remote_wakeups = False
                log.info(
                    "the database is behind a pooler, so other nodes' work is found by polling"
                )
                return
            else:
                signals.receives_remote_wakeups = True
