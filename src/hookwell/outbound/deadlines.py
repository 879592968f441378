"""Ends a transfer at its deadline, or when the answer's body lags behind its status."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

_LOOK_SECONDS = 0.25


class Watched(Protocol):
    deadline: float
    timed_out: bool

    def status_so_far(self) -> int | None: ...

    def patience(self, status: int) -> float:
        """For how many seconds the body is worth waiting, once the status has been seen."""

    def cut_short(self) -> None: ...


class Deadlines:
    """Most transfers are over before anyone need look, so they share one timer until then."""

    def __init__(self) -> None:
        self._later: Callable[..., asyncio.TimerHandle] = asyncio.get_running_loop().call_later
        self._young: set[Watched] = set()
        self._shared_timer: asyncio.TimerHandle | None = None
        self._timers: dict[Watched, asyncio.TimerHandle] = {}

    def begin(self, watched: Watched) -> None:
        if watched.deadline - time.monotonic() <= _LOOK_SECONDS:
            self._look_later(watched)
            return
        self._young.add(watched)
        if self._shared_timer is None:
            self._shared_timer = self._later(_LOOK_SECONDS, self._hand_over)

    def end(self, watched: Watched) -> None:
        self._young.discard(watched)
        if timer := self._timers.pop(watched, None):
            timer.cancel()

    def _hand_over(self) -> None:
        self._shared_timer = None
        while self._young:
            self._look_later(self._young.pop())

    def _look_later(self, watched: Watched, waited: float = 0) -> None:
        delay = min(_LOOK_SECONDS, watched.deadline - time.monotonic())
        self._timers[watched] = self._later(delay, self._look, watched, waited)

    def _look(self, watched: Watched, waited: float) -> None:
        status = watched.status_so_far()
        overdue = time.monotonic() >= watched.deadline
        if overdue or (status is not None and waited >= watched.patience(status)):
            watched.timed_out = status is None
            watched.cut_short()
        else:
            self._look_later(watched, 0 if status is None else waited + _LOOK_SECONDS)
