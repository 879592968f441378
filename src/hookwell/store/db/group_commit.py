"""Many callers' writes in one transaction, and so one sync to disk."""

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
    """There is no timer: a group is whatever has gathered by the time a writer is free.

    Items wait in a line per owner, and the lines take turns, so a flood delays its owner alone.
    `store` runs one transaction on the writer that it is given. It returns a result per item, or
    an exception for an item that it refused.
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
                # Those behind would only wait to hear the same.
                while self._waiting:
                    for entry in self._waiting.popitem()[1]:
                        _settle(entry, error)

    def _next_group(self) -> list[_Entry[Item, Result]]:
        group: list[_Entry[Item, Result]] = []
        room, next_time = self._max_weight, {}
        while self._waiting and room > 0:
            owner = next(iter(self._waiting))
            line = self._waiting.pop(owner)
            if group and line[0].weight > room:
                next_time[owner] = line
                continue
            group.append(line.popleft())
            room -= group[-1].weight
            if line:
                self._waiting[owner] = line
        self._waiting = next_time | self._waiting
        return group

    async def _commit(self, writer: Pool, group: list[_Entry[Item, Result]]) -> None:
        try:
            results = await self._store(writer, [entry.item for entry in group])
        except Exception as error:
            if len(group) > 1 and not isinstance(error, Unavailable):
                # One item broke the transaction. It must fail alone.
                await self._commit(writer, group[: len(group) // 2])
                await self._commit(writer, group[len(group) // 2 :])
                return
            results = [error] * len(group)
        for entry, result in zip(group, results, strict=True):
            _settle(entry, result)


def _settle(entry: _Entry[Item, Result], result: Result | Exception) -> None:
    if entry.future.done():
        return
    if isinstance(result, Exception):
        entry.future.set_exception(result)
    else:
        entry.future.set_result(result)
