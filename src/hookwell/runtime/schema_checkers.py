"""Child processes that check large data against schemas.

The validator holds Python's global lock until it is done, so on a thread it would stop the server.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

import structlog

from hookwell.domain.errors import Unavailable
from hookwell.domain.json_schema import checks
from hookwell.store.db.fair_semaphore import FairSemaphore

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_PROCESSES = 2  # one account can occupy only one

log = structlog.get_logger()


class SchemaCheckers:
    """A process is started when it is first needed."""

    def __init__(self) -> None:
        self._turns = FairSemaphore(_PROCESSES)
        self._idle: list[_Checker] = []

    async def run(
        self, account: str, check: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """`check` is a function of the module `checks`."""
        async with self._turns.turn(account):
            try:
                checker = self._take()
                try:
                    result: T = await asyncio.to_thread(checker.ask, check.__name__, arguments)
                except BaseException:
                    checker.stop()
                    raise
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                log.error("schema checker failed", reason=repr(error))
                raise Unavailable("The data could not be checked. Try again shortly.") from None
            self._idle.append(checker)
            return result

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    def _take(self) -> "_Checker":
        while self._idle:
            if (checker := self._idle.pop()).process.poll() is None:
                return checker
            checker.stop()
        return _Checker()


class _Checker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", checks.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C must leave it to finish what the server still accepts
        )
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
