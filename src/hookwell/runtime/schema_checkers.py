"""Child processes that check large data against schemas.

The validator holds Python's global lock until it is done, so on a thread it would stop the server.
"""

import asyncio
import pickle
import subprocess
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

import structlog

from hookwell import children
from hookwell.domain.errors import Unavailable
from hookwell.domain.json_schema import checks
from hookwell.fair_semaphore import FairSemaphore

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_PROCESSES = 2  # one account can occupy only one
_IDLE_SECONDS = 60

log = structlog.get_logger()


class SchemaCheckers:
    """A process is started when it is first needed, and ended when it has long been idle."""

    def __init__(self) -> None:
        self._semaphore = FairSemaphore(_PROCESSES)
        self._idle: dict[_Checker, asyncio.TimerHandle] = {}

    async def run(
        self, account: str, check: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """`check` is a function of the module `checks`."""
        async with self._semaphore.acquire(account):
            checker = None
            try:
                checker = self._take()
                try:
                    result: T = await asyncio.to_thread(checker.ask, check.__name__, arguments)
                except BaseException:
                    checker.stop()
                    raise
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                cause = checker and children.cause_of_exit(checker.process.returncode)
                log.error("schema checker failed", reason=cause or repr(error))
                raise Unavailable("The data could not be checked. Try again shortly.") from None
            loop = asyncio.get_running_loop()
            self._idle[checker] = loop.call_later(_IDLE_SECONDS, self._end, checker)
            return result

    def close(self) -> None:
        for checker in list(self._idle):
            self._end(checker)

    def _end(self, checker: "_Checker") -> None:
        self._idle.pop(checker).cancel()
        checker.stop()

    def _take(self) -> "_Checker":
        while self._idle:
            checker, timer = self._idle.popitem()
            timer.cancel()
            if checker.process.poll() is None:
                return checker
            checker.stop()
        return _Checker()


class _Checker:
    def __init__(self) -> None:
        self.process = children.start(checks.__name__, subprocess.PIPE, subprocess.PIPE)
        assert self.process.stdin
        assert self.process.stdout
        self._questions, self._answers = self.process.stdin, self.process.stdout

    def ask(self, name: str, arguments: object) -> Any:
        pickle.dump((name, arguments), self._questions)
        self._questions.flush()
        return pickle.load(self._answers)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._answers.close()
        with suppress(BrokenPipeError):
            self._questions.close()
