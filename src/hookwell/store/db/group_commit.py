"""Group commit: stores the writes of many callers in one transaction, with one sync to disk."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from hookwell.domain.errors import Unavailable
from hookwell.store.db.database import Database
from hookwell.store.db.pools import Pool

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(slots=True)
class _Entry(Generic[Item, Result]):
    item: Item
    weight: int
    future: asyncio.Future[Result]


class GroupCommit(Generic[Item, Result]):
    """Commits the items that are waiting as soon as a write connection is free.

    There is no timer. A single publish therefore waits for nothing, and under load one sync serves
    hundreds. Each owner (an account) has its own queue, and a group is filled round-robin up to
    `max_weight`, so a flood delays only its owner.

    `store` runs one transaction on the pool that it is given. For each item it returns a result, or
    an exception if it rejected the item. An item that breaks the transaction also fails alone.
    """

    def __init__(
        self,
        database: Database,
        store: Callable[[Pool, list[Item]], Awaitable[Sequence[Result | Exception]]],
        max_weight: int,
    ) -> None:
        self._database = database
        self._store = store
        self._max_weight = max_weight
        self._waiting: dict[Hashable, deque[_Entry[Item, Result]]] = {}
        self._draining: asyncio.Task[None] | None = None

    def submit(self, item: Item, weight: int, owner: Hashable) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(owner, deque()).append(_Entry(item, weight, future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        while self._waiting:
            try:
                async with self._database.writer("publish") as writer:
                    await self._commit(writer, self._next_group())
            except Unavailable as error:
                # The other waiting items would fail in the same way.
                while self._waiting:
                    for entry in self._waiting.popitem()[1]:
                        _resolve(entry, error)

    def _next_group(self) -> list[_Entry[Item, Result]]:
        group: list[_Entry[Item, Result]] = []
        room, postponed = self._max_weight, {}
        while self._waiting and room > 0:
            owner = next(iter(self._waiting))
            queue = self._waiting.pop(owner)
            if group and queue[0].weight > room:
                postponed[owner] = queue
                continue
            group.append(queue.popleft())
            room -= group[-1].weight
            if queue:
                self._waiting[owner] = queue
        self._waiting = postponed | self._waiting
        return group

    async def _commit(self, writer: Pool, group: list[_Entry[Item, Result]]) -> None:
        try:
            results = await self._store(writer, [entry.item for entry in group])
        except Exception as error:
            if len(group) > 1 and not isinstance(error, Unavailable):
                # One item broke the transaction. Split the group until that item fails alone.
                await self._commit(writer, group[: len(group) // 2])
                await self._commit(writer, group[len(group) // 2 :])
                return
            results = [error] * len(group)
        for entry, result in zip(group, results, strict=True):
            _resolve(entry, result)


def _resolve(entry: _Entry[Item, Result], result: Result | Exception) -> None:
    if entry.future.done():
        return
    if isinstance(result, Exception):
        entry.future.set_exception(result)
    else:
        entry.future.set_result(result)
