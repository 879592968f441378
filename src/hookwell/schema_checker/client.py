"""The node's side of the schema checkers: shares a small pool of processes among the accounts."""

import asyncio
import math
from collections.abc import Sequence
from typing import TypeVar

import structlog

from hookwell.children.child import ChildFailed, OnDemandChild
from hookwell.domain.errors import Invalid, Unavailable
from hookwell.fair_semaphore import FairSemaphore
from hookwell.schema_checker.protocol import Explain, Validate

T = TypeVar("T")

_MODULE = "hookwell.schema_checker"
_PROCESSES = 2  # one account can occupy only one of them
_IDLE_SECONDS = 60

log = structlog.get_logger()


class SchemaCheckers:
    """Starts a process when one is needed, and stops it after it has been idle for a minute."""

    def __init__(self) -> None:
        self._semaphore = FairSemaphore(_PROCESSES)
        self._idle: dict[OnDemandChild, asyncio.Task[None]] = {}  # with the task that will stop it

    async def validate(self, account: str, events: Sequence[tuple[str, bytes]]) -> list[bool]:
        """Returns, for each pair of a schema's text and an event's data, whether they match."""
        indexes: dict[str, int] = {}
        numbered = [(indexes.setdefault(schema, len(indexes)), data) for schema, data in events]
        return await self._ask(account, Validate(list(indexes), numbered), list[bool])

    async def error_for(self, account: str, schema: str, data: bytes) -> Invalid:
        """Returns the error for data that does not match the schema."""
        return Invalid(*await self._ask(account, Explain(schema, data), tuple[str, str | None]))

    async def close(self) -> None:
        while self._idle:
            await self._pop_idle().stop()

    async def _ask(self, account: str, request: Validate | Explain, response_type: type[T]) -> T:
        async with self._semaphore.acquire(account):
            # There is no time limit, because a large schema can take many seconds to compile.
            checker = self._pop_idle() if self._idle else OnDemandChild(_MODULE, math.inf)
            if checker.process and checker.process.has_exited():
                await checker.stop()  # it died while it was idle, so `ask` starts a new process
            try:
                response = await checker.ask(request, response_type)
            except ChildFailed as error:
                log.error("schema checker failed", reason=str(error))
                raise Unavailable("The data could not be checked. Try again shortly.") from None
            self._idle[checker] = asyncio.create_task(self._stop_when_idle(checker))
            return response

    def _pop_idle(self) -> OnDemandChild:
        checker, stopper = self._idle.popitem()
        stopper.cancel()
        return checker

    async def _stop_when_idle(self, checker: OnDemandChild) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        del self._idle[checker]
        await checker.stop()
