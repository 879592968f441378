"""The background loops of one process, from start to graceful stop."""

import asyncio
from typing import Self

import structlog

from hookwell.actions.context import Context
from hookwell.domain.errors import Unavailable
from hookwell.domain.slots import Slots
from hookwell.outbound.mail import Mailer
from hookwell.store import turns
from hookwell.worker.dispatcher import Dispatcher
from hookwell.worker.janitor import Janitor
from hookwell.worker.loops import Loop, Part
from hookwell.worker.notifier import Notifier

_LAST_ROUND_SECONDS = 5

log = structlog.get_logger()


class Crew:
    def __init__(self, context: Context, slots: Slots, mailer: Mailer | None) -> None:
        self._dispatcher = Dispatcher(context, slots)
        parts: list[Part] = [self._dispatcher, Notifier(context, mailer), Janitor(context)]
        self.loops = {part.name: Loop(part) for part in parts}

    @classmethod
    async def start(cls, context: Context, slots: Slots, mailer: Mailer | None) -> Self:
        # This process has the file to itself, so whoever holds a lane is dead.
        policy = context.settings.policy
        await context.database.write(turns.settle, None, (), (), policy, context.clock())
        return cls(context, slots, mailer)

    def turning(self) -> dict[str, bool]:
        return {name: loop.turning for name, loop in self.loops.items()}

    def alive(self) -> bool:
        return all(loop.alive for loop in self.loops.values())

    async def stop(self) -> None:
        others = [loop for loop in self.loops.values() if loop.part is not self._dispatcher]
        await asyncio.gather(
            self._stop_delivering(), *(loop.stop(_LAST_ROUND_SECONDS) for loop in others)
        )

    async def _stop_delivering(self) -> None:
        await self._dispatcher.land_all()
        await self.loops[Dispatcher.name].stop(_LAST_ROUND_SECONDS)
        try:
            await self._dispatcher.settle()
        except Unavailable:
            log.error("the last results were not stored, so those attempts will be repeated")
