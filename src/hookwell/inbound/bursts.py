"""Spreads a burst of requests over several passes of the event loop."""

import asyncio
import re
from collections import deque
from collections.abc import Callable

PER_PASS = 8
PUBLISH_LINE = re.compile(rb"POST \S*/v1/events")  # these are never postponed


class Bursts:
    """Parsing thousands of heads in one pass would keep all else waiting for half a second."""

    def __init__(self) -> None:
        self._left = PER_PASS
        self._postponed: deque[Callable[[], None]] = deque()

    def has_room(self) -> bool:
        """Whether one more may be parsed in this pass. If so, it is counted."""
        if self._left == PER_PASS:
            asyncio.get_running_loop().call_soon(self._next_pass)
        if not self._left:
            return False
        self._left -= 1
        return True

    def postpone(self, parse: Callable[[], None]) -> None:
        self._postponed.append(parse)

    def _next_pass(self) -> None:
        self._left = PER_PASS
        while self._postponed and self.has_room():
            self._postponed.popleft()()
