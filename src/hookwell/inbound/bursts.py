"""Spreads a burst of requests over several passes of the event loop."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable

PER_PASS = 8
# The first lines of publishes and health checks
NEVER_POSTPONED = re.compile(rb"POST \S*/v1/events|GET [^\s?]*/(healthz|livez)[ ?]")

_ACCEPTING_SECONDS = 0.25  # the longest that accepting may hold up parsing


class Bursts:
    """Parsing thousands of heads in one pass would keep all else waiting for half a second."""

    def __init__(self) -> None:
        self._left = PER_PASS
        self._postponed: deque[Callable[[], None]] = deque()
        self._watching = self._accepted = self._asked = False
        self._parsed_at = 0.0

    def note_connection(self) -> None:
        """The loop accepts one in each pass, so passes must stay short while more may be waiting.

        Otherwise a publisher's new connection would wait until all before it had been served.
        """
        self._accepted = True
        self._watch()

    def has_room(self) -> bool:
        """Whether one more may be parsed in this pass. If so, it is counted."""
        self._asked = True
        return self._take_room()

    def postpone(self, parse: Callable[[], None]) -> None:
        self._postponed.append(parse)

    def _take_room(self) -> bool:
        self._watch()
        if not self._left:
            return False
        self._left -= 1
        return True

    def _watch(self) -> None:
        if not self._watching:
            self._watching = True
            asyncio.get_running_loop().call_soon(self._next_pass)

    def _next_pass(self) -> None:
        # Connections that only bring publishes are no burst, and may keep coming for ever.
        now, in_burst = time.monotonic(), self._accepted and self._asked
        self._watching = self._accepted = self._asked = False
        if in_burst and now - self._parsed_at < _ACCEPTING_SECONDS:
            self._left = 0
            self._watch()
            return
        self._left, self._parsed_at = PER_PASS, now
        while self._postponed and self._take_room():
            self._postponed.popleft()()
