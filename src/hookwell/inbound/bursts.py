"""Spreads the parsing of a burst of requests over several passes of the event loop.

Parsing thousands of requests in one pass would delay everything else, including publishes, by half
a second. So each pass parses at most eight, and almost none while more requests keep arriving on
new connections. Publishes and health checks are never postponed.
"""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable

PER_PASS = 8
# Matches the request line of a publish or a health check.
NEVER_POSTPONED = re.compile(rb"POST \S*/v1/events|GET [^\s?]*/(healthz|livez)[ ?]")

_ACCEPTING_SECONDS = 0.25  # the longest that accepting connections may delay parsing


class Bursts:
    """Counts the requests parsed in this pass of the event loop, and queues the others."""

    def __init__(self) -> None:
        self._left = PER_PASS
        self._postponed: deque[Callable[[], None]] = deque()
        self._watching = self._accepted = self._asked = False
        self._parsed_at = 0.0

    def note_connection(self) -> None:
        """Records a new connection, which means that more may be waiting.

        The event loop accepts one connection in each pass, so passes must then stay short.
        Otherwise a publisher's new connection would wait until all earlier ones had been served.
        """
        self._accepted = True
        self._watch()

    def has_room(self) -> bool:
        """Returns whether one more request may be parsed in this pass, and if so counts it."""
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
        # New connections that only publish do not count as a burst, because they may never stop.
        now, in_burst = time.monotonic(), self._accepted and self._asked
        self._watching = self._accepted = self._asked = False
        if in_burst and now - self._parsed_at < _ACCEPTING_SECONDS:
            self._left = 0
            self._watch()
            return
        self._left, self._parsed_at = PER_PASS, now
        while self._postponed and self._take_room():
            self._postponed.popleft()()
